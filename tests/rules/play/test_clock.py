from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from davegui.rules.basics import dice
from davegui.rules.basics.values import Refused
from davegui.rules.building import equipment
from davegui.rules.building.creation import switch_rule
from davegui.rules.character import figures, health
from davegui.rules.character.character import MAX_SPAN_HOURS, PlayState, TimeSpan
from davegui.rules.play import clock, combat, dice_pools, hazard_tests, hazard_text, outcomes, roll_costs, trackers
from davegui.rules.play.trackers import contaminate, with_play
from davegui.storage.formats import decode, encode
from tests.builders import HAZARDS, RULES, boon, entry, nth, passed, rules, seeds, settled, star, throw, todo

SURVIVAL, CONTAMINATION = rules(contamination=False), rules(survival=False)


def spent(character):
    return trackers.set_spark(character, 0)


def rested(character, hours):
    return passed(character, hours, "settlement", "resting")


def through(character, face=6):
    """Make every due roll with all dice showing `face`. Return the character, and each roll's hour and kind."""
    rolls = []
    while pool := dice_pools.due_pool(character):
        rolls.append((clock.hour_reached(character), pool.kind))
        character = settled(character, face)
    return character, rolls


def hours_of(character):
    return [hour for hour, _ in through(character)[1]]


def test_the_example_of_three_days_outside():
    start = spent(trackers.set_energy(equipment.set_rations(star(2), 5), 10))
    character, rolls = through(passed(start, 72))
    assert rolls == [*((hour, "exposure") for hour in (6, 18, 30, 42, 54, 66)), (72, "hunger")]
    assert (character.play.hours, character.play.ahead) == (72, ())
    assert (equipment.rations(character), figures.energy(character)) == (0, 40)
    assert [figures.spark(through(passed(start, hours))[0]) for hours in (23, 24)] == [0, 5]
    assert outcomes.after_time(start, character) == (
        "3 days · Energy 10 to 40 · Spark 0 to 5 · hours exposed 0 to 72 · Ration -5"
    )


@pytest.mark.parametrize(
    ("place", "eats", "exposed", "recovers"),
    [("settlement", False, False, True), ("safe-zone", True, False, False), ("outside", True, True, False)],
)
def test_what_each_place_costs(place, eats, exposed, recovers):
    character, _ = through(passed(equipment.set_rations(with_play(star(5), exhaustion=1), 9), 24, place, "resting"))
    assert (equipment.rations(character) < 9) == eats
    assert (character.play.hours_exposed > 0) == exposed
    assert (character.play.exhaustion == 0) == recovers
    text = hazard_text.span_text(HAZARDS, TimeSpan(24, place, "resting"))
    assert ("Rations" in text, "exposure" in text, "Exhaustion" in text) == (eats, exposed, recovers)


@pytest.mark.parametrize(("pace", "hour"), [("resting", 8), ("usual", 24), ("forced", None)])
@pytest.mark.parametrize("place", clock.PLACE_WORDS)
def test_spark_refills_after_eight_hours_of_rest_anywhere(place, pace, hour):
    character = spent(star(rules=RULES))
    assert next((hours for hours in range(1, 60) if figures.spark(passed(character, hours, place, pace))), None) == hour


def test_the_night_goes_by_the_game_clock():
    late = with_play(spent(star(rules=RULES)), hours=20)
    assert [figures.spark(passed(late, hours)) for hours in (4, 27, 28)] == [0, 0, 5]


def test_a_second_rest_inside_a_day_refills_nothing():
    character = spent(rested(spent(star()), 8))
    assert (clock.hours_until_refill(character), clock.rest_to_refill(character)) == (24, 24)
    assert [figures.spark(rested(passed(character, awake, "settlement", "forced"), 8)) for awake in (15, 16)] == [0, 5]


def test_a_rest_with_a_full_pool_keeps_the_days_refill_but_is_not_saved_up():
    character = spent(rested(star(), 8))
    assert [figures.spark(rested(character, hours)) for hours in (7, 8)] == [0, 5]


@pytest.mark.parametrize(
    ("event", "breaks"),
    [
        (lambda character: passed(character, 1, "settlement", "forced"), True),
        (lambda character: combat.resolve_hit(character, combat.Hit(1)).after, True),
        (lambda character: roll_costs.pay_for_roll(character, dice_pools.initiative_pool(character)), True),
        (lambda character: combat.resolve_hit(character, combat.Hit(0)).after, False),
        (lambda character: trackers.pay(character, 1), False),
    ],
)
def test_a_hit_or_initiative_breaks_a_rest(event, breaks):
    character = event(rested(trackers.set_spark(star(), 1), 4))
    assert [figures.spark(rested(character, hours)) == 5 for hours in (4, 8)] == [not breaks, True]


def test_any_hour_restores_energy_except_to_the_exhausted_and_heals_no_wound():
    hurt = with_play(star(), energy_lost=9, wounds=1)
    assert (figures.energy(passed(hurt, 1, pace="forced")), rested(hurt, 999).play.wounds) == (60, 1)
    assert figures.energy(rested(with_play(hurt, exhaustion=1), 8)) == 51


@pytest.mark.parametrize(("child", "vigor", "rations"), [(True, 2, 1), (True, 3, 2), (False, 2, 2), (False, 3, 3)])
def test_a_day_is_short_by_even_one_ration(child, vigor, rations):
    character = with_play(star(vigor, rules=SURVIVAL), child=child)
    fed = passed(equipment.set_rations(character, rations), 24)
    assert (equipment.rations(fed), fed.play.due) == (0, ())
    assert [passed(equipment.set_rations(character, rations - 1), h).play.due for h in (23, 24)] == [(), ("hunger",)]


def test_no_boon_takes_the_days_rations_below_one():
    assert figures.rations_per_day(star(2, boons=(boon("Long Hauler"), entry("Eats Anything")))) == 1
    assert figures.rations_per_day(star(2, rules=rules(adult_rations=0))) == 0


def test_each_result_counts_for_the_next():
    character = settled(passed(star(rules=SURVIVAL), 5 * 24), 1, 5)
    assert (character.play.exhaustion, clock.hour_reached(character)) == (1, 72)
    assert not dice_pools.due_pool(character).exhausted
    character = settled(character, 1)
    assert dice_pools.due_pool(character).exhausted
    character = settled(character, 1)
    assert (health.status_text(character), clock.is_behind(character), character.play.hours) == ("Dead", False, 120)
    assert health.is_dead(rested(character, 999))


def test_a_refill_comes_before_the_test_of_the_same_hour_and_a_later_one_does_not():
    character = passed(spent(star(2)), 24)
    assert (dice_pools.due_pool(character).kind, figures.spark(character)) == ("exposure", 0)
    character = settled(character, 6, 6)
    assert (dice_pools.due_pool(character).kind, figures.spark(character)) == ("hunger", 5)


def test_results_name_their_day():
    assert [clock.end_of_hour(hour) for hour in (6, 24, 30)] == ["Day 1, hour 6", "Day 1, hour 24", "Day 2, hour 6"]


def test_sentinel_has_knack_on_hunger_alone():
    character = star(boons=(boon("Sentinel"),))
    assert dice_pools.due_pool(passed(character, 24, "safe-zone")).knack == "Sentinel"
    assert dice_pools.due_pool(passed(character, 7)).knack == ""


def stacked(character):
    """Return the character after failing the test that is due, and using Stack the Deck on it."""
    pool = dice_pools.due_pool(character)
    return clock.apply_due_roll(spent(character), throw(pool, *[1] * pool.dice), half_success=True)


def test_stack_the_deck_on_an_exposure_test_adds_one_point():
    character = stacked(passed(star(rules=CONTAMINATION), 7))
    assert (character.play.contamination, character.play.due) == (1, ())


def test_stack_the_deck_on_a_hunger_test_stops_spark_until_a_full_meal():
    starving = stacked(passed(star(), 24, "safe-zone"))
    assert starving.play.exhaustion == 0
    assert "Spark does not refill" in hazard_text.exhaustion_text(starving)
    assert figures.spark(passed(starving, 24, "safe-zone", "resting")) == 0
    assert figures.spark(passed(equipment.set_rations(starving, 2), 24, "safe-zone", "resting")) == 0
    fed = equipment.set_rations(starving, 3)
    assert [figures.spark(passed(fed, hours, "safe-zone", "resting")) for hours in (23, 24)] == [0, 5]
    assert figures.spark(passed(starving, 8, "settlement", "resting")) == 5
    hour_by_hour = fed
    for _ in range(40):
        hour_by_hour = passed(hour_by_hour, 1, "safe-zone")
    assert hour_by_hour == passed(fed, 40, "safe-zone")


def test_spark_cannot_keep_a_star_with_no_food_alive():
    character = passed(star(rules=SURVIVAL), 365 * 24)
    while pool := dice_pools.due_pool(character):
        can_stack = figures.spark(character) > 0
        character = clock.apply_due_roll(trackers.pay(character, can_stack), throw(pool, 1, 1, 1), can_stack)
    assert health.is_dead(character)


@pytest.mark.parametrize("vigor", range(1, 6))
def test_six_minus_vigor_full_days_of_rest_remove_every_level(vigor):
    character, hours = with_play(star(vigor), exhaustion=2, energy_lost=5), (6 - vigor) * 24
    assert [rested(character, each).play.exhaustion for each in (hours - 1, hours)] == [2, 0]
    assert rested(character, hours).play.energy_lost == 0
    assert rested(passed(rested(character, hours - 1), 1), 23).play.exhaustion == 2
    assert passed(character, 240, "settlement").play.exhaustion == 2


def test_an_errand_in_town_loses_only_the_day_that_was_not_full():
    character = passed(rested(with_play(star(3), exhaustion=1), 60), 1, "settlement", "forced")
    assert [rested(character, hours).play.exhaustion for hours in (23, 24)] == [1, 0]


@pytest.mark.parametrize("vigor", range(1, 6))
def test_more_than_vigor_plus_three_hours_force_a_test_and_then_every_twelve(vigor):
    character, first = star(vigor, rules=CONTAMINATION), vigor + 4
    assert hours_of(passed(character, first - 1)) == []
    assert hours_of(passed(character, first + 24)) == [first, first + 12, first + 24]
    assert [
        clock.hours_to_test(each) for each in (character, passed(character, first - 1), passed(character, first))
    ] == [first, 1, 12]


def test_changing_suits_outside_neither_skips_a_test_nor_repeats_one():
    suited = star(2, gear=(entry("Hazard suit"),), rules=CONTAMINATION)
    assert hours_of(passed(equipment.equip(passed(suited, 7), "0", False), 13)) == [8, 20]
    tested, _ = through(passed(equipment.equip(suited, nth(suited, 0), False), 6))
    assert hours_of(passed(equipment.equip(tested, nth(tested, 0), True), 12)) == [18]


def test_a_failed_exposure_test_adds_a_die_of_points():
    character = passed(star(2), 6)
    assert settled(character, 5).play == replace(character.play, due=())
    assert clock.harm_text(character, throw(dice_pools.due_pool(character), 1, 1)) == "contaminated"
    assert settled(character, 1, 4).play.contamination == 4


def test_a_safe_zone_resets_the_hours_but_not_the_points():
    character = passed(contaminate(through(passed(star(2), 7))[0], 3), 1, "safe-zone")
    assert (hours_of(passed(character, 6)), character.play.contamination) == ([14], 3)
    assert contaminate(character, -6).play.contamination == 0


def test_the_stages():
    stages = [
        health.CONTAMINATION_STAGES[health.contamination_stage(contaminate(star(), n))]
        for n in (0, 1, 10, 11, 15, 16, 19, 20)
    ]
    assert stages == ["Clear", "Normal", "Normal", "Exposed", "Exposed", "Critical", "Critical", "Terminal"]


def test_the_terminal_owe_no_more_exposure_tests():
    character, rolls = through(passed(contaminate(star(2, rules=CONTAMINATION), 19), 99), 1)
    assert rolls == [(6, "exposure"), (6, "dose")]
    assert (health.status_text(character), character.play.ahead) == ("Terminal", ())


def test_a_rule_that_is_off_forces_nothing():
    character = passed(equipment.set_rations(star(rules=RULES), 3), 96)
    assert (character.play, equipment.rations(character)) == (PlayState(hours=96), 3)


def test_a_roll_waits_while_its_rule_is_off_and_time_goes_on():
    character = switch_rule(passed(star(2), 30, "safe-zone"), "survival", False)
    assert (dice_pools.due_pool(character), "Let the rest of the time pass." in todo(character)) == (None, True)
    character = clock.catch_up(character)
    assert (clock.is_behind(character), clock.hour_reached(character)) == (False, 30)
    assert dice_pools.due_pool(switch_rule(character, "survival", True)).kind == "hunger"


def test_a_result_and_the_hours_after_it_stand_across_a_save():
    character = passed(star(2), 20)
    failed = throw(dice_pools.due_pool(character), 1, 2)
    reopened = decode(encode(with_play(character, rolled=failed)))
    assert clock.stored_due_dice(reopened) == failed
    assert through(clock.apply_due_roll(reopened, failed))[1] == [(6, "dose"), (18, "exposure")]


def test_a_roll_that_is_no_longer_due_is_refused():
    roll = throw(dice_pools.due_pool(passed(star(), 24, "safe-zone")), 1, 1, 1)
    for character in (star(), passed(star(), 7)):
        with pytest.raises(Refused, match="no longer due"):
            clock.apply_due_roll(character, roll)


@pytest.mark.parametrize("hours", [0, MAX_SPAN_HOURS + 1])
def test_no_time_and_more_than_a_year_are_refused(hours):
    with pytest.raises(Refused, match="365 days"):
        passed(star(), hours)


hours = st.integers(0, 40)
plays = st.builds(
    PlayState,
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
        character, rng, rolls = equipment.set_rations(star(vigor, play=play), rations), Random(seed), []
        for number, step in enumerate(steps, 1):
            character = passed(character, step, place, pace)
            while (settles_between or number == len(steps)) and (pool := dice_pools.due_pool(character)):
                rolls.append((clock.hour_reached(character), pool))
                character = clock.apply_due_roll(character, pool.rolled(dice.roll(rng, pool.dice)))
        return character, rolls

    assert after(steps, True) == after(steps, False) == after([sum(steps)], True)


@pytest.mark.parametrize(("rank", "waits"), [("star", True), ("co-star", False)])
def test_rolling_on_stops_only_where_spark_could_change_the_harm(rank, waits):
    rolled = hazard_tests.roll_due_tests(passed(star(1, rank=rank), 72), Random(1))
    last = rolled[-1]
    assert [each.waits for each in rolled] == [False] * (len(rolled) - 1) + [waits]
    assert (clock.stored_due_dice(last.after) is not None, clock.is_behind(last.after)) == (waits, waits)
    assert [each.hour for each in rolled] == sorted(each.hour for each in rolled)
    assert hazard_tests.roll_due_tests(last.after, Random(1)) == []


def test_time_that_passes_while_a_test_waits_says_that_it_is_still_to_come():
    character = passed(star(2), 6)
    assert outcomes.after_time(character, passed(character, 48)) == "2 days to come, once the test is settled"
