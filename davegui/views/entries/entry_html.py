"""Functions that build the HTML shown in the reading panes, such as the full text of an entry."""

from html import escape

from davegui.art import art_of
from davegui.models.item_models.entry_cells import credit_of
from davegui.rules.basics.entries import Edge, Entry
from davegui.rules.basics.words import capitalized, joined
from davegui.rules.character.character import Character
from davegui.sheet.content.entries import entry_text
from davegui.sheet.fonts import DISPLAY
from davegui.views.theme import colours, px
from davegui.views.widgets.prose_pane import PANE_ART


def paragraph(text: str, lead: str = "", tone: str = "text") -> str:
    """Return `text` as an HTML paragraph that starts with `lead` in bold, or "" if `text` is empty.

    `tone` is the theme colour of the lead, or of the whole paragraph if there is no lead.
    """
    if not text:
        return ""
    body = escape(text).replace("\n", "<br>")
    colour = colours[tone].name()
    if lead:
        return f'<p><b style="color:{colour}">{escape(lead)}</b> {body}</p>'
    return f'<p style="color:{colour}">{body}</p>'


def heading(text: str, tone: str = "text") -> str:
    """Return `text` as an HTML heading in the theme colour `tone`."""
    style = f"font-family:'{DISPLAY}'; font-size:{px(21)}px; font-weight:bold; color:{colours[tone].name()}"
    return f'<h3><span style="{style}">{escape(text)}</span></h3>'


def art_heading(text: str, art: str, tone: str = "accent", subtitle: str = "") -> str:
    """Return a centred HTML heading under a piece of art, which is drawn in the theme colour `tone`."""
    theme = colours[tone].rgb()  # A pane keeps each picture that it has loaded, so a new theme needs a new address.
    picture = f'<img src="art:{art}/{tone}?{theme}" width="{px(PANE_ART)}" height="{px(PANE_ART)}">'
    return f'<div align="center"><p>{picture}</p>{heading(text)}{paragraph(subtitle, tone="muted")}</div>'


def entry_html(entry: Entry | None, reason: str = "", more: str = "") -> str:
    """Return an entry's full description as HTML, or "" if `entry` is None.

    `reason` says why the entry cannot be taken or used, and is shown as a warning.
    `more` is extra HTML to show after the entry's text.
    """
    if entry is None:
        return ""
    wording = entry_text(entry)
    kind = wording.kind if wording.stat else ""
    credit = credit_of(entry.source)
    parts = [art_heading(wording.title, art_of(entry), wording.stat or "accent", joined(" · ", kind, credit))]
    if reason:
        parts.append(paragraph(f"{reason}.", tone="bad"))
    if isinstance(entry, Edge):
        parts.append(paragraph(wording.written, "Benefit:", "good"))
    else:
        parts.append(paragraph(wording.written))
    parts += [paragraph(aside.text, f"{aside.label}:", aside.tone) for aside in wording.asides]
    parts.append(more)
    bullets = [capitalized(wording.facts)]
    text_states_effects = wording.written and entry.source != "own"  # a shipped entry's text states all its effects
    if not text_states_effects:
        bullets.extend(wording.effects)
    parts.append(paragraph("\n".join(f"• {bullet}" for bullet in bullets if bullet), tone="muted"))
    return "".join(parts)


def purchase_html(entry: Entry, reason: str, changes: list[str]) -> str:
    """Return what a shop says under its list: why the entry is refused, what it would change, and its credit."""
    refusal = paragraph(f"{reason}.", tone="bad") if reason else ""
    return refusal + changes_html(changes) + paragraph(credit_of(entry.source), tone="muted")


def changes_html(changes: list[str]) -> str:
    """Return an HTML paragraph that lists what taking an entry would change about the character."""
    return paragraph("\n".join(map(capitalized, changes)), tone="good")


def companion_html(character: Character) -> str:
    """Return a short description of a companion as HTML."""
    from davegui.sheet.content.stat_block import companion_text  # imported late: it loads much of sheet/

    wording = companion_text(character).wording
    parts = [art_heading(wording.title, art_of(character), subtitle=wording.facts), paragraph(wording.text)]
    return "".join(parts + [paragraph(aside.text, f"{aside.label}:", aside.tone) for aside in wording.asides])
