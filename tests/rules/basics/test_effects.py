"""Every kind of effect, and every word that one can hold, changes what happens."""

from typing import get_args

import pytest
from msgspec.structs import replace

from davegui.rules.basics import effects as fx
from davegui.rules.basics.entries import Boon, Edge, Gear, Quality, Species
from davegui.rules.building import advancement, companions, creation, forge
from davegui.rules.building.review import review
from davegui.rules.character import figures, gear_in_use, health
from davegui.rules.character.traits import traits
from davegui.rules.play import abilities, combat, dice_pools
from davegui.rules.play.trackers import with_play
from tests.builders import DEFAULT, armor, nth, rules, shield, star, sword

ABILITY = fx.Ability(restores=1)
CHANGED = {"spark": 1, "energy": 1, "restores": 2, "mends": 1, "cleanses": 1, "feeds": 1, "condition": "Odd"}
# Each with what it has to differ from.
SAMPLES = [
    *((fx.Knack("vigor", roll=roll), None) for roll in get_args(fx.RollKind)),
    *((fx.Dice(-1, roll=roll), None) for roll in get_args(fx.RollKind)),
    *((fx.Change(number, 4), None) for number in get_args(fx.NumberName)),
    *((fx.Power(mechanic), None) for mechanic in get_args(fx.Mechanic)),
    *((fx.Immune(harm), None) for harm in get_args(fx.Harm)),
    *((fx.Forbids(gear), None) for gear in get_args(fx.GearClass)),
    *((fx.Evade(1, reach), None) for reach in get_args(fx.FitsRange)),
    *((replace(ABILITY, **{name: value}), ABILITY) for name, value in CHANGED.items()),
    *((replace(ABILITY, limit=limit), ABILITY) for limit in ("scene", "day")),
    *((replace(ABILITY, target=target), ABILITY) for target in ("self", "other", "allies")),
    (fx.Ability(cleanses=1, absorbs=1), fx.Ability(cleanses=1)),
    (fx.Attack(), None),
    (fx.Attack(targets=3), fx.Attack()),
    (replace(ABILITY, limit="day", each_target=False), replace(ABILITY, limit="day")),
    (fx.Needs("presence", 5), None),
    (fx.Requires("Wings"), None),
    (fx.Grants("Scrapper"), None),
    (fx.Choice("a colour"), None),
    (fx.Fits(weapon=False), None),
]


def behaviour(effect):
    """What the rules do for somebody with that effect. Nothing here reads it, or its wording."""
    held = (effect,) if effect else ()
    gear = (sword(throwable=True, shots=6), armor(rating=1), shield(), Gear("Tonic", use="healing", restores=1))
    character = star(xp=20, rules=rules(ammunition=True), gear=gear, edges=(Edge("It", effects=held, choice="Heat"),))
    character = with_play(character, energy_lost=9, wounds=1, contamination=2)
    yield [replace(pool, note="") for pool in dice_pools.every_pool(character)]
    yield [dice_pools.due_pool(with_play(character, due=(due,))) for due in ("hunger", "exposure")]
    for name in ("energy_max", "energy_cap", "spark_max", "wound_limit", "speed", "money", "armor_rating"):
        yield getattr(figures, name)(character)
    for name in (
        "languages_allowed",
        "heirloom_limit",
        "session_xp",
        "rations_per_day",
        "exposure_hours",
        "recovery_days",
    ):
        yield getattr(figures, name)(character)
    yield (
        advancement.energy_offer(character),
        traits(character).craft_grade,
        health.why_not_act(character),
        gear_in_use.idle_reasons(character),
        companions.unbuilt_companion(character),
    )
    for kind in ("physical", "energy", "heat", "cold", "magic"):
        for reach in ("close", "ranged"):
            yield combat.resolve_hit(
                character, combat.Hit(9, kind, 3, range=reach), frozenset(get_args(combat.Defence))
            ).dealt
    for action in abilities.usable_abilities(character):
        for target in (character, replace(character, name="Other")):
            if not abilities.why_not_use(character, action, target):
                after = abilities.use(character, action, target)
                yield after.play, after.build.gear, action.ability.target == "allies"
    yield review(star(boons=(Boon("It", effects=held, stat="vigor"),)))
    yield creation.choose_species(character, DEFAULT, Species("It", effects=held)).build.species_boons
    yield star(species=Species("It", effects=held)).build.is_terminal_by_nature
    yield forge.why_not_place(character, nth(character, 0), Quality("It", effects=held))


def test_every_kind_of_effect_has_a_sample():
    assert {type(effect) for effect, _ in SAMPLES} == set(get_args(fx.Effect))


@pytest.mark.parametrize(("effect", "without"), SAMPLES, ids=[str(effect) for effect, _ in SAMPLES])
def test_something_applies_it(effect, without):
    assert list(behaviour(effect)) != list(behaviour(without))


def test_the_comparison_sees_no_difference_where_there_is_none():
    assert list(behaviour(fx.Change("speed", 0))) == list(behaviour(fx.Dice(conferred=True))) == list(behaviour(None))
