"""Reading spreadsheets, text files and pasted text, and finding the lists that they hold."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import ParseError

import charset_normalizer
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from davegui.rules.setting.setting import Category
from davegui.storage.errors import FileError, InvalidContent
from davegui.storage.formats import MAX_FILE_BYTES, read_bytes
from davegui.storage.importing import ods, workbook
from davegui.storage.importing.listing import Found
from davegui.storage.importing.prose import find_entries
from davegui.storage.importing.tables import MOST_ABOVE, find_tables, heading_score

MAX_ROWS = 20_000
MAX_COLUMNS = 52
MAX_CHARACTERS = 16_000_000
WORKBOOKS = (".xlsx", ".ods", ".xls", ".xlsm")
TABLES = (".csv", ".tsv")
SUFFIXES = (*WORKBOOKS, *TABLES, ".txt", ".md")

_TOO_MANY = f"there are over {MAX_ROWS:,} rows, which is the most that davegui imports at once"
_NOT_LISTS = {b"%PDF-": "a PDF", b"{\\rtf": "a Rich Text document"}
_FENCE = re.compile(r"\A```\w*(?=\n)|(?<=\n)```\s*\Z")  # around what is copied from a chat
_QUOTED_OR_NOT = re.compile(r'(?:^|(?<=\t))(?:("(?:[^"]|"")*+"(?=\t|$))|"[^\t\n]*)', re.MULTILINE)
# A filled cell beyond column AZ or row 99,999. The reader makes room for every cell up to it, and may run out.
_FAR_CELL = re.compile(rb'<c r="((?:[B-Z][A-Z]|[A-Z]{3})\d+|[A-Z]+\d{6,})"[^>]*(?<!/)><(?!/)')


def _rows(text: str, delimiter: str) -> list[list[str]]:
    if delimiter == "\t":  # on the clipboard, a cell that merely begins with a quotation mark is not quoted
        text = _QUOTED_OR_NOT.sub(lambda cell: cell[1] or '"' + cell[0].replace('"', '""') + '"', text)
    rows: list[list[str]] = []
    try:
        rows.extend(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise InvalidContent(
            f"at row {len(rows) + 1:,}: a quotation mark is out of place or never closed ({error})"
        ) from None
    return rows


def _delimiter(text: str, is_table: bool) -> str:
    """The one that parts the most headings; none for prose."""
    lines = [line for line in text[:50_000].split("\n") if line.strip()][:MOST_ABOVE]
    marks = "\t;,|"
    scores = {mark: max((heading_score(line.split(mark)) for line in lines), default=0) for mark in marks}
    best = max(marks, key=scores.__getitem__)
    if scores[best] >= 2:
        return best
    commonest = max(marks, key=lambda mark: sum(mark in line for line in lines))
    if scores[best]:
        first = next(line for line in lines if heading_score(line.split(best)))
        return next((mark for mark in marks if mark in first), commonest)
    if sum("\t" in line.strip() for line in lines) * 2 > len(lines):
        return "\t"
    return commonest if is_table else ""


def _within_limits(found: Found) -> Found:
    if sum(len(listing.rows) for listing in found.listings) > MAX_ROWS:
        raise InvalidContent(_TOO_MANY)
    if any(len(listing.headings) > MAX_COLUMNS for listing in found.listings):
        raise InvalidContent(f"there are over {MAX_COLUMNS} columns, which is the most that davegui imports")
    if not (found.listings or found.word_lists):
        raise InvalidContent(
            "no entry was found: a table needs rows under its headings, and prose a name above each entry"
        )
    return found


def from_text(text: str, usual: Category = "boons", path: Path | None = None) -> Found:
    """`usual` is what a list is of, if nothing about it says."""
    if len(text) > MAX_CHARACTERS:
        raise InvalidContent(
            f"there are over {MAX_CHARACTERS:,} letters, which is the most that davegui imports at once"
        )
    text = re.sub("\r\n?|\u2028|\u2029", "\n", text.removeprefix("\ufeff"))
    text = _FENCE.sub("", text)
    where = path.name if path else ""
    name = path.stem if path else ""
    delimiter = _delimiter(text, path is not None and path.suffix.lower() in TABLES)
    if not delimiter:
        return _within_limits(find_entries(text, where, name, usual))
    grid = _rows(text, delimiter)
    return _within_limits(find_tables(grid, where, [name], usual))


def _cell_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(getattr(value, "value", value))  # an error, such as #REF!, has its text there


def _grid(book: CalamineWorkbook, name: str, in_ods: Sequence[ods.Range]) -> list[list[str]]:
    """A cell that is merged down a column holds for each of its rows."""
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged: Sequence[ods.Range] = sheet.merged_cell_ranges or []
    except MergedCellsNotSupported:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        merged = in_ods
    grid = [list(map(_cell_text, row)) for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
    for (top, left), (bottom, right) in merged:
        if left == right and top < len(grid) and left < len(grid[top]):
            for row in grid[top : bottom + 1]:
                row[left] = grid[top][left]
    return grid


def _check_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > 2 * MAX_FILE_BYTES:
            raise InvalidContent("it unpacks to over 128 MB, which is the most that davegui imports")
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and (far := _FAR_CELL.search(archive.read(name))):
                limits = f"{MAX_COLUMNS} columns and {MAX_ROWS:,} rows"
                raise InvalidContent(f"cell {far[1].decode()} is filled, and davegui imports at most {limits}")


def _sheets(data: bytes) -> list[tuple[str, Sequence[Sequence[str]] | None]]:
    """A hidden one has no cells."""
    try:
        merged = {}
        if data.startswith(b"PK"):
            _check_size(data)
            merged = ods.merged_down(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            (
                each.name,
                _grid(book, each.name, merged.get(each.name, ())) if each.visible == SheetVisibleEnum.Visible else None,
            )
            for each in book.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet
        ]
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ParseError, ValueError) as error:
        raise InvalidContent(f"it is not a spreadsheet that can be read; is it damaged, or locked? ({error})") from None


def _from_workbook(data: bytes, path: Path, usual: Category) -> Found:
    found = Found()
    headless = Found()
    for name, grid in _sheets(data):
        where = f"{path.name}, sheet {name}"
        if grid is None:
            found = found.with_more(Found(notes=[f"{where}: it is hidden, and is left out."]))
            continue
        more = workbook.own_sheet(grid) or find_tables(grid, where, [name, path.stem], usual)
        if more.listings and not any(more.listings[0].headings):
            headless = headless.with_more(more)
        else:
            found = found.with_more(more)
    if not found.listings:
        return _within_limits(found.with_more(headless))
    notes = [f"{listing.where}: it has no row of headings, and is left out." for listing in headless.listings]
    return _within_limits(found.with_more(Found(notes=notes)))


def _decoded(data: bytes) -> str:
    for start, what in _NOT_LISTS.items():
        if data.startswith(start):
            raise InvalidContent(f"this is {what}; copy its text, and paste that or save it as plain text")
    text = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None or "\0" in str(text):
        raise InvalidContent("this is not text in UTF-8, UTF-16 or Windows-1252; save it as “CSV UTF-8” or as .xlsx")
    return str(text)


def from_file(path: Path, usual: Category = "boons") -> Found:
    data = read_bytes(path)
    try:
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            return _from_workbook(data, path, usual)
        return from_text(_decoded(data), usual, path)
    except InvalidContent as error:
        raise FileError(path, error) from None
