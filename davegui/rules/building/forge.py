"""Forging Trademark Items: naming an item, counting the Qualities that are still to place, and placing them."""

from msgspec.structs import replace

from davegui.rules.basics.entries import Gear, Quality
from davegui.rules.basics.stats import BEST
from davegui.rules.basics.values import append_at, key, put_at, refuse
from davegui.rules.character.build import Award
from davegui.rules.character.character import Character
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
    """Return how many Qualities the character has earned but not yet placed."""
    return max(0, earned(character) - placed(character))


def next_at(character: Character) -> int:
    """Return the total XP earned at which there will be one more Quality to place."""
    return (max(earned(character), placed(character)) + 1) * character.rules.quality_xp


def placeable(character: Character) -> int:
    """Return how many of the earned Qualities would fit if the character used every allowed item and socket."""
    return min(earned(character), item_limit(character) * sockets(character))


def why_not_place(character: Character, index: int, quality: Quality) -> str:
    """Return why `quality` cannot be placed on the gear at `index`, or "". The item's name is not checked."""
    item = character.build.gear[index]
    other_items = len([each for each in trademarks(character) if each != index])
    if reason := misfit(character, item, quality, item.qualities):
        return reason
    return no_room(character, other_items, len(item.qualities), placed(character))


def has_own_name(item: Gear) -> bool:
    """Return whether the item has a name other than the one that it was sold under."""
    return key(item.name) not in ("", key(item.base))


def why_unnamed(character: Character, index: int) -> str:
    """Return why the gear at `index` needs a new name before it takes its first Quality, or "" if it does not."""
    item = character.build.gear[index]
    if item.qualities:
        return ""
    if not has_own_name(item):
        return f"Give {item.base or 'it'} a name of its own first"
    if any(key(character.build.gear[other].name) == key(item.name) for other in trademarks(character)):
        return f"Another Trademark Item is called {item.title}"
    return ""


def _split_from_stack(character: Character, index: int) -> Character:
    """Leave one piece at `index`, and move the rest of its stack to the end of the gear list.

    Only one piece of a stack becomes a Trademark Item.
    """
    item = character.build.gear[index]
    if item.quantity < 2:
        return character
    others = replace(item, name=item.base or item.name, quantity=item.quantity - 1, qualities=())
    if item.kind in ONE_AT_A_TIME:
        others = replace(others, equipped=False)
    return append_at(put_at(character, ("build", "gear", index, "quantity"), 1), ("build", "gear"), others)


def place(character: Character, index: int, quality: Quality) -> Character:
    """Place `quality` in the next free socket of the gear at `index`. Refuse if the rules do not allow it."""
    refuse(character.barred(why_not_place(character, index, quality) or why_unnamed(character, index)))
    return append_at(_split_from_stack(character, index), ("build", "gear", index, "qualities"), quality)


def has_open_socket(character: Character) -> bool:
    """Return whether a Trademark Item has a free socket, or the character may have another Trademark Item."""
    indexes = trademarks(character)
    has_free_socket = any(len(character.build.gear[index].qualities) < sockets(character) for index in indexes)
    return has_free_socket or len(indexes) < item_limit(character)


def advice(character: Character) -> str:
    """Return what the player must do before a Quality can be placed, or "" if one can be placed now."""
    indexes = trademarks(character)
    if not item_limit(character):
        return f"{character.rank.title()}s have no Trademark Items. A Star can have {character.rules.star_items}."
    if not any(item.kind in FORGEABLE for item in character.build.gear):
        return "Qualities go on a weapon, a shield or armor. Get one on the Gear page first."
    if not has_open_socket(character):
        more = "Raise Presence to open one more on each item." if traits(character).stats.presence < BEST else ""
        return f"Every socket is filled. {more}".strip()
    if not waiting(character):
        xp_needed = next_at(character)
        xp_missing = xp_needed - traits(character).xp_earned
        return f"The next Quality comes at {xp_needed:,} XP earned: {xp_missing:,} to go."
    can_start_item = len(indexes) < item_limit(character) and any(
        item.kind in FORGEABLE and not item.qualities for item in character.build.gear
    )
    if not can_start_item and all(
        len(character.build.gear[index].qualities) >= sockets(character) for index in indexes
    ):
        return "Your items are full. Get another weapon, shield or armor, or raise Presence."
    return ""


def name_item(character: Character, index: int, name: str) -> Character:
    """Give one piece of the gear at `index` a name of its own, and keep its original name in `base`."""
    character = _split_from_stack(character, index)
    item = character.build.gear[index]
    return put_at(character, ("build", "gear", index), replace(item, name=name, base=item.base or item.name))


def with_xp_for_every_socket(character: Character) -> Character:
    """Return a copy of the character with enough XP to fill every socket, for trying things out."""
    wanted = (placed(character) + item_limit(character) * sockets(character)) * character.rules.quality_xp
    return append_at(character, ("build", "awards"), Award(xp=max(0, wanted - traits(character).xp_earned)))
