"""Turns what was filled in on a fillable sheet into changes for the player's file."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from davegui.rules.basics.change import Change
from davegui.rules.basics.typed_numbers import read_number
from davegui.rules.basics.values import MAX_NUMBER, Between, Refused, clamp
from davegui.rules.building import equipment
from davegui.rules.changes.compare import changes_between, note_lines
from davegui.rules.character.build import Award, with_build
from davegui.rules.character.character import Character
from davegui.rules.character.exchange_history import SheetField, SheetHistory
from davegui.rules.exchange.at_home import with_tracker_edits_counted
from davegui.rules.exchange.review import Review, Ticks, apply_ticked, ledger_lines, weigh, with_history
from davegui.rules.play.fillable_sheet import NOTE_PREFIXES, Counted, SheetNumber, sheet_numbers

FLATTENED = (
    "This sheet has no fields any more, because a viewer has flattened it. What was written on it cannot be read, "
    "so it holds the character as it was printed. Bring in a copy that was saved with its fields."
)


class FilledSheet(NamedTuple):
    """A fillable sheet that has come back: the character that was printed on it, and the text of each field by name."""

    id: str
    printed: Character
    fields: Mapping[str, str]  # a tick box that is off has empty text


Received = Character | FilledSheet  # what can come back from the other side


def character_in(received: Received) -> Character:
    return received.printed if isinstance(received, FilledSheet) else received


def _numbered_fields(fields: Mapping[str, str], name: str) -> list[str]:
    """Return the texts of the fields NAME_1, NAME_2 and so on, in the order of their numbers."""
    matches = ((re.fullmatch(rf"{name}_(\d{{1,6}})", field), text) for field, text in fields.items())
    return [text for _, text in sorted((int(match[1]), text) for match, text in matches if match)]


def _as_printed(sheet: FilledSheet) -> SheetHistory:
    """Return the history of a sheet that has never been brought in."""
    printed = sheet.printed
    numbers = (SheetField(name, f"{each.now}", each.now) for name, each in sheet_numbers(printed).items())
    return SheetHistory(sheet.id, tuple(numbers), (), printed.exchange.tracker_edits, tuple(ledger_lines(printed)))


def _read_field(sheet: FilledSheet, last: SheetField, limits: SheetNumber, complaints: list[str]) -> SheetField:
    """Return what a field says now. If that is no number or is out of range, add a message to `complaints`."""
    if ticks := _numbered_fields(sheet.fields, last.name):
        return replace(last, number=sum(map(bool, ticks)))
    text = re.sub(r"(?<=\d)[,.\s](?=\d{3})", "", sheet.fields.get(last.name, last.text)).strip()
    if text == last.text:
        return last
    try:
        written = read_number(text, last.number, Between(min(0, last.number), MAX_NUMBER))
    except Refused:
        holds = f"holds “{sheet.fields[last.name][:40]}”, which is not a whole number" if text else "is empty"
        complaints.append(f"The {limits.label} field {holds}, so it is left as it was.")
        return last
    number = clamp(written, min(0, limits.now), limits.most)
    if number != written:
        complaints.append(f"The {limits.label} field comes to {written:,}, which is out of range, so it is {number:,}.")
    return SheetField(last.name, text, number)


def _number_changes(file: Character, name: Counted, old: int, new: int) -> Iterator[Change]:
    """Yield the changes for one field. Money, XP and Rations are amounts, and every other number is a state."""
    number = sheet_numbers(file).get(name)
    if number is None:
        return
    if name == "xp_earned":
        award = Award(clamp(new - old, -MAX_NUMBER), "what was written on a sheet")
        yield from changes_between(file, with_build(file, awards=(*file.build.awards, award)))
    elif name == "money":
        yield from changes_between(file, equipment.earn(file, new - old))
    elif name == "rations":
        yield from changes_between(file, equipment.set_rations(file, clamp(number.now + new - old)))
    else:
        before, after = (number.stored_as(file, value) for value in (old, new))
        yield Change(f"{number.label} {old:,} to {new:,}", ("play", number.tracker), "set", before, after)


def _written_notes(sheet: FilledSheet) -> list[str]:
    return [
        prefix + " ".join(text.split())
        for name, prefix in NOTE_PREFIXES.items()
        for text in _numbered_fields(sheet.fields, name)
        if text.strip()
    ]


def review_sheet(file: Character, sheet: FilledSheet) -> Review[Character]:
    """Return the review of each field that differs from when the sheet was last brought in, or else was printed.

    The review's notice says which fields could not be read.
    """
    other_sheets = {each.sheet: each for each in file.exchange.sheets}
    last = other_sheets.pop(sheet.id, None) or _as_printed(sheet)
    last_numbers = {each.name: each for each in last.numbers}
    complaints = [] if sheet.fields else [FLATTENED]
    fields: list[SheetField] = []
    changes: list[Change] = []
    for name, limits in sheet_numbers(sheet.printed).items():
        old = last_numbers.get(name, SheetField(name, number=limits.now))
        fields.append(_read_field(sheet, old, limits, complaints))
        if fields[-1].number != old.number:
            changes += _number_changes(file, name, old.number, fields[-1].number)
    notes = [note for note in _written_notes(sheet) if note not in (*last.notes, *note_lines(file.notes))]
    changes += changes_between(file, replace(file, notes="\n".join((file.notes, *notes))))
    lines = weigh(
        file, (replace(each, tracker_edits=last.tracker_edits, known_lines=last.known_lines) for each in changes)
    )

    def result(ticks: Ticks) -> Character:
        if not lines:
            return file
        merged = with_tracker_edits_counted(file, apply_ticked(file, lines, ticks))
        edits, known = merged.exchange.tracker_edits, tuple(ledger_lines(merged))
        history = SheetHistory(sheet.id, tuple(fields), (*last.notes, *notes), edits, known)
        return with_history(merged, sheets=(*other_sheets.values(), history))

    return Review(file.title, "Untick a line to leave it out.", lines, result, "\n".join(complaints))


def filled_character(sheet: FilledSheet) -> tuple[Character, str]:
    """Return the printed character with everything that was filled in, and a notice about any unreadable fields."""
    review = review_sheet(sheet.printed, sheet)
    return review.result({}), review.notice
