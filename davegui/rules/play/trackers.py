"""Energy, Wounds, Spark and Contamination in play."""

from typing import Any

from msgspec.structs import replace

from davegui.rules.basics.values import LARGEST, clamp, refuse
from davegui.rules.character import condition, figures
from davegui.rules.character.character import DAY, Character


def with_play(character: Character, **changes: Any) -> Character:
    """Every count stays within what a file can hold."""
    for name, value in changes.items():
        if type(value) is int and not 0 <= value <= LARGEST:
            changes[name] = clamp(value)
    return replace(character, play=replace(character.play, **changes))


def set_energy(character: Character, energy: int) -> Character:
    most = figures.energy_max(character)
    return with_play(character, energy_lost=most - clamp(energy, 0, most))


def gain_energy(character: Character, amount: int) -> Character:
    """Healing from outside works even on the Exhausted. A negative amount is a loss."""
    return set_energy(character, figures.energy(character) + amount)


def set_wounds(character: Character, wounds: int) -> Character:
    return with_play(character, wounds=clamp(wounds, 0, figures.wound_limit(character)))


def mend(character: Character, wounds: int = 1) -> Character:
    """Medical attention, which is the only thing that heals a Wound."""
    return set_wounds(character, min(character.play.wounds, figures.wound_limit(character)) - wounds)


def set_spark(character: Character, spark: int) -> Character:
    most = figures.spark_max(character)
    return with_play(character, spark_spent=most - clamp(spark, 0, most))


def why_not_pay(character: Character, spark: int, energy: int = 0) -> str:
    if spark and spark > figures.spark(character):
        return f"Needs {spark} Spark; you have {figures.spark(character)}"
    if energy and energy > figures.energy(character):
        return f"Needs {energy} Energy; you have {figures.energy(character)}"
    return ""


def pay(character: Character, spark: int, energy: int = 0) -> Character:
    refuse(why_not_pay(character, spark, energy))
    character = set_spark(character, figures.spark(character) - spark) if spark else character
    return gain_energy(character, -energy) if energy else character


def recovers_naturally(character: Character) -> bool:
    return condition.exhaustion(character) < character.rules.no_recovery_level and not condition.is_dead(character)


def contaminate(character: Character, points: int) -> Character:
    """A negative number is what a cure removes. Terminal is for good, so there nothing changes."""
    if condition.is_terminal(character) or (points > 0 and figures.immunity(character, "contamination")):
        return character
    return with_play(character, contamination=character.play.contamination + points)


def why_not_cleanse(character: Character) -> str:
    if condition.is_terminal(character):
        return f"{character.title} is Terminal, and nothing brings them back"
    return "" if character.play.contamination else f"{character.title} has no Contamination"


def break_rest(character: Character) -> Character:
    """The hours toward Spark start again, and so does a day of recovery that is not yet full."""
    play = character.play
    if not play.hours_rested and not play.hours_recovering % DAY:
        return character
    return with_play(character, hours_rested=0, hours_recovering=play.hours_recovering // DAY * DAY)
