"""An entry's full text, as the HTML that the reading panes show."""

from html import escape

from davegui.rules.basics.entries import CREDIT_WORDS, Boon, Edge, Entry, Secret
from davegui.rules.basics.words import capital
from davegui.sheet.fonts import DISPLAY
from davegui.views.theme import colours


def paragraph(text: str, lead: str = "", tone: str = "text") -> str:
    """`tone` colours the lead, or the whole paragraph if it has none."""
    body, colour = escape(text).replace("\n", "<br>"), colours[tone].name()
    if lead:
        return f'<p><b style="color:{colour}">{escape(lead)}</b> {body}</p>' if text else ""
    return f'<p style="color:{colour}">{body}</p>' if text else ""


def heading(text: str, tone: str = "text") -> str:
    style = f"font-family:'{DISPLAY}'; font-size:21px; font-weight:bold; color:{colours[tone].name()}"
    return f'<p style="{style}">{escape(text)}</p>'


def entry_html(entry: Entry | None, reason: str = "", brief: bool = False, more: str = "") -> str:
    if entry is None:
        return ""
    stat = entry.stat if isinstance(entry, Boon) else None
    parts = [] if brief else [heading(entry.title, stat or "text")]
    parts += [paragraph(f"{reason}." if reason else "", tone="bad")]
    parts += [paragraph(entry.text, "Benefit:", "good") if isinstance(entry, Edge) else paragraph(entry.text)]
    for field, lead, tone in (
        ("drawback", "Drawback:", "bad"),
        ("second", "Second grade:", "accent"),
        ("stronger", "Stronger:", "accent"),
        ("weakness", "Weakness:", "bad"),
    ):
        parts.append(paragraph(getattr(entry, field, ""), lead, tone))
    parts.append(more)
    effects = [f"Second grade: {effect}" if effect.second_grade else str(effect) for effect in entry.effects]
    if isinstance(entry, Secret):
        effects.insert(0, capital(entry.price))
    parts.append(paragraph("\n".join(f"• {effect}" for effect in effects), tone="muted"))
    parts.append(paragraph((f"{stat.title()} Boon · " if stat else "") + CREDIT_WORDS[entry.source], tone="muted"))
    return "".join(parts)
