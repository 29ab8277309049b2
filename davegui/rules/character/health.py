"""A character's state of health: Knocked Out, Exhausted, Contaminated or dead.

An optional rule that is switched off has no effect on any of these.
"""

from typing import Literal

from davegui.rules.basics.rule_numbers import FLAVOUR_WORDS, Flavour, Numbers
from davegui.rules.basics.words import successes
from davegui.rules.character import figures
from davegui.rules.character.character import Character, DueRoll

Status = Literal["dead", "knocked-out", "terminal"]
STATUS_WORDS: dict[Status, str] = {"dead": "Dead", "knocked-out": "Knocked Out", "terminal": "Terminal"}
CONTAMINATION_STAGES = ("Clear", "Normal", "Exposed", "Critical", "Terminal")
CONTAMINATION_LOOKS: dict[Flavour, tuple[str, ...]] = {
    "radiation": (
        "In good health",
        "Drawn and weary",
        "Green-veined and lumpy, with a cough that brings up yellow flakes",
        "Yellow-eyed, in loose skin that gives off a green glow",
        "A mutant with no mind left",
    ),
    "zombie-fever": (
        "In good health",
        "Drawn and weary",
        "Thin and stiff-legged, with splitting skin and a taste for raw meat",
        "Grey and slurring, with two red sparks where the eyes were",
        "A zombie with no mind left",
    ),
}


def flavour_name(rules: Numbers) -> str:
    """Return what the campaign calls Contamination: "Radiation" or "Zombie Fever"."""
    return FLAVOUR_WORDS[rules.flavour]


def stage_points(rules: Numbers) -> tuple[int, ...]:
    """Return the points of Contamination at which each stage begins."""
    return 0, rules.normal_points, rules.exposed_points, rules.critical_points, rules.terminal_points


def contamination_stage(character: Character) -> int:
    """Return the character's stage, as an index into CONTAMINATION_STAGES and CONTAMINATION_LOOKS."""
    if character.is_terminal:
        return len(CONTAMINATION_STAGES) - 1
    points = character.play.contamination if character.rules.contamination else 0
    return max(index for index, start in enumerate(stage_points(character.rules)) if points >= start)


def stage_name(character: Character) -> str:
    return CONTAMINATION_STAGES[contamination_stage(character)]


def exhaustion(character: Character) -> int:
    """Return the character's level of Exhaustion, which is 0 while the Survival rule is off."""
    return character.play.exhaustion if character.rules.survival else 0


def exhaustion_effects(rules: Numbers) -> list[tuple[int, str]]:
    """Return each level at which Exhaustion has an effect, with a description of that effect."""
    return [
        (rules.no_recovery_level, "Energy does not come back by itself"),
        (rules.weak_six_level, f"a 6 scores only {successes(rules.weak_six_scores)}"),
        (rules.death_level, "you die"),
    ]


def is_starving(character: Character) -> bool:
    """Return whether the character's Spark cannot refill, after Stack the Deck on a hunger test."""
    return character.rules.survival and character.play.starving


def is_dead(character: Character) -> bool:
    return exhaustion(character) >= character.rules.death_level


def can_be_contaminated(character: Character) -> bool:
    return (
        character.rules.contamination and not character.is_terminal and not figures.immunity(character, "contamination")
    )


def can_be_harmed_by(character: Character, roll: DueRoll) -> bool:
    """Return whether a due roll of this kind could still do the character any harm."""
    applies = character.rules.survival if roll == "hunger" else can_be_contaminated(character)
    return applies and not is_dead(character)


def rolls_due(character: Character) -> tuple[DueRoll, ...]:
    """Return the rolls that game time has forced. The rolls of a rule that is off wait until it is on again."""
    applicable = {roll for roll in set(character.play.due) if can_be_harmed_by(character, roll)}
    return tuple(roll for roll in character.play.due if roll in applicable)


def is_knocked_out(character: Character) -> bool:
    return character.play.wounds > 0 and character.play.wounds >= figures.wound_limit(character)


def is_down(character: Character) -> bool:
    """Return whether the character is dead or Knocked Out."""
    return is_dead(character) or is_knocked_out(character)


def why_not_act(character: Character) -> str:
    if is_down(character):
        return f"{character.title} is {status_text(character)}, and cannot act"
    helpless = figures.powers(character, "helpless")
    return f"{character.title} cannot act: {helpless[0].entry.title}" if helpless else ""


def worst_status(character: Character) -> Status | None:
    """Return the most serious of dead, Knocked Out and Terminal that applies to the character, or None."""
    if is_dead(character):
        return "dead"
    if is_knocked_out(character):
        return "knocked-out"
    return "terminal" if character.is_terminal else None


def status_text(character: Character) -> str:
    """Return the character's `worst_status` as text, or "" if there is none."""
    worst = worst_status(character)
    return STATUS_WORDS[worst] if worst else ""
