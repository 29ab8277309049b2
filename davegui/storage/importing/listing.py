"""The lists that were found in an imported file, before their cells are read."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from davegui.rules.basics.words import capitalized
from davegui.rules.setting.setting import Category
from davegui.storage.importing.cells import is_short_phrase, quoted, says_nothing
from davegui.storage.importing.outline import Outline
from davegui.storage.importing.titles import Title, title_of

SAMPLE_ROWS = 50  # The number of rows that show what a column holds.


class Row(NamedTuple):
    """One row of an imported list: its number in the file, its cells, and the values that its titles imply."""

    number: int
    cells: Sequence[str]
    implied: Mapping[str, str] = {}  # the text of a cell, by field
    more_text: str = ""  # from the rows under it that the Director made part of it

    def cell(self, column: int) -> str:
        """Return the text in a column, which is empty beyond the end of a short row."""
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell.strip()]


def place_of(where: str, unit: str, number: int) -> str:
    """Return text such as "boons.csv, row 4", or "Row 4" for what was pasted."""
    return f"{where}, {unit} {number:,}" if where else capitalized(f"{unit} {number:,}")


def left_out_note(place: str, text: str, reason: str) -> str:
    """Return the note that some text is left out. `reason` continues the sentence, as in "is a heading"."""
    return f"{place}: {quoted(text)} {reason}, and is left out."


def not_an_entry_note(place: str, text: str, outer: Title) -> str:
    """Return the note that a line is left out. It says if an outer title such as "Weapons" still holds under it."""
    note = left_out_note(place, text, "is not an entry")
    if "kind" in outer.implied and "kind" not in title_of(text).implied and is_short_phrase(text):
        return f"{note} The title above it still gives the entries under it the Kind {quoted(outer.implied['kind'])}."
    return note


class Listing(NamedTuple):
    """One list as it stands in an imported file, with the answers that the Director has given about it."""

    where: str  # the file and the sheet, or "" for what was pasted
    headings: Sequence[str]  # empty if the first row was not recognised as headings
    rows: Sequence[Row]
    title: Title = Title()  # from the titles above the list, and the name of its sheet
    file_name: str = ""
    is_prose: bool = False
    notes: Sequence[str] = ()  # on what is left out of the list
    kind_column: int | None = None  # the column that said which kind of entry each row is
    is_ours: bool = False  # In a sheet of our own workbook, a row is the whole entry, to the letter.
    pasted_on: Category | None = None  # the list whose page the Director pasted or dropped it on
    # The Director's answers.
    category: Category | None = None
    assigned: Mapping[int, str] = {}  # the heading to read a column by, or LEFT_OUT
    outline: Outline | None = None  # which lines are entries; a table has one only after the question

    def place(self, row: Row) -> str:
        return place_of(self.where, "line" if self.is_prose else "row", row.number)

    @property
    def has_cells(self) -> bool:
        """Whether any row has anything under the headings."""
        width = len(self.headings) or None
        return any("".join(row.cells[:width]).strip() for row in self.rows)

    def sample(self, column: int) -> list[str]:
        """Return the first cells of a column that say anything."""
        texts = (row.cell(column).strip() for row in self.rows[:SAMPLE_ROWS])
        return [text for text in texts if not says_nothing(text)]

    def example(self, column: int) -> str:
        return next((row.cell(column) for row in self.rows if row.cell(column).strip()), "")

    def column_name(self, column: int) -> str:
        """Return a column's heading, or its number if it has no heading."""
        return " ".join(self.headings[column].split()) or f"Column {column + 1}"

    def with_first_row_as_headings(self, is_headings: bool) -> "Listing":
        """Return the list with headings: those in its first row, or else an empty heading for each column."""
        width = max(len(row.cells) for row in self.rows)
        if is_headings:
            return self._replace(headings=[self.rows[0].cell(column) for column in range(width)], rows=self.rows[1:])
        return self._replace(headings=[""] * width)

    def with_column(self, column: int, heading: str) -> "Listing":
        """Return the list with a column read as if it had `heading`. Only the text can come from several columns."""
        others = {place: each for place, each in self.assigned.items() if each != heading or each in ("Text", "")}
        return self._replace(assigned={**others, column: heading})


class Found(NamedTuple):
    """Everything that was found in the imported files or the pasted text."""

    listings: Sequence[Listing] = ()
    notes: Sequence[str] = ()  # on what is left out
    assumptions: Sequence[str] = ()  # for the Director to check
    word_lists: Mapping[str, tuple[str, ...]] = {}
    builds_on_default: bool = True  # what a workbook of ours says of its Setting
    coins: Mapping[str, int] = {}  # the Director's answers about what each coin is worth

    def with_more(self, more: "Found") -> "Found":
        return Found(
            [*self.listings, *more.listings],
            [*self.notes, *more.notes],
            [*self.assumptions, *more.assumptions],
            {**self.word_lists, **more.word_lists},
            self.builds_on_default and more.builds_on_default,
        )

    def pasted_on(self, category: Category | None) -> "Found":
        """Return the lists, marked as pasted or dropped on the page of one of the Setting's lists."""
        return self._replace(listings=[listing._replace(pasted_on=category) for listing in self.listings])

    def with_listing(self, index: int, listing: Listing) -> "Found":
        return self._replace(listings=[*self.listings[:index], listing, *self.listings[index + 1 :]])
