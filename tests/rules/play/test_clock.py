from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from davegui.rules.basics import dice
from davegui.rules.basics.values import Refused
from davegui.rules.building import equipment
from davegui.rules.building.creation import switch_rule
from davegui.rules.character import condition, figures
from davegui.rules.character.character import LONGEST, Play, Span
from davegui.rules.play import acts, changes, clock, combat, hazards, pools, trackers, trials
from davegui.rules.play.trackers import contaminate, with_play
from davegui.storage.formats import decode, encode
from tests.builders import HAZARDS, RULES, boon, entry, passed, rules, seeds, settled, star, throw, todo

SURVIVAL, CONTAMINATION = rules(contamination=False), rules(survival=False)


def spent(c):
    return trackers.set_spark(c, 0)


def rested(c, hours):
    return passed(c, hours, "settlement", "resting")


def through(c, face=6):
    """After every roll that comes due, all dice showing that face; and each roll's hour and kind."""
    rolls = []
    while pool := pools.due_pool(c):
        rolls.append((clock.hour_reached(c), pool.kind))
        c = settled(c, face)
    return c, rolls


def hours_of(c):
    return [hour for hour, _ in through(c)[1]]


def test_the_example_of_three_days_outside():
    start = spent(trackers.set_energy(equipment.set_rations(star(2), 5), 10))
    c, rolls = through(passed(start, 72))
    assert rolls == [*((hour, "exposure") for hour in (6, 18, 30, 42, 54, 66)), (72, "hunger")]
    assert (c.play.hours, equipment.rations(c), figures.energy(c), c.play.ahead) == (72, 0, 40, ())
    assert [figures.spark(through(passed(start, hours))[0]) for hours in (23, 24)] == [0, 5]
    assert changes.after_time(start, c) == (
        "3 days, Energy 10 to 40, Spark 0 to 5, Rations 5 to 0, hours exposed 0 to 72"
    )


@pytest.mark.parametrize(
    ("place", "eats", "exposed", "recovers"),
    [("settlement", False, False, True), ("safe-zone", True, False, False), ("outside", True, True, False)],
)
def test_what_each_place_costs(place, eats, exposed, recovers):
    c, _ = through(passed(equipment.set_rations(with_play(star(5), exhaustion=1), 9), 24, place, "resting"))
    assert (equipment.rations(c) < 9, c.play.hours_exposed > 0, c.play.exhaustion == 0) == (eats, exposed, recovers)
    text = hazards.span_text(HAZARDS, Span(24, place, "resting"))
    assert ("Rations" in text, "exposure" in text, "Exhaustion" in text) == (eats, exposed, recovers)


@pytest.mark.parametrize(("pace", "hour"), [("resting", 8), ("usual", 24), ("forced", None)])
@pytest.mark.parametrize("place", clock.PLACE_WORDS)
def test_spark_refills_after_eight_hours_of_rest_anywhere(place, pace, hour):
    c = spent(star(rules=RULES))
    assert next((hours for hours in range(1, 60) if figures.spark(passed(c, hours, place, pace))), None) == hour


def test_the_night_goes_by_the_game_clock():
    late = with_play(spent(star(rules=RULES)), hours=20)
    assert [figures.spark(passed(late, hours)) for hours in (4, 27, 28)] == [0, 0, 5]


def test_a_second_rest_inside_a_day_refills_nothing():
    c = spent(rested(spent(star()), 8))
    assert (clock.refill_wait(c), clock.rest_to_refill(c)) == (24, 24)
    assert [figures.spark(rested(passed(c, awake, "settlement", "forced"), 8)) for awake in (15, 16)] == [0, 5]


def test_a_rest_with_a_full_pool_keeps_the_days_refill_but_is_not_saved_up():
    c = spent(rested(star(), 8))
    assert [figures.spark(rested(c, hours)) for hours in (7, 8)] == [0, 5]


@pytest.mark.parametrize(
    ("event", "breaks"),
    [
        (lambda c: passed(c, 1, "settlement", "forced"), True),
        (lambda c: combat.resolve(c, combat.Hit(1)).after, True),
        (lambda c: acts.make(c, pools.initiative_pool(c)), True),
        (lambda c: combat.resolve(c, combat.Hit(0)).after, False),
        (lambda c: trackers.pay(c, 1), False),
    ],
)
def test_a_hit_or_initiative_breaks_a_rest(event, breaks):
    c = event(rested(trackers.set_spark(star(), 1), 4))
    assert [figures.spark(rested(c, hours)) == 5 for hours in (4, 8)] == [not breaks, True]


def test_any_hour_restores_energy_except_to_the_exhausted_and_heals_no_wound():
    hurt = with_play(star(), energy_lost=9, wounds=1)
    assert (figures.energy(passed(hurt, 1, pace="forced")), rested(hurt, 999).play.wounds) == (60, 1)
    assert figures.energy(rested(with_play(hurt, exhaustion=1), 8)) == 51


@pytest.mark.parametrize(("child", "vigor", "rations"), [(True, 2, 1), (True, 3, 2), (False, 2, 2), (False, 3, 3)])
def test_a_day_is_short_by_even_one_ration(child, vigor, rations):
    c = with_play(star(vigor, rules=SURVIVAL), child=child)
    fed = passed(equipment.set_rations(c, rations), 24)
    assert (equipment.rations(fed), fed.play.due) == (0, ())
    assert [passed(equipment.set_rations(c, rations - 1), h).play.due for h in (23, 24)] == [(), ("hunger",)]


def test_no_boon_takes_the_days_rations_below_one():
    assert figures.rations_per_day(star(2, boons=(boon("Long Hauler"), entry("Eats Anything")))) == 1
    assert figures.rations_per_day(star(2, rules=rules(adult_rations=0))) == 0


def test_each_result_counts_for_the_next():
    c = settled(passed(star(rules=SURVIVAL), 5 * 24), 1, 5)
    assert (c.play.exhaustion, pools.due_pool(c).exhausted, clock.hour_reached(c)) == (1, False, 72)
    c = settled(c, 1)
    assert pools.due_pool(c).exhausted
    c = settled(c, 1)
    assert (condition.status(c), clock.is_behind(c), c.play.hours) == ("Dead", False, 120)
    assert condition.is_dead(rested(c, 999))


def test_a_refill_comes_before_the_test_of_the_same_hour_and_a_later_one_does_not():
    c = passed(spent(star(2)), 24)
    assert (pools.due_pool(c).kind, figures.spark(c)) == ("exposure", 0)
    c = settled(c, 6, 6)
    assert (pools.due_pool(c).kind, figures.spark(c)) == ("hunger", 5)


def test_results_name_their_day():
    assert [clock.end_of_hour(hour) for hour in (6, 24, 30)] == ["Day 1, hour 6", "Day 1, hour 24", "Day 2, hour 6"]


def test_sentinel_has_knack_on_hunger_alone():
    c = star(boons=(boon("Sentinel"),))
    assert [pools.due_pool(each).knack for each in (passed(c, 24, "safe-zone"), passed(c, 7))] == ["Sentinel", ""]


def test_a_half_success_spares_the_harm():
    c = passed(star(), 24, "safe-zone")
    assert clock.settle(c, throw(pools.due_pool(c), 1, 1, 1), half_success=True).play.exhaustion == 0


@pytest.mark.parametrize("vigor", range(1, 6))
def test_six_minus_vigor_full_days_of_rest_remove_every_level(vigor):
    c, hours = with_play(star(vigor), exhaustion=2, energy_lost=5), (6 - vigor) * 24
    assert [rested(c, each).play.exhaustion for each in (hours - 1, hours)] == [2, 0]
    assert rested(c, hours).play.energy_lost == 0
    assert rested(passed(rested(c, hours - 1), 1), 23).play.exhaustion == 2
    assert passed(c, 240, "settlement").play.exhaustion == 2


def test_an_errand_in_town_loses_only_the_day_that_was_not_full():
    c = passed(rested(with_play(star(3), exhaustion=1), 60), 1, "settlement", "forced")
    assert [rested(c, hours).play.exhaustion for hours in (23, 24)] == [1, 0]


@pytest.mark.parametrize("vigor", range(1, 6))
def test_more_than_vigor_plus_three_hours_force_a_test_and_then_every_twelve(vigor):
    c, first = star(vigor, rules=CONTAMINATION), vigor + 4
    assert (hours_of(passed(c, first - 1)), hours_of(passed(c, first + 24))) == ([], [first, first + 12, first + 24])
    assert [clock.hours_to_test(each) for each in (c, passed(c, first - 1), passed(c, first))] == [first, 1, 12]


def test_changing_suits_outside_neither_skips_a_test_nor_repeats_one():
    suited = star(2, gear=(entry("Hazard suit"),), rules=CONTAMINATION)
    assert hours_of(passed(equipment.equip(passed(suited, 7), 0, False), 13)) == [8, 20]
    tested, _ = through(passed(equipment.equip(suited, 0, False), 6))
    assert hours_of(passed(equipment.equip(tested, 0, True), 12)) == [18]


def test_a_failed_exposure_test_adds_a_die_of_points():
    c = passed(star(2), 6)
    assert settled(c, 5).play == replace(c.play, due=())
    assert clock.harm_text(c, throw(pools.due_pool(c), 1, 1)) == "contaminated"
    assert settled(c, 1, 4).play.contamination == 4


def test_a_safe_zone_resets_the_hours_but_not_the_points():
    c = passed(contaminate(through(passed(star(2), 7))[0], 3), 1, "safe-zone")
    assert (hours_of(passed(c, 6)), c.play.contamination, contaminate(c, -6).play.contamination) == ([14], 3, 0)


def test_the_stages():
    stages = [condition.STAGES[condition.stage(contaminate(star(), n))] for n in (0, 1, 10, 11, 15, 16, 19, 20)]
    assert stages == ["Clear", "Normal", "Normal", "Exposed", "Exposed", "Critical", "Critical", "Terminal"]


def test_the_terminal_owe_no_more_exposure_tests():
    c, rolls = through(passed(contaminate(star(2, rules=CONTAMINATION), 19), 99), 1)
    assert (condition.status(c), rolls, c.play.ahead) == ("Terminal", [(6, "exposure"), (6, "dose")], ())


def test_a_rule_that_is_off_forces_nothing():
    c = passed(equipment.set_rations(star(rules=RULES), 3), 96)
    assert (c.play, equipment.rations(c)) == (Play(hours=96), 3)


def test_a_roll_waits_while_its_rule_is_off_and_time_goes_on():
    c = switch_rule(passed(star(2), 30, "safe-zone"), "survival", False)
    assert (pools.due_pool(c), "Let the rest of the time pass." in todo(c)) == (None, True)
    c = clock.catch_up(c)
    assert (clock.is_behind(c), clock.hour_reached(c)) == (False, 30)
    assert pools.due_pool(switch_rule(c, "survival", True)).kind == "hunger"


def test_a_result_and_the_hours_after_it_stand_across_a_save():
    c = passed(star(2), 20)
    failed = throw(pools.due_pool(c), 1, 2)
    reopened = decode(encode(clock.hold(c, failed)))
    assert clock.held(reopened) == failed
    assert through(clock.settle(reopened, failed))[1] == [(6, "dose"), (18, "exposure")]


def test_a_roll_that_is_no_longer_due_is_refused():
    roll = throw(pools.due_pool(passed(star(), 24, "safe-zone")), 1, 1, 1)
    for c in (star(), passed(star(), 7)):
        with pytest.raises(Refused, match="no longer due"):
            clock.settle(c, roll)


@pytest.mark.parametrize("hours", [0, LONGEST + 1])
def test_no_time_and_more_than_a_year_are_refused(hours):
    with pytest.raises(Refused, match="365 days"):
        passed(star(), hours)


hours = st.integers(0, 40)
plays = st.builds(
    Play,
    energy_lost=hours,
    spark_spent=st.integers(0, 5),
    hours=hours,
    hours_rested=hours,
    hours_since_refill=st.none() | hours,
    hours_since_meal=st.integers(0, 23),
    exhaustion=st.integers(0, 3),
    hours_recovering=hours,
    hours_exposed=hours,
    contamination=st.integers(0, 20),
)


@pytest.mark.parametrize("place", clock.PLACE_WORDS)
@pytest.mark.parametrize("pace", clock.PACE_WORDS)
@given(plays, st.integers(1, 5), st.integers(0, 9), st.lists(st.integers(1, 30), min_size=2, max_size=6), seeds)
def test_time_in_small_steps_equals_time_in_one(place, pace, play, vigor, rations, steps, seed):
    def after(steps, settles_between):
        c, rng, rolls = equipment.set_rations(star(vigor, play=play), rations), Random(seed), []
        for number, step in enumerate(steps, 1):
            c = passed(c, step, place, pace)
            while (settles_between or number == len(steps)) and (pool := pools.due_pool(c)):
                rolls.append((clock.hour_reached(c), pool))
                c = clock.settle(c, dice.Throw(pool, dice.roll(rng, pool.dice)))
        return c, rolls

    assert after(steps, True) == after(steps, False) == after([sum(steps)], True)


@pytest.mark.parametrize(("rank", "waits"), [("star", True), ("co-star", False)])
def test_rolling_on_stops_only_where_spark_could_change_the_harm(rank, waits):
    rolled = trials.roll_on(passed(star(1, rank=rank), 72), Random(1))
    last = rolled[-1]
    assert [trial.waits for trial in rolled] == [False] * (len(rolled) - 1) + [waits]
    assert (clock.held(last.after) is not None, clock.is_behind(last.after)) == (waits, waits)
    assert ([trial.hour for trial in rolled], trials.roll_on(last.after, Random(1))) == (
        sorted(t.hour for t in rolled),
        [],
    )


def test_time_that_passes_while_a_test_waits_says_that_it_is_still_to_come():
    c = passed(star(2), 6)
    assert changes.after_time(c, passed(c, 48)) == "2 days to come, once the test is settled"
