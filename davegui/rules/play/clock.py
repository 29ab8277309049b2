"""Game time. It is lived an hour at a time, so that small steps equal one big one, and stops at each roll that
falls due, so that its result counts for all that follows. `Play.ahead` holds the hours that are still to be lived.
"""

from typing import Any

from msgspec.structs import replace

from davegui.rules.basics.dice import Pool, Throw
from davegui.rules.basics.values import Refused
from davegui.rules.basics.words import count
from davegui.rules.building import equipment
from davegui.rules.character import condition, figures
from davegui.rules.character.character import DAY, LONGEST, Character, Due, Pace, Place, Rolled, Span
from davegui.rules.play import pools, scene, trackers
from davegui.rules.play.trackers import with_play

PLACE_WORDS: dict[Place, str] = {"settlement": "In a settlement", "safe-zone": "In a Safe Zone", "outside": "Outside"}
PACE_WORDS: dict[Pace, str] = {"usual": "At the usual pace", "resting": "Resting", "forced": "On a forced march"}


def time_of(hours: int) -> str:
    return f"Day {hours // DAY + 1:,}, hour {hours % DAY}"


def length(hours: int) -> str:
    days, rest = divmod(hours, DAY)
    return count(hours, "hour") if rest else count(days, "day")


def hour_reached(c: Character) -> int:
    """The hour that the character has lived to, at which any roll that is due falls."""
    return max(0, c.play.hours - sum(span.hours for span in c.play.ahead))


def end_of_hour(hour: int) -> str:
    """As `time_of`, but midnight belongs to the day that it ends, as that day's hunger test does."""
    return f"Day {hour // DAY:,}, hour {DAY}" if hour and not hour % DAY else time_of(hour)


def dated(c: Character, pool: Pool) -> Pool:
    """The roll that is due, under the day and hour on which it falls."""
    return replace(pool, label=f"{end_of_hour(hour_reached(c))}: {pool.label}")


def refill_wait(c: Character) -> int:
    """The hours until rest is allowed to refill Spark again."""
    since = c.play.hours_since_refill
    return 0 if since is None else max(0, c.rules.refill_hours - since)


def rest_to_refill(c: Character) -> int:
    """The hours of rest, from now, that would refill Spark."""
    return max(1, c.rules.rest_hours - c.play.hours_rested, refill_wait(c))


def _next_test(c: Character, tested_at: int) -> int | None:
    """The hours exposed that force the next test; None if no more will come."""
    if not tested_at:
        return figures.exposure_hours(c) + 1
    return tested_at + (c.rules.repeat_hours or figures.exposure_hours(c)) if c.rules.exposure_repeats else None


def hours_to_test(c: Character) -> int | None:
    """How many more hours outside force the next test; None if no more will come."""
    hours = _next_test(c, c.play.tested_at) if condition.can_be_contaminated(c) else None
    return None if hours is None else max(1, hours - c.play.hours_exposed)


def _sleep(c: Character, play: dict[str, Any], resting: bool) -> None:
    """A rest with a full pool does not use up the day's refill."""
    rules = c.rules
    if play["hours_since_refill"] is not None:
        play["hours_since_refill"] += 1
    play["hours_rested"] = play["hours_rested"] + 1 if resting else 0
    if play["hours_rested"] < rules.rest_hours:
        return
    if not play["spark_spent"]:
        play["hours_rested"] = 0
    elif play["hours_since_refill"] is None or play["hours_since_refill"] >= rules.refill_hours:
        play.update(spark_spent=0, hours_rested=0, hours_since_refill=0)


def _recover(c: Character, play: dict[str, Any], place: Place, resting: bool) -> None:
    """Only full days of rest count, and leaving the settlement loses them."""
    if place == "settlement" and resting:
        play["hours_recovering"] += 1
        if play["hours_recovering"] >= figures.recovery_days(c) * DAY:
            play.update(exhaustion=0, hours_recovering=0)
    elif place == "settlement":
        play["hours_recovering"] -= play["hours_recovering"] % DAY
    elif place != "offstage":
        play["hours_recovering"] = 0


def _shelter(c: Character, place: Place) -> Character:
    """What the first hour in a safe place does."""
    rules = c.rules
    if place == "settlement" and rules.survival:
        c = with_play(c, hours_since_meal=0)
    if place in ("settlement", "safe-zone") and rules.contamination:
        if rules.safe_zone_resets_hours:
            c = with_play(c, hours_exposed=0, tested_at=0)
        if rules.safe_zone_resets_points:
            c = trackers.contaminate(c, -c.play.contamination)
    return c


_COUNTS = (
    *("spark_spent", "hours_rested", "hours_since_refill"),
    *("exhaustion", "hours_recovering", "hours_since_meal", "hours_exposed", "tested_at"),
)


def _live(c: Character, span: Span) -> tuple[Character, int]:
    """Live the span, up to the first hour that forces a roll. Also gives the hours lived."""
    c = _shelter(scene.end_scene(c), span.place)
    rules = c.rules
    play = {name: getattr(c.play, name) for name in _COUNTS}
    start = hour_reached(c)
    eats = rules.survival and span.place in ("safe-zone", "outside")
    exposed = span.place == "outside" and condition.can_be_contaminated(c)
    test_at = _next_test(c, c.play.tested_at) if exposed else None
    meals = 0
    due: list[Due] = []
    lived = 0
    while lived < span.hours and not due:
        night = (start + lived) % DAY >= DAY - rules.rest_hours
        resting = span.pace == "resting" or (span.pace == "usual" and night)
        lived += 1
        _sleep(c, play, resting)
        if play["exhaustion"] and rules.survival:
            _recover(c, play, span.place, resting)
        if eats:
            play["hours_since_meal"] += 1
            if play["hours_since_meal"] >= rules.ration_hours:
                play["hours_since_meal"] = 0
                meals += figures.rations_per_day(c)
                if meals > equipment.rations(c):
                    due.append("hunger")
        if exposed:
            play["hours_exposed"] += 1
            if test_at is not None and play["hours_exposed"] >= test_at:
                play["tested_at"] = play["hours_exposed"]
                due.append("exposure")
    used = tuple(replace(each, hours=each.hours - lived) for each in c.play.used if each.hours > lived)
    c = with_play(c, **play, used=used, due=(*c.play.due, *due))
    if meals:  # on a short day the traveller eats what is left, and still owes the test
        c = equipment.set_rations(c, max(0, equipment.rations(c) - meals))
    if c.play.energy_lost and trackers.recovers_naturally(c):
        c = with_play(c, energy_lost=0)
    return c, lived


def catch_up(c: Character) -> Character:
    """Live the hours that are ahead, until a roll is due."""
    while c.play.ahead and not condition.rolls_due(c):
        if condition.is_dead(c):
            return with_play(c, ahead=())
        span, *later = c.play.ahead
        c, lived = _live(c, span)
        rest = [replace(span, hours=span.hours - lived)] if lived < span.hours else []
        c = with_play(c, ahead=(*rest, *later))
    return c


def is_behind(c: Character) -> bool:
    """Whether there is a roll to settle, or time to catch up with."""
    return bool(c.play.ahead or condition.rolls_due(c))


def pass_time(c: Character, span: Span) -> Character:
    """The clock moves at once, and the character follows as far as the first roll."""
    if not 1 <= span.hours <= LONGEST:
        raise Refused(f"Between 1 hour and {length(LONGEST)} can pass at once.")
    if c.companions:
        c = replace(c, companions=tuple(wait(each, span.hours) for each in c.companions))
    return catch_up(with_play(c, hours=c.play.hours + span.hours, ahead=(*c.play.ahead, span)))


def wait(c: Character, hours: int) -> Character:
    """Time passes elsewhere. The character sleeps and gets its breath back, and no hazard touches it."""
    lived = min(hours, LONGEST)
    return pass_time(with_play(c, hours=c.play.hours + hours - lived), Span(lived, "offstage"))


def hold(c: Character, throw: Throw) -> Character:
    """Keep the dice of the roll that is due, so that its result stands while it waits, also across a save."""
    return with_play(c, rolled=Rolled(condition.rolls_due(c)[0], throw.faces, throw.set_aside, throw.rerolls))


def held(c: Character) -> Throw | None:
    """The roll that is due, if its dice are already down."""
    rolled = c.play.rolled
    pool = pools.due_pool(c) if rolled else None
    if pool is None or rolled is None or rolled.due != pool.kind or not rolled.faces:
        return None
    return Throw(replace(pool, dice=len(rolled.faces)), rolled.faces, rolled.set_aside, rolled.rerolls)


def harms(throw: Throw, half_success: bool = False) -> bool:
    return throw.pool.kind == "dose" or not (throw.passed or half_success)


def _suffer(c: Character, throw: Throw, half_success: bool) -> Character:
    due = condition.rolls_due(c)
    if due[:1] != (throw.pool.kind,):
        raise Refused("That roll is no longer due.")
    test, place = due[0], c.play.due.index(due[0])
    later = c.play.due[:place] + c.play.due[place + 1 :]
    if harms(throw, half_success):
        if test == "hunger":
            c = with_play(c, exhaustion=c.play.exhaustion + 1, hours_recovering=0)
        elif test == "exposure":
            later = ("dose", *later)
        else:
            c = trackers.contaminate(c, throw.total)
    if condition.is_terminal(c):
        later = tuple(roll for roll in later if roll == "hunger")
    return with_play(c, due=() if condition.is_dead(c) else later, rolled=None)


def settle(c: Character, throw: Throw, half_success: bool = False) -> Character:
    """Let the roll that was due take effect, and live on to the next."""
    return catch_up(_suffer(c, throw, half_success))


def harm_text(before: Character, throw: Throw, half_success: bool = False) -> str:
    """What the roll that is due would do."""
    after = _suffer(before, throw, half_success)
    if after.play.exhaustion > before.play.exhaustion:
        return f"Exhaustion {after.play.exhaustion}" + (": dead" if condition.is_dead(after) else "")
    if after.play.contamination > before.play.contamination:
        return f"{count(after.play.contamination, 'point')} in all, {condition.STAGES[condition.stage(after)]}"
    return "contaminated" if condition.rolls_due(after)[:1] == ("dose",) else "no harm"
