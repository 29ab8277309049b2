from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from davegui.rules.basics.values import Refused
from davegui.rules.building import equipment
from davegui.rules.building.creation import switch_rule
from davegui.rules.character import condition, figures
from davegui.rules.character.character import Play
from davegui.rules.play import clock, pools, trackers
from davegui.rules.play.trackers import with_play
from tests.builders import RULES, boon, rules, settled, star, throw


def spent(c):
    return trackers.set_spark(c, 0)


def test_eight_hours_of_rest_refill_spark():
    assert [figures.spark(clock.rest(spent(star()), hours)) for hours in (7, 8)] == [0, 5]


def test_a_second_rest_inside_a_day_refills_nothing():
    c = spent(clock.rest(spent(star()), 8))
    assert (clock.refill_wait(c), clock.rest_to_refill(c)) == (24, 24)
    assert [figures.spark(clock.rest(clock.wait(c, awake), 8)) for awake in (0, 15, 16)] == [0, 0, 5]


def test_a_rest_with_a_full_pool_keeps_the_days_refill():
    assert figures.spark(clock.rest(spent(clock.rest(star(), 8)), 8)) == 5


@pytest.mark.parametrize("activity", [lambda c: clock.travel(c, 1), lambda c: clock.expose(c, 1), spent])
def test_a_broken_rest_starts_again(activity):
    assert figures.spark(clock.rest(activity(clock.rest(spent(star()), 4)), 7)) == 0


def test_rest_heals_no_wound_and_nothing_for_the_exhausted():
    hurt = with_play(star(), energy_lost=9, wounds=1)
    assert (figures.energy(clock.rest(hurt, 8)), clock.rest(hurt, 999).play.wounds) == (60, 1)
    assert figures.energy(clock.rest(with_play(hurt, exhaustion=1), 8)) == 51


@pytest.mark.parametrize(("child", "vigor", "rations"), [(True, 2, 1), (True, 3, 2), (False, 2, 2), (False, 3, 3)])
def test_a_day_is_short_by_even_one_ration(child, vigor, rations):
    c = with_play(star(vigor), child=child)
    fed = clock.travel(equipment.set_rations(c, rations), 24)
    assert (equipment.rations(fed), fed.play.due) == (0, ())
    assert [clock.travel(equipment.set_rations(c, rations - 1), h).play.due for h in (23, 24)] == [(), ("hunger",)]


def test_three_failed_hunger_tests_kill():
    c = settled(clock.travel(star(), 5 * 24), 1, 5, 1)
    assert (c.play.exhaustion, condition.status(c), len(c.play.due)) == (2, "", 2)
    c = settled(c, 1)
    assert (condition.status(c), c.play.due, clock.travel(c, 24).play.due) == ("Dead", (), ())
    assert condition.is_dead(clock.recover(c, 999))


def test_sentinel_has_knack_on_hunger_alone():
    c = star(boons=(boon("Sentinel"),))
    assert [pools.due_pool(each).knack for each in (clock.travel(c, 24), clock.expose(c, 7))] == ["Sentinel", ""]


def test_a_half_success_spares_the_harm():
    c = clock.travel(star(), 24)
    assert clock.settle(c, throw(pools.due_pool(c), 1, 1, 1), half_success=True).play.exhaustion == 0


@pytest.mark.parametrize("vigor", range(1, 6))
def test_six_minus_vigor_days_remove_every_level(vigor):
    c, hours = with_play(star(vigor), exhaustion=2), (6 - vigor) * 24
    assert [clock.recover(c, each).play.exhaustion for each in (hours - 1, hours)] == [2, 0]
    assert clock.recover(clock.travel(clock.recover(c, hours - 1), 1), 1).play.exhaustion == 2
    assert clock.travel(equipment.set_rations(c, 99), 240).play.exhaustion == 2


@pytest.mark.parametrize("vigor", range(1, 6))
def test_more_than_vigor_plus_three_hours_force_a_test(vigor):
    span = vigor + 3
    assert [len(clock.expose(star(vigor), h).play.due) for h in (span, span + 1, 2 * span, 2 * span + 1)] == [
        0,
        1,
        1,
        2,
    ]
    assert [clock.hours_to_test(clock.expose(star(vigor), h)) for h in (0, span, span + 1)] == [span + 1, 1, span]


def test_a_failed_exposure_test_adds_a_die_of_points():
    c = clock.expose(star(2), 6)
    assert settled(c, 5).play == replace(c.play, due=())
    failed = settled(c, 1)
    assert (clock.harm_text(c, failed), settled(failed, 4).play.contamination) == ("contaminated", 4)


def test_a_safe_zone_resets_the_hours_but_not_the_points():
    c = clock.safe_zone(clock.contaminate(clock.expose(star(2), 5), 3))
    assert (clock.expose(c, 5).play.due, c.play.contamination, clock.contaminate(c, -6).play.contamination) == (
        (),
        3,
        0,
    )


def test_the_stages():
    stages = [condition.STAGES[condition.stage(clock.contaminate(star(), n))] for n in (0, 1, 10, 11, 15, 16, 19, 20)]
    assert stages == ["Clear", "Normal", "Normal", "Exposed", "Exposed", "Critical", "Critical", "Terminal"]


def test_the_terminal_owe_no_more_exposure_tests():
    c = settled(clock.expose(clock.contaminate(star(2), 19), 30), 1, 1)
    assert (condition.status(c), c.play.due, clock.expose(c, 30).play.due) == ("Terminal", (), ())


def test_a_rule_that_is_off_forces_nothing():
    c = clock.expose(clock.travel(equipment.set_rations(star(rules=RULES), 3), 99), 99)
    assert (c.play, equipment.rations(c)) == (Play(hours=198), 3)


def test_a_roll_waits_while_its_rule_is_off():
    c = switch_rule(clock.expose(clock.travel(star(2), 24), 6), "survival", False)
    assert condition.rolls_due(c) == ("exposure",)
    c = settled(c, 1, 3)
    assert (pools.due_pool(c), c.play.contamination, c.play.exhaustion) == (None, 3, 0)
    assert pools.due_pool(switch_rule(c, "survival", True)).kind == "hunger"


def test_a_roll_that_is_no_longer_due_is_refused():
    roll = throw(pools.due_pool(clock.travel(star(), 24)), 1, 1, 1)
    for c in (star(), clock.expose(star(), 7)):
        with pytest.raises(Refused, match="no longer due"):
            clock.settle(c, roll)


hours = st.integers(0, 40)
plays = st.builds(
    Play,
    energy_lost=hours,
    spark_spent=st.integers(0, 5),
    hours_rested=hours,
    hours_since_refill=st.none() | hours,
    hours_since_meal=st.integers(0, 23),
    exhaustion=st.integers(0, 3),
    hours_recovering=hours,
    hours_exposed=hours,
)


@pytest.mark.parametrize("passes", [clock.wait, clock.rest, clock.recover, clock.travel, clock.expose])
@given(plays, st.integers(1, 5), st.integers(0, 9), st.booleans(), st.lists(st.integers(1, 30), min_size=2, max_size=8))
def test_time_in_small_steps_equals_time_in_one(passes, play, vigor, rations, repeats, steps):
    c = equipment.set_rations(star(vigor, play=play, rules=rules(exposure_repeats=repeats)), rations)
    assert reduce(passes, steps, c) == passes(c, sum(steps))
