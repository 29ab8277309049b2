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


def stage(c: Character) -> int:
    """An index into STAGES and LOOKS."""
    points = c.play.contamination if c.rules.contamination else 0
    return max(index for index, start in enumerate(stage_points(c.rules)) if points >= start)


def exhaustion(c: Character) -> int:
    return c.play.exhaustion if c.rules.survival else 0


def exhaustion_effects(rules: Numbers) -> list[tuple[int, str]]:
    return [
        (rules.no_recovery_level, "Energy does not come back by itself"),
        (rules.weak_six_level, f"a 6 scores only {rules.weak_six_scores}"),
        (rules.death_level, "death"),
    ]


def is_terminal(c: Character) -> bool:
    return c.rules.contamination and c.play.contamination >= c.rules.terminal_points


def is_dead(c: Character) -> bool:
    return exhaustion(c) >= c.rules.death_level


def can_be_contaminated(c: Character) -> bool:
    return c.rules.contamination and not is_terminal(c) and not figures.immunity(c, "contamination")


def can_owe(c: Character, roll: Due) -> bool:
    """Whether that roll could still do the character any harm."""
    applies = c.rules.survival if roll == "hunger" else can_be_contaminated(c)
    return applies and not is_dead(c)


def rolls_due(c: Character) -> tuple[Due, ...]:
    """The rolls that game time has forced. Those of a rule that is off wait until it is on again."""
    due = c.play.due
    if len(due) < 2:  # nearly always, and asked several times for each roll
        return due if due and can_owe(c, due[0]) else ()
    owed = {roll for roll in set(c.play.due) if can_owe(c, roll)}
    return tuple(roll for roll in c.play.due if roll in owed)


def is_knocked_out(c: Character) -> bool:
    return c.play.wounds > 0 and c.play.wounds >= figures.wound_limit(c)


def is_down(c: Character) -> bool:
    return is_dead(c) or is_knocked_out(c)


def why_not_act(c: Character) -> str:
    if is_down(c):
        return f"{c.title} is {status(c)}, and cannot act"
    helpless = figures.powers(c, "helpless")
    return f"{c.title} cannot act: {helpless[0].entry.title}" if helpless else ""


def plight(c: Character) -> Plight | None:
    """The gravest thing that is true."""
    if is_dead(c):
        return "dead"
    if is_knocked_out(c):
        return "knocked-out"
    return "terminal" if is_terminal(c) else None


def status(c: Character) -> str:
    """The same in words, or ""."""
    worst = plight(c)
    return PLIGHT_WORDS[worst] if worst else ""
