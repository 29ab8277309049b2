"""The fields of a fillable sheet: their names, and the number of a character that each one holds."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from davegui.rules.basics.values import MAX_NUMBER
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.play import trackers

# The numbers on a sheet. Each is either one text field with this name, or the tick boxes NAME_1, NAME_2 and so on.
Counted = Literal[
    "energy", "wound", "spark_spent", "money", "xp_earned", "rations", "exhaustion", "hours_exposed", "contamination"
]
# The blank lines on a sheet, which are the fields NAME_1, NAME_2 and so on.
# What is written on them is added to the character's Notes, after the prefix below.
Ruled = Literal["note", "condition", "attack", "gear"]
NOTE_PREFIXES: dict[Ruled, str] = {"note": "", "condition": "Condition: ", "attack": "Attack: ", "gear": "Gear: "}


class SheetNumber(NamedTuple):
    """A number on the sheet, with its label, its current value and its limits."""

    label: str
    now: int
    most: int
    tracker: str = ""  # the field of `PlayState` that the number is kept in, or "" for an amount such as money
    setter: Callable[[Character, int], Character] | None = None  # needed if the field does not hold the number as it is

    def stored_as(self, character: Character, number: int) -> int:
        """Return what the character's tracker holds when the sheet shows `number`."""
        return int(getattr(self.setter(character, number).play, self.tracker)) if self.setter else number


def sheet_numbers(character: Character) -> dict[Counted, SheetNumber]:
    """Return the numbers that this character's sheet has fields for."""
    rules, play = character.rules, character.play
    wound_limit, spark_max = figures.wound_limit(character), figures.spark_max(character)
    found: dict[Counted, SheetNumber] = {
        "wound": SheetNumber("Wounds", min(play.wounds, wound_limit), wound_limit, "wounds"),
        "money": SheetNumber("Money", figures.money(character), MAX_NUMBER),
        "xp_earned": SheetNumber("XP earned", traits(character).xp_earned, MAX_NUMBER),
    }
    if character.rank == "star":
        energy, energy_max = figures.energy(character), figures.energy_max(character)
        found["energy"] = SheetNumber("Energy", energy, energy_max, "energy_lost", trackers.set_energy)
        found["spark_spent"] = SheetNumber("Spark spent", min(play.spark_spent, spark_max), spark_max, "spark_spent")
    if rules.survival:
        level = min(play.exhaustion, rules.death_level)
        found["rations"] = SheetNumber("Rations", equipment.rations(character), MAX_NUMBER)
        found["exhaustion"] = SheetNumber("Exhaustion", level, rules.death_level, "exhaustion")
    if rules.contamination:
        found["hours_exposed"] = SheetNumber("Hours out", play.hours_exposed, MAX_NUMBER, "hours_exposed")
        found["contamination"] = SheetNumber("Contamination", play.contamination, MAX_NUMBER, "contamination")
    return found
