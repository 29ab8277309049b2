"""Reading an .ods workbook, one row at a time, so that the reading stops at the first cell that passes a limit."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from davegui.storage.importing.sheets import Sheet, Totals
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
_MOST_SPACES = 100  # that one element may stand for
_SHOWN_NUMBER = re.compile(r"[-−]?\d([\d\s.,'’]*\d)?(E[-+]\d+)?|^#+$")


def _count(element: Element, attribute: str) -> int:
    written = element.get(attribute)
    return max(1, int(written)) if written else 1


def _is_hidden(row_or_column: Element) -> bool:
    return row_or_column.get(f"{_TABLE}visibility", "visible") != "visible"


def _pieces(element: Element) -> Iterator[str]:
    """Yield the pieces of a paragraph's text."""
    if element.tag == f"{_TEXT}s":
        yield " " * min(_MOST_SPACES, int(element.get(f"{_TEXT}c", 1)))
    elif element.tag == f"{_TEXT}tab":
        yield "\t"
    elif element.tag == f"{_TEXT}line-break":
        yield "\n"
    yield element.text or ""
    for child in element:
        yield from _pieces(child)
        yield child.tail or ""


def _paragraph(element: Element) -> str:
    return "".join(_pieces(element)) if len(element) else element.text or ""


def _text(cell: Element) -> str | None:
    """Return a cell's text, or None if it is a formula with no stored value."""
    paragraphs = [_paragraph(child) for child in cell if child.tag == _PARAGRAPH]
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

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._described_columns = 0
        self._row = 1

    def add_column(self, element: Element) -> None:
        first = self._described_columns
        self._described_columns += _count(element, _COLUMNS_REPEATED)
        if _is_hidden(element):
            self.sheet.hide_columns(first, self._described_columns - 1)

    def add_row(self, element: Element) -> None:
        rows = range(self._row, self._row + _count(element, _ROWS_REPEATED))
        self._row = rows.stop
        is_hidden = _is_hidden(element)
        columns = range(0)
        for cell in element:
            columns = range(columns.stop, columns.stop + _count(cell, _COLUMNS_REPEATED))
            text = _text(cell)
            if text == "" or cell.tag != _CELL:  # A merged cell covers the others.
                continue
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
    reader = _SheetReader(Sheet("", Totals()))
    for tag, element in archive.elements(CONTENT):
        if tag == "table-row":
            reader.add_row(element)
            element.clear()
        elif tag == "table-column":
            reader.add_column(element)
        elif tag == "style" and any(child.get(f"{_TABLE}display") == "false" for child in element):
            hidden_styles.add(element.get(f"{_STYLE}name"))
        elif tag == "table":
            sheet = reader.sheet
            sheet.name = element.get(f"{_TABLE}name", "")
            if element.get(f"{_TABLE}style-name") in hidden_styles:
                sheet = Sheet(sheet.name, sheet.totals, is_hidden=True)
            sheets.append(sheet)
            reader = _SheetReader(Sheet("", sheet.totals))
    return sheets
