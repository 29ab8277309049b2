"""Finding the lists in rows of cells: their headings, the titles above and among them, and the notes below them."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby, pairwise

from davegui.storage.errors import InvalidContent
from davegui.storage.importing.cells import is_short_phrase, is_unticked
from davegui.storage.importing.columns import GEAR_KINDS, NOUNS, columns, heading_key, is_known_heading
from davegui.storage.importing.listing import Found, Listing, Row, left_out_note, not_an_entry_note
from davegui.storage.importing.outline import Outline, Role, TextLine
from davegui.storage.importing.titles import Title, title_of

MOST_ROWS_ABOVE = 30  # The number of rows in which the first headings are looked for.

_RULE = re.compile(r"[-:=+_\s]*")  # an empty row, or the line under the headings of a table in plain text
_LONGEST_HEADING = 40
_TOTAL = re.compile(r"\s*((sub|grand)[- ]?)?(totals?|sum)( cost| price| weight| value)?:?\s*", re.IGNORECASE)
_SURE_HEADINGS = {"description", "price", "cost"}  # No entry has a cell that says one of these.
_KIND_HEADINGS = ("type", "kind", "category", "list")


def heading_score(cells: Sequence[str]) -> int:
    """Return how many of the cells are known headings, or 0 if the row cannot be a row of headings."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    keys = {heading_key(cell) for cell in filled if len(cell) <= _LONGEST_HEADING and not cell.endswith(".")}
    known = sum(map(is_known_heading, keys))
    if "name" in keys:
        return known
    if any(cell[0].isdigit() for cell in filled) or len(filled) < 2:
        return 0
    is_plain = (known >= 2 and known * 3 >= len(filled)) or bool(keys & _SURE_HEADINGS)
    return known if is_plain else 0


def _first_headings(rows: Sequence[Row]) -> int | None:
    """Return the index of the first row of headings. A lone "Name" may be only a label in a title block."""
    scores = [heading_score(row.cells) for row in rows[:MOST_ROWS_ABOVE]]
    for least in (2, 1):
        if places := [place for place, score in enumerate(scores) if score >= least]:
            first = places[0]
            has_group_names = scores[first + 1 : first + 2] > [scores[first]]
            return first + 1 if has_group_names else first
    is_one_column = all(len(row.filled) == 1 for row in rows)
    return 0 if is_one_column and heading_key(rows[0].filled[0]) in NOUNS else None


def _is_sideways(rows: Sequence[Row]) -> bool:
    """Return whether the headings are in the first column, and not in the first row."""
    labels = {heading_key(row.filled[0]) for row in rows[:MOST_ROWS_ABOVE] if len(row.filled) > 1}
    return heading_score(rows[0].cells) == 1 and "name" in labels and bool(labels & {*_SURE_HEADINGS, "stat", "text"})


def _lone_cell(row: Row, headings: Sequence[str]) -> str:
    """Return the row's text if it has only one cell, and that is in the first of several columns."""
    said = [cell for cell in row.cells if cell.strip() and not is_unticked(cell)]
    if len(said) != 1:
        return ""
    headed = [place for place, heading in enumerate(headings) if heading.strip()]
    return said[0].strip() if len(headed) > 1 and row.cells.index(said[0]) <= headed[0] else ""


def _is_note(row: Row) -> bool:
    """Return whether a row is plainly a total or a remark, and not an entry."""
    first, *others = row.filled
    if _TOTAL.fullmatch(next((cell for cell in row.filled if cell.strip()[0].isalpha()), "")):
        return True
    return not others and (first.strip()[0] in "*†‡(©" or (len(first.split()) > 3 and not is_short_phrase(first)))


def outline_of_table(table: Listing) -> Outline | None:
    """Return the outline to ask about, if any row has only a name, or if the last row looks like a footer."""
    lone = {row.number: text for row in table.rows if (text := _lone_cell(row, table.headings))}
    for before, last in pairwise(table.rows[-2:]):
        is_set_apart = last.number > before.number + 1 and len(last.filled) < len(before.filled)
        is_cut_at_commas = len(last.cell(0).split()) > 2 and last.cell(1)[:1].islower() and last.cells[-1].endswith(".")
        if last.cell(0) and table.kind_column is None and (is_set_apart or is_cut_at_commas):
            lone[last.number] = ", ".join(last.filled)
    if table.is_ours or len(lone) in (0, len(table.rows)):
        return None
    skipped = lone if len(lone) * 3 <= len(table.rows) * 2 else {}
    guesses: dict[int, Role] = {row.number: "out" if row.number in skipped else "entry" for row in table.rows}
    lines = [TextLine(row.number, lone.get(row.number) or "\t".join(row.filled)) for row in table.rows]
    doubts = dict.fromkeys(lone, "may be an entry, a heading or a note")
    return Outline(table.where, lines, guesses, doubts, shapes=doubts)


def by_outline(table: Listing, outline: Outline) -> Listing:
    """Return the table with only the rows that are entries. A heading such as "Light Armor" holds under it."""
    by_number = {row.number: row for row in table.rows}
    rows, notes = [], []
    heading, title = Row(0, ()), Title()
    for passage in outline.passages():
        row = by_number[passage.first.number]
        if passage.role == "out":
            heading, title = row, title_of(passage.first.text)
            notes.append(not_an_entry_note(table.place(row), passage.first.text, table.title))
        else:
            implied = title.implied if row.implied == heading.implied and heading.cells else row.implied
            rows.append(row._replace(implied=implied, more_text="\n".join(line.text for line in passage.rest)))
    return table._replace(rows=rows, notes=notes)


def _split_by_kind(listing: Listing) -> list[Listing]:
    """Return a list for each kind of entry, if a column such as Type says "Boon" or "Edge" in every row."""
    for place, heading in enumerate(listing.headings):
        if heading_key(heading) in _KIND_HEADINGS:
            words = {row.number: heading_key(row.cell(place)) for row in listing.rows}
            if set(words.values()) <= NOUNS.keys() and not set(words.values()) <= GEAR_KINDS.keys():
                rows = sorted(listing.rows, key=lambda row: NOUNS[words[row.number]])
                return [
                    listing._replace(rows=list(group), title=Title(kind), kind_column=place)
                    for kind, group in groupby(rows, key=lambda row: NOUNS[words[row.number]])
                ]
    return [listing]


def read_table(table: Listing) -> Found:
    """Return the lists in the rows under one row of headings. A title among the rows holds for those under it."""
    if table.is_ours:
        return Found([table])
    sections: list[tuple[Title, list[Row]]] = [(table.title, [])]
    subtitle = Title()
    notes = []
    for row in table.rows:
        if (title := title_of(_lone_cell(row, table.headings))).says_no_more:
            subtitle = title
            if title.category not in (None, sections[-1][0].category):
                sections.append((Title(title.category), []))
        elif _is_note(row):
            notes.append(left_out_note(table.place(row), " ".join(row.filled), "is a total or a remark"))
        else:
            sections[-1][1].append(row._replace(implied=subtitle.implied) if subtitle.implied else row)
    listings = [table._replace(title=title, rows=rows) for title, rows in sections if rows]
    return Found([each for listing in listings for each in _split_by_kind(listing)], notes)


def _tables(rows: Sequence[Row], start: int) -> Iterator[tuple[Sequence[Row], Row, Sequence[Row]]]:
    """Yield the rows above each table, its row of headings, and its other rows."""
    above = rows[:start]
    headings = rows[start]
    body: list[Row] = []
    for before, row in pairwise(rows[start:]):
        is_set_apart = row.number > before.number + 1 or (len(before.filled) == 1 and before is not headings)
        if row.cells == headings.cells and not is_set_apart:
            continue  # The headings are repeated at the top of a page.
        has_sure_heading = any(cell.strip().lower() in _SURE_HEADINGS for cell in row.cells)
        if (is_set_apart or has_sure_heading) and heading_score(row.cells) >= 2:
            has_title = bool(body) and len(before.filled) == 1 and title_of(before.filled[0]).category
            if has_title or row.cells != headings.cells:
                next_above = [body.pop()] if has_title else []
                yield above, headings, body
                above, headings, body = next_above, row, []
        else:
            body.append(row)
    yield above, headings, body


def find_tables(all_rows: Sequence[Row], where: str, sheet_name: str = "") -> Found:
    """Return the lists in the rows of one sheet or text."""
    rows = [row for row in all_rows if not _RULE.fullmatch("".join(row.cells))]
    if not rows:
        return Found()
    start = _first_headings(rows)
    if start is not None and _is_sideways(rows[start:]):
        raise InvalidContent("the headings run down the side; in a spreadsheet, Paste Special can transpose the table")
    title = title_of(sheet_name)
    if start is None:  # The first row of several cells may be headings or an entry.
        start = next((index for index, row in enumerate(rows) if len(row.filled) > 1), 0)
        found = _titled(rows[:start], Listing(where, rows[start].cells, rows[start:], title), notes_every_row=True)
        return found._replace(listings=[listing._replace(headings=()) for listing in found.listings])
    if any(columns("boons")["id"].is_called(heading_key(cell)) for cell in rows[start].cells):
        return Found([Listing(where, rows[start].cells, rows[start + 1 :], title, is_ours=True)])
    tables = (_titled(above, Listing(where, row.cells, body, title)) for above, row, body in _tables(rows, start))
    return reduce(Found.with_more, tables)


def _titled(above: Sequence[Row], table: Listing, notes_every_row: bool = False) -> Found:
    """Return the lists in a table, with what the rows above it say. A row that is more than a title gets a note."""
    notes = []
    for row in above:
        text = " ".join(row.filled)
        table = table._replace(title=title_of(text).under(table.title))
        if len(row.filled) > 2 or notes_every_row:
            notes.append(left_out_note(table.place(row), text, "stands above the table"))
    return Found(notes=notes).with_more(read_table(table))
