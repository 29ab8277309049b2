"""An entry's full text, as the HTML that the reading panes show."""

from html import escape

from davegui.rules.basics.entries import CREDIT_WORDS, Edge, Entry
from davegui.rules.basics.words import capital, joined
from davegui.rules.character.character import Character
from davegui.sheet.fonts import DISPLAY
from davegui.sheet.wording.entries import worded
from davegui.views.theme import colours, px


def paragraph(text: str, lead: str = "", tone: str = "text") -> str:
    """`tone` colours the lead, or the whole paragraph if it has none."""
    body, colour = escape(text).replace("\n", "<br>"), colours[tone].name()
    if lead:
        return f'<p><b style="color:{colour}">{escape(lead)}</b> {body}</p>' if text else ""
    return f'<p style="color:{colour}">{body}</p>' if text else ""


def heading(text: str, tone: str = "text") -> str:
    style = f"font-family:'{DISPLAY}'; font-size:{px(21)}px; font-weight:bold; color:{colours[tone].name()}"
    return f'<h3><span style="{style}">{escape(text)}</span></h3>'


def entry_html(entry: Entry | None, reason: str = "", brief: bool = False, more: str = "") -> str:
    if entry is None:
        return ""
    wording = worded(entry)
    parts = [] if brief else [heading(wording.title, wording.stat or "text")]
    parts.append(paragraph(f"{reason}." if reason else "", tone="bad"))
    if isinstance(entry, Edge):
        parts.append(paragraph(wording.written, "Benefit:", "good"))
    else:
        parts.append(paragraph(wording.written))
    parts += [paragraph(aside.text, f"{aside.label}:", aside.tone) for aside in wording.asides]
    parts.append(more)
    said = wording.written and entry.source != "own"  # a shipped entry's text states all its effects
    bullets = filter(None, (capital(wording.facts), *(() if said else wording.effects)))
    parts.append(paragraph("\n".join(f"• {bullet}" for bullet in bullets), tone="muted"))
    parts.append(
        paragraph(joined(" · ", wording.kind if wording.stat else "", CREDIT_WORDS[entry.source]), tone="muted")
    )
    return "".join(parts)


def changes_html(changes: list[str]) -> str:
    """What taking something would do."""
    return paragraph("\n".join(map(capital, changes)), tone="good")


def companion_html(character: Character) -> str:
    from davegui.sheet.wording.companions import worded_companion  # with all of a sheet's wording behind it

    wording = worded_companion(character).wording
    parts = [heading(wording.title), paragraph(wording.facts, tone="muted"), paragraph(wording.text)]
    return "".join(parts + [paragraph(aside.text, f"{aside.label}:", aside.tone) for aside in wording.asides])
