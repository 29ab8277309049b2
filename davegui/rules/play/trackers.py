"""Changing a character's Energy, Wounds, Spark and Contamination during play."""

from typing import Any

from msgspec.structs import replace

from davegui.rules.basics.values import MAX_NUMBER, clamp, refuse
from davegui.rules.character import figures, health
from davegui.rules.character.character import HOURS_PER_DAY, Character


def with_play(character: Character, **changes: Any) -> Character:
    """Return the character with these fields of its `PlayState` replaced. Numbers stay within what a file holds."""
    for name, value in changes.items():
        if type(value) is int and not 0 <= value <= MAX_NUMBER:
            changes[name] = clamp(value)
    return replace(character, play=replace(character.play, **changes))


def set_energy(character: Character, energy: int) -> Character:
    most = figures.energy_max(character)
    return with_play(character, energy_lost=most - clamp(energy, 0, most))


def gain_energy(character: Character, amount: int) -> Character:
    """Add Energy, or remove it if `amount` is negative. This is healing from outside, so it works on the Exhausted."""
    return set_energy(character, figures.energy(character) + amount)


def set_wounds(character: Character, wounds: int) -> Character:
    return with_play(character, wounds=clamp(wounds, 0, figures.wound_limit(character)))


def add_wound(character: Character) -> Character:
    return set_wounds(character, character.play.wounds + 1)


def heal_wounds(character: Character, wounds: int = 1) -> Character:
    """Heal Wounds through medical attention, which is the only thing that heals them."""
    return set_wounds(character, min(character.play.wounds, figures.wound_limit(character)) - wounds)


def set_spark(character: Character, spark: int) -> Character:
    most = figures.spark_max(character)
    return with_play(character, spark_spent=most - clamp(spark, 0, most))


def why_not_pay(character: Character, spark: int, energy: int = 0) -> str:
    """Return the reason why the character cannot pay this Spark and Energy, or "" if they can."""
    if spark and spark > figures.spark(character):
        return f"Needs {spark} Spark; you have {figures.spark(character)}"
    if energy and energy > figures.energy(character):
        return f"Needs {energy} Energy; you have {figures.energy(character)}"
    return ""


def pay(character: Character, spark: int, energy: int = 0) -> Character:
    """Spend Spark and Energy. Refuse if the character does not have enough."""
    refuse(why_not_pay(character, spark, energy))
    if spark:
        character = set_spark(character, figures.spark(character) - spark)
    return gain_energy(character, -energy) if energy else character


def recovers_naturally(character: Character) -> bool:
    """Return whether Energy comes back by itself, which it does not for the Exhausted or the dead."""
    return health.exhaustion(character) < character.rules.no_recovery_level and not health.is_dead(character)


def contaminate(character: Character, points: int) -> Character:
    """Add points of Contamination, or remove them if `points` is negative.

    Nothing changes for a Terminal character, because that stage is permanent. An immune character gains no points.
    """
    if character.is_terminal or (points > 0 and figures.immunity(character, "contamination")):
        return character
    total = character.play.contamination + points
    return with_play(character, contamination=total, absorbed=min(total, character.play.absorbed))


def why_not_decontaminate(character: Character) -> str:
    """Return the reason why no Contamination can be removed from the character, or "" if some can."""
    if character.is_terminal:
        return f"{character.title} is Terminal, and nothing brings them back"
    return "" if character.play.contamination else f"{character.title} has no Contamination"


def break_rest(character: Character) -> Character:
    """Interrupt the character's rest, which loses the hours toward a Spark refill and a partial day of recovery."""
    play = character.play
    if not play.hours_rested and not play.hours_recovering % HOURS_PER_DAY:
        return character
    return with_play(character, hours_rested=0, hours_recovering=play.hours_recovering // HOURS_PER_DAY * HOURS_PER_DAY)
