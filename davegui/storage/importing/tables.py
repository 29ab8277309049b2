"""Finding the lists in a grid of cells: their headings, any titles above them, and what kind of entry each lists."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from davegui.rules.setting.setting import LIST_CATEGORIES, Category
from davegui.storage.importing.cells import STAT_NAMES, bare, quoted
from davegui.storage.importing.columns import LEFT_OUT, columns, heading_key
from davegui.storage.importing.listing import Found, Listing, Row, matched, title_of

MOST_ABOVE = 30  # rows above the first headings
_RULE = re.compile(r"[-:=\s]*")  # an empty row, or the line under the headings of a table in plain text
_LONGEST_HEADING = 40


@lru_cache(maxsize=4096)
def _is_known(heading: str) -> bool:
    known = (column for category in LIST_CATEGORIES for column in columns(category).values())
    return any(column.is_called(heading) or column.is_called(heading, loosely=True) for column in known)


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def heading_score(cells: Sequence[str]) -> int:
    """How many of the cells are headings, if this can be a row of them."""
    filled = _filled(cells)
    keys = {heading_key(cell) for cell in filled if len(cell) <= _LONGEST_HEADING}
    known = sum(map(_is_known, keys))
    return known if "name" in keys or (known >= 2 and known * 2 >= len(filled)) else 0


def _first_headings(rows: Sequence[Row]) -> int | None:
    """A lone "Name" may be a label in a title block, so a row with more headings goes before it."""
    top = rows[:MOST_ABOVE]
    scores = [heading_score(row.cells) for row in top]
    for least in (2, 1):
        if places := [place for place, score in enumerate(scores) if score >= least]:
            first = places[0]
            has_group_names = scores[first + 1 : first + 2] > [scores[first]]
            return first + 1 if has_group_names else first
    keys = [heading_key(cell) for cell in _filled(top[0].cells)] if top else []
    names_a_list = bool(keys) and any(columns(category)["name"].is_called(keys[0]) for category in LIST_CATEGORIES)
    is_title = len(keys) == 1 and any(len(_filled(row.cells)) > 1 for row in top)
    return 0 if names_a_list and not is_title else None


def _shelf_of(
    headings: Sequence[str], rows: Sequence[Row], hints: Sequence[Category | None], usual: Category
) -> Category:
    """The list that has the most of these columns, with a head start for the one that the titles name."""
    hinted = next(filter(None, hints), None)

    def fit(category: Category) -> float:
        fields = matched(category, headings, rows)
        score = len(set(fields) - {LEFT_OUT}) + 2.0 * ("name" in fields)
        return score + (1.5 if category == hinted else 0) + (0.5 if category == usual else 0)

    return max(LIST_CATEGORIES, key=fit)


def _listing(where: str, titles: Sequence[str], headings: Sequence[str], rows: list[Row], usual: Category) -> Listing:
    """`titles` run from the nearest to the file's name."""
    category = _shelf_of(headings, rows, [title_of(title).shelf for title in titles], usual)
    fields = matched(category, headings, rows)
    if "name" in fields:
        titles = [headings[fields.index("name")], *titles]
    elif any(fields) and not fields[0] and headings[0].strip():
        fields[0] = "name"
    implied = {field: value for title in reversed(titles) for field, value in title_of(title).implied.items()}
    return Listing(
        where, category, headings, fields, [row._replace(implied={**implied, **row.implied}) for row in rows]
    )


def _is_subtitle(cells: Sequence[str], headings: Sequence[str]) -> bool:
    """Such as "Vigor Boons", alone in the first of several columns."""
    filled = _filled(cells)
    named = _filled(headings)
    if len(filled) != 1 or len(named) < 2 or cells.index(filled[0]) > headings.index(named[0]):
        return False
    title = title_of(filled[0])
    return title.says_no_more and (title.shelf is not None or bare(filled[0]) in STAT_NAMES)


def _tables(rows: Sequence[Row]) -> Iterator[tuple[list[str], Sequence[str], list[Row]]]:
    """The titles, headings and rows of each. The first row is one of headings, and more may follow a gap."""
    headings = rows[0].cells
    titles: list[str] = []
    body: list[Row] = []
    is_ours = any(columns("boons")["id"].is_called(heading_key(cell)) for cell in headings)
    subtitle = ""
    last = rows[0].number
    for row in rows[1:]:
        after_gap = row.number > last + 1
        if is_ours:
            body.append(row)
        elif _is_subtitle(row.cells, headings):
            subtitle = "".join(row.cells)
            continue
        elif (after_gap or row.cells == headings) and heading_score(row.cells) >= 2:
            yield titles, headings, body
            titles, headings, body = [subtitle], row.cells, []
        else:
            body.append(row._replace(implied=title_of(subtitle).implied) if subtitle else row)
        last = row.number
    yield titles, headings, body


def find_tables(grid: Sequence[Sequence[str]], where: str, names: Sequence[str], usual: Category) -> Found:
    """`names` are those of the sheet and its file. With no headings, no column is taken to be anything."""
    rows = [Row(number, cells) for number, cells in enumerate(grid, 1) if not _RULE.fullmatch("".join(cells))]
    if not rows:
        return Found()
    start = _first_headings(rows)
    if start is None:
        return Found([_listing(where, names, [""] * max(len(row.cells) for row in rows), rows, usual)])
    above = [" ".join(_filled(row.cells)) for row in reversed(rows[:start])]
    listings = [
        _listing(where, [*titles, *above, *names], headings, body, usual)
        for titles, headings, body in _tables(rows[start:])
        if body
    ]
    notes = [
        f"{listings[0].place(row)}: {quoted(' '.join(row.cells))} stands above the headings, and is left out."
        for row in rows[:start]
        if listings and len(_filled(row.cells)) > 2
    ]
    return Found(listings, notes)
