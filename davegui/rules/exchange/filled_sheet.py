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
from davegui.rules.character.exchange_history import SheetField, SheetHistory, SheetState
from davegui.rules.exchange.merge_review import (
    Review,
    ReviewLine,
    Ticks,
    apply_ticked,
    ledger_lines,
    lines_for_changes,
    with_exchange,
)
from davegui.rules.exchange.tracker_edits import with_tracker_edits_counted
from davegui.rules.play.fillable_sheet import NOTE_PREFIXES, SheetNumber, sheet_numbers

FLATTENED = (
    "This sheet has no fields any more, because a viewer has flattened it. What was written on it cannot be read, "
    "so it holds the character as it was printed. Bring in a copy that was saved with its fields."
)
MAY_BE_OLD = "This seems to be an older state of the sheet than the one that was brought in last."


class FilledSheet(NamedTuple):
    """A fillable sheet that has come back: the character that was printed on it, and the text of each field by name."""

    id: str
    printed: Character
    fields: Mapping[str, str]  # a tick box that is off has empty text
    version: str  # a digest of the PDF as it was saved


Received = Character | FilledSheet  # what can come back from the other side


def character_in(received: Received) -> Character:
    return received.printed if isinstance(received, FilledSheet) else received


def _numbered_fields(fields: Mapping[str, str], name: str) -> list[str]:
    """Return the texts of the fields NAME_1, NAME_2 and so on, in the order of their numbers."""
    matches = ((re.fullmatch(rf"{name}_(\d{{1,6}})", field), text) for field, text in fields.items())
    return [text for _, text in sorted((int(match[1]), text) for match, text in matches if match)]


def _new_history(sheet: FilledSheet) -> SheetHistory:
    """Return the history of a sheet that has never been brought in."""
    printed = sheet.printed
    numbers = (SheetField(name, f"{each.now}", each.now) for name, each in sheet_numbers(printed).items())
    state = SheetState(tuple(numbers), (), printed.exchange.tracker_edits, tuple(ledger_lines(printed)))
    return SheetHistory(sheet.id, state)


def _history_of(file: Character, sheet_id: str) -> SheetHistory | None:
    return next((history for history in file.exchange.sheets if history.sheet == sheet_id), None)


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


def _number_changes(file: Character, name: str, old: int, new: int) -> Iterator[Change]:
    """Yield the changes for one field. Money, XP and Rations are amounts, and every other number is a state."""
    number = next((each for field, each in sheet_numbers(file).items() if field == name), None)
    if number is None:
        return
    if name == "xp_earned":
        award = Award(clamp(new - old, -MAX_NUMBER), "play on paper")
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


def _changes_since(file: Character, last: SheetState, now: SheetState) -> list[Change]:
    """Return the changes to the file that follow from the differences between two states of a sheet."""
    old_numbers = {field.name: field.number for field in last.numbers}
    changes: list[Change] = []
    for field in now.numbers:
        if (old := old_numbers.get(field.name, field.number)) != field.number:
            changes += _number_changes(file, field.name, old, field.number)
    notes = [note for note in now.notes if note not in (*last.notes, *note_lines(file.notes))]
    changes += changes_between(file, replace(file, notes="\n".join((file.notes, *notes))))
    return [
        replace(change, id=f"{now.version} {number}", tracker_edits=last.tracker_edits, known_lines=last.known_lines)
        for number, change in enumerate(changes)
    ]


def _review_state(file: Character, history: SheetHistory, now: SheetState, may_be_old: bool) -> Review[Character]:
    """Return the review of a new state of a sheet. If that state may be an old one, every line starts unticked."""
    last = history.last
    lines = lines_for_changes(file, _changes_since(file, last, now))
    if may_be_old:
        lines = [ReviewLine(line.change, MAY_BE_OLD) for line in lines]

    def result(ticks: Ticks) -> Character:
        if not lines:
            return file
        merged = with_tracker_edits_counted(file, apply_ticked(file, lines, ticks))
        if may_be_old and merged == file:
            newer = replace(history, skipped=(*history.skipped, now.version))
        else:
            added = sorted(ledger_lines(merged).keys() - ledger_lines(file).keys())
            known = (*last.known_lines, *added, *(line.matched for line in lines if line.matched))
            notes = tuple(dict.fromkeys((*last.notes, *now.notes)))
            state = SheetState(now.numbers, notes, merged.exchange.tracker_edits, known, now.version)
            earlier = (replace(each, known_lines=()) for each in history.taken)
            newer = replace(history, taken=(*earlier, state))
        sheets = {each.sheet: each for each in (*file.exchange.sheets, newer)}
        return with_exchange(merged, sheets=tuple(sheets.values()))

    return Review(file.title, "Untick a line to leave it out.", lines, result)


def review_sheet(file: Character, sheet: FilledSheet) -> Review[Character]:
    """Return the review of each field that differs from when the sheet was last brought in, or else was printed.

    The review's notice says which fields could not be read.
    """
    history = _history_of(file, sheet.id) or _new_history(sheet)
    last_numbers = {field.name: field for field in history.last.numbers}
    complaints = [] if sheet.fields else [FLATTENED]
    numbers = tuple(
        _read_field(sheet, last_numbers.get(name, SheetField(name, number=limits.now)), limits, complaints)
        for name, limits in sheet_numbers(sheet.printed).items()
    )
    now = SheetState(numbers, tuple(_written_notes(sheet)), version=sheet.version)
    review = _review_state(file, history, now, may_be_old=history.has_seen(sheet.version))
    return review._replace(notice="\n".join(complaints))


def _missing_states(own: SheetHistory, theirs: SheetHistory) -> tuple[tuple[SheetState, ...], bool]:
    """Return the states of a sheet that only the other side has taken, and whether they may be older than our last."""
    versions = [state.version for state in theirs.taken]
    if not own.taken:
        return theirs.taken, False
    if own.last.version in versions:
        return theirs.taken[len(versions) - versions[::-1].index(own.last.version) :], False
    return tuple(state for state in theirs.taken[-1:] if not own.has_seen(state.version)), True


def review_sheets_of(file: Character, other: Character) -> Review[Character]:
    """Return the review of the sheets that `other` has taken and `file` has not, such as a PDF that went to a Table."""

    def reviews(ticks: Ticks) -> Iterator[tuple[list[ReviewLine], Character]]:
        merged = file
        for theirs in other.exchange.sheets:
            unused = SheetHistory(theirs.sheet, theirs.printed)
            states, may_be_old = _missing_states(_history_of(merged, theirs.sheet) or unused, theirs)
            for state in states:
                review = _review_state(merged, _history_of(merged, theirs.sheet) or unused, state, may_be_old)
                merged = review.result(ticks)
                yield review.lines, merged

    def result(ticks: Ticks) -> Character:
        return [file, *(merged for _, merged in reviews(ticks))][-1]

    return Review(file.title, "", [line for lines, _ in reviews({}) for line in lines], result)


def filled_character(sheet: FilledSheet) -> tuple[Character, str]:
    """Return the printed character with everything that was filled in, and a notice about any unreadable fields."""
    review = review_sheet(sheet.printed, sheet)
    return review.result({}), review.notice
