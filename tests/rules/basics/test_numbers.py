"""A table can enter its own numbers, so each one must really reach the rules."""

import pytest
from msgspec.structs import replace

from davegui.rules.basics import dice
from davegui.rules.basics.entries import Secret
from davegui.rules.basics.numbers import RULES, changed_numbers
from davegui.rules.basics.stats import CODES, RANKS
from davegui.rules.building import advancement, creation, forge
from davegui.rules.building.review import review
from davegui.rules.character import condition, figures, qualities
from davegui.rules.character.build import with_build
from davegui.rules.character.traits import is_strong
from davegui.rules.directing import fight
from davegui.rules.play import abilities, acts, clock, combat, pools, results, scene
from davegui.rules.play import trackers as track
from davegui.rules.play.combat import Hit
from davegui.rules.play.results import Result
from davegui.rules.play.trackers import with_play
from tests.builders import (
    HAZARDS,
    acting,
    armor,
    boon,
    edge,
    passed,
    quality,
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
        sword(quality("Bane", "Rats"), quality("Leech"), contaminates=True, throwable=True),
        armor(quality("Bulwark"), quality("Reflect"), rating=2),
        shield(),
        *(sword(code=code) for code in CODES),
    )
    edges = (edge("Combat Training"), edge("Mysterious Blood"))
    c = star(3, 2, 4, 2, xp=100, gear=gear, edges=edges, boons=(boon("Scrapper"),), rules=numbers)
    goon = star(rank="extra", rules=numbers)

    for rank in RANKS:
        for rating in range(1, 6):
            each = star(rating, rank=rank, rules=numbers, xp=100)
            yield figures.wound_limit(each), forge.placeable(each), creation.points_left(each), review(each)
            yield advancement.why_not_buy(
                with_build(each, boons=(boon("Sentinel"),) * 20), advancement.entry_offer(c, boon("Scrapper"))
            )
            yield figures.rations_per_day(each), figures.rations_per_day(with_play(each, child=True))
    yield figures.rations_per_day(star(2, boons=(boon("Long Hauler"),), rules=numbers))
    yield review(c), review(star(1, species_boons=(boon("Scrapper"),), rules=numbers)), is_strong(c)
    yield (
        forge.why_not_place(c, 0, quality("Leech")),
        forge.next_at(c),
        abilities.actions(c),
        condition.flavour_name(numbers),
    )
    for figure in ("spark", "speed", "energy", "energy_cap", "money", "heirloom_limit", "session_xp", "recovery_days"):
        yield getattr(figures, figure)(c)
    yield advancement.stat_offer(c, "vigor"), advancement.energy_offer(c), advancement.language_offer(c, "Cant")
    yield [advancement.entry_offer(c, entry) for entry in (boon("Scrapper"), edges[0], Secret())]

    for level in range(4):
        tired = with_play(c, exhaustion=level)
        yield condition.status(tired), track.recovers_naturally(tired)
        yield [(p.dice, p.scores, p.needs, p.per_success, p.contaminates) for p in pools.every_pool(tired)]
    miss, theirs = throw(pools.stat_pool(c, "agility"), 1, 1), throw(pools.stat_pool(goon, "vigor"), 1, 1, 1)
    strike = dice.Throw(pools.attack_pool(c, 0), (6, 1, 1))
    yield dice.winner(miss, theirs), dice.winner(miss, miss)
    for throws in ((miss,), (miss, theirs), (strike,), (dice.reroll(miss, (1, 1)),)):
        yield results.offers(Result(throws), (c, goon))
    yield results.offers(Result((strike,), dealt=5), (c, goon))
    dose = pools.due_pool(with_play(star(rules=replace(numbers, contamination=True)), due=("dose",)))
    yield dose.dice, dice.reroll(dice.Throw(dose, (3,)), (1,)).total, pools.restorative_pool(c).dice
    yield pools.jackpot_pool(c).dice, results.headline(Result((dice.Throw(pools.jackpot_pool(c), (3, 4)),)))

    for hit in (Hit(62), Hit(63), Hit(72), Hit(99, "energy"), Hit(15, "physical", 3, 5, contaminates=True)):
        for wanted in (frozenset(), frozenset(["guard"])):
            yield combat.resolve(c, hit, wanted)[1:]
    yield figures.energy(scene.breather(track.set_energy(c, 0))), acts.leech(track.set_energy(c, 0)).play
    yield acting(fight.enter(table_of(goon, c, rules=numbers), {1: 5, 2: 5})).seat

    yield clock.rest_to_refill(c), clock.refill_wait(with_play(c, hours_since_refill=0))
    yield passed(c, 23, "safe-zone").play, passed(with_play(c, hours_exposed=3, contamination=3), 1, "safe-zone").play
    yield clock.hours_to_test(c), qualities.sockets(c)
    yield clock.hours_to_test(passed(c, 7)), [condition.stage(track.contaminate(c, points)) for points in range(22)]


USUAL = list(behaviour(HAZARDS))


@pytest.mark.parametrize("name", [name for name in RULES if name not in ONLY_PRINTED])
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
