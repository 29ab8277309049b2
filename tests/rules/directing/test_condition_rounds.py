"""How long a condition lasts, with and without a turn order."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given

from davegui.rules.basics.entries import Condition
from davegui.rules.basics.values import Refused
from davegui.rules.directing import fight, roster
from davegui.rules.directing.table import edit_members
from davegui.rules.play import abilities, conditions, trackers
from davegui.rules.play.privacy import without_table
from davegui.storage.formats import decode, encode, load
from tests.builders import acting, seeds, star, table_of


def four():
    """Return a fight in which seats 1 to 4 act in that order."""
    return fight.set_initiative(table_of(*(star(name=name) for name in "ABCD")), {1: 9, 2: 7, 3: 5, 4: 3})


def give(table, seat, rounds, giver=0):
    condition = Condition("Dazed", rounds=rounds, giver=giver)
    return edit_members(table, [seat], lambda character: conditions.add_condition(character, condition))


def knock_out(table, seat):
    return edit_members(table, [seat], lambda character: trackers.set_wounds(character, 9))


def ends_at(table, seat):
    """Return the round and the fighter at the start of whose turn the seat's condition is gone."""
    while table.seated[seat].play.conditions:
        table = fight.next_turn(table)
        assert table.fight.round < 9
    return table.fight.round, acting(table).name


def test_a_bodyguard_shields_a_friend_until_her_own_next_turn(cases):
    table = load(cases / "bodyguard.json")
    shield = next(each for each in abilities.usable_abilities(table.cast[0]) if each.confers)
    table = edit_members(table, [2], lambda bo: abilities.apply_to_target(bo, shield))
    assert ends_at(decode(encode(table)), 2) == (2, "Ada Thorn")


@pytest.mark.parametrize("bearer", [1, 2, 4])
@pytest.mark.parametrize("rounds", [1, 3])
def test_it_ends_as_the_givers_turn_starts_whoever_bears_it(bearer, rounds):
    assert ends_at(give(fight.next_turn(four()), bearer, rounds), bearer) == (1 + rounds, "B")


@pytest.mark.parametrize("lose", [knock_out, lambda table, seat: fight.leave(table, [seat])])
def test_it_counts_down_when_the_giver_or_the_bearer_is_gone(lose):
    table = give(fight.next_turn(four()), 4, 2)
    assert ends_at(lose(table, 4), 4) == (3, "B")
    assert ends_at(lose(table, 2), 4) == (3, "C")
    assert ends_at(roster.remove(fight.next_turn(table), [2]), 4) == (3, "C")


def test_given_again_it_keeps_the_later_end():
    table = fight.next_turn(give(four(), 4, 2))
    assert ends_at(give(table, 4, 1), 4) == (3, "A")
    assert ends_at(give(table, 4, 2), 4) == (3, "B")
    assert ends_at(give(table, 4, 2, giver=3), 4) == (3, "A")  # C acts out of turn, and C's turns come sooner
    assert give(give(table, 4, 0), 4, 5).seated[4].play.conditions == (Condition("Dazed"),)


def test_waiting_or_being_interrupted_does_not_count_a_round_twice():
    table = give(fight.delay_turn(give(four(), 3, 1)), 4, 1)
    table = fight.take_delayed_turn(table, 1)
    assert (ends_at(table, 3), ends_at(table, 4)) == ((2, "A"), (2, "B"))


def test_one_that_was_given_before_initiative_loses_a_round_as_each_round_starts():
    table = fight.set_initiative(give(table_of(star(name="A"), star(name="B")), 1, 2), {1: 3, 2: 9})
    assert ends_at(table, 1) == (3, "B")


def test_away_from_a_table_each_next_round_takes_one_off():
    character = without_table(give(four(), 2, 2).seated[2])
    assert character.play.conditions == (Condition("Dazed", rounds=2),)
    character = conditions.next_round(conditions.add_condition(character, Condition("dazed", rounds=1)))
    assert character.play.conditions == (Condition("Dazed", rounds=1),)
    assert conditions.next_round(character).play.conditions == ()


@given(seeds)
def test_it_lasts_as_many_rounds_as_it_says_whoever_falls_or_flees(seed):
    rng = Random(seed)
    table = four()
    for _ in range(rng.randrange(4)):
        table = fight.next_turn(table)
    rounds, bearer = rng.randint(1, 3), rng.randint(1, 4)
    end = (table.fight.round + rounds, acting(table).seat)
    table = give(table, bearer, rounds)
    for seat in rng.sample(range(1, 5), 3):
        table = rng.choice([knock_out(table, seat), fight.leave(table, [seat]), table])
        for _ in range(rng.randrange(5)):
            with suppress(Refused):
                table = fight.next_turn(table)
            assert bool(table.seated[bearer].play.conditions) == ((table.fight.round, acting(table).seat) < end)
