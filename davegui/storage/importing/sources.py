"""Reading spreadsheets, text files and pasted text, and finding the lists that they hold."""

import re
import zipfile
import zlib
from pathlib import Path
from xml.etree.ElementTree import ParseError

import charset_normalizer

from davegui.storage.errors import FileError, InvalidContent
from davegui.storage.formats import read_bytes
from davegui.storage.importing import ods, workbook, xlsx
from davegui.storage.importing.cells import quoted
from davegui.storage.importing.delimited import table_rows
from davegui.storage.importing.limits import MAX_LINES, MAX_ROWS, MAX_TEXT, check_limit
from davegui.storage.importing.listing import Found
from davegui.storage.importing.markdown import find_in_markdown, looks_like_markdown
from davegui.storage.importing.outline import TextLine
from davegui.storage.importing.prose import find_entries
from davegui.storage.importing.sheets import Sheet
from davegui.storage.importing.tables import find_tables
from davegui.storage.importing.zipped_xml import ZippedXml

_TABLE_SUFFIXES = (".csv", ".tsv")
SUFFIXES = (".xlsx", ".ods", ".xls", ".xlsm", *_TABLE_SUFFIXES, ".txt", ".md")

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_DAMAGE = (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ParseError, ValueError, LookupError, OverflowError)
_NOT_LISTS = {
    "a PDF": re.compile(rb"%PDF-"),
    "a Rich Text document": re.compile(rb"{\\rtf"),
    "the source of a web page": re.compile(rb"\s*<(!doctype|html|table|\?xml)", re.IGNORECASE),
    "JSON": re.compile(rb'\s*(\[\s*)?{\s*"'),
}
_FENCE = re.compile(r"\A```\w*(?=\n)|(?<=\n)```\s*\Z")  # around what is copied from a chat
_ACCENTED_WORD = re.compile(r"\S{0,20}[^\W\x00-\x7f]\S{0,20}")
_WORD_WITH_SYMBOL = re.compile(r"\S{0,20}[^\s\x00-\x7f]\S{0,20}")


def _checked(found: Found) -> Found:
    check_limit(sum(len(listing.rows) for listing in found.listings), MAX_ROWS, "rows")
    listings = [listing for listing in found.listings if listing.rows]
    if not (listings or found.word_lists):
        raise InvalidContent("no entry was found: it is empty, or has no rows under its headings")
    return found._replace(listings=listings)


def from_text(text: str, path: Path | None = None) -> Found:
    """Return the lists in pasted text, or in the text of the file at `path`."""
    check_limit(len(text), MAX_TEXT, "letters")
    for line_end in ("\r\n", "\r", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    check_limit(text.count("\n"), MAX_LINES, "lines")
    text = text.removeprefix("\ufeff").replace("\u00a0", " ")  # Web pages are full of no-break spaces.
    if text.startswith("```"):
        text = _FENCE.sub("", text)
    where = path.name if path else ""
    suffix = path.suffix.lower() if path else ""
    is_table = suffix in _TABLE_SUFFIXES
    if suffix == ".md" or (not is_table and "\t" not in text and looks_like_markdown(text)):
        return _checked(find_in_markdown(text, where))
    if (rows := table_rows(text, is_table)) is not None:
        return _checked(find_tables(rows, where))
    return _checked(find_entries([TextLine(*line) for line in enumerate(text.split("\n"), 1)], where))


def _from_text_file(data: bytes, path: Path) -> Found:
    for what, start in _NOT_LISTS.items():
        if start.match(data):
            raise InvalidContent(f"this is {what}; copy the list out of it, and paste that or save it as plain text")
    check_limit(len(data), MAX_TEXT, "bytes of text")
    readings = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1)
    # Almost any bytes can be read as Windows-1252, so valid Unicode wins even where the library likes it less.
    best = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if best is None or "\0" in (text := str(best)):
        raise InvalidContent("this is not text in UTF-8, UTF-16 or Windows-1252; save it as “CSV UTF-8” or as .xlsx")
    found = from_text(text, path)
    if best.encoding == "cp1252" and (word := _ACCENTED_WORD.search(text) or _WORD_WITH_SYMBOL.search(text)):
        assumption = (
            f"{path.name}: it is not Unicode, so it was read as Windows-1252 (Western European). Check that "
            f"{quoted(word[0])} is spelled correctly. If it is not, save the file as “CSV UTF-8” or as .xlsx."
        )
        return found._replace(assumptions=[assumption, *found.assumptions])
    return found


def _sheets(data: bytes) -> list[Sheet]:
    try:
        if data.startswith(_OLD_EXCEL):
            from davegui.storage.importing import xls  # Only this old format pays for its library.

            return xls.read_sheets(data)
        archive = ZippedXml(data)
        return ods.read_sheets(archive) if ods.CONTENT in archive else xlsx.read_sheets(archive)
    except _DAMAGE as error:
        raise InvalidContent(f"it is not a spreadsheet that can be read; is it damaged, or locked? ({error})") from None


def _from_workbook(data: bytes, path: Path) -> Found:
    found = Found()
    for sheet in _sheets(data):
        where = f"{path.name}, sheet {sheet.name}"
        rows = sheet.visible_rows()
        more = workbook.own_sheet([row.cells for row in rows]) or find_tables(rows, where, sheet.name)
        if sheet.columns_left_out():  # Its rows are no longer whole entries, so a missing cell must not empty a field.
            more = more._replace(listings=[listing._replace(is_ours=False) for listing in more.listings])
        found = found.with_more(more).with_more(Found(notes=[f"{where}: {note}" for note in sheet.notes()]))
    with_headings = [listing for listing in found.listings if listing.headings]
    if with_headings:
        others = dict.fromkeys(listing.where for listing in found.listings if not listing.headings)
        notes = [note for note in found.notes if not note.startswith(tuple(f"{where}, row" for where in others))]
        notes += (f"{where}: it has no heading such as Name, and is left out." for where in others)
        found = found._replace(listings=with_headings, notes=notes)
    return _checked(found)


def from_file(path: Path) -> Found:
    """Return the lists in a file, or raise `FileError` with the reason that it cannot be read."""
    data = read_bytes(path)
    try:
        found = _from_workbook(data, path) if data.startswith((_ZIP, _OLD_EXCEL)) else _from_text_file(data, path)
    except InvalidContent as error:
        raise FileError(path, error) from None
    return found._replace(listings=[listing._replace(file_name=path.stem) for listing in found.listings])
