"""The edits of the short form on which the Director writes a creature. Numbers are set as they are shown."""

from msgspec.structs import replace

from davegui.rules.basics.entries import Boon, Gear
from davegui.rules.basics.stats import DamageCode, Range, Rank
from davegui.rules.basics.values import Refused, append_at, clamp, name_key
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.character.build import with_build
from davegui.rules.character.character import Character
from davegui.rules.setting.setting import Setting, allowed_entries

MAX_WOUNDS = 99
MAX_ENERGY = 9_999
_NATURAL_ARMOR = Gear("Natural armor", kind="armor", directors_only=True)


def set_rank(character: Character, rank: Rank) -> Character:
    """Set the rank. A Star who is written on this form is the Director's."""
    return replace(character, rank=rank, directors=True)


def set_wound_limit(character: Character, wounds: int) -> Character:
    """Set how many Wounds Knock the creature Out."""
    usual = figures.wound_limit(with_build(character, extra_wounds=0))
    return with_build(character, extra_wounds=clamp(wounds - usual, -MAX_WOUNDS, MAX_WOUNDS))


def set_energy_max(character: Character, energy: int) -> Character:
    usual = figures.energy_max(with_build(character, extra_energy=0))
    return with_build(character, extra_energy=clamp(energy - usual, -MAX_ENERGY, MAX_ENERGY))


def set_armor_rating(character: Character, rating: int) -> Character:
    """Give the creature natural armor of this rating. Any armor that it wore is still carried."""
    others = (item for item in character.build.gear if not (item.kind == "armor" and item.is_part_of_body))
    gear = tuple(replace(item, equipped=False) if item.kind == "armor" else item for item in others)
    character = with_build(character, gear=gear)
    return equipment.add_item(character, replace(_NATURAL_ARMOR, armor=rating)) if rating else character


def listed_gear(setting: Setting, name: str) -> Gear | None:
    """Return the Setting's gear of this name, or None."""
    item: Gear | None = allowed_entries(setting, "gear").get(name_key(name))
    return item


def add_attack(character: Character, setting: Setting, name: str, code: DamageCode, reach: Range) -> Character:
    """Add the Setting's gear of this name or, if there is none, an attack of the creature's own, such as a sting."""
    if not name.strip():
        raise Refused("Name the attack or the item first.")
    own = Gear(name.strip(), kind="weapon", code=code, range=reach, directors_only=True)
    return equipment.add_without_paying(character, listed_gear(setting, name) or own)


def remove_gear(character: Character, item: Gear) -> Character:
    return with_build(character, gear=tuple(each for each in character.build.gear if each != item))


def add_boon(character: Character, setting: Setting, typed: str) -> Character:
    """Add the Setting's Boon of this name or, if there is none, a new Boon that is typed as "Name: what it does"."""
    name, _, text = typed.partition(":")
    if not name.strip():
        raise Refused("Name the Boon first.")
    listed = allowed_entries(setting, "boons")
    own = Boon(name.strip(), text.strip())
    boon = listed.get(name_key(typed)) or own
    if any(each.is_same(boon) for each in character.build.boons):
        raise Refused(f"{character.title} has {boon.title} already.")
    return append_at(character, ("build", "boons"), boon)


def remove_boon(character: Character, boon: Boon) -> Character:
    return with_build(character, boons=tuple(each for each in character.build.boons if each != boon))
