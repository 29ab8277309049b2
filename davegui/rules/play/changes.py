"""What an action did to a character, in a line."""

from collections.abc import Callable

from davegui.rules.basics.words import capital, count
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.play import clock

_FIGURES: dict[str, Callable[[Character], int]] = {
    "XP earned": lambda c: traits(c).xp_earned,
    "Energy": figures.energy,
    "Spark": figures.spark,
    "Rations": equipment.rations,
    "Exhaustion": lambda c: c.play.exhaustion,
    "hours exposed": lambda c: c.play.hours_exposed,
    "Contamination": lambda c: c.play.contamination,
}


def describe(before: Character, after: Character) -> str:
    pairs = ((label, figure(before), figure(after)) for label, figure in _FIGURES.items())
    parts = [f"{label} {old:,} to {new:,}" for label, old, new in pairs if old != new]
    if hours := after.play.hours - before.play.hours:
        days, rest = divmod(hours, clock.DAY)
        parts.insert(0, count(hours, "hour") if rest else count(days, "day"))
    return capital(", ".join(parts) or "no change")


def after_rest(before: Character, after: Character) -> str:
    unfilled = f"; Spark needs {count(clock.rest_to_refill(after), 'more hour')} of rest"
    return describe(before, after) + (unfilled if after.play.spark_spent else "")
