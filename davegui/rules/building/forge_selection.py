"""What is selected in the forge: a piece of gear, one of its sockets, and a Quality that could go into it."""

from msgspec.structs import replace

from davegui.rules.basics.entries import Gear, Quality
from davegui.rules.basics.stats import HIGHEST_RATING
from davegui.rules.basics.values import Address, Value, clamp
from davegui.rules.building import forge
from davegui.rules.character import owned_gear, qualities
from davegui.rules.character.character import Character


class ForgeSelection(Value, frozen=True):
    """The piece of gear, the socket and the Quality that are selected in the forge."""

    item: str | None = None  # the id of one of the character's items
    socket: int = 0
    quality: Quality | None = None


def forgeable_items(character: Character) -> list[Gear]:
    """Return the gear that the forge lists: all that can take Qualities or already has some."""
    return [item for item in character.build.gear if item.kind in qualities.FORGEABLE or item.qualities]


def made_valid(selection: ForgeSelection, character: Character) -> ForgeSelection:
    """Return the selection, moved if necessary to an item and a socket that the character still has.

    If the selected item is gone, select the first Trademark Item, or else the first item that could become one.
    """
    items = [item.item_id for item in (*qualities.trademark_items(character), *forgeable_items(character))]
    if selection.item not in items:
        selection = replace(selection, item=next(iter(items), None))
    last_socket = max(0, len(listed_sockets(selection, character)) - 1)
    return replace(selection, socket=clamp(selection.socket, 0, last_socket))


def first_unanswered(selection: ForgeSelection, character: Character) -> ForgeSelection | None:
    """Return the selection, moved to the first Quality whose question has not been answered, if there is one."""
    for item in character.build.gear:
        for socket, quality in enumerate(item.qualities):
            if quality.open_question:
                return replace(selection, item=item.item_id, socket=socket)
    return None


def selected_gear(selection: ForgeSelection, character: Character) -> Gear | None:
    return owned_gear.find(character, selection.item)


def socket_count(selection: ForgeSelection, character: Character) -> int:
    """Return how many sockets the selected item has: as many as Presence gives, or more if more are filled."""
    item = selected_gear(selection, character)
    return max(qualities.socket_count(character), len(item.qualities) if item else 0)


def listed_sockets(selection: ForgeSelection, character: Character) -> range:
    """Return the sockets to list for the selected item: the filled sockets, and the first few empty ones."""
    item = selected_gear(selection, character)
    if item is None:
        return range(0)
    return range(min(socket_count(selection, character), max(HIGHEST_RATING, len(item.qualities) + 1)))


def socket_address(selection: ForgeSelection, character: Character) -> Address | None:
    """Return the path of the selected socket in the character, or None if no item is selected."""
    item = owned_gear.address(character, selection.item)
    return None if item is None else (*item, "qualities", selection.socket)


def why_not_place(selection: ForgeSelection, character: Character, quality: Quality) -> str:
    return "" if selection.item is None else forge.why_not_place(character, selection.item, quality)


def can_place(selection: ForgeSelection, character: Character) -> bool:
    """Return whether the selected Quality can go on the selected item. The item's name is not checked."""
    if selection.item is None or selection.quality is None:
        return False
    return not character.unless_permitted(why_not_place(selection, character, selection.quality))


def why_needs_name(selection: ForgeSelection, character: Character) -> str:
    """Return why the selected item needs a new name before it takes a Quality, or "" if it does not."""
    return "" if selection.item is None else character.unless_permitted(forge.why_needs_name(character, selection.item))
