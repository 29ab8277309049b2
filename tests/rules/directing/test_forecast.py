"""The forecast against real fights at a Table, and against odds that can be worked out exactly."""

from functools import cache
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from davegui.rules.basics.dice import Throw
from davegui.rules.basics.values import Refused
from davegui.rules.building.random_characters import random_character
from davegui.rules.character import figures, health
from davegui.rules.character.character import PlayState
from davegui.rules.directing import fight, fight_hits, forecast
from davegui.rules.directing.fight_hits import PlannedAttack
from davegui.rules.directing.table import edit_members, member_at, members_at
from davegui.rules.play import dice_pools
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


def fought(table, rng):
    """Section 7's policy, played with all that the Fight page plays with. Gives the Table and its last round."""
    totals = {character.seat: thrown(dice_pools.initiative_pool(character), rng).total for character in table.cast}
    table = fight.set_initiative(table, totals)
    table = edit_members(table, [acting(table).seat], lambda character: with_play(character, guarding=False))
    while table.fight.round <= 50:
        character = acting(table)
        pool = forecast.best_attack(character)
        if pool and (throw := thrown(pool, rng)).total:
            foes = members_at(table, fight.foes(table, character))
            if character.is_player:
                target = min(
                    foes,
                    key=lambda character: (
                        figures.energy(character) + 10 * (figures.wound_limit(character) - character.play.wounds)
                    ),
                )
            else:
                target = foes[int(rng.random() * len(foes))]
            table = fight_hits.make_attack(
                table, fight_hits.next_attack(table), PlannedAttack(character.seat, pool, (target.seat,)), throw
            )
            table = fight_hits.apply_all_hits(fight_hits.negate_all(table))
        if len({character.is_player for character in table.cast if not health.is_down(character)}) < 2:
            return table, table.fight.round
        table = fight.next_turn(table)
    return table, 50


def at_random(setting, seed):
    rng = Random(seed)
    party = [random_character(shipped(setting), "star", rng) for _ in range(3)]
    foes = [random_character(shipped(setting), rank, rng) for rank in ("star", "co-star", "co-star", "extra", "extra")]
    return table_of(*party, *(replace(character, directors=True) for character in foes), rules=shipped(setting).rules)


def odd_ones(numbers=HAZARDS):
    dazed = replace(condition_of("Stunned"), rounds=2)
    return table_of(
        star(xp=20, gear=(sword(quality("Leech")),), play=PlayState(energy_lost=50, spark_spent=3, wounds=1)),
        star(
            name="Bo",
            gear=(shield(), armor(rating=2)),
            edges=(edge("Combat Training"),),
            play=PlayState(guarding=True, energy_lost=45),
        ),
        star(name="Cy", vigor=5, play=PlayState(contamination=19, conditions=(dazed,), exhaustion=2)),
        star(name="Fallen", play=PlayState(wounds=3)),
        star(name="Ghoul", vigor=5, rank="co-star", gear=(sword(contaminates=True), armor(rating=4))),
        star(name="Baron", vigor=2, directors=True, gear=(sword(code="red"),), play=PlayState(spark_spent=2)),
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
    table = make()
    party = [character for character in table.cast if character.is_player]
    rng = Random(5)
    real = [fought(table, rng) for _ in range(FIGHTS)]
    rehearsal = forecast.FightSimulation(party, table.cast[len(party) :], Random(5))
    found = next(found for _ in rehearsal.steps() if (found := rehearsal.so_far()) and found.fights == FIGHTS)

    def won(after):
        return all(character.is_player or health.is_down(character) for character in after.cast)

    assert found.win * FIGHTS == sum(won(after) for after, _ in real)
    assert found.rounds == sum(rounds for _, rounds in real) / FIGHTS
    for fate in found.fates:
        ends = [member_at(after, fate.who.seat) for after, _ in real]
        assert fate.knocked_out * FIGHTS == sum(map(health.is_down, ends))
        assert (
            fate.energy_lost == sum(figures.energy(fate.who) - figures.energy(character) for character in ends) / FIGHTS
        )


def test_a_duel_is_within_three_points_of_its_exact_odds():
    """Each falls to the first hit, which comes one time in three. The player is first 21 times in 36."""
    player = star(1, 1, play=PlayState(energy_lost=20, spark_spent=5, wounds=2))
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
    assert forecast.best_attack(star(play=PlayState(wounds=3))) is None


@pytest.mark.parametrize(("party", "foes", "cause"), [([], [star()], "Player Character"), ([star()], [], "foe")])
def test_a_fight_needs_two_sides(party, foes, cause):
    with pytest.raises(Refused, match=f"no {cause} standing"):
        forecast.forecast(party, foes)
