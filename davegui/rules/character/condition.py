"""How a character is doing: Knocked Out, Exhausted, Contaminated or dead. A rule that is off has no effect."""

from typing import Literal

from davegui.rules.basics.numbers import FLAVOUR_WORDS, Flavour, Numbers
from davegui.rules.character import figures
from davegui.rules.character.character import Character, Due

Plight = Literal["dead", "knocked-out", "terminal"]
PLIGHT_WORDS: dict[Plight, str] = {"dead": "Dead", "knocked-out": "Knocked Out", "terminal": "Terminal"}
STAGES = ("Clear", "Normal", "Exposed", "Critical", "Terminal")
LOOKS: dict[Flavour, tuple[str, ...]] = {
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
    return FLAVOUR_WORDS[rules.flavour]


def stage_points(rules: Numbers) -> tuple[int, ...]:
    """The points at which each of the STAGES begins."""
    return 0, rules.normal_points, rules.exposed_points, rules.critical_points, rules.terminal_points


def stage(character: Character) -> int:
    """An index into STAGES and LOOKS."""
    points = character.play.contamination if character.rules.contamination else 0
    return max(index for index, start in enumerate(stage_points(character.rules)) if points >= start)


def exhaustion(character: Character) -> int:
    return character.play.exhaustion if character.rules.survival else 0


def exhaustion_effects(rules: Numbers) -> list[tuple[int, str]]:
    return [
        (rules.no_recovery_level, "Energy does not come back by itself"),
        (rules.weak_six_level, f"a 6 scores only {rules.weak_six_scores}"),
        (rules.death_level, "death"),
    ]


def is_terminal(character: Character) -> bool:
    return character.rules.contamination and character.play.contamination >= character.rules.terminal_points


def is_dead(character: Character) -> bool:
    return exhaustion(character) >= character.rules.death_level


def can_be_contaminated(character: Character) -> bool:
    return (
        character.rules.contamination
        and not is_terminal(character)
        and not figures.immunity(character, "contamination")
    )


def can_owe(character: Character, roll: Due) -> bool:
    """Whether that roll could still do the character any harm."""
    applies = character.rules.survival if roll == "hunger" else can_be_contaminated(character)
    return applies and not is_dead(character)


def rolls_due(character: Character) -> tuple[Due, ...]:
    """The rolls that game time has forced. Those of a rule that is off wait until it is on again."""
    due = character.play.due
    if len(due) < 2:  # nearly always, and asked several times for each roll
        return due if due and can_owe(character, due[0]) else ()
    owed = {roll for roll in set(character.play.due) if can_owe(character, roll)}
    return tuple(roll for roll in character.play.due if roll in owed)


def is_knocked_out(character: Character) -> bool:
    return character.play.wounds > 0 and character.play.wounds >= figures.wound_limit(character)


def is_down(character: Character) -> bool:
    return is_dead(character) or is_knocked_out(character)


def why_not_act(character: Character) -> str:
    if is_down(character):
        return f"{character.title} is {status(character)}, and cannot act"
    helpless = figures.powers(character, "helpless")
    return f"{character.title} cannot act: {helpless[0].entry.title}" if helpless else ""


def plight(character: Character) -> Plight | None:
    """The gravest thing that is true."""
    if is_dead(character):
        return "dead"
    if is_knocked_out(character):
        return "knocked-out"
    return "terminal" if is_terminal(character) else None


def status(character: Character) -> str:
    """The same in words, or ""."""
    worst = plight(character)
    return PLIGHT_WORDS[worst] if worst else ""
