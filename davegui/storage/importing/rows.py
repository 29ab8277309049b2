"""Converting one row of an imported list to the entry that it describes."""

import re
from typing import Any, NamedTuple

from msgspec.structs import replace

from davegui.rules.basics.effects import Effect, Needs
from davegui.rules.basics.entries import Entry
from davegui.rules.basics.words import joined
from davegui.rules.setting.setting import CATEGORIES
from davegui.storage.errors import InvalidContent
from davegui.storage.importing import cells, effects
from davegui.storage.importing.columns import columns
from davegui.storage.importing.listing import Listing, Row

_ERROR = re.compile(r"#(N/A|NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!)|Err:\d{3}")
_TOTALS = ("total", "totals", "subtotal", "grandtotal", "sum")
_LONGEST_NAME = 7  # words
_DESCRIPTION = ("effects", "drawback", "second", "grade_names", "stronger", "weakness", "plays")


class Draft(NamedTuple):
    """The fields and effects that one row states, before they are combined with defaults or an existing entry."""

    fields: dict[str, Any]
    effects: list[Effect]
    struck: bool
    remark: str = ""


def is_no_entry(listing: Listing, row: Row) -> bool:
    """A row of totals, or a sentence that stands alone in a row."""
    filled = [cell for cell in row.cells if cell.strip()]
    if listing.is_ours or listing.is_prose or not filled:
        return False
    return cells.bare(filled[0]) in _TOTALS or (len(filled) == 1 and len(filled[0].split()) > _LONGEST_NAME)


def _fault(heading: str, error: InvalidContent) -> InvalidContent:
    return InvalidContent(f"under {heading.strip()}, {error}" if heading.strip() else str(error))


def _values(listing: Listing, row: Row) -> dict[str, Any]:
    known = columns(listing.shelf)
    exact = listing.is_ours
    if "".join(row.cells[len(listing.fields) :]).strip():
        raise InvalidContent(
            "it has more cells than there are headings; a cell with a comma in it needs quotation marks"
        )
    values: dict[str, Any] = {}
    for field, heading, written in zip(listing.fields, listing.headings, row.cells, strict=False):
        if not (field and written):
            continue
        read = known[field].read
        text = written if exact and read is None else written.strip()
        try:
            if not exact and _ERROR.fullmatch(text):
                raise InvalidContent(f"the spreadsheet has the error {text}")
            if read is None and text:
                values[field] = joined("\n", values.get(field, ""), text)
            elif read and not cells.says_nothing(text):
                values[field] = read(text)
        except InvalidContent as error:
            raise _fault(heading, error) from None
    if not values.get("name", "").strip():
        raise InvalidContent("it has no name")
    if not exact:
        values["name"] = " ".join(values["name"].split())
    return values


def _with_implied(listing: Listing, row: Row, values: dict[str, Any]) -> dict[str, Any]:
    known = columns(listing.shelf)
    if listing.shelf == "gear" and "kind" not in values and "kind" not in row.implied:
        if values.get("armor"):
            values["kind"] = "shield" if "code" in values else "armor"
        elif "code" in values:
            values["kind"] = "weapon"
    for field, text in row.implied.items():
        if field in known and field not in values and (field != "stat" or listing.shelf == "boons"):
            values[field] = (known[field].read or str)(text)
    return values


def read_row(listing: Listing, row: Row) -> Draft:
    values = _values(listing, row)
    if not listing.is_ours:
        values = _with_implied(listing, row, values)
    owner = effects.Owner(values["name"], values.get("text", ""), values.get("stat"))
    found: list[Effect] = []
    remark = ""
    for field, read in effects.READERS.items():
        if text := values.pop(field, ""):
            needed = (effect.stat for effect in found if isinstance(effect, Needs))
            try:
                found += read(text, owner._replace(stat=owner.stat or next(needed, None)))
            except effects.NoStat:
                values["text"] = joined("\n", owner.text, f"Knack when {text}")
                remark = f"Its Knack names no Stat, as “Agility: {text}” would, so it is only in the text"
            except InvalidContent as error:
                raise _fault(listing.headings[listing.fields.index(field)], error) from None
    found += effects.ability(values.pop("spark", 0), values.pop("ability", ""), owner)
    found += values.pop("effects", ())
    struck = values.pop("struck", False)
    return Draft(values, found, struck, remark)


def entry_of(listing: Listing, draft: Draft, old: Entry | None) -> Entry:
    """In place of `old`, it keeps whatever the row leaves unsaid, unless the row is one of our own workbook."""
    blank = CATEGORIES[listing.shelf]()
    if old is None or listing.is_ours:
        new = replace(blank, effects=tuple(draft.effects), **draft.fields)
    else:
        base = old
        if old.source == "ours" and draft.fields.get("text", old.text) != old.text:
            # What a stand-in does goes with its text.
            base = replace(old, **{name: getattr(blank, name) for name in _DESCRIPTION if hasattr(blank, name)})
        given = set(map(type, draft.effects))
        merged = (*draft.effects, *(effect for effect in base.effects if type(effect) not in given))
        new = replace(base, effects=base.effects if set(merged) == set(base.effects) else merged, **draft.fields)
    if old is None:
        return new
    if new.identity != old.identity:
        new = replace(new, id=old.identity)
    rewritten = replace(new, directors_only=old.directors_only, tags=old.tags, id=old.id) != old
    return replace(new, source="own") if rewritten and new.source == old.source else new
