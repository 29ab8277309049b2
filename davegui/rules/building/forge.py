"""Forging Trademark Items: naming an item, counting the Qualities that are still to place, and placing them."""

from msgspec.structs import replace

from davegui.rules.basics.entries import Gear, Quality
from davegui.rules.basics.stats import HIGHEST_RATING
from davegui.rules.basics.values import append_at, name_key, refuse
from davegui.rules.building import equipment
from davegui.rules.character import owned_gear
from davegui.rules.character.build import Award
from davegui.rules.character.character import Character
from davegui.rules.character.gear_in_use import ONE_AT_A_TIME
from davegui.rules.character.qualities import (
    FORGEABLE,
    earned_count,
    item_limit,
    placed_count,
    socket_count,
    trademark_items,
    why_no_room,
    why_not_fit,
)
from davegui.rules.character.traits import traits


def unplaced_count(character: Character) -> int:
    """Return how many Qualities the character has earned but not yet placed."""
    return max(0, earned_count(character) - placed_count(character))


def xp_for_next_quality(character: Character) -> int:
    """Return the total XP earned at which there will be one more Quality to place."""
    return (max(earned_count(character), placed_count(character)) + 1) * character.rules.quality_xp


def placeable_count(character: Character) -> int:
    """Return how many of the earned Qualities would fit if the character used every allowed item and socket."""
    return min(earned_count(character), item_limit(character) * socket_count(character))


def why_not_place(character: Character, item_id: str, quality: Quality) -> str:
    """Return why `quality` cannot be placed on the item, or "". The item's name is not checked."""
    item = owned_gear.get(character, item_id)
    other_items = len([each for each in trademark_items(character) if each != item])
    if reason := why_not_fit(character, item, quality, item.qualities):
        return reason
    return why_no_room(character, other_items, len(item.qualities), placed_count(character))


def has_own_name(item: Gear) -> bool:
    """Return whether the item has a name other than the one that it was sold under."""
    return name_key(item.name) not in ("", name_key(item.base))


def why_needs_name(character: Character, item_id: str) -> str:
    """Return why the item needs a new name before it takes its first Quality, or "" if it does not."""
    item = owned_gear.get(character, item_id)
    if item.qualities:
        return ""
    if not has_own_name(item):
        return f"Give {item.base or 'it'} a name of its own first"
    if any(name_key(other.name) == name_key(item.name) for other in trademark_items(character)):
        return f"Another Trademark Item is called {item.title}"
    return ""


def _split_from_stack(character: Character, item_id: str) -> Character:
    """Leave the fullest piece of the item, and make the rest of its stack a new item at the end of the gear list.

    Only one piece of a stack becomes a Trademark Item.
    """
    item = owned_gear.get(character, item_id)
    if item.quantity < 2:
        return character
    piece = equipment.pieces_of(item, 1)
    others = owned_gear.get(equipment.without_pieces(character, item_id, 1), item_id)
    others = replace(others, name=item.base or item.name, qualities=())
    if item.kind in ONE_AT_A_TIME:
        others = replace(others, equipped=False)
    character = owned_gear.change(
        character, item_id, quantity=1, charges_used=piece.charges_used, shots_used=piece.shots_used
    )
    return owned_gear.append(character, others)


def place(character: Character, item_id: str, quality: Quality) -> Character:
    """Place `quality` in the next free socket of the item. Refuse if the rules do not allow it."""
    refuse(character.unless_permitted(why_not_place(character, item_id, quality) or why_needs_name(character, item_id)))
    placed = (*owned_gear.get(character, item_id).qualities, quality)
    return owned_gear.change(_split_from_stack(character, item_id), item_id, qualities=placed)


def advice(character: Character) -> str:
    """Return what the player must do before a Quality can be placed, or "" if one can be placed now."""
    items = trademark_items(character)
    if not item_limit(character):
        return f"{character.rank.title()}s have no Trademark Items. A Star can have {character.rules.star_items}."
    if not any(item.kind in FORGEABLE for item in character.build.gear):
        return "Qualities go on a weapon, a shield or armor. Get one on the Gear page first."
    are_full = all(len(item.qualities) >= socket_count(character) for item in items)
    may_have_another = len(items) < item_limit(character)
    if are_full and not may_have_another:
        if traits(character).stats.presence < HIGHEST_RATING:
            return "Every socket is filled. Raise Presence to get another socket on each item."
        return "Every socket is filled."
    if not unplaced_count(character):
        xp_needed = xp_for_next_quality(character)
        xp_missing = xp_needed - traits(character).xp_earned
        return f"Earn {xp_missing:,} more XP to get your next Quality, at {xp_needed:,} XP."
    if are_full and not any(item.kind in FORGEABLE and not item.qualities for item in character.build.gear):
        return "Your items are full. Get another weapon, shield or armor, or raise Presence."
    return ""


def name_item(character: Character, item_id: str, name: str) -> Character:
    """Give one piece of the item a name of its own, and keep its original name in `base`."""
    character = _split_from_stack(character, item_id)
    item = owned_gear.get(character, item_id)
    return owned_gear.change(character, item_id, name=name, base=item.base or item.name)


def with_xp_for_every_socket(character: Character) -> Character:
    """Return a copy of the character with enough XP to fill every socket, for trying things out."""
    wanted = (placed_count(character) + item_limit(character) * socket_count(character)) * character.rules.quality_xp
    return append_at(character, ("build", "awards"), Award(xp=max(0, wanted - traits(character).xp_earned)))
