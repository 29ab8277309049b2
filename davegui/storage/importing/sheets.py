"""The sheets of a workbook as text, whatever its file format, with the hidden rows and columns left out."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from davegui.rules.basics.words import english_list, joined
from davegui.storage.errors import InvalidContent
from davegui.storage.importing import cells
from davegui.storage.importing.columns import columns, heading_key
from davegui.storage.importing.limits import (
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_TEXT,
    MAX_WORKBOOK_CELLS,
    check_rows_so_far,
    too_many,
)
from davegui.storage.importing.listing import Row

_MOST_NAMED = 8  # hidden rows or columns that one note names
_FORMAT_WORDS = re.compile(r'"([^"]*)"|\\(.)|\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].|([$€£¥%])')


def column_letters(column: int) -> str:
    """Return "A" for column 0, "AA" for column 26, and so on."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


@lru_cache(maxsize=256)
def _read_format(code: str) -> tuple[bool, str]:
    """Return whether a number format shows a date or a time, and the unit that it shows, such as "gp"."""
    positive = code.split(";")[0]
    is_date = re.search("[dmyhs]", _FORMAT_WORDS.sub("", positive), re.IGNORECASE) is not None
    return is_date, "".join(map("".join, _FORMAT_WORDS.findall(positive))).strip(" (),")


def number_text(number: float, format_code: str) -> str:
    """Return a number to the 15 digits that spreadsheets keep, with the unit that its format shows."""
    is_date, unit = _read_format(format_code)
    if is_date:
        return cells.DATE
    if unit == "%":
        return f"{number * 100:.15g}%"
    return joined(" ", f"{number:.15g}", unit)


def struck(text: str) -> str:
    """Return text that is struck through, with two tildes on each side as in Markdown."""
    return f"~~{text.replace('~~', '')}~~" if text.strip() else text


@dataclass
class Totals:
    """The amounts that have been read from all the sheets of one workbook, to check against the limits."""

    rows: int = 0
    cells: int = 0
    letters: int = 0


@dataclass
class Sheet:
    """One sheet of a workbook, which a file format's reader fills in. Rows count from 1, and columns from 0."""

    name: str
    totals: Totals
    is_hidden: bool = False  # A hidden sheet is not filled in.
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged_down: list[tuple[int, int, int]] = field(default_factory=list)  # the column, first row and last row
    _rows: dict[int, dict[int, str]] = field(default_factory=dict)

    def put(self, row: int, column: int, text: str) -> None:
        """Fill one cell, or raise `InvalidContent` if that passes a limit."""
        totals = self.totals
        if not 0 <= column < MAX_COLUMNS:
            limits = f"{MAX_COLUMNS} columns and {MAX_ROWS:,} rows"
            place = f"cell {column_letters(abs(column))}{row}"
            raise InvalidContent(joined(": ", self.name, f"{place} is filled, and davegui imports at most {limits}"))
        if row not in self._rows:
            self._rows[row] = {}
            totals.rows += 1
            check_rows_so_far(totals.rows)
        self._rows[row][column] = text
        totals.cells += 1
        totals.letters += len(text)
        if totals.cells > MAX_WORKBOOK_CELLS:
            raise too_many(MAX_WORKBOOK_CELLS, "cells in the workbook")
        if totals.letters > MAX_TEXT:
            raise too_many(MAX_TEXT, "letters")

    def put_formula_without_value(self, row: int, column: int) -> None:
        """Mark a cell whose formula was never calculated, so that the preview can name the cell."""
        self.put(row, column, f"{cells.NO_VALUE}{column_letters(column)}{row}")

    def hide_columns(self, first: int, last: int) -> None:
        self.hidden_columns.update(range(max(first, 0), min(last + 1, MAX_COLUMNS)))

    def _fill_merged_cells(self) -> None:
        """Copy a cell that is merged down a column to each of its rows."""
        numbers = sorted(self._rows)
        for column, first, last in self.merged_down:
            if text := self._rows.get(first, {}).get(column):
                for number in numbers[bisect_right(numbers, first) : bisect_right(numbers, last)]:
                    self.put(number, column, text)

    def columns_left_out(self) -> list[int]:
        """Return the hidden columns that hold anything. Director's only is kept, because it keeps entries private."""
        privacy = columns("boons")["directors_only"]
        left_out = []
        for column in sorted(self.hidden_columns):
            top_cell = next((row[column] for row in self._rows.values() if column in row), None)
            if top_cell is not None and not privacy.is_called(heading_key(top_cell)):
                left_out.append(column)
        return left_out

    def visible_rows(self) -> list[Row]:
        """Return the rows that are not hidden, with an empty cell in place of each hidden column."""
        self._fill_merged_cells()
        left_out = self.columns_left_out()
        width = 1 + max(map(max, self._rows.values()), default=0)
        rows = []
        for number in sorted(self._rows.keys() - self.hidden_rows):
            texts = [""] * width
            for column, text in self._rows[number].items():
                texts[column] = "" if column in left_out else text
            rows.append(Row(number, texts))
        return rows

    def notes(self) -> Iterator[str]:
        """Yield a sentence about each kind of hidden thing that is left out."""
        if self.is_hidden:
            yield "it is hidden, and is left out."
        hidden = {
            "row": [str(number) for number in sorted(self.hidden_rows & self._rows.keys())],
            "column": [column_letters(column) for column in self.columns_left_out()],
        }
        for noun, names in hidden.items():
            if len(names) > _MOST_NAMED:
                names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED:,} more"]
            if len(names) == 1:
                yield f"{noun} {names[0]} is hidden, and is left out."
            elif names:
                yield f"{noun}s {english_list(names)} are hidden, and are left out."
