"""The forge's cards: the character's items, the sockets of the selected item, and the Qualities to choose from."""

from davegui.art import art_of
from davegui.models.item_models.cards import CardContent, CardText
from davegui.rules.basics.entries import Gear, Quality
from davegui.rules.basics.words import with_count
from davegui.rules.building import forge, forge_selection
from davegui.rules.building.forge_selection import ForgeSelection
from davegui.rules.character import qualities
from davegui.rules.character.character import Character


def tally_text(character: Character) -> str:
    """Return how many Qualities are waiting to be placed, and when the next is earned."""
    next_at = f"{forge.xp_for_next_quality(character):,} XP earned"
    if waiting := forge.unplaced_count(character):
        return f"{with_count(waiting, 'Quality is', 'Qualities are')} waiting. The next comes at {next_at}."
    return f"The next Quality comes at {next_at}."


def item_card(character: Character, selection: ForgeSelection, item: Gear) -> CardContent:
    filled = f"{len(item.qualities)} of {with_count(qualities.socket_count(character), 'Quality', 'Qualities')}"
    state = CardText(filled if item.qualities else "No Qualities yet")
    tone = "accent" if item.qualities else "muted"
    return CardContent(item.title, (state,), art_of(item), tone, has_disc=False, chosen=item.item_id == selection.item)


def _why_not_fit(character: Character, selection: ForgeSelection, quality: Quality) -> str:
    item = forge_selection.selected_gear(selection, character)
    return qualities.why_not_fit(character, item, quality, item.qualities) if item else ""


def quality_groups(
    character: Character, selection: ForgeSelection, offered: list[Quality]
) -> list[tuple[str, list[Quality]]]:
    """Return the Qualities in two groups: those for the selected item's kind of gear, and the others."""
    item = forge_selection.selected_gear(selection, character)
    fitting = [quality for quality in offered if not (item and qualities.why_wrong_gear(item, quality))]
    fitting.sort(key=lambda quality: bool(_why_not_fit(character, selection, quality)))  # The dimmed ones come last.
    others = [quality for quality in offered if quality not in fitting]
    return [("Fits this item" if selection.item else "Qualities", fitting), ("For other gear", others)]


def quality_card(character: Character, selection: ForgeSelection, quality: Quality) -> CardContent:
    """Return the card of a Quality, which is dimmed if the Quality cannot go on the selected item."""
    reason = _why_not_fit(character, selection, quality)
    return CardContent(
        quality.title,
        (CardText(quality.text), CardText(reason, "accent")),
        art_of(quality),
        has_disc=False,
        chosen=quality == selection.quality,
        dim=bool(character.unless_permitted(reason)),
        source=quality.source,
    )


def socket_card(character: Character, selection: ForgeSelection, socket: int) -> CardContent:
    """Return the card of one socket of the selected item."""
    item = forge_selection.selected_gear(selection, character)
    if item is None or socket >= len(item.qualities):
        return CardContent("Empty socket", dim=True)
    quality = item.qualities[socket]
    problem = qualities.broken_rules(character).get((item.item_id, socket), "")
    passages = (
        CardText(quality.text),
        CardText(problem, "bad"),
        CardText("It needs a choice from you." if quality.open_question else "", "accent"),
    )
    tone = "bad" if problem else "setting_gold"
    return CardContent(quality.title, passages, art_of(quality), tone, chosen=socket == selection.socket)
