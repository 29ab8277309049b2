"""What is selected in the forge: a piece of gear, one of its sockets, and the Quality that could go into it."""

from msgspec.structs import replace

from davegui.rules.basics.entries import Gear, Quality
from davegui.rules.basics.values import Address, Value, clamp
from davegui.rules.building import forge
from davegui.rules.character import qualities
from davegui.rules.character.character import Character


class Anvil(Value, frozen=True):
    item: int | None = None  # an index into the character's gear
    socket: int = 0
    quality: Quality | None = None


def workable(character: Character) -> list[int]:
    return [index for index, item in enumerate(character.gear) if item.kind in qualities.FORGEABLE or item.qualities]


def settled(anvil: Anvil, character: Character) -> Anvil:
    """On something that the character still has: failing that a Trademark Item, or else the first that could be one."""
    items = workable(character)
    if anvil.item not in items:
        anvil = replace(anvil, item=next(iter([*qualities.trademarks(character), *items]), None))
    return replace(anvil, socket=clamp(anvil.socket, 0, max(0, len(listed_sockets(anvil, character)) - 1)))


def gear(anvil: Anvil, character: Character) -> Gear | None:
    return character.gear[anvil.item] if anvil.item is not None and anvil.item < len(character.gear) else None


def sockets(anvil: Anvil, character: Character) -> int:
    """Those that Presence gives, or more if more are filled."""
    item = gear(anvil, character)
    return max(qualities.sockets(character), len(item.qualities) if item else 0)


def listed_sockets(anvil: Anvil, character: Character) -> range:
    """Each that is filled, and one for all the empty."""
    item = gear(anvil, character)
    return range(min(sockets(anvil, character), len(item.qualities) + 1) if item else 0)


def socket_address(anvil: Anvil) -> Address | None:
    return None if anvil.item is None else ("gear", anvil.item, "qualities", anvil.socket)


def why_not_place(anvil: Anvil, character: Character, quality: Quality) -> str:
    return "" if anvil.item is None else forge.why_not_place(character, anvil.item, quality)


def can_place(anvil: Anvil, character: Character) -> bool:
    if anvil.item is None or anvil.quality is None:
        return False
    return not character.barred(why_not_place(anvil, character, anvil.quality))


def why_unnamed(anvil: Anvil, character: Character) -> str:
    return "" if anvil.item is None else character.barred(forge.why_unnamed(character, anvil.item))
