"""What an action did to a character, in a line."""

from collections.abc import Callable

from davegui.rules.basics.words import capital, count
from davegui.rules.building import equipment
from davegui.rules.character import condition, figures
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.play import clock, scene, trackers

_FIGURES: dict[str, Callable[[Character], int]] = {
    "XP earned": lambda c: traits(c).xp_earned,
    "Energy": figures.energy,
    "Wounds": lambda c: c.play.wounds,
    "Spark": figures.spark,
    "Rations": equipment.rations,
    "Exhaustion": lambda c: c.play.exhaustion,
    "hours exposed": lambda c: c.play.hours_exposed,
    "Contamination": lambda c: c.play.contamination,
}


def each_change(before: Character, after: Character) -> list[str]:
    pairs = ((label, figure(before), figure(after)) for label, figure in _FIGURES.items())
    parts = [f"{label} {old:,} to {new:,}" for label, old, new in pairs if old != new]
    parts += [scene.condition_label(each) for each in after.play.conditions if each not in before.play.conditions]
    still = {each.title for each in after.play.conditions}
    parts += [f"no longer {each.title}" for each in before.play.conditions if each.title not in still]
    if (hours := clock.hour_reached(after) - clock.hour_reached(before)) > 0:
        parts.insert(0, clock.length(hours) + (" so far" if after.play.ahead else ""))
    return parts


def describe(before: Character, after: Character) -> str:
    return capital(", ".join(each_change(before, after)) or "no change")


def after_time(before: Character, after: Character) -> str:
    if after.play.ahead and clock.hour_reached(after) == clock.hour_reached(before):
        return f"{clock.length(after.play.hours - clock.hour_reached(after))} to come, once the test is settled"
    if after.play.spark_spent and not clock.is_behind(after) and not condition.is_dead(after):
        return f"{describe(before, after)}; Spark needs {count(clock.rest_to_refill(after), 'more hour')} of rest"
    return describe(before, after)


def after_breather(before: Character, after: Character) -> str:
    if after.play.energy_lost and not trackers.recovers_naturally(after):
        return f"{describe(before, after)}; the Exhausted get no Energy back by themselves"
    return describe(before, after)
