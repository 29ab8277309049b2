"""Reading an .xlsx workbook.

The spreadsheet libraries either hold a sheet's whole rectangle in memory or do not report what is hidden, so this
module reads the cells one at a time, and stops at the first that passes a limit.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element

from davegui.storage.importing.sheets import Sheet, Totals, number_text, struck
from davegui.storage.importing.zipped_xml import ZippedXml

WORKBOOK = "xl/workbook.xml"

_TRUE = ("1", "true")
_DIGITS = "0123456789"
_ESCAPE = re.compile("_x((?![Dd][89A-Fa-f])[0-9A-Fa-f]{4})_")  # "_x000D_" stands for a carriage return.
_BUILT_IN_FORMATS = {"9": "0%", "10": "0%"} | {str(number): "d" for number in (*range(14, 23), 45, 46, 47)}


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    """Return 0 for "A", 26 for "AA", and so on."""
    number = 0
    for letter in letters[:4].upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _place(cell_name: str) -> tuple[int, int]:
    """Return the column and the row of a cell such as "B4"."""
    letters = cell_name.rstrip(_DIGITS)
    return _column(letters), int(cell_name[len(letters) :])


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16))


def _run(part: Element) -> str:
    text = "".join(_ESCAPE.sub(_unescaped, each.text or "") for each in part.iter() if each.tag.endswith("}t"))
    return struck(text) if any(map(_is_struck, part)) else text


def _string(element: Element) -> str:
    """Return the text of a string, which may be in several runs, without its pronunciation guide."""
    return "".join(_run(part) for part in element if not part.tag.endswith("rPh"))


def _is_struck(font: Element) -> bool:
    return any(strike.get("val", "1") in _TRUE for strike in font.findall("{*}strike"))


class _Workbook:
    """An open .xlsx file, with the strings and the number formats that its sheets share."""

    def __init__(self, archive: ZippedXml) -> None:
        self._archive = archive
        self._paths: dict[str, str] = {}  # of each worksheet, by its id
        self._strings: list[str] = []
        self._formats: dict[str, str] = {}  # by the number of a cell's style
        self._struck_styles: set[str] = set()
        self._needs_calculating = False
        for _, link in archive.elements("xl/_rels/workbook.xml.rels"):
            path = posixpath.normpath(posixpath.join("/xl", link.get("Target", ""))).lstrip("/")
            match link.get("Type", "").rpartition("/")[2]:
                case "worksheet":
                    self._paths[link.attrib["Id"]] = path
                case "sharedStrings" if path in archive:
                    self._read_strings(path)
                case "styles" if path in archive:
                    self._read_formats(path)

    def _read_strings(self, path: str) -> None:
        for tag, element in self._archive.elements(path):
            if tag == "si":
                self._strings.append(_string(element))
                element.clear()

    def _read_formats(self, path: str) -> None:
        codes = dict(_BUILT_IN_FORMATS)
        struck_fonts: set[str] = set()
        for tag, element in self._archive.elements(path):
            if tag == "numFmt":
                codes[element.attrib["numFmtId"]] = element.get("formatCode", "")
            elif tag == "fonts":
                struck_fonts = {str(n) for n, font in enumerate(element) if _is_struck(font)}
            elif tag == "cellXfs":
                self._struck_styles = {str(n) for n, style in enumerate(element) if style.get("fontId") in struck_fonts}
                self._formats = {str(n): codes.get(style.get("numFmtId", ""), "") for n, style in enumerate(element)}

    def sheets(self) -> Iterator[Sheet]:
        listed = []
        for tag, element in self._archive.elements(WORKBOOK):
            if tag == "sheet":
                listed.append({key.rpartition("}")[2]: value for key, value in element.items()})
            elif tag == "calcPr":
                self._needs_calculating = element.get("fullCalcOnLoad") in _TRUE
        totals = Totals()
        for each in listed:
            if each["id"] in self._paths:  # A chart can be a sheet too.
                sheet = Sheet(each["name"], totals, is_hidden=each.get("state", "visible") != "visible")
                if not sheet.is_hidden:
                    self._fill(sheet, self._paths[each["id"]])
                yield sheet

    def _fill(self, sheet: Sheet, path: str) -> None:
        row = 0
        column = -1
        texts: dict[int, str | None] = {}  # of the row that is being read
        for tag, element in self._archive.elements(path):
            if tag == "c":
                name = element.get("r")
                column = _column(name.rstrip(_DIGITS)) if name else column + 1
                if len(element):
                    text = self._text(element)
                    texts[column] = struck(text) if text and element.get("s") in self._struck_styles else text
                element.clear()
            elif tag == "row":
                row = int(element.get("r", row + 1))
                if element.get("hidden") in _TRUE or element.get("ht") == "0":
                    sheet.hidden_rows.add(row)
                for column, text in texts.items():
                    if text is None:
                        sheet.put_formula_without_value(row, column)
                    elif text:
                        sheet.put(row, column, text)
                column, texts = -1, {}
                element.clear()
            elif tag == "col" and (element.get("hidden") in _TRUE or element.get("width") == "0"):
                sheet.hide_columns(int(element.attrib["min"]) - 1, int(element.attrib["max"]) - 1)
            elif tag == "mergeCell":
                corners = element.attrib["ref"].split(":")
                (left, top), (right, bottom) = _place(corners[0]), _place(corners[-1])
                if left == right:
                    sheet.merged_down.append((left, top, bottom))

    def _text(self, cell: Element) -> str | None:
        """Return a cell's text, or None if it is a formula with no stored value."""
        kind = cell.get("t", "n")
        value = cell[-1].text or ""
        if kind == "inlineStr":
            return _string(cell[-1])
        if cell[0].tag.endswith("}f"):
            value = cell.findtext("{*}v", "")
            # A program that cannot calculate stores nothing, or stores 0 and asks for a calculation on opening.
            if (not value and kind != "str") or (value == "0" and self._needs_calculating):
                return None
        if not value:
            return ""
        match kind:
            case "s":
                return self._strings[int(value)]
            case "b":
                return "yes" if value in _TRUE else "no"
            case "n":
                return number_text(float(value), self._formats.get(cell.get("s", "0"), ""))
        return value


def read_sheets(archive: ZippedXml) -> list[Sheet]:
    return list(_Workbook(archive).sheets())
