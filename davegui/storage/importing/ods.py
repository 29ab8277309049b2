"""Finding the merged cells of an .ods spreadsheet, which the spreadsheet library does not report."""

import io
import zipfile
from xml.etree import ElementTree

Range = tuple[tuple[int, int], tuple[int, int]]  # the row and column of its first cell, and of its last

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def _number(element: ElementTree.Element, name: str) -> int:
    return int(element.get(f"{_TABLE}number-{name}", 1))


def _in_sheet(sheet: ElementTree.Element) -> list[Range]:
    found = []
    top = 0
    for row in sheet.iter(f"{_TABLE}table-row"):
        left = 0
        for cell in row:
            if (rows := _number(cell, "rows-spanned")) > 1:
                found.append(((top, left), (top + rows - 1, left + _number(cell, "columns-spanned") - 1)))
            left += _number(cell, "columns-repeated")
        top += _number(row, "rows-repeated")
    return found


def merged_down(data: bytes) -> dict[str, list[Range]]:
    """By sheet, the ranges of more than one row."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        content = archive.read("content.xml") if "content.xml" in archive.namelist() else b""
    sheets = ElementTree.fromstring(content).iter(f"{_TABLE}table") if b"rows-spanned" in content else ()
    return {sheet.get(f"{_TABLE}name", ""): _in_sheet(sheet) for sheet in sheets}
