"""The forecast against real fights at a Table, and against odds that can be worked out exactly."""

from functools import cache
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from davegui.rules.basics.dice import Throw
from davegui.rules.basics.values import Refused
from davegui.rules.building.generate import surprise
from davegui.rules.character import condition, figures
from davegui.rules.character.character import Play
from davegui.rules.directing import blows, fight, forecast, table
from davegui.rules.directing.blows import Strike
from davegui.rules.play import pools
from davegui.rules.play.trackers import with_play
from tests.builders import (
    HAZARDS,
    acting,
    armor,
    condition_of,
    edge,
    quality,
    rules,
    shield,
    shipped,
    star,
    sword,
    table_of,
)

FIGHTS = 12


@cache
def every_throw(pool):
    return sorted(product(range(1, 7), repeat=pool.dice), key=pool.total)


def thrown(pool, rng):
    throws = every_throw(pool)
    return Throw(pool, throws[int(rng.random() * len(throws))])


def fought(t, rng):
    """Section 7's policy, played with all that the Fight page plays with. Gives the Table and its last round."""
    totals = {c.seat: thrown(pools.initiative_pool(c), rng).total for c in t.cast}
    t = fight.enter(t, totals)
    t = table.change(t, [acting(t).seat], lambda c: with_play(c, guarding=False))
    while t.fight.round <= 50:
        c = acting(t)
        pool = forecast.best_attack(c)
        if pool and (throw := thrown(pool, rng)).total:
            foes = table.members(t, fight.foes(t, c))
            if c.is_player:
                target = min(foes, key=lambda c: figures.energy(c) + 10 * (figures.wound_limit(c) - c.play.wounds))
            else:
                target = foes[int(rng.random() * len(foes))]
            t = blows.strike(t, blows.next_attack(t), Strike(c.seat, pool, (target.seat,)), throw)
            t = blows.land_all(blows.negate_all(t))
        if len({c.is_player for c in t.cast if not condition.is_down(c)}) < 2:
            return t, t.fight.round
        t = fight.next_turn(t)
    return t, 50


def at_random(setting, seed):
    rng = Random(seed)
    party = [surprise(shipped(setting), "star", rng) for _ in range(3)]
    foes = [surprise(shipped(setting), rank, rng) for rank in ("star", "co-star", "co-star", "extra", "extra")]
    return table_of(*party, *(replace(c, directors=True) for c in foes), rules=shipped(setting).rules)


def odd_ones(numbers=HAZARDS):
    dazed = replace(condition_of("Stunned"), rounds=2)
    return table_of(
        star(xp=20, gear=(sword(quality("Leech")),), play=Play(energy_lost=50, spark_spent=3, wounds=1)),
        star(
            name="Bo",
            gear=(shield(), armor(rating=2)),
            edges=(edge("Combat Training"),),
            play=Play(guarding=True, energy_lost=45),
        ),
        star(name="Cy", vigor=5, play=Play(contamination=19, conditions=(dazed,), exhaustion=2)),
        star(name="Fallen", play=Play(wounds=3)),
        star(name="Ghoul", vigor=5, rank="co-star", gear=(sword(contaminates=True), armor(rating=4))),
        star(name="Baron", vigor=2, directors=True, gear=(sword(code="red"),), play=Play(spark_spent=2)),
        rules=numbers,
    )


@pytest.mark.parametrize(
    "make",
    [
        *(lambda name=name: at_random(name, 4) for name in ("default", "fantasy", "space", "wasteland")),
        odd_ones,
        lambda: odd_ones(rules(armor_once=False, negate_spark=2, zero_wounds=True, players_act_first=False)),
        lambda: odd_ones(rules(damage_per_wound=0, wounds_per_hit=2, negate_spark=0)),
    ],
)
def test_with_the_same_dice_it_ends_just_as_real_fights_do(make):
    t = make()
    party = [c for c in t.cast if c.is_player]
    rng = Random(5)
    real = [fought(t, rng) for _ in range(FIGHTS)]
    rehearsal = forecast.Rehearsal(party, t.cast[len(party) :], Random(5))
    found = next(found for _ in rehearsal.steps() if (found := rehearsal.so_far()) and found.fights == FIGHTS)

    def won(after):
        return all(c.is_player or condition.is_down(c) for c in after.cast)

    assert found.win * FIGHTS == sum(won(after) for after, _ in real)
    assert found.rounds == sum(rounds for _, rounds in real) / FIGHTS
    for fate in found.fates:
        ends = [table.member(after, fate.who.seat) for after, _ in real]
        assert fate.knocked_out * FIGHTS == sum(map(condition.is_down, ends))
        assert fate.energy_lost == sum(figures.energy(fate.who) - figures.energy(c) for c in ends) / FIGHTS


def test_a_duel_is_within_three_points_of_its_exact_odds():
    """Each falls to the first hit, which comes one time in three. The player is first 21 times in 36."""
    player = star(1, 1, play=Play(energy_lost=20, spark_spent=5, wounds=2))
    found = forecast.forecast([player], [star(1, 1, rank="extra")])
    assert found.win == pytest.approx(21 / 36 * 3 / 5 + 15 / 36 * 2 / 5, abs=0.03)
    assert (found.rounds, found.likely_rounds) == (pytest.approx(9 / 5, abs=0.1), (1, 3))
    assert (found.fates[0].knocked_out, found.fights > 2500) == (1 - found.win, True)


def test_a_fight_that_nobody_can_end_is_not_won():
    walled = star(gear=(armor(rating=99),))
    found = forecast.forecast([walled], [replace(walled, rank="extra")])
    assert (found.win, found.rounds, found.headline) == (0, 50, "Under 1% to win")


def test_the_attack_is_the_free_one_with_the_highest_average():
    gear = (
        sword(name="Knife", code="green"),
        sword(quality("Bane", "Rats")),
        sword(name="Bomb", code="red", use="attack"),
    )
    assert forecast.best_attack(star(xp=20, gear=gear)).label == "Sword"
    assert forecast.best_attack(star(play=Play(wounds=3))) is None


@pytest.mark.parametrize(("party", "foes", "cause"), [([], [star()], "Player Character"), ([star()], [], "foe")])
def test_a_fight_needs_two_sides(party, foes, cause):
    with pytest.raises(Refused, match=f"no {cause} standing"):
        forecast.forecast(party, foes)
