"""A fillable sheet: the copy of the character that it carries, and what its fields do to a character."""

import re
from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from davegui.rules.basics.values import LARGEST, clamp
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.character.character import Award, Character, Spares
from davegui.rules.character.journal import Journal
from davegui.rules.character.traits import traits
from davegui.rules.play import trackers

# A number is one text field of its name, or the ticks NAME_1, NAME_2...
Counted = Literal[
    "energy", "wound", "spark_spent", "money", "xp_earned", "rations", "exhaustion", "hours_exposed", "contamination"
]
# Lines to write on are NAME_1, NAME_2... They join the Notes, after these words.
Ruled = Literal["note", "condition", "attack", "gear"]
_LEADS: dict[Ruled, str] = {"note": "", "condition": "Condition: ", "attack": "Attack: ", "gear": "Gear: "}

_WHOLE_NUMBER = r"-?(\d{1,12}|\d{1,3}([,. ]\d{3}){1,3})"


class Count(NamedTuple):
    label: str
    now: int
    most: int
    put: Callable[[Character, int], Character]
    least: int = 0


class Altered(NamedTuple):
    """What was filled in since the sheet was made."""

    numbers: dict[Counted, int]
    notes: list[str]
    complaints: list[str]  # about the fields that could not be taken as they are


def counts(character: Character) -> dict[Counted, Count]:
    """The numbers that this character's sheet has a place for, as they stand today."""
    rules, play = character.rules, character.play
    limit, pool = figures.wound_limit(character), figures.spark_max(character)
    found: dict[Counted, Count] = {
        "wound": Count("Wounds", min(play.wounds, limit), limit, trackers.set_wounds),
        "money": Count("Money", figures.money(character), LARGEST, equipment.set_money, -LARGEST),
        "xp_earned": Count("XP earned", traits(character).xp_earned, LARGEST, _set_xp),
    }
    if character.rank == "star":
        found["energy"] = Count("Energy", figures.energy(character), figures.energy_max(character), trackers.set_energy)
        found["spark_spent"] = Count("Spark spent", pool - figures.spark(character), pool, _set_spark_spent)
    if rules.survival:
        level = min(play.exhaustion, rules.death_level)
        found["rations"] = Count("Rations", equipment.rations(character), LARGEST, equipment.set_rations)
        found["exhaustion"] = Count("Exhaustion", level, rules.death_level, _setter("exhaustion"))
    if rules.contamination:
        found["hours_exposed"] = Count("Hours out", play.hours_exposed, LARGEST, _setter("hours_exposed"))
        found["contamination"] = Count("Contamination", play.contamination, LARGEST, _setter("contamination"))
    return found


def _setter(name: str) -> Callable[[Character, int], Character]:
    return lambda character, number: trackers.with_play(character, **{name: number})


def _set_spark_spent(character: Character, spent: int) -> Character:
    return trackers.set_spark(character, figures.spark_max(character) - spent)


def _set_xp(character: Character, earned: int) -> Character:
    award = Award(clamp(earned - traits(character).xp_earned, -LARGEST), "From a filled-in sheet")
    return replace(character, awards=(*character.awards, award))


def as_printed(character: Character) -> Character:
    """Without what no page shows: the journal, spares, wishes, the ledger's notes, and what is out of play."""
    gear = character.gear
    if not character.rules.trademark_items:
        gear = tuple(replace(item, qualities=()) for item in gear)
    return replace(
        character,
        journal=Journal(),
        companions=tuple(replace(as_printed(each), notes="", portrait=b"") for each in character.companions),
        spares=Spares(),
        wishes=(),
        seat=0,
        past=(),
        returned_by="",
        awards=tuple(Award(award.xp, session=award.session) for award in character.awards),
        purchases=tuple(replace(purchase, note="", date="") for purchase in character.purchases),
        gear=tuple(item for item in gear if item.quantity or item.qualities),
    )


def altered(printed: Character, fields: Mapping[str, str]) -> Altered:
    """`fields` has the text of each field by name, in the sheet's order. A tick that is off has none."""
    found = Altered({}, [], [])
    for name, count in counts(printed).items():
        if ticks := _numbered(fields, name):
            number = sum(map(bool, ticks))
        elif name in fields:
            number = _read(fields[name], count, found.complaints)
        else:
            continue
        if number != count.now:
            found.numbers[name] = number
    for ruled, lead in _LEADS.items():
        found.notes.extend(lead + " ".join(text.split()) for text in _numbered(fields, ruled) if text.strip())
    return found


def _numbered(fields: Mapping[str, str], name: str) -> list[str]:
    places = [(found, text) for field, text in fields.items() if (found := re.fullmatch(rf"{name}_(\d{{1,6}})", field))]
    return [text for _, text in sorted(places, key=lambda place: int(place[0][1]))]


def _read(text: str, count: Count, complaints: list[str]) -> int:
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


def bring_in(character: Character, changes: Altered) -> Character:
    """`character` may have moved on since the sheet was made. Bringing the same sheet in again changes nothing."""
    for name, count in counts(character).items():
        if changes.numbers.get(name, count.now) != count.now:
            character = count.put(character, changes.numbers[name])
    if notes := _new_notes(character, changes):
        character = replace(character, notes="\n".join([character.notes.rstrip(), *notes]).lstrip("\n"))
    return character


def _new_notes(character: Character, changes: Altered) -> list[str]:
    known = set(character.notes.splitlines())
    return [note for note in changes.notes if note not in known]


def differences(character: Character, changes: Altered) -> list[str]:
    """What `bring_in` would do, a line for each thing."""
    after = counts(bring_in(character, changes))
    moved = ((count, after[name].now) for name, count in counts(character).items())
    lines = [f"{count.label}: {count.now:,} to {new:,}" for count, new in moved if new != count.now]
    return lines + [f"Add to Notes: {note}" for note in _new_notes(character, changes)]
