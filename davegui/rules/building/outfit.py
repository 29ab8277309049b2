"""Gear for a random character: first what its Stats and Boons call for, then what its concept lists."""

from random import Random

from davegui.rules.basics.entries import Concept, Gear
from davegui.rules.basics.stats import Range
from davegui.rules.building import equipment, sense
from davegui.rules.character import figures, qualities
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.setting.setting import Setting, find, on_offer

DAYS_OF_FOOD = 2


def _can_buy(character: Character, item: Gear) -> bool:
    return sense.suits_gear(character, item) and not equipment.why_not_buy(character, item)


def _weapons(character: Character, reach: Range, liked: list[Gear], shop: list[Gear]) -> list[Gear]:
    """Those that roll the most dice: the concept's, or else the best that leave half the money for the rest."""
    stats = traits(character).stats
    arms = [item for item in shop if item.kind == "weapon" and item.range == reach and item.use != "attack"]
    arms = [item for item in arms if _can_buy(character, item)]
    dice = max((stats[sense.weapon_stat(character, item)] for item in arms), default=0)
    arms = [item for item in arms if stats[sense.weapon_stat(character, item)] == dice]
    if own := [item for item in liked if item in arms]:
        return own[:1]
    modest = [item for item in arms if item.price <= figures.money(character) // 2]
    if not modest:
        return sorted(arms, key=lambda item: item.price)[:1]
    most = max(character.rules.damage(item.code) for item in modest)
    return [item for item in modest if character.rules.damage(item.code) == most]


def _shields(character: Character, liked: list[Gear], shop: list[Gear]) -> list[Gear]:
    shields = [item for item in shop if item.kind == "shield" and _can_buy(character, item)]
    return [item for item in shields if item in liked] or shields


def _buy_one(character: Character, items: list[Gear], rng: Random) -> Character:
    return equipment.buy(character, rng.choice(items)) if items else character


def outfit(character: Character, setting: Setting, concept: Concept, rng: Random) -> Character:
    """A character who has any gear has chosen it, and gets no more."""
    if character.gear:
        return character
    shop = list(on_offer(setting, Gear).values())
    liked: list[Gear] = [item for each in concept.gear if (item := find(setting, "gear", each))]
    character = _buy_one(character, _shields(character, liked, shop), rng)
    if character.rank != "extra":
        food = [item for item in shop if item.use == "ration"][:1]
        for item in food * DAYS_OF_FOOD * figures.rations_per_day(character):
            character = equipment.buy(character, item) if _can_buy(character, item) else character
    own_ranges = [item.range for item in liked if item.kind == "weapon"]
    for reach in sense.ranges_wanted(character) or own_ranges[:1] or ["close"]:
        character = _buy_one(character, _weapons(character, reach, liked, shop), rng)
    for item in liked:
        wanted = character.rank != "extra" or (item.kind in qualities.FORGEABLE and len(character.gear) < 2)
        if wanted and _can_buy(character, item) and not any(item.is_same(held) for held in character.gear):
            character = equipment.buy(character, item)
    return character
