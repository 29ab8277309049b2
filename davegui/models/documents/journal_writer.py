"""Adds lines to the journal of a character or Table.

The rules have no clock, so this module supplies the date and time. It also knows which values have a journal.
"""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, TypeVar

from msgspec.structs import replace

from davegui.rules.basics.values import put_at
from davegui.rules.character import journal
from davegui.rules.character.character import Character
from davegui.rules.character.journal import Journal, JournalLine
from davegui.rules.directing.table import Table
from davegui.rules.exchange.tracker_edits import with_tracker_edits_counted
from davegui.rules.play import journal_events

T = TypeVar("T")

JournalOwner = Character | Table
Owner = TypeVar("Owner", bound=JournalOwner)


def journal_of(value: object) -> Journal | None:
    """Return the journal of a character or Table, or None for any other value."""
    return value.journal if isinstance(value, JournalOwner) else None


def with_timestamp(line: JournalLine) -> JournalLine:
    """Return the journal line stamped with the current time."""
    return replace(line, time=datetime.now().time().isoformat("minutes"))


def add_lines_edit(lines: Iterable[JournalLine]) -> Callable[[T], T]:
    """Return an edit that adds the lines to a value's journal, stamped with the date and time of this call."""
    date, time = datetime.now().isoformat(" ", "minutes").split()  # Read once, because a mob's rolls are many lines.
    new_lines = [replace(line, time=time) for line in lines]

    def write(value: T) -> T:
        old_journal = journal_of(value)
        if not (new_lines and old_journal):
            return value
        return put_at(value, ("journal",), journal.add_lines(old_journal, new_lines, date))

    return write


def with_events(title: str, before: T, after: T) -> T:
    """Return `after`, with journal lines added for whatever the edit named `title` changed in play.

    An edit of a character's trackers is also counted, for the next merge.
    """
    if isinstance(before, Character) and isinstance(after, Character):
        renamed = put_at(after, ("journal",), journal_events.with_new_names(after.journal, before, after))
        updated: Any = with_tracker_edits_counted(before, renamed)
        write: Callable[[T], T] = add_lines_edit(journal_events.event_lines(title, before, after))
        return write(updated)
    if isinstance(before, Table) and isinstance(after, Table):
        from davegui.rules.directing.table_events import table_events  # A player's start does not need this.

        return add_lines_edit(table_events(title, before, after))(after)
    return after


def in_journal(edit: Callable[[Journal], Journal]) -> Callable[[Owner], Owner]:
    """Turn an edit of a journal into an edit of the character or Table that holds the journal."""
    return lambda value: put_at(value, ("journal",), edit(value.journal))
