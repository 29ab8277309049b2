"""One-line summaries of what an action changed about a character, such as "Energy 40 to 32"."""

from collections.abc import Callable

from davegui.rules.basics.words import capitalized, with_count
from davegui.rules.building import equipment
from davegui.rules.character import figures, health
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.play import clock, conditions, trackers

_TRACKED_NUMBERS: dict[str, Callable[[Character], int]] = {
    "XP earned": lambda character: traits(character).xp_earned,
    "Energy": figures.energy,
    "Wounds": lambda character: character.play.wounds,
    "Spark": figures.spark,
    "Rations": equipment.rations,
    "Exhaustion": lambda character: character.play.exhaustion,
    "hours exposed": lambda character: character.play.hours_exposed,
    "Contamination": lambda character: character.play.contamination,
}


def each_change(before: Character, after: Character) -> list[str]:
    """Return a phrase for the time that passed, and for each tracker and condition that changed."""
    pairs = ((label, figure(before), figure(after)) for label, figure in _TRACKED_NUMBERS.items())
    parts = [f"{label} {old:,} to {new:,}" for label, old, new in pairs if old != new]
    parts += [conditions.condition_label(each) for each in after.play.conditions if each not in before.play.conditions]
    current_conditions = {each.title for each in after.play.conditions}
    parts += [f"no longer {each.title}" for each in before.play.conditions if each.title not in current_conditions]
    if (hours := clock.hour_reached(after) - clock.hour_reached(before)) > 0:
        parts.insert(0, clock.duration_text(hours) + (" so far" if after.play.ahead else ""))
    return parts


def describe(before: Character, after: Character) -> str:
    """Return all the changes as one line, or "No change"."""
    return capitalized(", ".join(each_change(before, after)) or "no change")


def after_time(before: Character, after: Character) -> str:
    """Describe what passing time changed, and mention any hours that wait for a test or rest that Spark needs."""
    if after.play.ahead and clock.hour_reached(after) == clock.hour_reached(before):
        return f"{clock.duration_text(after.play.hours - clock.hour_reached(after))} to come, once the test is settled"
    if after.play.spark_spent and not clock.is_behind(after) and not health.is_dead(after):
        return f"{describe(before, after)}; Spark needs {with_count(clock.rest_to_refill(after), 'more hour')} of rest"
    return describe(before, after)


def after_breather(before: Character, after: Character) -> str:
    """Describe what a breather changed, and explain why an Exhausted character got no Energy back."""
    if after.play.energy_lost and not trackers.recovers_naturally(after):
        return f"{describe(before, after)}; the Exhausted get no Energy back by themselves"
    return describe(before, after)
