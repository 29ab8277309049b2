"""Keeps a document's journal: it is the one place that knows the time, and which values have a journal."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import TypeVar

from msgspec.structs import replace

from davegui.rules.basics.values import put_at
from davegui.rules.character import journal
from davegui.rules.character.character import Character
from davegui.rules.character.journal import Journal, Line
from davegui.rules.directing.events import table_events
from davegui.rules.directing.table import Table
from davegui.rules.play import chronicle

T = TypeVar("T")

Keeper = Character | Table


def journal_of(value: object) -> Journal | None:
    return value.journal if isinstance(value, Keeper) else None


def timed(line: Line) -> Line:
    return replace(line, time=datetime.now().time().isoformat("minutes"))


def writing(lines: Iterable[Line]) -> Callable[[T], T]:
    """The edit that adds these lines, as of now."""
    date = datetime.now().date().isoformat()
    new = [timed(line) for line in lines]

    def write(value: T) -> T:
        kept = journal_of(value)
        return put_at(value, ("journal",), journal.record(kept, new, date)) if new and kept else value

    return write


def with_events(title: str, before: T, after: T) -> T:
    """The edit's result, with whatever it did in play written down."""
    if isinstance(before, Character) and isinstance(after, Character):
        renamed = chronicle.with_new_names(after.journal, before, after)
        kept = after if renamed is after.journal else put_at(after, ("journal",), renamed)
        return writing(chronicle.events(title, before, after))(kept)
    if isinstance(before, Table) and isinstance(after, Table):
        return writing(table_events(title, before, after))(after)
    return after
