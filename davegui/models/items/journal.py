"""The Journal page's lists: its chapters, the lines of one or of a search, and the people and places."""

from collections.abc import Callable

from davegui.models.items.rows import Cell, RowsModel
from davegui.rules.basics.memory import remembered
from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.spelling import dictionary_order, folded
from davegui.rules.basics.words import count, joined
from davegui.rules.character.journal import NAME_WORDS, Chapter, Journal, Line, Spot, line_at
from davegui.rules.play import chronicle

MOST_FOUND = 1000  # lines that a search lists, from the newest


@remembered(4096)
def searchable(chapter: Chapter) -> list[str]:
    """The text of each line."""
    return [folded(f"{line.who} {line.title} {line.text}") for line in chapter.lines]


def _matches(texts: list[str], words: list[str]) -> list[int]:
    first, *others = words
    places = [place for place, text in enumerate(texts) if first in text]
    for word in others:
        places = [place for place in places if word in texts[place]]
    return places


def search(journal: Journal, query: str) -> tuple[list[int], list[Spot]]:
    """The chapters that have every word in their heading or in one line, and those lines. Newest first."""
    words = folded(query).split()
    chapters: list[int] = []
    spots: list[Spot] = []
    for number in reversed(range(len(journal.chapters))):
        chapter = journal.chapters[number]
        places = _matches(searchable(chapter), words) if words else []
        if not words or places or _matches([folded(f"{chapter.name} {chapter.title} {chapter.date}")], words):
            chapters.append(number)
        spots += [(number, place) for place in places[::-1][: MOST_FOUND - len(spots)]]
    return chapters, spots


def names_found(journal: Journal, query: str) -> list[int]:
    words = folded(query).split()
    texts = [folded(f"{each.name} {each.kind} {each.text}") for each in journal.names] if words else []
    places = _matches(texts, words) if words else range(len(journal.names))
    return sorted(places, key=lambda place: dictionary_order(journal.names[place].name))


def _event_icon(line: Line) -> tuple[str, str]:
    """With its tone."""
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
    """Rows are places in the journal, which may have changed since they were listed."""

    def __init__(self, journal: Callable[[], Journal]) -> None:
        super().__init__()
        self._journal = journal


class ChaptersModel(_JournalRows):
    def cells(self, row: int) -> Cell:
        for chapter in self._journal().chapters[row : row + 1]:
            sub = joined(" · ", chapter.date, count(len(chapter.lines), "line"))
            if not chapter.session:
                return Cell(chapter.name, sub, dim=True)
            title = f"{chapter.session}. {chapter.title}" if chapter.title.strip() else f"Session {chapter.session}"
            return Cell(title, sub, "Now" if chapter.running else "", "accent" if chapter.running else "")
        return Cell()


class NamesModel(_JournalRows):
    def cells(self, row: int) -> Cell:
        for each in self._journal().names[row : row + 1]:
            icon = "user" if each.kind == "person" else "map-pin"
            return Cell(each.name.strip() or f"Unnamed {NAME_WORDS[each.kind].lower()}", each.text, "", "accent", icon)
        return Cell()


class LinesModel(RowsModel[Spot]):
    def __init__(self, journal: Callable[[], Journal], rules: Callable[[], Numbers]) -> None:
        super().__init__()
        self._journal = journal
        self._rules = rules
        self.with_chapters = False  # whether each line says which it is from

    def cells(self, row: Spot) -> Cell:
        journal = self._journal()
        line = line_at(journal, row)
        if line is None:
            return Cell()
        chapter = journal.chapters[row[0]]
        where = f"Session {chapter.session}" if chapter.session else chapter.date
        sub = joined(" · ", where if self.with_chapters else "", line.time, line.who, line.title)
        if line.kind == "entry":
            return Cell(line.text, sub, tone="accent", icon="pencil")
        if line.kind == "event":
            icon, tone = _event_icon(line)
            return Cell(line.text, sub, tone=tone, icon=icon)
        throws = (chronicle.throw_of(line, self._rules()),)
        faces = ", ".join(map(str, line.faces))
        return Cell(line.text, sub, faces, line.stat or "accent", "dices", throws=throws)
