"""The Journal page's lists and search: chapters, lines, and people and places."""

from collections.abc import Callable
from functools import lru_cache

from davegui.models.item_models.rows import Cell, RowsModel
from davegui.rules.basics.dice import RolledDice
from davegui.rules.basics.words import dictionary_order, joined, search_form, with_count
from davegui.rules.character.journal import NAME_WORDS, Chapter, Journal, JournalLine, LinePosition, line_at

MAX_MATCHES = 1000  # A search lists at most this many lines, starting from the newest.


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
    spots: list[LinePosition] = []
    for number in reversed(range(len(journal.chapters))):
        chapter = journal.chapters[number]
        indexes = _matching_indexes(searchable(chapter), words) if words else []
        heading = f"{chapter.name} {chapter.title} {chapter.date}"
        if not words or indexes or _matching_indexes([search_form(heading)], words):
            chapters.append(number)
        spots += [(number, index) for index in indexes[::-1][: MAX_MATCHES - len(spots)]]
    return chapters, spots


def names_found(journal: Journal, query: str) -> list[int]:
    """Return the indexes of the people and places that match the query, in alphabetical order."""
    words = search_form(query).split()
    texts = [search_form(f"{each.name} {each.kind} {each.text}") for each in journal.names] if words else []
    indexes = _matching_indexes(texts, words) if words else range(len(journal.names))
    return sorted(indexes, key=lambda index: dictionary_order(journal.names[index].name))


def _event_icon(line: JournalLine) -> tuple[str, str]:
    """Return the icon and the theme colour for an event's line."""
    if line.xp:
        return "award", "accent"
    if line.hours:
        return "clock", "muted"
    if line.gained or line.money:
        return ("backpack" if line.gained else "coins"), "accent"
    if line.energy < 0 or line.wounds > 0:
        return "swords", "bad"
    return ("heart-pulse", "good") if line.energy or line.wounds else ("sparkles", "accent")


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


class LinesModel(RowsModel[LinePosition]):
    """The list of journal lines in one chapter, or of those that a search found."""

    def __init__(self, journal: Callable[[], Journal]) -> None:
        super().__init__()
        self._journal = journal
        self.with_chapters = False  # Whether each line says which chapter it is from.

    def cells(self, row: LinePosition) -> Cell:
        journal = self._journal()
        line = line_at(journal, row)
        if line is None:
            return Cell()
        chapter = journal.chapters[row[0]]
        where = f"Session {chapter.session}" if chapter.session else chapter.date
        subtitle = joined(" · ", where if self.with_chapters else "", line.time, line.who, line.title)
        if line.kind == "entry":
            return Cell(line.text, subtitle, tone="accent", icon="pencil")
        if line.kind == "event":
            icon, tone = _event_icon(line)
            return Cell(line.text, subtitle, tone=tone, icon=icon)
        dice = line.dice or RolledDice()
        return Cell(line.text, subtitle, dice.written, dice.stat or "accent", "dices", dice=(dice,))
