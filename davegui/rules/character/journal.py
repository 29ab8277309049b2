"""A journal: what was rolled, what happened and what its owner wrote, in chapters. It is private."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec.structs import replace

from davegui.rules.basics.dice import SIDES
from davegui.rules.basics.stats import Stat
from davegui.rules.basics.values import Amount, Between, Count, Refused, Value, append_at, put_at, remove_at

Face = Annotated[int, Between(1, SIDES)]
Score = Annotated[int, Between(0, 99)]
# "again" is a roll as it stood after Spark or a Knack had changed it.
LineKind = Literal["entry", "event", "roll", "again"]
NameKind = Literal["person", "place"]
NAME_WORDS: dict[NameKind, str] = {"person": "Person", "place": "Place"}


class Line(Value, frozen=True, omit_defaults=True):
    kind: LineKind = "entry"
    time: str = ""
    who: str = ""  # a companion, or a member of a Table; "" for the journal's owner
    title: str = ""  # what was done or rolled
    text: str = ""  # what came of it, or what was written

    # An event's changes, which the recap adds up.
    energy: Amount = 0
    wounds: Amount = 0
    spark: Amount = 0
    money: Amount = 0
    xp: Amount = 0
    hours: Count = 0
    gained: tuple[str, ...] = ()

    # A roll's dice, and what each face was worth.
    faces: tuple[Face, ...] = ()
    stat: Stat | None = None
    adds_faces: bool = False
    four: Score = 0
    five: Score = 1
    six: Score = 2

    @property
    def scores(self) -> tuple[int, ...]:
        return 0, 0, 0, self.four, self.five, self.six


class Chapter(Value, frozen=True):
    """A game session, or with number 0 what happened outside one on that date."""

    session: Count = 0
    title: str = ""
    date: str = ""
    running: bool = False
    lines: tuple[Line, ...] = ()

    @property
    def name(self) -> str:
        return f"Game session {self.session}" if self.session else "Between sessions"


class Name(Value, frozen=True):
    """Somebody or somewhere worth remembering."""

    name: str = ""
    kind: NameKind = "person"
    text: str = ""


class Journal(Value, frozen=True):
    chapters: tuple[Chapter, ...] = ()
    names: tuple[Name, ...] = ()

    @property
    def running(self) -> Chapter | None:
        return self.chapters[-1] if self.chapters and self.chapters[-1].running else None

    @property
    def last_session(self) -> int:
        return max((chapter.session for chapter in self.chapters), default=0)


def record(journal: Journal, lines: Sequence[Line], date: str) -> Journal:
    """Under the game session that is running, or else under the date."""
    chapters = journal.chapters
    goes_on = chapters and (chapters[-1].running or (not chapters[-1].session and chapters[-1].date == date))
    if goes_on:
        return append_at(journal, ("chapters", len(chapters) - 1, "lines"), *lines)
    return append_at(journal, ("chapters",), Chapter(date=date, lines=tuple(lines)))


Spot = tuple[int, int]  # the places of a chapter, and of a line in it


def line_at(journal: Journal, spot: Spot | None) -> Line | None:
    try:
        return None if spot is None else journal.chapters[spot[0]].lines[spot[1]]
    except IndexError:
        return None


def last_spot(journal: Journal) -> Spot:
    return len(journal.chapters) - 1, len(journal.chapters[-1].lines) - 1


def rewrite(journal: Journal, spot: Spot, line: Line) -> Journal:
    return put_at(journal, ("chapters", spot[0], "lines", spot[1]), line)


def remove(journal: Journal, spot: Spot) -> Journal:
    """A game session stays though it is empty. A day between them does not."""
    chapter = journal.chapters[spot[0]]
    if len(chapter.lines) == 1 and not chapter.session:
        return remove_at(journal, ("chapters",), spot[0])
    return remove_at(journal, ("chapters", spot[0], "lines"), spot[1])


def start(journal: Journal, number: int, date: str) -> Journal:
    if running := journal.running:
        raise Refused(f"Game session {running.session} has not ended yet.")
    return append_at(journal, ("chapters",), Chapter(number, date=date, running=True))


def end(journal: Journal, title: str) -> Journal:
    running = journal.running
    if running is None:
        raise Refused("No game session is running.")
    ended = replace(running, title=title.strip(), running=False)
    return put_at(journal, ("chapters", len(journal.chapters) - 1), ended)
