"""Game time: rest, travel and exposure. Each gives the same result in small steps as in one."""

from msgspec.structs import replace

from davegui.rules.basics.dice import Throw
from davegui.rules.basics.values import Refused
from davegui.rules.basics.words import count
from davegui.rules.building import equipment
from davegui.rules.character import condition, figures
from davegui.rules.character.character import Character, Due, Rolled
from davegui.rules.play import pools, trackers
from davegui.rules.play.trackers import with_play

DAY = 24
MOST_DUE = 10_000  # more than anyone survives, and few enough to save


def time_of(hours: int) -> str:
    return f"Day {hours // DAY + 1:,}, hour {hours % DAY}"


def wait(c: Character, hours: int) -> Character:
    """Time passes, and nothing else happens."""
    since = c.play.hours_since_refill
    later = None if since is None else since + hours
    return with_play(c, hours=c.play.hours + hours, hours_since_refill=later, guarding=False)


def refill_wait(c: Character) -> int:
    """The hours until rest is allowed to refill Spark again."""
    since = c.play.hours_since_refill
    return 0 if since is None else max(0, c.rules.refill_hours - since)


def rest_to_refill(c: Character) -> int:
    """The hours of rest, from now, that would refill Spark."""
    return max(1, c.rules.rest_hours - c.play.hours_rested, refill_wait(c))


def rest(c: Character, hours: int) -> Character:
    """A rest with a full pool does not use up the day's refill."""
    needed = rest_to_refill(c)
    c = with_play(wait(c, hours), hours_rested=c.play.hours_rested + hours)
    if c.play.spark_spent and hours >= needed and not condition.is_dead(c):
        c = with_play(c, spark_spent=0, hours_since_refill=hours - needed, hours_rested=hours - needed)
    return with_play(c, energy_lost=0) if trackers.recovers_naturally(c) else c


def recover(c: Character, hours: int) -> Character:
    """Rest in a safe, supplied place. Enough of it removes all Exhaustion, and then Energy comes back."""
    c = with_play(safe_zone(c), hours_since_meal=0)
    if not condition.exhaustion(c) or condition.is_dead(c):
        return rest(c, hours)
    rested = c.play.hours_recovering + hours
    if rested < figures.recovery_days(c) * DAY:
        return with_play(rest(c, hours), hours_recovering=rested)
    return rest(with_play(c, exhaustion=0, hours_recovering=0), hours)


def _venture(c: Character, hours: int) -> Character:
    return with_play(wait(c, hours), hours_rested=0, hours_recovering=0)


def _owe(c: Character, test: Due, times: int) -> Character:
    times = min(times, MOST_DUE - len(c.play.due))
    return with_play(c, due=c.play.due + (test,) * times) if condition.can_owe(c, test) else c


def travel(c: Character, hours: int) -> Character:
    """Away from a settlement. On a short day the traveller eats what is left, and still owes the test."""
    c = _venture(c, hours)
    if not c.rules.survival or condition.is_dead(c):
        return c
    days, since_meal = divmod(c.play.hours_since_meal + hours, c.rules.ration_hours)
    carried, daily = equipment.rations(c), figures.rations_per_day(c)
    fed = min(days, carried // daily) if daily else days
    c = equipment.set_rations(with_play(c, hours_since_meal=since_meal), max(0, carried - days * daily))
    return _owe(c, "hunger", days - fed)


def _exposure_tests(c: Character, hours: int) -> int:
    tests = max(0, hours - 1) // figures.exposure_hours(c)
    return tests if c.rules.exposure_repeats else min(1, tests)


def hours_to_test(c: Character) -> int | None:
    """How many more hours outside force the next test; None if no more will come."""
    done = _exposure_tests(c, c.play.hours_exposed)
    if done and not c.rules.exposure_repeats:
        return None
    return (done + 1) * figures.exposure_hours(c) + 1 - c.play.hours_exposed


def expose(c: Character, hours: int) -> Character:
    c = _venture(c, hours)
    if not c.rules.contamination:
        return c
    before = c.play.hours_exposed
    tests = _exposure_tests(c, before + hours) - _exposure_tests(c, before)
    return _owe(with_play(c, hours_exposed=before + hours), "exposure", tests)


def safe_zone(c: Character) -> Character:
    if c.rules.safe_zone_resets_hours:
        c = with_play(c, hours_exposed=0)
    return with_play(c, contamination=0) if c.rules.safe_zone_resets_points and not condition.is_terminal(c) else c


def contaminate(c: Character, points: int) -> Character:
    """A negative number is what a restorative removes."""
    return with_play(c, contamination=c.play.contamination + points)


def hold(c: Character, throw: Throw) -> Character:
    """Keep the dice of the roll that is due, so that its result stands while it waits, also across a save."""
    return with_play(c, rolled=Rolled(condition.rolls_due(c)[0], throw.faces, throw.set_aside, throw.rerolls))


def held(c: Character) -> Throw | None:
    """The roll that is due, if its dice are already down."""
    pool, rolled = pools.due_pool(c), c.play.rolled
    if pool is None or rolled is None or rolled.due != pool.kind or not rolled.faces:
        return None
    return Throw(replace(pool, dice=len(rolled.faces)), rolled.faces, rolled.set_aside, rolled.rerolls)


def harms(throw: Throw, half_success: bool = False) -> bool:
    return throw.pool.kind == "dose" or not (throw.passed or half_success)


def settle(c: Character, throw: Throw, half_success: bool = False) -> Character:
    """Let the roll that was due take effect."""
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
            c = contaminate(c, throw.total)
    if condition.is_terminal(c):
        later = tuple(roll for roll in later if roll == "hunger")
    return with_play(c, due=() if condition.is_dead(c) else later, rolled=None)


def harm_text(before: Character, after: Character) -> str:
    """What `settle` did, or would do."""
    if after.play.exhaustion > before.play.exhaustion:
        return f"Exhaustion {after.play.exhaustion}" + (": dead" if condition.is_dead(after) else "")
    if after.play.contamination > before.play.contamination:
        return f"{count(after.play.contamination, 'point')} in all, {condition.STAGES[condition.stage(after)]}"
    return "contaminated" if condition.rolls_due(after)[:1] == ("dose",) else "no harm"
