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


def _can_buy(c: Character, item: Gear) -> bool:
    return sense.suits_gear(c, item) and not equipment.why_not_buy(c, item)


def _weapons(c: Character, reach: Range, liked: list[Gear], shop: list[Gear]) -> list[Gear]:
    """Those that roll the most dice: the concept's, or else the best that leave half the money for the rest."""
    stats = traits(c).stats
    arms = [item for item in shop if item.kind == "weapon" and item.range == reach and item.use != "attack"]
    arms = [item for item in arms if _can_buy(c, item)]
    dice = max((stats[sense.weapon_stat(c, item)] for item in arms), default=0)
    arms = [item for item in arms if stats[sense.weapon_stat(c, item)] == dice]
    if own := [item for item in liked if item in arms]:
        return own[:1]
    modest = [item for item in arms if item.price <= figures.money(c) // 2]
    if not modest:
        return sorted(arms, key=lambda item: item.price)[:1]
    most = max(c.rules.damage(item.code) for item in modest)
    return [item for item in modest if c.rules.damage(item.code) == most]


def _shields(c: Character, liked: list[Gear], shop: list[Gear]) -> list[Gear]:
    shields = [item for item in shop if item.kind == "shield" and _can_buy(c, item)]
    return [item for item in shields if item in liked] or shields


def _buy_one(c: Character, items: list[Gear], rng: Random) -> Character:
    return equipment.buy(c, rng.choice(items)) if items else c


def outfit(c: Character, setting: Setting, concept: Concept, rng: Random) -> Character:
    """A character who has any gear has chosen it, and gets no more."""
    if c.gear:
        return c
    shop = list(on_offer(setting, Gear).values())
    liked: list[Gear] = [item for each in concept.gear if (item := find(setting, "gear", each))]
    c = _buy_one(c, _shields(c, liked, shop), rng)
    if c.rank != "extra":
        food = [item for item in shop if item.use == "ration"][:1]
        for item in food * DAYS_OF_FOOD * figures.rations_per_day(c):
            c = equipment.buy(c, item) if _can_buy(c, item) else c
    own_ranges = [item.range for item in liked if item.kind == "weapon"]
    for reach in sense.ranges_wanted(c) or own_ranges[:1] or ["close"]:
        c = _buy_one(c, _weapons(c, reach, liked, shop), rng)
    for item in liked:
        wanted = c.rank != "extra" or (item.kind in qualities.FORGEABLE and len(c.gear) < 2)
        if wanted and _can_buy(c, item) and not any(item.is_same(held) for held in c.gear):
            c = equipment.buy(c, item)
    return c
