"""A table can enter its own numbers, so each one must really reach the rules."""

import pytest
from msgspec.structs import replace

from davegui.rules.basics import dice
from davegui.rules.basics.entries import Secret
from davegui.rules.basics.rule_numbers import RULE_LABELS, changed_numbers
from davegui.rules.basics.stats import CODES, RANKS
from davegui.rules.building import advancement, creation, forge
from davegui.rules.building.review import review
from davegui.rules.character import figures, health, qualities
from davegui.rules.character.build import with_build
from davegui.rules.character.traits import has_strong_secrets
from davegui.rules.directing import fight
from davegui.rules.play import abilities, clock, combat, conditions, dice_pools, roll_costs, roll_results
from davegui.rules.play import trackers as track
from davegui.rules.play.combat import Hit
from davegui.rules.play.trackers import with_play
from tests.builders import (
    HAZARDS,
    acting,
    armor,
    boon,
    edge,
    nth,
    passed,
    quality,
    result_of,
    rules,
    shield,
    star,
    sword,
    table_of,
    throw,
)

# Movement is the players' to count, so the app only prints it.
ONLY_PRINTED = {"full_move"}
OTHER_WORDS = {"currency": "Crowns", "unarmed_code": "red", "close_stat": "smarts", "ranged_stat": "smarts"}


def behaviour(numbers):
    """What the rules do in a little of everything. No number is read here, only passed in."""
    gear = (
        sword(quality("Bane", "Rats"), quality("Leech"), contaminates=True, throwable=True, shots=6),
        armor(quality("Bulwark"), quality("Reflect"), rating=2),
        shield(),
        *(sword(code=code) for code in CODES),
    )
    edges = (edge("Combat Training"), edge("Mysterious Blood"))
    character = star(3, 2, 4, 2, xp=100, gear=gear, edges=edges, boons=(boon("Scrapper"),), rules=numbers)
    goon = star(rank="extra", rules=numbers)

    for rank in RANKS:
        for rating in range(1, 6):
            each = star(rating, rank=rank, rules=numbers, xp=100)
            yield figures.wound_limit(each), forge.placeable_count(each), creation.points_left(each), review(each)
            yield advancement.why_not_buy(
                with_build(each, boons=(boon("Sentinel"),) * 20), advancement.entry_offer(character, boon("Scrapper"))
            )
            yield figures.rations_per_day(each), figures.rations_per_day(with_play(each, child=True))
    yield figures.rations_per_day(star(2, boons=(boon("Long Hauler"),), rules=numbers))
    yield (
        review(character),
        review(star(1, species_boons=(boon("Scrapper"),), rules=numbers)),
        has_strong_secrets(character),
    )
    yield (
        forge.why_not_place(character, nth(character, 0), quality("Leech")),
        forge.xp_for_next_quality(character),
        abilities.usable_abilities(character),
        health.flavour_name(numbers),
    )
    for figure in ("spark", "speed", "energy", "energy_cap", "money", "heirloom_limit", "session_xp", "recovery_days"):
        yield getattr(figures, figure)(character)
    yield (
        advancement.stat_offer(character, "vigor"),
        advancement.energy_offer(character),
        advancement.language_offer(character, "Cant"),
    )
    yield [advancement.entry_offer(character, entry) for entry in (boon("Scrapper"), edges[0], Secret())]

    for level in range(4):
        tired = with_play(character, exhaustion=level)
        yield health.status_text(tired), track.recovers_naturally(tired)
        yield [
            (p.dice, p.scores, p.needs, p.per_success, p.contaminates, p.uses_shot)
            for p in dice_pools.every_pool(tired)
        ]
    miss, theirs = (
        throw(dice_pools.stat_pool(character, "agility"), 1, 1),
        throw(dice_pools.stat_pool(goon, "vigor"), 1, 1, 1),
    )
    strike = dice_pools.attack_pool(character, nth(character, 0)).rolled((6, 1, 1))
    yield dice.winner(miss, theirs, numbers), dice.winner(miss, miss, numbers)
    for throws in ((miss,), (miss, theirs), (strike,), (dice.reroll(miss, (1, 1), numbers),)):
        yield roll_results.offers(result_of(throws, numbers), (character, goon))
    yield roll_results.offers(replace(result_of((strike,), numbers), dealt=5), (character, goon))
    dose = dice_pools.due_pool(with_play(star(rules=replace(numbers, contamination=True)), due=("dose",)))
    yield (
        dose.dice,
        dice.reroll(dose.rolled((3,)), (1,), character.rules).total,
        dice_pools.restorative_pool(character).dice,
    )
    yield (
        dice_pools.jackpot_pool(character).dice,
        roll_results.headline(result_of((dice_pools.jackpot_pool(character).rolled((3, 4)),), character.rules)),
    )

    for hit in (Hit(62), Hit(63), Hit(72), Hit(99, "energy"), Hit(15, "physical", 3, 5, contaminates=True)):
        for wanted in (frozenset(), frozenset(["guard"])):
            yield combat.resolve_hit(character, hit, wanted)[1:]
    yield (
        figures.energy(conditions.take_breather(track.set_energy(character, 0))),
        roll_costs.apply_leech(track.set_energy(character, 0)).play,
    )
    yield acting(fight.set_initiative(table_of(goon, character, rules=numbers), {1: 5, 2: 5})).seat

    yield clock.rest_to_refill(character), clock.hours_until_refill(with_play(character, hours_since_refill=0))
    yield (
        passed(character, 23, "safe-zone").play,
        passed(with_play(character, hours_exposed=3, contamination=3), 1, "safe-zone").play,
    )
    exposed = with_play(star(rules=replace(numbers, contamination=True)), due=("exposure",))
    yield clock.apply_due_roll(exposed, throw(dice_pools.due_pool(exposed), 1, 1, 1), half_success=True).play
    yield clock.hours_to_test(character), qualities.socket_count(character)
    yield (
        clock.hours_to_test(passed(character, 7)),
        [health.contamination_stage(track.contaminate(character, points)) for points in range(22)],
    )


USUAL = list(behaviour(HAZARDS))


@pytest.mark.parametrize("name", [name for name in RULE_LABELS if name not in ONLY_PRINTED])
def test_each_number_and_switch_changes_what_happens(name):
    old = getattr(HAZARDS, name)
    if isinstance(old, str):
        new = OTHER_WORDS.get(name, "zombie-fever")
    else:
        new = not old if isinstance(old, bool) else old - 1 if old > 1 else old + 1
    assert any(a != b for a, b in zip(behaviour(rules(**{name: new})), USUAL, strict=True))


def test_changes_are_told_in_words():
    assert changed_numbers(HAZARDS, rules(spark_pool=6, survival=False)) == [
        "Spark in a full pool: 5 becomes 6",
        "The Survival rule: on becomes off",
    ]
