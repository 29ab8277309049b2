"""The forecast against real fights at a Table, and against odds that can be worked out exactly."""

from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from davegui.rules.basics.effects import Attack, Immune
from davegui.rules.basics.entries import Boon, Secret
from davegui.rules.basics.values import Refused
from davegui.rules.building.random_characters import random_character
from davegui.rules.character import figures, health
from davegui.rules.character.character import PlayState
from davegui.rules.directing import fight, forecast, roster
from davegui.rules.directing.table import add_members, member_at
from davegui.storage.formats import load
from davegui.storage.installed_settings import SHIPPED_SETTINGS
from davegui.storage.json_to_values import with_keys
from tests.builders import (
    HAZARDS,
    armor,
    condition_of,
    edge,
    forecast_of,
    quality,
    rules,
    shield,
    shipped,
    star,
    sword,
    table_of,
)
from tests.rules.directing.played_fights import first_fights, played

FIGHTS = 8


def with_mob(table, extra, number):
    return add_members(table, roster.new_members(table, extra, number))


def at_random(name, seed):
    rng, setting = Random(seed), shipped(name)
    party = [random_character(setting, "star", rng) for _ in range(3)]
    foes = [random_character(setting, rank, rng) for rank in ("star", "co-star", "extra")]
    table = table_of(*party, *(replace(character, directors=True) for character in foes[:2]), rules=setting.rules)
    return with_mob(table, foes[2], 4)


def sorcerer(*, targets=1, **fields):
    fire = Secret("Fire", cost=8, effects=(Attack(code="red", damage="heat", targets=targets),))
    return star(2, 2, 5, 1, edges=(edge("Mysterious Blood"),), secrets=(fire,), **fields)


def monsters():
    gun = sword(name="Gun", code="orange", range="ranged", shots=2)
    table = table_of(
        sorcerer(targets=3),
        star(
            name="Bo", xp=20, gear=(sword(quality("Bane", "Dragons")), sword(name="Wand", damage="magic", code="green"))
        ),
        star(name="Cy", gear=(gun, sword(name="Bomb", code="red", use="attack"))),
        sorcerer(name="Dragon", targets=2, directors=True, types=("Dragon",), extra_energy=10, extra_wounds=1),
        star(name="Ghost", rank="co-star", incorporeal=True, boons=(Boon("Cold", effects=(Immune("heat"),)),)),
        rules=rules(ammunition=True),
    )
    return with_mob(table, star(name="Zombie", rank="extra", terminal=True), 4)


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
        *(lambda name=name: at_random(name, 4) for name in SHIPPED_SETTINGS),
        odd_ones,
        monsters,
        lambda: odd_ones(rules(armor_once=False, negate_spark=2, zero_wounds=True, players_act_first=False)),
        lambda: odd_ones(rules(damage_per_wound=0, wounds_per_hit=2, negate_spark=0)),
    ],
)
def test_with_the_same_dice_it_ends_just_as_real_fights_do(make):
    table = make()
    party = [character for character in table.cast if character.is_player]
    rng = Random(5)
    real = [played(table, rng) for _ in range(FIGHTS)]
    found = first_fights((party, table.cast[len(party) :]), Random(5), FIGHTS)
    assert found.win * FIGHTS == sum(fight.winners(after) == "party" for after, _ in real)
    assert found.rounds == sum(rounds for _, rounds in real) / FIGHTS
    for fate in found.fates:
        ends = [member_at(after, fate.who.seat) for after, _ in real]
        assert fate.knocked_out * FIGHTS == sum(map(health.is_down, ends))
        assert (
            fate.energy_lost == sum(figures.energy(fate.who) - figures.energy(character) for character in ends) / FIGHTS
        )


def test_a_duel_is_close_to_its_exact_odds():
    """Each falls to the first hit, which comes one time in three. The player is first 21 times in 36."""
    player = star(1, 1, play=PlayState(energy_lost=20, spark_spent=5, wounds=2))
    found = forecast_of([player], [star(1, 1, rank="extra")])
    assert found.win == pytest.approx(21 / 36 * 3 / 5 + 15 / 36 * 2 / 5, abs=0.025)
    assert (found.rounds, found.likely_rounds) == (pytest.approx(9 / 5, abs=0.1), (1, 3))
    assert (found.fates[0].knocked_out, found.fights > 2500) == (1 - found.win, True)


def test_a_fight_that_nobody_can_end_is_not_won():
    walled = star(gear=(armor(rating=99),))
    found = forecast_of([walled], [replace(walled, rank="extra")])
    assert (found.win, found.rounds, found.headline) == (0, 50, "Deadly: under 1% to win")


def test_a_mob_rolls_initiative_once(cases):
    """With a roll for each Rustler, the party would win 88% of these fights."""
    table = load(cases / "pack.json")
    pistol, cannon = sword(range="ranged"), sword(range="ranged", code="red")
    party = [with_keys(character, {"gear": (pistol,)}) for character in table.cast]
    mob = [star(1, 4, rank="extra", gear=(cannon,))] * 7
    strangers = [replace(extra, name=f"Unit {number}") for number, extra in enumerate(mob)]
    assert forecast_of(party, mob).win == pytest.approx(0.836, abs=0.025)
    assert forecast_of(party, strangers).win == pytest.approx(0.88, abs=0.025)


def test_a_sorcerer_spends_energy_down_to_half():
    dummy = star(1, rank="extra", play=PlayState(conditions=(replace(condition_of("Stunned"), rounds=0),)))
    found = first_fights(([sorcerer()], [with_keys(dummy, {"extra_wounds": 99})]), Random(0), 5)
    assert found.energy_lost == 16  # a third casting would leave 16 of 40


@pytest.mark.parametrize(
    ("win", "knocked_out", "word"),
    [
        (95, 9, "Easy"),
        (95, 10, "Fair"),
        (94, 6, "Fair"),
        (80, 20, "Fair"),
        (79, 21, "Hard"),
        (34, 66, "Hard"),
        (33, 67, "Deadly"),
    ],
)
def test_one_word_says_how_hard_it_is(win, knocked_out, word):
    fate = forecast.MemberForecast(star(), Fraction(knocked_out, 100), 0)
    found = forecast.Forecast(100, Fraction(win, 100), 1, (1, 1), (fate,))
    assert found.headline == f"{word}: {win}% to win"


def test_progress_only_goes_forward():
    shares = list(forecast.FightSimulation([star(1, 1)], [star(rank="co-star")]).steps())
    assert shares == sorted(shares)
    assert (shares[0], 0.9 < shares[-1] <= 1) == (0, True)


@pytest.mark.parametrize(("party", "foes", "cause"), [([], [star()], "Player Character"), ([star()], [], "foe")])
def test_a_fight_needs_two_sides(party, foes, cause):
    with pytest.raises(Refused, match=f"no {cause} standing"):
        forecast_of(party, foes)
