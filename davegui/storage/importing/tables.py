"""Finding the lists in rows of cells: their headings, the titles above and among them, and the notes below them."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from davegui.storage.errors import InvalidContent
from davegui.storage.importing.cells import is_short_phrase, is_unticked
from davegui.storage.importing.columns import GEAR_KINDS, NOUNS, columns, heading_key, is_known_heading
from davegui.storage.importing.listing import Found, Listing, Row, left_out_note, place_of
from davegui.storage.importing.titles import Title, title_of

MOST_ROWS_ABOVE = 30  # The number of rows in which the first headings are looked for.

_RULE = re.compile(r"[-:=+_\s]*")  # an empty row, or the line under the headings of a table in plain text
_LONGEST_HEADING = 40
_TOTAL = re.compile(r"\s*((sub|grand)[- ]?)?(totals?|sum)( cost| price| weight| value)?:?\s*", re.IGNORECASE)
_NOTE = re.compile(
    r"\s*([*†‡#]+\s*[^*]+$|\[\w\]|\(.*\)\s*$|©|https?:|(notes?|sources?|key|legend|n\.?b\.?)\s*(:|$))", re.IGNORECASE
)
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


def _footer_start(rows: Sequence[Row]) -> int:
    """Return the number of the row after the last gap, or 0 if there is no gap or if most rows have one."""
    after_gaps = [row.number for before, row in pairwise(rows) if row.number > before.number + 1]
    return after_gaps[-1] if 0 < len(after_gaps) * 2 < len(rows) else 0


def _is_note(row: Row, is_below_the_list: bool) -> bool:
    """Return whether a row is a total or a remark, and not an entry."""
    first, *others = row.filled
    worded = [cell for cell in row.filled if cell.strip()[0].isalpha()]
    if worded and _TOTAL.fullmatch(worded[0]):
        return True
    if not others:
        is_sentence = len(first.split()) > 3 and not is_short_phrase(first)
        return is_sentence or bool(_NOTE.match(first))
    is_cut_at_commas = all(cell.strip()[0].islower() for cell in others) and others[-1].rstrip().endswith(".")
    return is_below_the_list and (is_cut_at_commas or bool(_NOTE.match(first)))


def _tail_start(table: Listing) -> int:
    """Return the number of the first note under which every row has only one cell, or 0 if there is no such note."""
    tail = takewhile(lambda row: _lone_cell(row, table.headings), reversed(table.rows))
    return min((row.number for row in tail if _is_note(row, is_below_the_list=True)), default=0)


def _with_doubts(rows: Sequence[Row], headings: Sequence[str], subtitles: Sequence[int]) -> list[Row]:
    """Mark the rows that may be subheadings, such as "Light Armor", or entries that have only a name.

    `subtitles` has the numbers of the rows that are certainly subheadings. Each of them ends the group above it.
    """
    lone = [_lone_cell(row, headings) for row in rows]
    starts = [index for index, (text, following) in enumerate(pairwise(lone)) if text and not following]

    def stands_out(index: int) -> bool:
        text = lone[index]
        is_after_gap = rows[index].number > rows[index - 1].number + 1
        is_shouted = len(text) > 3 and text.isupper() and not rows[index + 1].filled[0].isupper()
        return index == 0 or is_after_gap or is_shouted or text.endswith(":") or bool(title_of(text).category)

    marked = list(rows)
    if subtitles or any(map(stands_out, starts)):
        for start, end in pairwise([*starts, len(rows)]):
            group = bisect(subtitles, rows[start].number)
            size = sum(bisect(subtitles, row.number) == group for row in rows[start + 1 : end])
            marked[start] = rows[start]._replace(rows_under=size)
    return marked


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
    subtitles = []
    notes = []
    tail = _tail_start(table)
    footer = _footer_start(table.rows)
    for row in table.rows:
        if (title := title_of(_lone_cell(row, table.headings))).says_no_more:
            subtitle = title
            subtitles.append(row.number)
            if title.category not in (None, sections[-1][0].category):
                sections.append((Title(title.category), []))
        elif 0 < tail <= row.number or _is_note(row, is_below_the_list=0 < footer <= row.number):
            notes.append(left_out_note(table.place(row), " ".join(row.filled), "is a total or a remark"))
        else:
            sections[-1][1].append(row._replace(implied=subtitle.implied) if subtitle.implied else row)
    listings = [
        table._replace(title=title, rows=_with_doubts(rows, table.headings, subtitles))
        for title, rows in sections
        if rows
    ]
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
            has_title = bool(body) and len(before.filled) == 1 and _is_title(body)
            if has_title or row.cells != headings.cells:
                next_above = [body.pop()] if has_title else []
                yield above, headings, body
                above, headings, body = next_above, row, []
        else:
            body.append(row)
    yield above, headings, body


def _is_title(body: Sequence[Row]) -> bool:
    """Return whether the last row, which has one cell and comes before new headings, is their title."""
    is_after_gap = len(body) > 1 and body[-1].number > body[-2].number + 1
    return is_after_gap or title_of(body[-1].filled[0]).category is not None


def find_tables(all_rows: Sequence[Row], where: str, sheet_name: str = "") -> Found:
    """Return the lists in the rows of one sheet or text."""
    rows = [row for row in all_rows if not _RULE.fullmatch("".join(row.cells))]
    if not rows:
        return Found()
    start = _first_headings(rows)
    if start is not None and _is_sideways(rows[start:]):
        raise InvalidContent("the headings run down the side; in a spreadsheet, Paste Special can transpose the table")
    if start is None:
        return _without_headings(rows, where, title_of(sheet_name))
    if any(columns("boons")["id"].is_called(heading_key(cell)) for cell in rows[start].cells):
        return Found([Listing(where, rows[start].cells, rows[start + 1 :], title_of(sheet_name), is_ours=True)])
    found = Found()
    for above, headings, body in _tables(rows, start):
        title = title_of(sheet_name)
        notes = []
        for row in above:
            text = " ".join(row.filled)
            title = title_of(text).under(title)
            if len(row.filled) > 2 or (headings is not rows[start] and not title_of(text).category):
                notes.append(left_out_note(place_of(where, "row", row.number), text, "stands above the headings"))
        found = found.with_more(Found(notes=notes)).with_more(read_table(Listing(where, headings.cells, body, title)))
    return found


def _without_headings(rows: Sequence[Row], where: str, title: Title) -> Found:
    """Return a list whose first row of several cells may be headings or an entry."""
    start = next((index for index, row in enumerate(rows) if len(row.filled) > 1), 0)
    notes = []
    for row in rows[:start]:
        title = title_of(row.filled[0]).under(title)
        notes.append(left_out_note(place_of(where, "row", row.number), row.filled[0], "stands above the table"))
    found = read_table(Listing(where, rows[start].cells, rows[start:], title))
    return Found([listing._replace(headings=()) for listing in found.listings], [*notes, *found.notes])
