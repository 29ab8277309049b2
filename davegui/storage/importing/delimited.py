"""Reading the rows of a table in plain text, such as a CSV file or cells that were copied from a spreadsheet."""

import csv
import re
from collections.abc import Sequence

from davegui.storage.errors import InvalidContent
from davegui.storage.importing.cells import bare
from davegui.storage.importing.columns import NOUNS, heading_key, is_known_heading
from davegui.storage.importing.limits import MAX_COLUMNS, MAX_ROWS, check_limit, check_rows_so_far
from davegui.storage.importing.listing import Row
from davegui.storage.importing.tables import MOST_ROWS_ABOVE, heading_score
from davegui.storage.importing.titles import title_of

_DELIMITERS = ("\t", ";", ",", "|")
_SPACES = "  "  # Columns that were lined up by eye have at least two spaces between them.
_QUOTED_OR_NOT = re.compile(r'(?:^|(?<=\t))(?=")(?:("(?:[^"]++|"")*+"(?=\t|$))|"[^\t\n]*)', re.MULTILINE)
_RECORD_START = re.compile(r"\s*name\s*:\s*\S", re.IGNORECASE)


def _split(line: str, delimiter: str) -> list[str]:
    return re.split(" {2,}", line.strip()) if delimiter == _SPACES else line.split(delimiter)


def _delimiter(top: Sequence[str], is_table: bool) -> str:
    """Return the delimiter that separates the most headings in the first lines, or "" if they are prose."""
    scores = {
        (line, mark): heading_score(_split(line, mark))
        for mark in (*_DELIMITERS, _SPACES)
        for line in top
        if mark in line.strip()
    }
    if scores and max(scores.values()):
        headings, best = max(scores, key=scores.__getitem__)
        below = top[top.index(headings) + 1 :]
        is_sentence = ", and " in headings or headings.endswith(".")
        if is_table or (not is_sentence and sum(best in line for line in below) * 3 >= len(below)):
            return best
    if sum("\t" in line.strip().lstrip("-–•*·0123456789.)\t") for line in top) * 2 > len(top):
        return "\t"
    commonest = max(_DELIMITERS, key=lambda mark: sum(mark in line for line in top))
    counts = {line.count(commonest) for line in top}
    is_regular = len(top) > 1 and len(counts) == 1 and 0 not in counts and not any(": " in line for line in top)
    is_one_column = bool(top) and heading_key(top[0]) == "name"
    return commonest if is_table or is_regular or is_one_column else ""


def _rows(text: str, delimiter: str) -> list[Row]:
    if delimiter == _SPACES:
        text, delimiter = "\n".join("\t".join(_split(line, _SPACES)) for line in text.split("\n")), "\t"
    check_limit(text.count(delimiter), 2 * MAX_ROWS * MAX_COLUMNS, "cells")
    if delimiter == "\t":  # On the clipboard, a cell that merely begins with a quotation mark is not quoted.
        text = _QUOTED_OR_NOT.sub(lambda cell: cell[1] or '"' + cell[0].replace('"', '""') + '"', text)
    lines = (line[0] for line in re.finditer(r"[^\n]*\n|[^\n]+", text))
    rows: list[Row] = []
    number = 0
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True), 1):
            if any(cells[MAX_COLUMNS:]):
                check_limit(len(cells), MAX_COLUMNS, "columns")
            if any(cells):
                rows.append(Row(number, cells[:MAX_COLUMNS]))
                check_rows_so_far(len(rows))
    except csv.Error as error:
        cause = f"a quotation mark is out of place or never closed ({error})"
        raise InvalidContent(f"at row {number + 1:,}: {cause}") from None
    return rows


def _records(text: str) -> list[Row]:
    """Return a table of entries that are written as "Name: …", with a labelled line for each other cell."""
    headings = ["Name"]
    above: list[Row] = []
    records: list[tuple[int, dict[str, str]]] = []
    label = ""
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        written, colon, rest = line.partition(":")
        if _RECORD_START.match(line):
            label = "Name"
            records.append((number, {label: rest.strip()}))
            check_rows_so_far(len(records))
        elif line and not records:
            above.append(Row(0, [line]))
        elif line.strip("-=_*"):
            if colon and len(written.split()) <= 3:
                label, line = written.strip().capitalize(), rest.strip()
            elif not is_known_heading(heading_key(label)) or label == "Name":
                label = "Text"
            record = records[-1][1]
            record[label] = f"{record.get(label, '')}\n{line}".strip()
            if label not in headings:
                headings.append(label)
                check_limit(len(headings), MAX_COLUMNS, "columns")
    rows = [Row(number, [record.get(heading, "") for heading in headings]) for number, record in records]
    return [*above, Row(0, headings), *rows]


def table_rows(text: str, is_table: bool) -> list[Row] | None:
    """Return the rows of the text, or None if it is prose. `is_table` is for a file whose name says so."""
    top = [line for line in text[:50_000].split("\n") if line.strip()][:MOST_ROWS_ABOVE]
    if not is_table and any(map(_RECORD_START.match, top)):
        return _records(text)
    delimiter = _delimiter(top, is_table)
    if not any(delimiter and delimiter in line for line in top):
        _refuse_unreadable_table(top)
    if delimiter:
        return _rows(text, delimiter)
    return None


def _refuse_unreadable_table(top: Sequence[str]) -> None:
    """Raise `InvalidContent` for a table that lost its delimiters when it was copied. It would pass for prose."""
    keys = [bare(line) for line in top[:2]]
    if len(keys) == 2 and keys[0] in ("name", *NOUNS) and is_known_heading(keys[1]) and keys[1] not in NOUNS:
        raise InvalidContent("each cell of this table is on a line of its own; paste it into a spreadsheet first")
    for line in top[:3]:
        words = line.split()
        if heading_score(words) * 3 >= len(words) * 2 > 4 and not title_of(line).category:
            raise InvalidContent("only single spaces separate the columns of this table; put a tab between the cells")
