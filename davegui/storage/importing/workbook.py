"""Exporting a Setting's lists as an .xlsx workbook.

Importing that workbook again changes nothing, and it also serves as the template for new lists.
"""

import io
import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from davegui.rules.basics.entries import Boon, Entry, Gear
from davegui.rules.basics.values import Refused, name_key
from davegui.rules.setting.setting import (
    CATEGORIES,
    CATEGORY_WORDS,
    LIST_CATEGORIES,
    WORD_LISTS,
    Category,
    Setting,
    struck_keys,
)
from davegui.storage.importing import cells, effects
from davegui.storage.importing.columns import Column, columns
from davegui.storage.importing.listing import Found

LONGEST_CELL = 32_767  # letters, in any spreadsheet
SPARE_ROWS = 500  # the empty rows below the last entry that also get the drop-down lists

# In a workbook "_x0041_" stands for "A". XlsxWriter escapes only the first of two that overlap, so such a text is
# written as several runs, with each escape in its own run.
_OVERLAP = re.compile(r"(_x[0-9A-Fa-f]{4}){2}_")
_NAME = "Setting"
_BUILDS = "Builds on the default"
_WORD_HEADINGS = {name: name.replace("_", " ").capitalize() for name in WORD_LISTS}
_WIDTHS = {"name": 24, "id": 18, "source": 22, "tags": 24, "needs": 18, "bonus": 20, "effects": 40, "knack": 32}
_WIDTHS |= dict.fromkeys(("drawback", "second", "stronger", "weakness", "ability", "plays", "boons", "gear"), 36)
_WIDTHS |= {"text": 60, "craft": 18, "edges": 30, "stats": 24}
_HELP = (
    ("To add an entry", "Add a row to its sheet. Only the name is needed. Leave its davegui id empty."),
    ("To change one", "Change its cells. Keep its davegui id, and it stays the same entry under a new name."),
    ("To rule one out", "Put yes under Struck. Deleting a row does not delete the entry."),
    ("Needs", "Vigor 3, or the name of a Boon, Edge, Secret or Species. Separate several with semicolons."),
    ("Knack when", "climbing, or Agility: climbing if the Stat is not the Boon's own."),
    ("Bonus", "+2 Initiative; -5 Speed"),
    ("Spark and Ability", "What an ability costs, and what it does."),
    ("More effects", "Effects that fit no other column, written in JSON as in a Setting's file."),
    ("To import it", "Drop this file on the Setting in davegui."),
    ("Credit", "Says whether an entry is the book's, davegui's or your table's."),
)

Cells = dict[str, str | int]


def _row(entry: Entry, category: Category, is_struck: bool) -> Cells:
    """Return an entry's cells by field. A cell that would only hold the default is empty."""
    blank = CATEGORIES[category]()
    always = ("code", "range", "damage") if isinstance(entry, Gear) and entry.kind == "weapon" else ()
    row: Cells = {
        field: column.write(getattr(entry, field))
        for field, column in columns(category).items()
        if field in entry.__struct_fields__ and field != "effects"
        if getattr(entry, field) != getattr(blank, field) or field in ("kind", *always)
    }
    owner = effects.Owner(entry.name, entry.text, entry.stat if isinstance(entry, Boon | Gear) else None)
    return row | effects.as_cells(entry.effects, owner) | {"struck": "yes" if is_struck else ""}


class _Book:
    """A workbook that is being written, with the cell formats that its sheets share."""

    def __init__(self, file: io.BytesIO) -> None:
        from xlsxwriter import Workbook  # only an export pays for this import

        self.book = Workbook(file, {"in_memory": True})
        self.book.set_properties({"comments": "Made with davegui"})
        self._head = self.book.add_format({"bold": True, "font_color": "white", "bg_color": "#85600f"})
        # The format "@" is text, so that nothing typed into a cell later becomes a formula or a date.
        self._text = self.book.add_format({"text_wrap": True, "valign": "top", "num_format": "@"})
        self._number = self.book.add_format({"valign": "top"})

    def add(self, title: str, rows: Sequence[Sequence[str | int]], widths: Sequence[int]) -> Any:
        sheet = self.book.add_worksheet(title)
        sheet.freeze_panes(1, 1)
        for place, width in enumerate(widths):
            sheet.set_column(place, place, width, self._text)
        for number, row in enumerate(rows):
            for place, cell in enumerate(row):
                if isinstance(cell, int):
                    sheet.write_number(number, place, cell, self._number)
                elif len(cell) > LONGEST_CELL:
                    raise Refused(
                        f"{title}, {row[0]}: a cell holds at most {LONGEST_CELL:,} letters; shorten its text."
                    )
                elif _OVERLAP.search(cell):
                    sheet.write_rich_string(number, place, *re.split("(?<=_)(?=x)", cell), self._text)
                elif cell:
                    sheet.write_string(number, place, cell, self._text if number else self._head)
        return sheet

    def add_list(self, setting: Setting, category: Category, for_director: bool) -> None:
        out = struck_keys(setting, category)
        rows = [_row(entry, category, name_key(entry.name) in out) for entry in getattr(setting, category)]
        shown: list[Column] = [
            column
            for field, column in columns(category).items()
            if not column.rare or any(row.get(field, "") != "" for row in rows)
            if for_director or field != "directors_notes"
        ]
        table: list[Sequence[str | int]] = [[column.heading for column in shown]]
        table += ([row.get(column.field, "") for column in shown] for row in rows)
        sheet = self.add(CATEGORY_WORDS[category], table, [_WIDTHS.get(column.field, 14) for column in shown])
        for place, column in enumerate(shown):
            if column.options:
                choices = {"validate": "list", "source": list(column.options), "show_error": False}
                sheet.data_validation(1, place, len(rows) + SPARE_ROWS, place, choices)


def workbook(setting: Setting, for_director: bool = True) -> bytes:
    """Return the Setting's lists as an .xlsx file. The bestiary is left out, because no row can hold a creature.

    The players' workbook has no column for the Director's notes, so that importing it cannot erase them.
    """
    file = io.BytesIO()
    book = _Book(file)
    about = [(_NAME, setting.name), (_BUILDS, "yes" if setting.builds_on_default else "no"), ("", ""), *_HELP]
    book.add("About", about, (24, 100))
    for category in LIST_CATEGORIES:
        book.add_list(setting, category, for_director)
    words = zip_longest(*(getattr(setting, name) for name in WORD_LISTS), fillvalue="")
    book.add("Names", [list(_WORD_HEADINGS.values()), *words], [24] * len(WORD_LISTS))
    book.book.close()
    return file.getvalue()


def own_sheet(grid: Sequence[Sequence[str]]) -> Found | None:
    """Return what the About or the Names sheet of our own workbook says, or None for any other sheet."""
    if [row[0] for row in grid[:2] if len(row) > 1] == [_NAME, _BUILDS]:
        return Found(builds_on_default=cells.bare(grid[1][1]) != "no")
    if grid and list(grid[0]) == list(_WORD_HEADINGS.values()):
        lists = {name: tuple(row[place] for row in grid[1:] if row[place]) for place, name in enumerate(WORD_LISTS)}
        return Found(word_lists=lists)
    return None
