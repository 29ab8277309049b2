"""Turning the outline of a text, such as one that was copied from a book, into lists of entries."""

import re
from collections.abc import Sequence

from davegui.rules.basics.words import joined
from davegui.rules.setting.setting import Category
from davegui.storage.importing.cells import STAT_NAMES, bare
from davegui.storage.importing.listing import Found, Listing, Row, not_an_entry_note, place_of
from davegui.storage.importing.outline import PLAIN_RANK, Outline, Passage, TextLine
from davegui.storage.importing.prices import is_money
from davegui.storage.importing.shapes import outline_of
from davegui.storage.importing.titles import Title, heading_title, title_of

_BRACKET_AFTER = re.compile(r"(.+?)\s*[(\[]([^()]+)[)\]]")


def _row(passage: Passage, title: Title) -> Row:
    """Return the row for an entry. A Stat or a price in brackets after the name is not part of the name."""
    name, text, implied = passage.name, passage.text, title.implied
    if found := _BRACKET_AFTER.fullmatch(name):
        if bare(found[2]) in STAT_NAMES:
            name, implied = found[1], {**implied, "stat": found[2]}
        elif any(map(str.isdigit, found[2])) and not (found[2].strip("x× ").isdecimal() or is_money(text)):
            name, text = found[1], joined("\n", found[2], text)
    return Row(passage.first.number, [name, text], implied)


def _listings(outline: Outline, blank: Listing) -> list[Listing]:
    """Return a list for each kind of entry that the headings name, or one list that stands for an unsettled text."""
    blank = blank._replace(outline=outline, is_prose=True)
    if not outline.is_settled:
        return [blank._replace(rows=[Row(line.number, [line.text]) for line in outline.lines if line.text][:1])]
    lists: dict[Category | None, list[Row]] = {}
    notes = []
    outer = title = Title()
    for passage in outline.passages():
        first = passage.first
        if passage.role == "entry":
            lists.setdefault(title.category, []).append(_row(passage, title))
            continue
        words = " ".join(line.text for line in (first, *passage.rest) if line.text)
        is_bare = words == first.text
        if section := heading_title(first.words, first.rank < PLAIN_RANK, is_first=not lists):
            outer = title = section
        elif not lists or (first.number in outline.shapes and (is_bare or outline.guesses.get(first.number) == "out")):
            said = title_of(first.words)
            if said.category not in (None, outer.category):
                outer = Title(said.category) if lists else said
            title = said.under(outer)
        if not (section and is_bare):
            notes.append(not_an_entry_note(place_of(outline.where, "line", first.number), words, outer))
    first_list, *others = (blank._replace(rows=rows, title=Title(kind)) for kind, rows in lists.items())
    return [first_list._replace(notes=notes), *others]


def with_outline(found: Found, index: int, outline: Outline) -> Found:
    """Return what was found, with the text that a list came from read again by a new outline."""
    old = found.listings[index]
    if not old.is_prose:
        return found.with_listing(index, old._replace(outline=outline))
    places = [place for place, listing in enumerate(found.listings) if listing.outline is old.outline]
    blank = Listing(old.where, old.headings, (), file_name=old.file_name, pasted_on=old.pasted_on)
    listings = list(found.listings)
    listings[places[0] : places[-1] + 1] = _listings(outline, blank)
    return found._replace(listings=listings)


def find_entries(lines: Sequence[TextLine], where: str) -> Found:
    return Found(_listings(outline_of(lines, where), Listing(where, ("Name", "Text"), ())))
