"""A private journal of rolls, events and written notes, divided into chapters."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from davegui.rules.basics.dice import RolledDice
from davegui.rules.basics.values import Amount, Count, Refused, Value, append_at, put_at, remove_at

# An "again" line records a roll after Spark or a Knack has changed its result.
LineKind = Literal["entry", "event", "roll", "again"]
NameKind = Literal["person", "place"]
NAME_WORDS: dict[NameKind, str] = {"person": "Person", "place": "Place"}


class JournalLine(Value, frozen=True, omit_defaults=True):
    """One line of a journal: a written note, an event or a roll."""

    kind: LineKind = "entry"
    time: str = ""
    who: str = ""  # a companion, or a member of a Table; "" for the journal's owner
    title: str = ""  # what was done or rolled
    text: str = ""  # the outcome, or the text that the owner wrote

    # An event's changes, which the recap adds up.
    energy: Amount = 0
    wounds: Amount = 0
    spark: Amount = 0
    money: Amount = 0
    xp: Amount = 0
    hours: Count = 0
    gained: tuple[str, ...] = ()
    corrects: bool = False  # whether the event amends an earlier hit, so that it takes away from the recap's harm

    dice: RolledDice | None = None  # on the line of a roll

    @property
    def is_turning_point(self) -> bool:
        """Whether the line is part of the story: what was written, Wounds, loot, purchases, forging or XP."""
        return self.kind == "entry" or any((self.wounds, self.money, self.xp, self.gained))


class Chapter(Value, frozen=True):
    """The lines of one game session or, if `session` is 0, the lines of one date between game sessions."""

    session: Count = 0
    title: str = ""
    date: str = ""
    running: bool = False
    lines: tuple[JournalLine, ...] = ()

    @property
    def name(self) -> str:
        return f"Game session {self.session}" if self.session else "Between sessions"


class RememberedName(Value, frozen=True):
    """A person or place that the journal's owner wants to remember."""

    name: str = ""
    kind: NameKind = "person"
    text: str = ""


class Journal(Value, frozen=True):
    """The chapters and the remembered names of a character or a Table."""

    chapters: tuple[Chapter, ...] = ()
    names: tuple[RememberedName, ...] = ()

    @property
    def running(self) -> Chapter | None:
        """The chapter of the game session that is in progress, or None."""
        return self.chapters[-1] if self.chapters and self.chapters[-1].running else None

    @property
    def last_session(self) -> int:
        """The highest game session number in the journal, or 0 if there is none."""
        return max((chapter.session for chapter in self.chapters), default=0)


def add_lines(journal: Journal, lines: Sequence[JournalLine], date: str) -> Journal:
    """Add `lines` to the game session that is running, or else to a chapter for `date`."""
    chapters = journal.chapters
    continues_last_chapter = chapters and (
        chapters[-1].running or (not chapters[-1].session and chapters[-1].date == date)
    )
    if continues_last_chapter:
        return append_at(journal, ("chapters", len(chapters) - 1, "lines"), *lines)
    return append_at(journal, ("chapters",), Chapter(date=date, lines=tuple(lines)))


LinePosition = tuple[int, int]  # the index of a chapter, and the index of a line in that chapter


def line_at(journal: Journal, position: LinePosition | None) -> JournalLine | None:
    """Return the line at `position`, or None if there is no such line."""
    try:
        return None if position is None else journal.chapters[position[0]].lines[position[1]]
    except IndexError:
        return None


def last_position(journal: Journal) -> LinePosition:
    return len(journal.chapters) - 1, len(journal.chapters[-1].lines) - 1


def replace_line(journal: Journal, position: LinePosition, line: JournalLine) -> Journal:
    return put_at(journal, ("chapters", position[0], "lines", position[1]), line)


def remove_line(journal: Journal, position: LinePosition) -> Journal:
    """Remove a line. A chapter between game sessions is removed with its last line, but a game session stays."""
    chapter = journal.chapters[position[0]]
    if len(chapter.lines) == 1 and not chapter.session:
        return remove_at(journal, ("chapters",), position[0])
    return remove_at(journal, ("chapters", position[0], "lines"), position[1])


def start_session(journal: Journal, number: int, date: str) -> Journal:
    """Start a chapter for game session `number`. Refuse if another game session is still running.

    Play may have begun before anybody pressed Start, so the day's first session takes the lines since its first roll.
    """
    if running := journal.running:
        raise Refused(f"Game session {running.session} has not ended yet.")
    earlier = journal.chapters
    lines: tuple[JournalLine, ...] = ()
    if today := only_chapter_of_day(journal, date):
        start = next((place for place, line in enumerate(today.lines) if line.kind == "roll"), len(today.lines))
        earlier = earlier[:-1] + ((replace(today, lines=today.lines[:start]),) if start else ())
        lines = today.lines[start:]
    return replace(journal, chapters=(*earlier, Chapter(number, date=date, running=True, lines=lines)))


def only_chapter_of_day(journal: Journal, date: str) -> Chapter | None:
    """Return the journal's last chapter, if it is of this date and no game session has been played on that date."""
    chapters = [chapter for chapter in journal.chapters[-2:] if chapter.date == date or chapter.running]
    is_last = len(chapters) == 1 and chapters[0] is journal.chapters[-1]
    return chapters[0] if is_last and not chapters[0].session else None


def end_session(journal: Journal, title: str) -> Journal:
    """End the game session that is running, and give its chapter a title."""
    running = journal.running
    if running is None:
        raise Refused("No game session is running.")
    ended = replace(running, title=title.strip(), running=False)
    return put_at(journal, ("chapters", len(journal.chapters) - 1), ended)
