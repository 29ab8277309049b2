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


def waiting(character: Character) -> int:
    return max(0, earned(character) - placed(character))


def next_at(character: Character) -> int:
    """The XP earned at which there will be one more Quality to place."""
    return (max(earned(character), placed(character)) + 1) * character.rules.quality_xp


def placeable(character: Character) -> int:
    """How many of the earned Qualities there could be room for."""
    return min(earned(character), item_limit(character) * sockets(character))


def why_not_place(character: Character, index: int, quality: Quality) -> str:
    item = character.gear[index]
    others = len([each for each in trademarks(character) if each != index])
    return misfit(character, item, quality, item.qualities) or no_room(
        character, others, len(item.qualities), placed(character)
    )


def has_own_name(item: Gear) -> bool:
    return key(item.name) not in ("", key(item.base))


def why_unnamed(character: Character, index: int) -> str:
    """An item needs a name of its own before its first Quality."""
    item = character.gear[index]
    if item.qualities:
        return ""
    if not has_own_name(item):
        return f"Give {item.base or 'it'} a name of its own first"
    if any(key(character.gear[other].name) == key(item.name) for other in trademarks(character)):
        return f"Another Trademark Item is called {item.title}"
    return ""


def _singled_out(character: Character, index: int) -> Character:
    """Only one of a stack becomes a legend. The others go to the end of the list."""
    item = character.gear[index]
    if item.quantity < 2:
        return character
    others = replace(item, name=item.base or item.name, quantity=item.quantity - 1, qualities=())
    if item.kind in ONE_AT_A_TIME:
        others = replace(others, equipped=False)
    return append_at(put_at(character, ("gear", index, "quantity"), 1), ("gear",), others)


def place(character: Character, index: int, quality: Quality) -> Character:
    refuse(character.barred(why_not_place(character, index, quality) or why_unnamed(character, index)))
    return append_at(_singled_out(character, index), ("gear", index, "qualities"), quality)


def has_open_socket(character: Character) -> bool:
    used = trademarks(character)
    return any(len(character.gear[index].qualities) < sockets(character) for index in used) or len(used) < item_limit(
        character
    )


def advice(character: Character) -> str:
    """What would let a Quality be placed, or "" when one can be placed now."""
    used = trademarks(character)
    if not item_limit(character):
        return f"{character.rank.title()}s have no Trademark Items. A Star can have {character.rules.star_items}."
    if not any(item.kind in FORGEABLE for item in character.gear):
        return "Qualities go on a weapon, a shield or armor. Get one on the Gear page first."
    if not has_open_socket(character):
        more = "Raise Presence to open one more on each item." if traits(character).stats.presence < BEST else ""
        return f"Every socket is filled. {more}".strip()
    if not waiting(character):
        return f"The next Quality comes at {next_at(character):,} XP earned: {next_at(character) - traits(character).xp_earned:,} to go."
    spare = len(used) < item_limit(character) and any(
        item.kind in FORGEABLE and not item.qualities for item in character.gear
    )
    if not spare and all(len(character.gear[index].qualities) >= sockets(character) for index in used):
        return "Your items are full. Get another weapon, shield or armor, or raise Presence."
    return ""


def name_item(character: Character, index: int, name: str) -> Character:
    """Give a name of legend, and remember what the thing is."""
    character = _singled_out(character, index)
    item = character.gear[index]
    return put_at(character, ("gear", index), replace(item, name=name, base=item.base or item.name))


def with_xp_for_every_socket(character: Character) -> Character:
    """A copy with XP enough to fill every socket, for trying things out."""
    wanted = (placed(character) + item_limit(character) * sockets(character)) * character.rules.quality_xp
    return append_at(character, ("awards",), Award(xp=max(0, wanted - traits(character).xp_earned)))
