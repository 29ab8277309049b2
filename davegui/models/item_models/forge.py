"""The cells of the forge's two lists: the Qualities to choose from, and the sockets of the selected item."""

from davegui.models.item_models.rows import Cell
from davegui.rules.basics.entries import Quality
from davegui.rules.basics.words import joined, with_count
from davegui.rules.building import forge_selection as anvils
from davegui.rules.building.forge_selection import ForgeSelection
from davegui.rules.character import qualities
from davegui.rules.character.character import Character


def quality_cell(character: Character, anvil: ForgeSelection, quality: Quality) -> Cell:
    """Return the cell for a Quality, which is locked if the Quality cannot go on the selected item."""
    reason = anvils.why_not_place(anvil, character, quality)
    tip = joined("\n", quality.title, quality.text, reason)
    dim = bool(character.unless_permitted(reason))
    return Cell(
        quality.title, quality.text, tone="accent", icon="lock" if dim else "gem", dim=dim, tip=tip, reason=reason
    )


def socket_cell(character: Character, anvil: ForgeSelection, socket: int) -> Cell:
    """Return the cell for a socket of the selected item: its Quality, or the number of empty sockets."""
    item = anvils.selected_gear(anvil, character)
    if item is None or anvil.item is None or socket >= len(item.qualities):
        return Cell(
            with_count(qualities.socket_count(character) - socket, "empty socket"),
            icon="circle-dashed",
            tone="muted",
            dim=True,
        )
    quality = item.qualities[socket]
    if flag := qualities.broken_rules(character).get((anvil.item, socket)):
        return Cell(quality.title, joined(". ", flag, quality.text), "Flagged", "bad", "triangle-alert")
    needs_choice = quality.question and not quality.choice.strip()
    return Cell(quality.title, quality.text, "Choose…" if needs_choice else "", "accent", "gem")
