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


def workable(c: Character) -> list[int]:
    return [index for index, item in enumerate(c.gear) if item.kind in qualities.FORGEABLE or item.qualities]


def settled(anvil: Anvil, c: Character) -> Anvil:
    """On something that the character still has: failing that a Trademark Item, or else the first that could be one."""
    items = workable(c)
    if anvil.item not in items:
        anvil = replace(anvil, item=next(iter([*qualities.trademarks(c), *items]), None))
    return replace(anvil, socket=clamp(anvil.socket, 0, max(0, len(listed_sockets(anvil, c)) - 1)))


def gear(anvil: Anvil, c: Character) -> Gear | None:
    return c.gear[anvil.item] if anvil.item is not None and anvil.item < len(c.gear) else None


def sockets(anvil: Anvil, c: Character) -> int:
    """Those that Presence gives, or more if more are filled."""
    item = gear(anvil, c)
    return max(qualities.sockets(c), len(item.qualities) if item else 0)


def listed_sockets(anvil: Anvil, c: Character) -> range:
    """Each that is filled, and one for all the empty."""
    item = gear(anvil, c)
    return range(min(sockets(anvil, c), len(item.qualities) + 1) if item else 0)


def socket_address(anvil: Anvil) -> Address | None:
    return None if anvil.item is None else ("gear", anvil.item, "qualities", anvil.socket)


def why_not_place(anvil: Anvil, c: Character, quality: Quality) -> str:
    return "" if anvil.item is None else forge.why_not_place(c, anvil.item, quality)


def can_place(anvil: Anvil, c: Character) -> bool:
    if anvil.item is None or anvil.quality is None:
        return False
    return not c.barred(why_not_place(anvil, c, anvil.quality))


def why_unnamed(anvil: Anvil, c: Character) -> str:
    return "" if anvil.item is None else c.barred(forge.why_unnamed(c, anvil.item))
