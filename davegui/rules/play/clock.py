"""Passing game time, and its effects on rest, Spark, hunger and exposure.

Several small steps give the same result as one large step. The clock moves at once, but the hours take effect only up
to the first roll that falls due, so that the roll's result counts for everything after it. `PlayState.ahead` holds
the hours that have not taken effect yet.
"""

from msgspec.structs import replace

from davegui.rules.basics.dice import Pool, RolledDice
from davegui.rules.basics.values import Refused, clamp
from davegui.rules.basics.words import with_count
from davegui.rules.building import equipment
from davegui.rules.character import figures, health
from davegui.rules.character.character import HOURS_PER_DAY, MAX_SPAN_HOURS, Character, Pace, Place, TimeSpan
from davegui.rules.play import conditions, trackers
from davegui.rules.play.trackers import with_play

PLACE_WORDS: dict[Place, str] = {"settlement": "In a settlement", "safe-zone": "In a Safe Zone", "outside": "Outside"}
PACE_WORDS: dict[Pace, str] = {"usual": "At the usual pace", "resting": "Resting", "forced": "On a forced march"}


def time_text(hours: int) -> str:
    """Return a time on the game clock as text, such as "Day 2, hour 5"."""
    return f"Day {hours // HOURS_PER_DAY + 1:,}, hour {hours % HOURS_PER_DAY}"


def duration_text(hours: int) -> str:
    """Return a duration as text: in days if it is a whole number of days, and otherwise in hours."""
    days, extra_hours = divmod(hours, HOURS_PER_DAY)
    return with_count(hours, "hour") if extra_hours else with_count(days, "day")


def hour_reached(character: Character) -> int:
    """Return the hour up to which time has taken effect on the character. Any roll that is due falls at this hour."""
    hours = character.play.hours
    for span in character.play.ahead:
        hours -= span.hours
    return max(0, hours)


def end_of_hour(hour: int) -> str:
    """Return the time as `time_text` does, but count midnight as hour 24 of the day that it ends.

    That day's hunger test falls at midnight, and belongs to that day.
    """
    days, extra_hours = divmod(hour, HOURS_PER_DAY)
    return f"Day {days:,}, hour {HOURS_PER_DAY}" if days and not extra_hours else time_text(hour)


def with_time_in_label(character: Character, pool: Pool) -> Pool:
    """Return the pool of the roll that is due, with the day and hour added to its label."""
    return replace(pool, label=f"{end_of_hour(hour_reached(character))}: {pool.label}")


def hours_until_refill(character: Character) -> int:
    """Return the hours until rest is allowed to refill Spark again."""
    since = character.play.hours_since_refill
    return 0 if since is None else max(0, character.rules.refill_hours - since)


def rest_to_refill(character: Character) -> int:
    """Return how many hours of rest, starting now, would refill the character's Spark."""
    return max(1, character.rules.rest_hours - character.play.hours_rested, hours_until_refill(character))


def _next_exposure_test(character: Character) -> int | None:
    """Return the total hours of exposure that force the next test, or None if no more tests will come."""
    tested_at = character.play.tested_at
    if not tested_at:
        return figures.exposure_hours(character) + 1
    if not character.rules.exposure_repeats:
        return None
    return tested_at + (character.rules.repeat_hours or figures.exposure_hours(character))


def hours_to_test(character: Character) -> int | None:
    """Return how many more hours outside force the next exposure test, or None if no more tests will come."""
    if not health.can_be_contaminated(character):
        return None
    test_at = _next_exposure_test(character)
    return None if test_at is None else max(1, test_at - character.play.hours_exposed)


def _enter_shelter(character: Character, place: Place) -> Character:
    """Apply the first hour in a settlement or Safe Zone, which can reset hunger, exposure and Contamination."""
    rules = character.rules
    if place == "settlement" and rules.survival:
        character = with_play(character, hours_since_meal=0, starving=False)
    if place in ("settlement", "safe-zone") and rules.contamination:
        if rules.safe_zone_resets_hours:
            character = with_play(character, hours_exposed=0, tested_at=0)
        if rules.safe_zone_resets_points:
            character = trackers.contaminate(character, -character.play.contamination)
    return character


def _rest_by_hour(character: Character, span: TimeSpan, hours: int) -> list[bool]:
    """Return, for each of the next `hours` hours, whether it is spent resting."""
    if span.pace != "usual":
        return [span.pace == "resting"] * hours
    start = hour_reached(character)
    rest_starts = HOURS_PER_DAY - character.rules.rest_hours
    return [hour % HOURS_PER_DAY >= rest_starts for hour in range(start, start + hours)]


def _spark_after_rest(character: Character, rest: list[bool], hours_starving: int) -> tuple[int, int, int | None]:
    """Return the Spark spent, the hours rested and the hours since the last refill, after the hours in `rest`.

    Resting with a full pool of Spark does not use up the day's refill, and a starving character gets no refill.
    """
    play = character.play
    spent, rested, since_refill = play.spark_spent, play.hours_rested, play.hours_since_refill
    needed = character.rules.rest_hours
    for hour, resting in enumerate(rest, 1):
        if since_refill is not None:
            since_refill += 1
        rested = rested + 1 if resting else 0
        if rested < needed:
            continue
        if not spent:
            rested = 0
        elif hour > hours_starving and (since_refill is None or since_refill >= character.rules.refill_hours):
            spent, rested, since_refill = 0, 0, 0
    if since_refill is not None:
        since_refill = clamp(since_refill)
    return spent, rested, since_refill


def _recover_from_exhaustion(character: Character, place: Place, rest: list[bool]) -> Character:
    """Count rest in a settlement toward recovery, and end Exhaustion once there has been enough.

    Only full days of rest count, and leaving the settlement loses them.
    """
    if place == "offstage":
        return character
    if place != "settlement":
        return with_play(character, hours_recovering=0)
    hours = character.play.hours_recovering
    needed = figures.recovery_days(character) * HOURS_PER_DAY
    for resting in rest:
        hours = hours + 1 if resting else hours - hours % HOURS_PER_DAY
        if resting and hours >= needed:
            return with_play(character, exhaustion=0, hours_recovering=0)
    return with_play(character, hours_recovering=hours)


def _hours_to_meal(character: Character) -> int:
    """Return how many more hours away from a settlement pass before the character needs a day's Rations."""
    return max(1, character.rules.ration_hours - character.play.hours_since_meal)


def _eat_meals(character: Character, hours: int) -> tuple[Character, int, bool]:
    """Eat the meals that fall in the next `hours` hours, stopping at the first for which Rations run short.

    Return the character, the hours that passed, and whether the character went hungry.
    """
    meal_interval = character.rules.ration_hours
    hours_to_first_meal = _hours_to_meal(character)
    if hours < hours_to_first_meal:
        return with_play(character, hours_since_meal=character.play.hours_since_meal + hours), hours, False
    rations_per_meal = figures.rations_per_day(character)
    carried = equipment.rations(character)
    meals, since_meal = divmod(hours - hours_to_first_meal + meal_interval, meal_interval)
    went_hungry = meals * rations_per_meal > carried
    starving = character.play.starving and carried < rations_per_meal
    if went_hungry:  # the character eats the Rations that are left, and must still take the hunger test
        meals, since_meal = carried // rations_per_meal + 1, 0
        hours = hours_to_first_meal + (meals - 1) * meal_interval
    character = equipment.set_rations(character, max(0, carried - meals * rations_per_meal))
    return with_play(character, hours_since_meal=since_meal, starving=starving), hours, went_hungry


def _process_next_span(character: Character) -> Character:
    """Apply the first span of time in `PlayState.ahead`, up to the first hour that forces a roll."""
    span = character.play.ahead[0]
    character = _enter_shelter(conditions.end_scene(character), span.place)
    play = character.play
    exposed = span.place == "outside" and health.can_be_contaminated(character)
    test_at = _next_exposure_test(character) if exposed else None
    elapsed = span.hours if test_at is None else min(span.hours, max(1, test_at - play.hours_exposed))
    due = play.due
    hours_starving = _hours_to_meal(character) - 1 if health.is_starving(character) else 0
    if character.rules.survival and span.place in ("safe-zone", "outside"):
        character, elapsed, went_hungry = _eat_meals(character, elapsed)
        if went_hungry:
            due = (*due, "hunger")
    hours_exposed = clamp(play.hours_exposed + elapsed) if exposed else play.hours_exposed
    test_is_due = test_at is not None and play.hours_exposed + elapsed >= test_at
    rest = _rest_by_hour(character, span, elapsed)
    if play.exhaustion and character.rules.survival:
        character = _recover_from_exhaustion(character, span.place, rest)
    if health.is_starving(character):  # no full meal was eaten in these hours
        hours_starving = elapsed
    spent, rested, since_refill = _spark_after_rest(character, rest, hours_starving)
    spans_left = play.ahead[1:]
    if elapsed < span.hours:
        spans_left = (replace(span, hours=span.hours - elapsed), *spans_left)
    still_used = tuple(replace(each, hours=each.hours - elapsed) for each in play.used if each.hours > elapsed)
    play = replace(
        character.play,
        energy_lost=0 if play.energy_lost and trackers.recovers_naturally(character) else play.energy_lost,
        spark_spent=spent,
        hours_rested=clamp(rested),
        hours_since_refill=since_refill,
        hours_exposed=hours_exposed,
        tested_at=hours_exposed if test_is_due else play.tested_at,
        due=(*due, "exposure") if test_is_due else due,
        used=still_used,
        ahead=spans_left,
    )
    return replace(character, play=play)


def catch_up(character: Character) -> Character:
    """Apply the hours in `PlayState.ahead` until none are left or a roll is due."""
    while character.play.ahead and not health.rolls_due(character):
        if health.is_dead(character):
            return with_play(character, ahead=())
        character = _process_next_span(character)
    return character


def is_behind(character: Character) -> bool:
    """Return whether the character has a roll that is due, or hours that have not taken effect yet."""
    return bool(character.play.ahead or health.rolls_due(character))


def pass_time(character: Character, span: TimeSpan) -> Character:
    """Move the clock forward by the whole span, and apply its hours up to the first roll that falls due."""
    if not 1 <= span.hours <= MAX_SPAN_HOURS:
        raise Refused(f"Between 1 hour and {duration_text(MAX_SPAN_HOURS)} can pass at once.")
    if character.companions:
        character = replace(
            character, companions=tuple(pass_time_offstage(each, span.hours) for each in character.companions)
        )
    return catch_up(with_play(character, hours=character.play.hours + span.hours, ahead=(*character.play.ahead, span)))


def pass_time_offstage(character: Character, hours: int) -> Character:
    """Let hours pass offstage: the character sleeps and regains Energy, and suffers no hunger or exposure."""
    span_hours = min(hours, MAX_SPAN_HOURS)
    return pass_time(
        with_play(character, hours=character.play.hours + hours - span_hours), TimeSpan(span_hours, "offstage")
    )


def stored_due_dice(character: Character) -> RolledDice | None:
    """Return the dice of the roll that is due, or None if they have not been rolled."""
    rolled = character.play.rolled
    return rolled if rolled and rolled.faces and health.rolls_due(character)[:1] == (rolled.kind,) else None


def is_harmful(dice: RolledDice, half_success: bool = False) -> bool:
    """Return whether a roll does its full harm: a failed test does, and so does any roll of Contamination gained."""
    return dice.kind == "dose" or not (dice.passed or half_success)


def _apply_due_roll(character: Character, dice: RolledDice, half_success: bool) -> Character:
    """Apply the result of the roll that is due, and take it off the list of due rolls. No time passes."""
    due = health.rolls_due(character)
    if due[:1] != (dice.kind,):
        raise Refused("That roll is no longer due.")
    test, index = due[0], character.play.due.index(due[0])
    still_due = character.play.due[:index] + character.play.due[index + 1 :]
    if is_harmful(dice, half_success):
        if test == "hunger":
            character = with_play(character, exhaustion=character.play.exhaustion + 1, hours_recovering=0)
        elif test == "exposure":
            still_due = ("dose", *still_due)
        else:
            character = trackers.contaminate(character, dice.total)
    elif half_success and test == "hunger":
        character = with_play(character, starving=True)
    elif half_success:
        character = trackers.contaminate(character, character.rules.stacked_dose)
    if character.is_terminal:
        still_due = tuple(roll for roll in still_due if roll == "hunger")
    return with_play(character, due=() if health.is_dead(character) else still_due, rolled=None)


def apply_due_roll(character: Character, dice: RolledDice, half_success: bool = False) -> Character:
    """Apply the result of the roll that is due, and then let time go on until the next roll."""
    return catch_up(_apply_due_roll(character, dice, half_success))


def harm_text(before: Character, dice: RolledDice, half_success: bool = False) -> str:
    """Describe what the roll that is due would do to the character, such as "Exhaustion 2" or "no harm"."""
    after = _apply_due_roll(before, dice, half_success)
    if after.play.exhaustion > before.play.exhaustion:
        return f"Exhaustion {after.play.exhaustion}" + (": dead" if health.is_dead(after) else "")
    if after.play.contamination > before.play.contamination:
        return f"{with_count(after.play.contamination, 'point')} in all, {health.stage_name(after)}"
    if half_success and dice.kind == "hunger":
        return "no Exhaustion, but no Spark refill until a full meal"
    return "contaminated" if health.rolls_due(after)[:1] == ("dose",) else "no harm"
