"""Buys the starting gear of a random character or an archetype."""

from random import Random

from davegui.rules.basics.entries import Concept, Gear
from davegui.rules.basics.stats import Range
from davegui.rules.building import equipment, suitability
from davegui.rules.character import figures, qualities
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.setting.setting import Setting, find_entry, offered_of_type

DAYS_OF_FOOD = 2


def _is_worth_buying(character: Character, item: Gear) -> bool:
    """Return whether the item suits the character and the character can afford it."""
    return suitability.suits_gear(character, item) and not equipment.why_not_buy(character, item)


def _weapon_options(
    character: Character, attack_range: Range, concept_gear: list[Gear], shop: list[Gear]
) -> list[Gear]:
    """Return the weapons to choose from at one range, out of those with which the character rolls the most dice.

    The concept's own weapon comes first. Failing that, return the most damaging weapons that leave half of the money
    for other gear, or else the cheapest weapon.
    """
    stats = traits(character).stats
    weapons = [item for item in shop if item.kind == "weapon" and item.range == attack_range and item.use != "attack"]
    weapons = [item for item in weapons if _is_worth_buying(character, item)]
    most_dice = max((stats[suitability.weapon_stat(character, item)] for item in weapons), default=0)
    weapons = [item for item in weapons if stats[suitability.weapon_stat(character, item)] == most_dice]
    if from_concept := [item for item in concept_gear if item in weapons]:
        return from_concept[:1]
    affordable = [item for item in weapons if item.price <= figures.money(character) // 2]
    if not affordable:
        return sorted(weapons, key=lambda item: item.price)[:1]
    most_damage = max(character.rules.damage(item.code) for item in affordable)
    return [item for item in affordable if character.rules.damage(item.code) == most_damage]


def _shield_options(character: Character, concept_gear: list[Gear], shop: list[Gear]) -> list[Gear]:
    """Return the shields to choose from: the concept's if any are worth buying, or else all that are."""
    shields = [item for item in shop if item.kind == "shield" and _is_worth_buying(character, item)]
    return [item for item in shields if item in concept_gear] or shields


def _buy_one_at_random(character: Character, items: list[Gear], rng: Random) -> Character:
    return equipment.buy(character, rng.choice(items)) if items else character


def _listed_gear(setting: Setting, concept: Concept) -> list[Gear]:
    return [item for name in concept.gear if (item := find_entry(setting, "gear", name))]


def _missing_ranges(character: Character, concept_gear: list[Gear]) -> list[Range]:
    """Return the ranges to buy a weapon for. Somebody who is armed already needs only a weapon that a Boon helps."""
    if held := {item.range for item in character.build.gear if item.kind == "weapon"}:
        return [attack_range for attack_range in suitability.ranges_helped(character) if attack_range not in held]
    concept_ranges = [item.range for item in concept_gear if item.kind == "weapon"]
    return suitability.ranges_wanted(character) or concept_ranges[:1] or ["close"]


def _buy_essentials(character: Character, setting: Setting, concept: Concept, rng: Random) -> Character:
    """Buy whichever of a shield, food and weapons the character needs and does not have yet."""
    shop, concept_gear = list(offered_of_type(setting, Gear).values()), _listed_gear(setting, concept)
    character = _buy_one_at_random(character, _shield_options(character, concept_gear, shop), rng)
    if character.rank != "extra":
        food = [item for item in shop if item.use == "ration"][:1]
        for item in food * (DAYS_OF_FOOD * figures.rations_per_day(character) - equipment.rations(character)):
            if _is_worth_buying(character, item):
                character = equipment.buy(character, item)
    for attack_range in _missing_ranges(character, concept_gear):
        character = _buy_one_at_random(character, _weapon_options(character, attack_range, concept_gear, shop), rng)
    return character


def _buy_listed(character: Character, items: list[Gear]) -> Character:
    """Buy each of the items that is worth buying. An Extra gets only two things to fight with."""
    for item in items:
        wanted = character.rank != "extra" or (item.kind in qualities.FORGEABLE and len(character.build.gear) < 2)
        if wanted and _is_worth_buying(character, item):
            character = equipment.buy(character, item)
    return character


def buy_concept_gear(character: Character, setting: Setting, concept: Concept, rng: Random) -> Character:
    """Buy the gear that the concept lists, and then any essentials that are still missing."""
    return _buy_essentials(_buy_listed(character, _listed_gear(setting, concept)), setting, concept, rng)


def buy_starting_gear(character: Character, setting: Setting, concept: Concept, rng: Random) -> Character:
    """Buy the essentials that suit the character, and then the concept's gear. A character with gear gets no more."""
    if character.build.gear:
        return character
    character = _buy_essentials(character, setting, concept, rng)
    missing = [item for item in _listed_gear(setting, concept) if not any(map(item.is_same, character.build.gear))]
    return _buy_listed(character, missing)
