"""The rules for a fillable sheet: the copy of the character that it carries, and how its fields change a character."""

import re
from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from davegui.rules.basics.values import MAX_NUMBER, clamp
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.character.build import Award, Spares, with_build
from davegui.rules.character.character import Character
from davegui.rules.character.journal import Journal
from davegui.rules.character.traits import traits
from davegui.rules.play import trackers

# The numbers on a sheet. Each is either one text field with this name, or the tick boxes NAME_1, NAME_2 and so on.
Counted = Literal[
    "energy", "wound", "spark_spent", "money", "xp_earned", "rations", "exhaustion", "hours_exposed", "contamination"
]
# The blank lines on a sheet, which are the fields NAME_1, NAME_2 and so on.
# What is written on them is added to the character's Notes, after the prefix below.
Ruled = Literal["note", "condition", "attack", "gear"]
_NOTE_PREFIXES: dict[Ruled, str] = {"note": "", "condition": "Condition: ", "attack": "Attack: ", "gear": "Gear: "}

_WHOLE_NUMBER = r"-?(\d{1,12}|\d{1,3}([,. ]\d{3}){1,3})"


class Count(NamedTuple):
    """A number on the sheet: its label, its current value, its limits, and the function that sets it on a character."""

    label: str
    now: int
    most: int
    put: Callable[[Character, int], Character]
    least: int = 0


class Altered(NamedTuple):
    """What was filled in on a sheet after it was made."""

    numbers: dict[Counted, int]
    notes: list[str]
    complaints: list[str]  # a message for each field that could not be taken as it was written


def counts(character: Character) -> dict[Counted, Count]:
    """Return the numbers that this character's sheet has fields for, with their current values."""
    rules, play = character.rules, character.play
    wound_limit, spark_max = figures.wound_limit(character), figures.spark_max(character)
    found: dict[Counted, Count] = {
        "wound": Count("Wounds", min(play.wounds, wound_limit), wound_limit, trackers.set_wounds),
        "money": Count("Money", figures.money(character), MAX_NUMBER, equipment.set_money, -MAX_NUMBER),
        "xp_earned": Count("XP earned", traits(character).xp_earned, MAX_NUMBER, _set_xp),
    }
    if character.rank == "star":
        found["energy"] = Count("Energy", figures.energy(character), figures.energy_max(character), trackers.set_energy)
        found["spark_spent"] = Count("Spark spent", spark_max - figures.spark(character), spark_max, _set_spark_spent)
    if rules.survival:
        level = min(play.exhaustion, rules.death_level)
        found["rations"] = Count("Rations", equipment.rations(character), MAX_NUMBER, equipment.set_rations)
        found["exhaustion"] = Count("Exhaustion", level, rules.death_level, _setter("exhaustion"))
    if rules.contamination:
        found["hours_exposed"] = Count("Hours out", play.hours_exposed, MAX_NUMBER, _setter("hours_exposed"))
        found["contamination"] = Count("Contamination", play.contamination, MAX_NUMBER, _setter("contamination"))
    return found


def _setter(name: str) -> Callable[[Character, int], Character]:
    """Return a function that sets the named field of a character's `Play`."""
    return lambda character, number: trackers.with_play(character, **{name: number})


def _set_spark_spent(character: Character, spent: int) -> Character:
    return trackers.set_spark(character, figures.spark_max(character) - spent)


def _set_xp(character: Character, earned: int) -> Character:
    """Add the award that brings the character's XP earned to `earned`."""
    award = Award(clamp(earned - traits(character).xp_earned, -MAX_NUMBER), "From a filled-in sheet")
    return with_build(character, awards=(*character.build.awards, award))


def as_printed(character: Character) -> Character:
    """Return the copy of the character that goes into a PDF, which leaves out whatever no page shows.

    That includes the journal, spares, wishes, the ledger's notes, and gear and Qualities that are out of play.
    """
    gear = character.build.gear
    if not character.rules.trademark_items:
        gear = tuple(replace(item, qualities=()) for item in gear)
    return with_build(
        replace(
            character,
            journal=Journal(),
            companions=tuple(replace(as_printed(each), notes="", portrait=b"") for each in character.companions),
            seat=0,
            copy_of="",
            past=(),
            returned_by="",
        ),
        spares=Spares(),
        wishes=(),
        awards=tuple(Award(award.xp, session=award.session) for award in character.build.awards),
        purchases=tuple(replace(purchase, note="", date="") for purchase in character.build.purchases),
        gear=tuple(item for item in gear if item.quantity or item.qualities),
    )


def altered(printed: Character, fields: Mapping[str, str]) -> Altered:
    """Return the differences between a sheet's fields and the character that was printed on it.

    `fields` holds the text of each field by name, in the sheet's order. A tick box that is off has empty text.
    """
    found = Altered({}, [], [])
    for name, count in counts(printed).items():
        if ticks := _numbered_fields(fields, name):
            number = sum(map(bool, ticks))
        elif name in fields:
            number = _read_number(fields[name], count, found.complaints)
        else:
            continue
        if number != count.now:
            found.numbers[name] = number
    for line_name, prefix in _NOTE_PREFIXES.items():
        found.notes.extend(
            prefix + " ".join(text.split()) for text in _numbered_fields(fields, line_name) if text.strip()
        )
    return found


def _numbered_fields(fields: Mapping[str, str], name: str) -> list[str]:
    """Return the texts of the fields NAME_1, NAME_2 and so on, in the order of their numbers."""
    numbered = []
    for field, text in fields.items():
        if match := re.fullmatch(rf"{name}_(\d{{1,6}})", field):
            numbered.append((int(match[1]), text))
    return [text for _, text in sorted(numbered, key=lambda pair: pair[0])]


def _read_number(text: str, count: Count, complaints: list[str]) -> int:
    """Return the number in a field, and add to `complaints` if the text is not a number or is out of range."""
    text = " ".join(text.replace("−", "-").split())
    if not re.fullmatch(_WHOLE_NUMBER, text):
        holds = f"holds “{text[:40]}”, which is not a whole number" if text else "is empty"
        complaints.append(f"The {count.label} field {holds}, so it is left as it was.")
        return count.now
    written = int(re.sub("[,. ]", "", text))
    number = written if written == count.now else clamp(written, count.least, count.most)
    if number != written:
        complaints.append(f"The {count.label} field holds {written:,}, which is out of range, so it is {number:,}.")
    return number


def apply_changes(character: Character, changes: Altered) -> Character:
    """Apply a sheet's changes to the character, who may have changed since the sheet was made.

    Applying the same sheet a second time changes nothing.
    """
    for name, count in counts(character).items():
        if changes.numbers.get(name, count.now) != count.now:
            character = count.put(character, changes.numbers[name])
    if notes := _new_notes(character, changes):
        character = replace(character, notes="\n".join([character.notes.rstrip(), *notes]).lstrip("\n"))
    return character


def _new_notes(character: Character, changes: Altered) -> list[str]:
    """Return the lines written on the sheet that are not yet in the character's Notes."""
    known = set(character.notes.splitlines())
    return [note for note in changes.notes if note not in known]


def differences(character: Character, changes: Altered) -> list[str]:
    """Return a line of text for each change that `apply_changes` would make."""
    after = counts(apply_changes(character, changes))
    moved = ((count, after[name].now) for name, count in counts(character).items())
    lines = [f"{count.label}: {count.now:,} to {new:,}" for count, new in moved if new != count.now]
    return lines + [f"Add to Notes: {note}" for note in _new_notes(character, changes)]
