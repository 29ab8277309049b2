from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from davegui.rules.basics import dice
from davegui.rules.basics.effects import Change, Knack
from davegui.rules.basics.entries import Boon, Gear
from davegui.rules.basics.values import Refused
from davegui.rules.play import dice_pools
from davegui.rules.play.trackers import with_play
from tests.builders import RULES, boon, nth, quality, rules, shield, star, sword, throw


def test_a_four_scores_only_with_knack():
    assert dice_pools.plain_test(RULES, 1).scores == (0, 0, 0, 0, 1, 2)
    assert dice_pools.plain_test(RULES, 1, knack=True).scores == (0, 0, 0, 1, 1, 2)


def test_the_sneak_is_caught():
    guard = star(smarts=2, boons=(boon("Perceptive"),), directors=True)
    sneak = throw(dice_pools.stat_pool(star(agility=1), "agility"), 3)
    watch = throw(dice_pools.knack_pool(guard, dice_pools.knacks(guard, "smarts")[0]), 6, 6)
    assert (sneak.total, watch.total, dice.winner(sneak, watch, RULES)) == (0, 4, 1)


def test_knack_from_two_sources_is_just_knack():
    character = star(boons=(boon("Scrapper"), Boon("Duelist", stat="vigor", effects=(Knack("vigor", roll="close"),))))
    assert throw(dice_pools.attack_pool(character, None), 4, 4, 1).total == 2


@pytest.mark.parametrize("face", [1, 5])
@pytest.mark.parametrize(
    ("mine", "theirs", "winner"), [(True, False, 0), (False, True, 1), (True, True, None), (False, False, None)]
)
def test_a_player_character_wins_a_tie(mine, theirs, winner, face):
    a, b = (throw(dice_pools.plain_test(RULES, 1, player=player), face) for player in (mine, theirs))
    assert dice.winner(a, b, RULES) == winner


def test_who_is_a_player_character():
    others = [star(directors=True), star(rank="co-star"), with_play(star(), contamination=20)]
    assert [dice_pools.stat_pool(character, "vigor").player for character in (star(), *others)] == [
        True,
        False,
        False,
        False,
    ]


def test_initiative_adds_the_faces_and_bonuses():
    assert throw(dice_pools.initiative_pool(star(agility=2)), 4, 2).total == 6
    quick = star(agility=1, boons=(Boon("Quick", effects=(Change("initiative", 2),)),))
    assert throw(dice_pools.initiative_pool(quick), 3).total == 5


@pytest.mark.parametrize(("code", "damage"), [("green", 9), ("yellow", 15), ("orange", 21), ("red", 30)])
def test_damage_is_by_code_and_successes(code, damage):
    assert throw(dice_pools.attack_pool(star(gear=(sword(code=code),)), "0"), 6, 5, 4).damage == damage


def test_each_attack_rolls_its_own_stat_and_knack():
    gear = (sword(throwable=True), sword(name="Bow", range="ranged"), shield(throwable=True), sword(equipped=False))
    character = star(4, 2, gear=gear, boons=(boon("Scrapper"),))
    assert [(pool.label, pool.dice, pool.knack, pool.per_success) for pool in dice_pools.attacks(character)] == [
        ("Sword", 4, "Scrapper", 5),
        ("Sword, thrown", 2, "", 5),
        ("Bow", 2, "", 5),
        ("Shield, thrown", 2, "", 3),
        ("Unarmed", 4, "Scrapper", 3),
    ]


def test_a_weapons_bonus_is_its_own_and_needs_a_hit():
    character = star(gear=(sword(effects=(Change("close-damage", 2),)), Gear("Club", kind="weapon")))
    assert [throw(dice_pools.attack_pool(character, weapon), 5, 1, 1).damage for weapon in ("0", "1", None)] == [
        7,
        3,
        3,
    ]
    assert throw(dice_pools.attack_pool(character, nth(character, 0)), 1, 1, 1).damage == 0


def test_bane_and_exhaustion_say_why_a_six_scores():
    character = star(xp=20, gear=(sword(quality("Bane", "Robots")), sword(name="Spare")))
    assert [pool.bane for pool in dice_pools.attacks(character)] == ["", "Bane (Robots)", "", ""]
    pools = [dice_pools.attacks(with_play(character, exhaustion=level))[1] for level in (1, 2)]
    assert [throw(pool, 6, 1, 1).reasons() for pool in pools] == [
        ["A 6 is three Successes: Bane (Robots)."],
        ["A 6 is one Success: Exhaustion."],
    ]


def test_exhaustion_does_nothing_with_survival_off():
    assert dice_pools.stat_pool(with_play(star(rules=rules(survival=False)), exhaustion=2), "vigor").scores[5] == 2


def test_the_better_result_of_a_reroll_stands():
    first = throw(dice_pools.plain_test(RULES, 2), 5, 1)
    assert dice.reroll(first, (6, 1), RULES).faces == (6, 1)
    assert dice.reroll(first, (2, 1), RULES).faces == (5, 1)
    dose = throw(replace(dice_pools.plain_dice(RULES, 1), kind="dose"), 4)
    assert [dice.reroll(dose, (face,), RULES).total for face in (2, 6)] == [2, 4]


@pytest.mark.parametrize("typed", ["6 4 1", "6,4,1", "641", " 6 + 4; 1 "])
def test_real_dice_are_read_as_typed(typed):
    assert dice.read_faces(typed, 3) == (6, 4, 1)


@pytest.mark.parametrize(("typed", "reason"), [("67", "not a face"), ("0 1", "not a face"), ("6", "you typed 1")])
def test_impossible_faces_are_refused(typed, reason):
    with pytest.raises(Refused, match=reason):
        dice.read_faces(typed, 2)


def test_the_dice_are_fair():
    seen = Counter(dice.roll(Random(1), 6000))
    assert sorted(seen) == [1, 2, 3, 4, 5, 6]
    assert all(900 < times < 1100 for times in seen.values())
