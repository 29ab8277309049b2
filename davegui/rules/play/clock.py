"""Game time. Small steps of it equal one big one.

It stops at each roll that falls due, so that the result counts for all that follows. `Play.ahead` holds the hours that
are still to be lived.
"""

from msgspec.structs import replace

from davegui.rules.basics.dice import Pool, Throw
from davegui.rules.basics.values import Refused, clamp
from davegui.rules.basics.words import count
from davegui.rules.building import equipment
from davegui.rules.character import condition, figures
from davegui.rules.character.character import DAY, LONGEST, Character, Pace, Place, Rolled, Span
from davegui.rules.play import pools, scene, trackers
from davegui.rules.play.trackers import with_play

PLACE_WORDS: dict[Place, str] = {"settlement": "In a settlement", "safe-zone": "In a Safe Zone", "outside": "Outside"}
PACE_WORDS: dict[Pace, str] = {"usual": "At the usual pace", "resting": "Resting", "forced": "On a forced march"}


def time_of(hours: int) -> str:
    return f"Day {hours // DAY + 1:,}, hour {hours % DAY}"


def length(hours: int) -> str:
    days, rest = divmod(hours, DAY)
    return count(hours, "hour") if rest else count(days, "day")


def hour_reached(character: Character) -> int:
    """The hour that the character has lived to, at which any roll that is due falls."""
    hours = character.play.hours
    for span in character.play.ahead:
        hours -= span.hours
    return max(0, hours)


def end_of_hour(hour: int) -> str:
    """As `time_of`, but midnight belongs to the day that it ends, as that day's hunger test does."""
    return f"Day {hour // DAY:,}, hour {DAY}" if hour and not hour % DAY else time_of(hour)


def dated(character: Character, pool: Pool) -> Pool:
    """The roll that is due, under the day and hour on which it falls."""
    return replace(pool, label=f"{end_of_hour(hour_reached(character))}: {pool.label}")


def refill_wait(character: Character) -> int:
    """The hours until rest is allowed to refill Spark again."""
    since = character.play.hours_since_refill
    return 0 if since is None else max(0, character.rules.refill_hours - since)


def rest_to_refill(character: Character) -> int:
    """The hours of rest, from now, that would refill Spark."""
    return max(1, character.rules.rest_hours - character.play.hours_rested, refill_wait(character))


def _next_test(character: Character, tested_at: int) -> int | None:
    """The hours exposed that force the next test; None if no more will come."""
    if not tested_at:
        return figures.exposure_hours(character) + 1
    return (
        tested_at + (character.rules.repeat_hours or figures.exposure_hours(character))
        if character.rules.exposure_repeats
        else None
    )


def hours_to_test(character: Character) -> int | None:
    """How many more hours outside force the next test; None if no more will come."""
    hours = _next_test(character, character.play.tested_at) if condition.can_be_contaminated(character) else None
    return None if hours is None else max(1, hours - character.play.hours_exposed)


def _shelter(character: Character, place: Place) -> Character:
    """What the first hour in a safe place does."""
    rules = character.rules
    if place == "settlement" and rules.survival:
        character = with_play(character, hours_since_meal=0)
    if place in ("settlement", "safe-zone") and rules.contamination:
        if rules.safe_zone_resets_hours:
            character = with_play(character, hours_exposed=0, tested_at=0)
        if rules.safe_zone_resets_points:
            character = trackers.contaminate(character, -character.play.contamination)
    return character


def _rest(character: Character, span: Span, hours: int) -> list[bool]:
    """Whether each of the next hours is rest."""
    if span.pace != "usual":
        return [span.pace == "resting"] * hours
    start = hour_reached(character)
    dusk = DAY - character.rules.rest_hours
    return [hour % DAY >= dusk for hour in range(start, start + hours)]


def _slept(character: Character, rest: list[bool]) -> tuple[int, int, int | None]:
    """Spark spent, hours rested and hours since a refill. A rest with a full pool does not use up the day's refill."""
    spent, rested, since = character.play.spark_spent, character.play.hours_rested, character.play.hours_since_refill
    needed = character.rules.rest_hours
    for resting in rest:
        if since is not None:
            since += 1
        rested = rested + 1 if resting else 0
        if rested < needed:
            continue
        if not spent:
            rested = 0
        elif since is None or since >= character.rules.refill_hours:
            spent, rested, since = 0, 0, 0
    return spent, rested, since if since is None else clamp(since)


def _recovered(character: Character, place: Place, rest: list[bool]) -> Character:
    """Only full days of rest count, and leaving the settlement loses them."""
    if place != "settlement":
        return character if place == "offstage" else with_play(character, hours_recovering=0)
    hours = character.play.hours_recovering
    needed = figures.recovery_days(character) * DAY
    for resting in rest:
        hours = hours + 1 if resting else hours - hours % DAY
        if resting and hours >= needed:
            return with_play(character, exhaustion=0, hours_recovering=0)
    return with_play(character, hours_recovering=hours)


def _eaten(character: Character, hours: int) -> tuple[Character, int, bool]:
    """The meals of those hours, up to the first that is short. Also gives the hours until then, and if one was."""
    every = character.rules.ration_hours
    first = max(1, every - character.play.hours_since_meal)
    if hours < first:
        return with_play(character, hours_since_meal=character.play.hours_since_meal + hours), hours, False
    meal = figures.rations_per_day(character)
    carried = equipment.rations(character)
    meals, since = divmod(hours - first + every, every)
    short = meals * meal > carried
    if short:  # the traveller eats what is left, and still owes the test
        meals, since = carried // meal + 1, 0
        hours = first + (meals - 1) * every
    return (
        with_play(equipment.set_rations(character, max(0, carried - meals * meal)), hours_since_meal=since),
        hours,
        short,
    )


def _live(character: Character) -> Character:
    """Live the first span that is ahead, up to the first hour that forces a roll."""
    span = character.play.ahead[0]
    character = _shelter(scene.end_scene(character), span.place)
    play = character.play
    exposed = span.place == "outside" and condition.can_be_contaminated(character)
    test_at = _next_test(character, play.tested_at) if exposed else None
    lived = span.hours if test_at is None else min(span.hours, max(1, test_at - play.hours_exposed))
    due = play.due
    if character.rules.survival and span.place in ("safe-zone", "outside"):
        character, lived, short = _eaten(character, lived)
        due = (*due, "hunger") if short else due
    hours_exposed = clamp(play.hours_exposed + lived) if exposed else play.hours_exposed
    tested = test_at is not None and play.hours_exposed + lived >= test_at
    rest = _rest(character, span, lived)
    if play.exhaustion and character.rules.survival:
        character = _recovered(character, span.place, rest)
    spent, rested, since = _slept(character, rest)
    later = play.ahead[1:]
    play = replace(
        character.play,
        energy_lost=0 if play.energy_lost and trackers.recovers_naturally(character) else play.energy_lost,
        spark_spent=spent,
        hours_rested=clamp(rested),
        hours_since_refill=since,
        hours_exposed=hours_exposed,
        tested_at=hours_exposed if tested else play.tested_at,
        due=(*due, "exposure") if tested else due,
        used=play.used and tuple(replace(each, hours=each.hours - lived) for each in play.used if each.hours > lived),
        ahead=(replace(span, hours=span.hours - lived), *later) if lived < span.hours else later,
    )
    return replace(character, play=play)


def catch_up(character: Character) -> Character:
    """Live the hours that are ahead, until a roll is due."""
    while character.play.ahead and not condition.rolls_due(character):
        if condition.is_dead(character):
            return with_play(character, ahead=())
        character = _live(character)
    return character


def is_behind(character: Character) -> bool:
    """Whether there is a roll to settle, or time to catch up with."""
    return bool(character.play.ahead or condition.rolls_due(character))


def pass_time(character: Character, span: Span) -> Character:
    """The clock moves at once, and the character follows as far as the first roll."""
    if not 1 <= span.hours <= LONGEST:
        raise Refused(f"Between 1 hour and {length(LONGEST)} can pass at once.")
    if character.companions:
        character = replace(character, companions=tuple(wait(each, span.hours) for each in character.companions))
    return catch_up(with_play(character, hours=character.play.hours + span.hours, ahead=(*character.play.ahead, span)))


def wait(character: Character, hours: int) -> Character:
    """Time passes elsewhere. The character sleeps and gets its breath back, and no hazard touches it."""
    lived = min(hours, LONGEST)
    return pass_time(with_play(character, hours=character.play.hours + hours - lived), Span(lived, "offstage"))


def hold(character: Character, throw: Throw) -> Character:
    """Keep the dice of the roll that is due, so that its result stands while it waits, also across a save."""
    return with_play(
        character, rolled=Rolled(condition.rolls_due(character)[0], throw.faces, throw.set_aside, throw.rerolls)
    )


def held(character: Character) -> Throw | None:
    """The roll that is due, if its dice are already down."""
    rolled = character.play.rolled
    pool = pools.due_pool(character) if rolled else None
    if pool is None or rolled is None or rolled.due != pool.kind or not rolled.faces:
        return None
    return Throw(replace(pool, dice=len(rolled.faces)), rolled.faces, rolled.set_aside, rolled.rerolls)


def harms(throw: Throw, half_success: bool = False) -> bool:
    return throw.pool.kind == "dose" or not (throw.passed or half_success)


def _suffer(character: Character, throw: Throw, half_success: bool) -> Character:
    due = condition.rolls_due(character)
    if due[:1] != (throw.pool.kind,):
        raise Refused("That roll is no longer due.")
    test, place = due[0], character.play.due.index(due[0])
    later = character.play.due[:place] + character.play.due[place + 1 :]
    if harms(throw, half_success):
        if test == "hunger":
            character = with_play(character, exhaustion=character.play.exhaustion + 1, hours_recovering=0)
        elif test == "exposure":
            later = ("dose", *later)
        else:
            character = trackers.contaminate(character, throw.total)
    if condition.is_terminal(character):
        later = tuple(roll for roll in later if roll == "hunger")
    return with_play(character, due=() if condition.is_dead(character) else later, rolled=None)


def settle(character: Character, throw: Throw, half_success: bool = False) -> Character:
    """Let the roll that was due take effect, and live on to the next."""
    return catch_up(_suffer(character, throw, half_success))


def harm_text(before: Character, throw: Throw, half_success: bool = False) -> str:
    """What the roll that is due would do."""
    after = _suffer(before, throw, half_success)
    if after.play.exhaustion > before.play.exhaustion:
        return f"Exhaustion {after.play.exhaustion}" + (": dead" if condition.is_dead(after) else "")
    if after.play.contamination > before.play.contamination:
        return f"{count(after.play.contamination, 'point')} in all, {condition.STAGES[condition.stage(after)]}"
    return "contaminated" if condition.rolls_due(after)[:1] == ("dose",) else "no harm"
