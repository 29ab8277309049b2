"""Reading an .ods workbook, one row at a time, so that the reading stops at the first cell that passes a limit."""

import re
from collections.abc import Collection, Iterator
from xml.etree.ElementTree import Element

from davegui.storage.importing.limits import MAX_COLUMNS
from davegui.storage.importing.sheets import Sheet, Totals, struck
from davegui.storage.importing.zipped_xml import ZippedXml

CONTENT = "content.xml"

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_CELL = f"{_TABLE}table-cell"
_PARAGRAPH = f"{_TEXT}p"
_VALUE = f"{_OFFICE}value"
_VALUE_TYPE = f"{_OFFICE}value-type"
_ROWS_REPEATED = f"{_TABLE}number-rows-repeated"
_ROWS_SPANNED = f"{_TABLE}number-rows-spanned"
_COLUMNS_REPEATED = f"{_TABLE}number-columns-repeated"
_COLUMNS_SPANNED = f"{_TABLE}number-columns-spanned"
_DEFAULT_STYLE = f"{_TABLE}default-cell-style-name"
_STRIKES = (f"{_STYLE}text-line-through-style", f"{_STYLE}text-line-through-type")
_MOST_SPACES = 100  # that one element may stand for
_SHOWN_NUMBER = re.compile(r"[-−]?\d([\d\s.,'’]*\d)?(E[-+]\d+)?|^#+$")


def _count(element: Element, attribute: str) -> int:
    written = element.get(attribute)
    return max(1, int(written)) if written else 1


def _is_hidden(row_or_column: Element) -> bool:
    return row_or_column.get(f"{_TABLE}visibility", "visible") != "visible"


def _pieces(element: Element, struck_styles: Collection[str]) -> Iterator[str]:
    """Yield the pieces of a paragraph's text."""
    if element.tag == f"{_TEXT}s":
        yield " " * min(_MOST_SPACES, int(element.get(f"{_TEXT}c", 1)))
    elif element.tag == f"{_TEXT}tab":
        yield "\t"
    elif element.tag == f"{_TEXT}line-break":
        yield "\n"
    yield element.text or ""
    for child in element:
        text = "".join(_pieces(child, struck_styles))
        yield struck(text) if child.get(f"{_TEXT}style-name") in struck_styles else text
        yield child.tail or ""


def _text(cell: Element, struck_styles: Collection[str]) -> str | None:
    """Return a cell's text, or None if it is a formula with no stored value."""
    paragraphs = ["".join(_pieces(child, struck_styles)) for child in cell if child.tag == _PARAGRAPH]
    shown = "\n".join(paragraphs)
    kind = cell.get(_VALUE_TYPE)
    number = cell.get(_VALUE)
    if kind == "boolean":
        return "yes" if cell.get(f"{_OFFICE}boolean-value") == "true" else "no"
    if kind in ("float", "currency") and number and not shown.isalpha():  # A number may be shown as TRUE.
        return f"{float(number):.15g} {_SHOWN_NUMBER.sub('', shown).strip()}".rstrip()
    if cell.get(f"{_TABLE}formula") and not paragraphs and kind != "string":
        return None
    return shown


class _SheetReader:
    """The reader of one sheet, which keeps count of the rows and columns as their elements go by."""

    def __init__(self, sheet: Sheet, struck_styles: Collection[str]) -> None:
        self.sheet = sheet
        self._struck_styles = struck_styles
        self._column_styles: list[str | None] = []  # for the cells that name no style
        self._row = 1

    def add_column(self, element: Element) -> None:
        first = len(self._column_styles)
        self._column_styles += [element.get(_DEFAULT_STYLE)] * min(
            _count(element, _COLUMNS_REPEATED), MAX_COLUMNS - first
        )
        if _is_hidden(element):
            self.sheet.hide_columns(first, len(self._column_styles) - 1)

    def add_row(self, element: Element) -> None:
        rows = range(self._row, self._row + _count(element, _ROWS_REPEATED))
        self._row = rows.stop
        is_hidden = _is_hidden(element)
        columns = range(0)
        for cell in element:
            columns = range(columns.stop, columns.stop + _count(cell, _COLUMNS_REPEATED))
            text = _text(cell, self._struck_styles)
            if text == "" or cell.tag != _CELL:  # A merged cell covers the others.
                continue
            styles = (
                cell.get(f"{_TABLE}style-name"),
                element.get(_DEFAULT_STYLE),
                *self._column_styles[columns.start :][:1],
            )
            if text and next(filter(None, styles), None) in self._struck_styles:
                text = struck(text)
            if _count(cell, _ROWS_SPANNED) > 1 and _count(cell, _COLUMNS_SPANNED) == 1:
                self.sheet.merged_down.append((columns.start, rows.start, rows.start + _count(cell, _ROWS_SPANNED) - 1))
            for row in rows:
                if is_hidden:
                    self.sheet.hidden_rows.add(row)
                for column in columns:
                    if text is None:
                        self.sheet.put_formula_without_value(row, column)
                    else:
                        self.sheet.put(row, column, text)


def read_sheets(archive: ZippedXml) -> list[Sheet]:
    sheets = []
    hidden_styles = set()
    struck_styles: set[str] = set()
    reader = _SheetReader(Sheet("", Totals()), struck_styles)
    for tag, element in archive.elements(CONTENT):
        if tag == "table-row":
            reader.add_row(element)
            element.clear()
        elif tag == "table-column":
            reader.add_column(element)
        elif tag == "style" and any(child.get(f"{_TABLE}display") == "false" for child in element):
            hidden_styles.add(element.get(f"{_STYLE}name"))
        elif tag == "style" and any(child.get(key, "none") != "none" for child in element for key in _STRIKES):
            struck_styles.add(element.get(f"{_STYLE}name", ""))
        elif tag == "table":
            sheet = reader.sheet
            sheet.name = element.get(f"{_TABLE}name", "")
            if element.get(f"{_TABLE}style-name") in hidden_styles:
                sheet = Sheet(sheet.name, sheet.totals, is_hidden=True)
            sheets.append(sheet)
            reader = _SheetReader(Sheet("", sheet.totals), struck_styles)
    return sheets
