"""Forging Trademark Items: the Qualities that wait, and placing them."""

from msgspec.structs import replace

from davegui.rules.basics.entries import Gear, Quality
from davegui.rules.basics.stats import BEST
from davegui.rules.basics.values import append_at, key, put_at, refuse
from davegui.rules.character.character import Award, Character
from davegui.rules.character.kit import ONE_AT_A_TIME
from davegui.rules.character.qualities import (
    FORGEABLE,
    earned,
    item_limit,
    misfit,
    no_room,
    placed,
    sockets,
    trademarks,
)
from davegui.rules.character.traits import traits


def waiting(c: Character) -> int:
    return max(0, earned(c) - placed(c))


def next_at(c: Character) -> int:
    """The XP earned at which there will be one more Quality to place."""
    return (max(earned(c), placed(c)) + 1) * c.rules.quality_xp


def placeable(c: Character) -> int:
    """How many of the earned Qualities there could be room for."""
    return min(earned(c), item_limit(c) * sockets(c))


def why_not_place(c: Character, index: int, quality: Quality) -> str:
    item = c.gear[index]
    others = len([each for each in trademarks(c) if each != index])
    return misfit(c, item, quality, item.qualities) or no_room(c, others, len(item.qualities), placed(c))


def has_own_name(item: Gear) -> bool:
    return key(item.name) not in ("", key(item.base))


def why_unnamed(c: Character, index: int) -> str:
    """An item needs a name of its own before its first Quality."""
    item = c.gear[index]
    if item.qualities:
        return ""
    if not has_own_name(item):
        return f"Give {item.base or 'it'} a name of its own first"
    if any(key(c.gear[other].name) == key(item.name) for other in trademarks(c)):
        return f"Another Trademark Item is called {item.title}"
    return ""


def _singled_out(c: Character, index: int) -> Character:
    """Only one of a stack becomes a legend. The others go to the end of the list."""
    item = c.gear[index]
    if item.quantity < 2:
        return c
    others = replace(item, name=item.base or item.name, quantity=item.quantity - 1, qualities=())
    if item.kind in ONE_AT_A_TIME:
        others = replace(others, equipped=False)
    return append_at(put_at(c, ("gear", index, "quantity"), 1), ("gear",), others)


def place(c: Character, index: int, quality: Quality) -> Character:
    refuse(c.barred(why_not_place(c, index, quality) or why_unnamed(c, index)))
    return append_at(_singled_out(c, index), ("gear", index, "qualities"), quality)


def has_open_socket(c: Character) -> bool:
    used = trademarks(c)
    return any(len(c.gear[index].qualities) < sockets(c) for index in used) or len(used) < item_limit(c)


def advice(c: Character) -> str:
    """What would let a Quality be placed, or "" when one can be placed now."""
    used = trademarks(c)
    if not item_limit(c):
        return f"{c.rank.title()}s have no Trademark Items. A Star can have {c.rules.star_items}."
    if not any(item.kind in FORGEABLE for item in c.gear):
        return "Qualities go on a weapon, a shield or armor. Get one on the Gear page first."
    if not has_open_socket(c):
        more = "Raise Presence to open one more on each item." if traits(c).stats.presence < BEST else ""
        return f"Every socket is filled. {more}".strip()
    if not waiting(c):
        return f"The next Quality comes at {next_at(c):,} XP earned: {next_at(c) - traits(c).xp_earned:,} to go."
    spare = len(used) < item_limit(c) and any(item.kind in FORGEABLE and not item.qualities for item in c.gear)
    if not spare and all(len(c.gear[index].qualities) >= sockets(c) for index in used):
        return "Your items are full. Get another weapon, shield or armor, or raise Presence."
    return ""


def name_item(c: Character, index: int, name: str) -> Character:
    """Give a name of legend, and remember what the thing is."""
    c = _singled_out(c, index)
    item = c.gear[index]
    return put_at(c, ("gear", index), replace(item, name=name, base=item.base or item.name))


def with_xp_for_every_socket(c: Character) -> Character:
    """A copy with XP enough to fill every socket, for trying things out."""
    wanted = (placed(c) + item_limit(c) * sockets(c)) * c.rules.quality_xp
    return append_at(c, ("awards",), Award(xp=max(0, wanted - traits(c).xp_earned)))
