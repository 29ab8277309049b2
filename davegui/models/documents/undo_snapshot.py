"""The values that undo and redo return to, kept without a copy of the journal in each."""

from collections.abc import Callable
from typing import Generic, TypeVar

from davegui.models.documents.journal_writer import journal_of
from davegui.rules.basics.values import Address, get_at, put_at
from davegui.rules.character.journal import JournalLine

T = TypeVar("T")


class SharedHistory(Generic[T]):
    """What all the snapshots of one document share."""

    def __init__(self) -> None:
        self.permanent_edits: list[Callable[[T], T]] = []  # the edits that undo never takes back, such as rolls
        self._lines: list[JournalLine] = []

    def list_starting_with(self, lines: tuple[JournalLine, ...]) -> list[JournalLine]:
        """Return a list that starts with `lines`. While a chapter only grows, this is the same list every time."""
        if self._lines[: len(lines)] != list(lines[: len(self._lines)]):
            self._lines = []
        self._lines += lines[len(self._lines) :]
        return self._lines


def _address_of_latest_lines(value: object) -> Address | None:
    """Return the path to the lines of the journal's last chapter, or None if there is no chapter."""
    journal = journal_of(value)
    return ("journal", "chapters", len(journal.chapters) - 1, "lines") if journal and journal.chapters else None


class Snapshot(Generic[T]):
    """A value that undo or redo can return to.

    Most edits in play add a line to the journal's last chapter, so a snapshot keeps those lines in a list that it
    shares with the other snapshots. Permanent edits that were made after the snapshot are applied when it is read.
    """

    def __init__(self, value: T, shared: SharedHistory[T]) -> None:
        self._shared = shared
        self._store(value)

    def _store(self, value: T) -> None:
        address = _address_of_latest_lines(value)
        lines = get_at(value, address) if address else ()
        self._lines = self._shared.list_starting_with(lines)
        self._line_count = len(lines)
        self._value_without_lines = put_at(value, address, ()) if address else value
        self._edit_count = len(self._shared.permanent_edits)

    @property
    def value(self) -> T:
        value = self._value_without_lines
        if address := _address_of_latest_lines(value):
            value = put_at(value, address, tuple(self._lines[: self._line_count]))
        later_edits = self._shared.permanent_edits[self._edit_count :]
        for edit in later_edits:
            value = edit(value)
        if later_edits:
            self._store(value)
        return value
