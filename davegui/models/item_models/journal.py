"""The Journal page's lists and search: chapters, lines, and people and places."""

from collections.abc import Callable, Container, Hashable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from davegui.models.item_models.rows import Cell, RowsModel
from davegui.rules.basics.words import dictionary_order, joined, search_form, with_count
from davegui.rules.character.journal import NAME_WORDS, Chapter, Journal, JournalLine, LinePosition, line_at


class Fold(NamedTuple):
    """A run of rolls and small changes in a chapter, which the story shows as one row until it is opened."""

    chapter: int
    start: int
    length: int
    rolls: int


StoryRow = LinePosition | Fold


@lru_cache(maxsize=512)
def searchable(chapter: Chapter) -> list[str]:
    """Return the text that a search looks in for each line of a chapter."""
    return [search_form(f"{line.who} {line.title} {line.text}") for line in chapter.lines]


def _matching_indexes(texts: list[str], words: list[str]) -> list[int]:
    """Return the indexes of the texts that contain every word."""
    first, *others = words
    indexes = [index for index, text in enumerate(texts) if first in text]
    for word in others:
        indexes = [index for index in indexes if word in texts[index]]
    return indexes


def search(journal: Journal, query: str) -> tuple[list[int], list[LinePosition]]:
    """Return the chapters that have every word in their heading or in one line, and those lines, newest first."""
    words = search_form(query).split()
    chapters: list[int] = []
    positions: list[LinePosition] = []
    for number in reversed(range(len(journal.chapters))):
        chapter = journal.chapters[number]
        indexes = _matching_indexes(searchable(chapter), words) if words else []
        heading = f"{chapter.name} {chapter.title} {chapter.date}"
        if not words or indexes or _matching_indexes([search_form(heading)], words):
            chapters.append(number)
        positions += [(number, index) for index in reversed(indexes)]
    return chapters, positions


def story(journal: Journal, number: int, opened: Container[LinePosition]) -> list[StoryRow]:
    """Return a chapter's rows, oldest first. A fold's lines are listed too if its first line is among `opened`."""
    rows: list[StoryRow] = []
    lines = journal.chapters[number].lines if number < len(journal.chapters) else ()
    for is_turning_point, group in groupby(range(len(lines)), lambda index: lines[index].is_turning_point):
        run = [(number, index) for index in group]
        if not is_turning_point:
            rows.append(Fold(*run[0], len(run), sum(lines[index].kind == "roll" for _, index in run)))
        if is_turning_point or run[0] in opened:
            rows += run
    return rows


def names_found(journal: Journal, query: str) -> list[int]:
    """Return the indexes of the people and places that match the query, in alphabetical order."""
    words = search_form(query).split()
    texts = [search_form(f"{each.name} {each.kind} {each.text}") for each in journal.names] if words else []
    indexes = _matching_indexes(texts, words) if words else range(len(journal.names))
    return sorted(indexes, key=lambda index: dictionary_order(journal.names[index].name))


def _event_art(line: JournalLine) -> tuple[str, str]:
    """Return the art and the theme colour for a turning point."""
    if line.wounds:
        return ("bleeding-wound", "bad") if line.wounds > 0 else ("healing", "good")
    if line.xp:
        return "laurels", "accent"
    return "chest" if line.gained else "two-coins", "accent"


class _JournalRows(RowsModel[int]):
    """A list whose rows are indexes into the journal. An index may be out of range if the journal has changed."""

    def __init__(self, journal: Callable[[], Journal]) -> None:
        super().__init__()
        self._journal = journal


class ChaptersModel(_JournalRows):
    """The list of a journal's chapters."""

    def cells(self, row: int) -> Cell:
        chapters = self._journal().chapters
        if row >= len(chapters):
            return Cell()
        chapter = chapters[row]
        subtitle = joined(" · ", chapter.date, with_count(len(chapter.lines), "line"))
        if not chapter.session:
            return Cell(chapter.name, subtitle, dim=True)
        title = f"{chapter.session}. {chapter.title}" if chapter.title.strip() else f"Session {chapter.session}"
        return Cell(title, subtitle, "Now", "accent") if chapter.running else Cell(title, subtitle)


class NamesModel(_JournalRows):
    """The list of a journal's people and places."""

    def cells(self, row: int) -> Cell:
        names = self._journal().names
        if row >= len(names):
            return Cell()
        named = names[row]
        icon = "user" if named.kind == "person" else "map-pin"
        return Cell(named.name.strip() or f"Unnamed {NAME_WORDS[named.kind].lower()}", named.text, "", "accent", icon)


class LinesModel(RowsModel[StoryRow]):
    """The story of one chapter, or the lines that a search found."""

    def __init__(self, journal: Callable[[], Journal]) -> None:
        super().__init__()
        self._journal = journal
        self.with_chapters = False  # Whether each line says which chapter it is from.
        self.opened: set[LinePosition] = set()  # The first line of each fold that is open.

    def key(self, row: StoryRow) -> Hashable:
        return ("fold", *row[:2]) if isinstance(row, Fold) else row

    def cells(self, row: StoryRow) -> Cell:
        if isinstance(row, Fold):
            return self._fold_cell(row)
        journal = self._journal()
        line = line_at(journal, row)
        if line is None:
            return Cell()
        chapter = journal.chapters[row[0]]
        where = f"Session {chapter.session}" if chapter.session else chapter.date
        when = joined(" · ", where if self.with_chapters else "", line.time)
        title = joined(": ", line.who, line.title)
        if line.kind == "entry":
            return Cell("You wrote", "", when, "muted", art="quill-ink", dim=True, prose=line.text)
        if line.is_turning_point:
            art, tone = _event_art(line)
            return Cell(title, line.text, when, tone, art=art)
        if line.dice:
            about = joined(" · ", line.text, when)
            return Cell(title, about, line.dice.written, "faint", art="rolling-dices", dim=True, dice=(line.dice,))
        return Cell(title, line.text, when, "muted", art="hourglass" if line.hours else "hearts", dim=True)

    def _fold_cell(self, fold: Fold) -> Cell:
        others = fold.length - fold.rolls
        counts = (
            with_count(fold.rolls, "roll") if fold.rolls else "",
            with_count(others, "small change") if others else "",
        )
        is_open = (fold.chapter, fold.start) in self.opened
        return Cell(
            joined(" and ", *counts), tone="muted", icon="chevron-down" if is_open else "chevron-right", dim=True
        )
