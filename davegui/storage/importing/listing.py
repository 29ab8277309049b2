"""The lists that were found in an imported file, before their cells are read, and which field each column holds."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from davegui.rules.basics.words import search_form
from davegui.rules.setting.setting import Category
from davegui.storage.errors import InvalidContent
from davegui.storage.importing.cells import STAT_NAMES, bare, says_nothing
from davegui.storage.importing.columns import GEAR_KINDS, LEFT_OUT, PLURALS, Column, columns, heading_key

_SAMPLE = 50  # rows that show what a column holds
_FILLERS = ("of", "the", "list", "and", "all", "new", "melee", "close", "combat", "ranged")


class Row(NamedTuple):
    """One row of an imported list: its number in the file, its cells, and the values that its titles imply."""

    number: int
    cells: Sequence[str]
    implied: Mapping[str, str] = {}  # by the heading that it stands under, such as its Stat

    def cell(self, column: int) -> str:
        """Empty beyond the end of a short row."""
        return self.cells[column] if column < len(self.cells) else ""


class Listing(NamedTuple):
    """One list that was found in an imported file: its location, its kind of entry, its columns and its rows."""

    where: str  # the file and the sheet; empty for what is pasted
    shelf: Category
    headings: Sequence[str]
    fields: Sequence[str]  # what each column is read as
    rows: Sequence[Row]
    is_prose: bool = False

    @property
    def is_ours(self) -> bool:
        """A row of our own workbook is the whole entry, to the letter."""
        return "id" in self.fields

    def place(self, row: Row) -> str:
        unit = "line" if self.is_prose else "row"
        return f"{self.where}, {unit} {row.number:,}" if self.where else f"{unit.title()} {row.number:,}"

    def example(self, column: int) -> str:
        return next((row.cell(column) for row in self.rows if row.cell(column).strip()), "")

    def read_as(self, category: Category) -> "Listing":
        return self._replace(shelf=category, fields=matched(category, self.headings, self.rows))

    def assigned(self, column: int, field: str) -> "Listing":
        """Only the text can come from several columns."""
        fields = [LEFT_OUT if each == field != "text" else each for each in self.fields]
        fields[column] = field
        return self._replace(fields=fields)


class Found(NamedTuple):
    """Everything that was found in the imported files or the pasted text."""

    listings: Sequence[Listing] = ()
    notes: Sequence[str] = ()  # on what is left out
    word_lists: Mapping[str, tuple[str, ...]] = {}
    builds_on_default: bool = True  # as a workbook of ours says of its Setting

    def with_more(self, more: "Found") -> "Found":
        return Found(
            [*self.listings, *more.listings],
            [*self.notes, *more.notes],
            {**self.word_lists, **more.word_lists},
            self.builds_on_default and more.builds_on_default,
        )


class Title(NamedTuple):
    """What a title such as "Vigor Boons" says about the entries under it."""

    shelf: Category | None
    implied: dict[str, str]
    says_no_more: bool


def title_of(text: str) -> Title:
    words = [bare(word) for word in re.findall(r"[^\W\d_]+", search_form(text[:200]))]
    stats = {STAT_NAMES[word] for word in words if word in STAT_NAMES}
    categories = {PLURALS[word] for word in words if word in PLURALS}
    kinds = {GEAR_KINDS[word] for word in words if word in GEAR_KINDS and word != "other"}
    ranges = {word for word in words if word in ("melee", "close", "ranged")}
    said: dict[str, Collection[str]] = {"stat": stats, "kind": kinds, "range": ranges}
    return Title(
        categories.pop() if len(categories) == 1 else None,
        {field: str(*values) for field, values in said.items() if len(values) == 1},
        all(word in PLURALS or word in STAT_NAMES or word in _FILLERS for word in words),
    )


def _reads(column: Column, texts: Sequence[str]) -> bool:
    """Whether most of the cells do: one slip is for the preview to name."""
    good = 0
    for text in texts:
        try:
            good += column.read is not None and column.read(text) is not None
        except InvalidContent:
            continue
    return good * 2 > len(texts)


def matched(category: Category, headings: Sequence[str], rows: Sequence[Row] = ()) -> list[str]:
    """The field of each column. "Name" outranks a heading such as "Armor", which may mean something else too."""
    keys = [heading_key(heading) for heading in headings]
    fields = [LEFT_OUT] * len(keys)
    if "name" in keys:
        fields[keys.index("name")] = "name"
    known = columns(category).values()
    for place, heading in enumerate(keys):
        free = [column for column in known if column.field == "text" or column.field not in fields]
        meant = [column for column in free if column.is_called(heading)]
        if loose := [column for column in free if column.is_called(heading, loosely=True)]:
            held = (row.cell(place) for row in rows[:_SAMPLE])
            texts = [text for text in held if not says_nothing(text)]
            meant = [column for column in loose if _reads(column, texts)] + meant
        if meant and not fields[place]:
            fields[place] = meant[0].field
    return fields
