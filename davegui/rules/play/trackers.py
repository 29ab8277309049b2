"""Energy, Wounds, Spark and Contamination in play."""

from typing import Any

from msgspec.structs import replace

from davegui.rules.basics.values import LARGEST, clamp, refuse
from davegui.rules.character import condition, figures
from davegui.rules.character.character import DAY, Character


def with_play(c: Character, **changes: Any) -> Character:
    """Every count stays within what a file can hold."""
    for name, value in changes.items():
        if type(value) is int and not 0 <= value <= LARGEST:
            changes[name] = clamp(value)
    return replace(c, play=replace(c.play, **changes))


def set_energy(c: Character, energy: int) -> Character:
    most = figures.energy_max(c)
    return with_play(c, energy_lost=most - clamp(energy, 0, most))


def gain_energy(c: Character, amount: int) -> Character:
    """Healing from outside works even on the Exhausted. A negative amount is a loss."""
    return set_energy(c, figures.energy(c) + amount)


def set_wounds(c: Character, wounds: int) -> Character:
    return with_play(c, wounds=clamp(wounds, 0, figures.wound_limit(c)))


def mend(c: Character, wounds: int = 1) -> Character:
    """Medical attention, which is the only thing that heals a Wound."""
    return set_wounds(c, min(c.play.wounds, figures.wound_limit(c)) - wounds)


def set_spark(c: Character, spark: int) -> Character:
    most = figures.spark_max(c)
    return with_play(c, spark_spent=most - clamp(spark, 0, most))


def why_not_pay(c: Character, spark: int, energy: int = 0) -> str:
    if spark and spark > figures.spark(c):
        return f"Needs {spark} Spark; you have {figures.spark(c)}"
    if energy and energy > figures.energy(c):
        return f"Needs {energy} Energy; you have {figures.energy(c)}"
    return ""


def pay(c: Character, spark: int, energy: int = 0) -> Character:
    refuse(why_not_pay(c, spark, energy))
    c = set_spark(c, figures.spark(c) - spark) if spark else c
    return gain_energy(c, -energy) if energy else c


def recovers_naturally(c: Character) -> bool:
    return condition.exhaustion(c) < c.rules.no_recovery_level and not condition.is_dead(c)


def contaminate(c: Character, points: int) -> Character:
    """A negative number is what a cure removes. Terminal is for good, so there nothing changes."""
    if condition.is_terminal(c) or (points > 0 and figures.immunity(c, "contamination")):
        return c
    return with_play(c, contamination=c.play.contamination + points)


def why_not_cleanse(c: Character) -> str:
    if condition.is_terminal(c):
        return f"{c.title} is Terminal, and nothing brings them back"
    return "" if c.play.contamination else f"{c.title} has no Contamination"


def break_rest(c: Character) -> Character:
    """The hours toward Spark start again, and so does a day of recovery that is not yet full."""
    play = c.play
    if not play.hours_rested and not play.hours_recovering % DAY:
        return c
    return with_play(c, hours_rested=0, hours_recovering=play.hours_recovering // DAY * DAY)
