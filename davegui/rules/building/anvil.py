"""What is selected in the forge: a piece of gear, one of its sockets, and a Quality that could go into it."""

from msgspec.structs import replace

from davegui.rules.basics.entries import Gear, Quality
from davegui.rules.basics.values import Address, Value, clamp
from davegui.rules.building import forge
from davegui.rules.character import qualities
from davegui.rules.character.character import Character


class Anvil(Value, frozen=True):
    """The piece of gear, the socket and the Quality that are selected in the forge."""

    item: int | None = None  # an index into the character's gear
    socket: int = 0
    quality: Quality | None = None


def workable(character: Character) -> list[int]:
    """Return the indexes of the gear that the forge lists: all that can take Qualities or already has some."""
    return [
        index for index, item in enumerate(character.build.gear) if item.kind in qualities.FORGEABLE or item.qualities
    ]


def settled(selection: Anvil, character: Character) -> Anvil:
    """Return the selection, moved if necessary to an item and a socket that the character still has.

    If the selected item is gone, select the first Trademark Item, or else the first item that could become one.
    """
    items = workable(character)
    if selection.item not in items:
        selection = replace(selection, item=next(iter([*qualities.trademarks(character), *items]), None))
    last_socket = max(0, len(listed_sockets(selection, character)) - 1)
    return replace(selection, socket=clamp(selection.socket, 0, last_socket))


def gear(selection: Anvil, character: Character) -> Gear | None:
    return (
        character.build.gear[selection.item]
        if selection.item is not None and selection.item < len(character.build.gear)
        else None
    )


def sockets(selection: Anvil, character: Character) -> int:
    """Return how many sockets the selected item has: as many as Presence gives, or more if more are filled."""
    item = gear(selection, character)
    return max(qualities.sockets(character), len(item.qualities) if item else 0)


def listed_sockets(selection: Anvil, character: Character) -> range:
    """Return the sockets to list for the selected item: each filled socket, and one that stands for the empty ones."""
    item = gear(selection, character)
    if item is None:
        return range(0)
    return range(min(sockets(selection, character), len(item.qualities) + 1))


def socket_address(selection: Anvil) -> Address | None:
    """Return the path of the selected socket in the character, or None if no item is selected."""
    return None if selection.item is None else ("build", "gear", selection.item, "qualities", selection.socket)


def why_not_place(selection: Anvil, character: Character, quality: Quality) -> str:
    return "" if selection.item is None else forge.why_not_place(character, selection.item, quality)


def can_place(selection: Anvil, character: Character) -> bool:
    """Return whether the selected Quality can go on the selected item. The item's name is not checked."""
    if selection.item is None or selection.quality is None:
        return False
    return not character.barred(why_not_place(selection, character, selection.quality))


def why_unnamed(selection: Anvil, character: Character) -> str:
    """Return why the selected item needs a new name before it takes a Quality, or "" if it does not."""
    return "" if selection.item is None else character.barred(forge.why_unnamed(character, selection.item))
