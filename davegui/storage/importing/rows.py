"""Converting one row of an imported list to the entry that it describes."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from davegui.rules.basics.effects import Effect, Needs
from davegui.rules.basics.entries import Entry, Gear
from davegui.rules.basics.words import joined
from davegui.rules.setting.setting import CATEGORIES
from davegui.storage.errors import InvalidContent
from davegui.storage.importing import cells, effects, prices
from davegui.storage.importing.columns import columns, with_heading_unit
from davegui.storage.importing.listing import Row
from davegui.storage.importing.questions import Reading

# The number of a row, words that are struck through, and the mark of a footnote.
_BESIDE_NAME = re.compile(r"^\d{1,5}[.)] (?=\D)|~~.+?~~ | ~~.+?~~|(?<=\w)( ?\[\w{1,2}\]|[*†‡]+)$")
_COUNT = re.compile(r"^([1-9]\d{0,3}) ?[x×] (?=\D)|,? \(?[x×] ?([1-9]\d{0,3})\)?$")
# The fields that describe a stand-in, and so go with its text when that is replaced.
_DESCRIPTION = ("effects", "drawback", "second", "grade_names", "stronger", "weakness", "plays")


class Draft(NamedTuple):
    """The fields and effects that one row states, before they are combined with defaults or an existing entry."""

    fields: dict[str, Any]
    effects: list[Effect]
    struck: bool
    odd_cells: Mapping[str, str]  # for each field whose cell could not be read, the line that goes into the text
    remarks: list[str]


def is_blank(reading: Reading, row: Row) -> bool:
    """Return whether a row holds nothing but unticked check boxes, zeros and its own number."""
    return all(
        cells.says_nothing(text) or cells.is_unticked(text) or (text.strip() == "0" if field else text.isdecimal())
        for field, text in zip(reading.fields, row.cells, strict=False)
    ) and not row.cell(reading.fields.index("name"))


class _RowReader:
    """The reader of one row's cells. A cell that it cannot read goes into the entry's text, with a remark."""

    def __init__(self, reading: Reading, coins: Mapping[str, int]) -> None:
        self._reading = reading
        self._coins = coins
        self._known = columns(reading.category)
        self._headings: dict[str, str] = {}
        self.values: dict[str, Any] = {}
        self.odd_cells: dict[str, str] = {}
        self.remarks: list[str] = []

    def read_cell(self, field: str, heading: str, written: str) -> None:
        listing = self._reading.listing
        self._headings[field] = " ".join(heading.split())
        column = self._known[field]
        is_exact = listing.is_ours and column.read is None
        text = written if is_exact else written.strip()
        if problem := cells.missing_value(text, errors_are_text=listing.is_ours):
            self._set_aside(field, "", problem)
        elif column.read is None:
            if text:
                self.values[field] = joined("\n", self.values.get(field, ""), text)
        elif not cells.says_nothing(text):
            full = with_heading_unit(text, heading) if column.is_number else text
            try:
                self.values[field] = prices.price(full, self._coins) if field == "price" else column.read(full)
            except InvalidContent as error:
                self._set_aside(field, text, str(error).replace(cells.quoted(full), cells.quoted(text)))

    def _set_aside(self, field: str, text: str, problem: str) -> None:
        """Keep the words of a cell that cannot be read, or raise `InvalidContent` if the entry depends on the cell."""
        heading = self._headings[field] or self._known[field].heading
        if self._known[field].is_vital:
            raise InvalidContent(f"under {heading}, {problem}")
        self.odd_cells[field] = f"{heading}: {text}" if text else ""
        outcome = "it goes into the text" if text else "the cell is left out"
        self.remarks.append(f"Under {heading}, {problem}, so {outcome}.")

    def take_count(self) -> None:
        """Move the count in "3x Torch" or "Torch (x3)" to the text, because the shop sells one piece at a time."""
        name = self.values["name"]
        if self._reading.category == "gear" and (found := _COUNT.search(name)):
            self.values["name"] = name.replace(found[0], "")
            self.odd_cells["quantity"] = f"Quantity: {found[1] or found[2]}"
            self.remarks.append("Its count goes into the text. Check that its price is for one piece.")

    def add_implied(self, row: Row) -> None:
        """Fill in what the row's titles and its other cells imply."""
        values = self.values
        reading = self._reading
        implied = {**reading.implied, **row.implied}
        if reading.category == "gear" and "kind" not in values and "kind" not in implied:
            if values.get("armor"):
                values["kind"] = "shield" if "code" in values else "armor"
            elif values.get("bladed") or {"code", "damage"} & {*values, *self.odd_cells}:
                values["kind"] = "weapon"
        for field, text in implied.items():
            if field in self._known and field not in values and (field != "stat" or reading.category == "boons"):
                values[field] = self._known[field].read_cell(text)

    def take_effects(self) -> list[Effect]:
        """Remove the values that describe effects, and return those effects."""
        values = self.values
        owner = effects.Owner(values["name"], values.get("text", ""), values.get("stat"))
        found: list[Effect] = []
        for field, read in effects.READERS.items():
            if text := values.pop(field, ""):
                needed = (effect.stat for effect in found if isinstance(effect, Needs))
                try:
                    found += read(text, owner._replace(stat=owner.stat or next(needed, None)))
                except InvalidContent as error:
                    self._set_aside(field, text, str(error))
        found += effects.ability(values.pop("spark", 0), values.pop("ability", ""), owner)
        return found + list(values.pop("effects", ()))


def read_row(reading: Reading, row: Row, coins: Mapping[str, int]) -> Draft:
    """Return what a row states, or raise `InvalidContent` if no entry can be made of it."""
    if "".join(row.cells[len(reading.fields) :]).strip():
        advice = "a comma in a cell needs quotation marks, and | in Markdown needs a backslash"
        raise InvalidContent(f"it has more cells than there are headings; {advice}")
    reader = _RowReader(reading, coins)
    for cell in reading.cells(row):
        reader.read_cell(*cell)
    values = reader.values
    if not values.get("name", "").strip():
        raise InvalidContent(f"{cells.quoted(' '.join(row.filled))} has no name")
    if not reading.listing.is_ours:
        values["name"] = _BESIDE_NAME.sub("", " ".join(values["name"].split()))
        reader.take_count()
        reader.add_implied(row)
    found = reader.take_effects()
    struck = values.pop("struck", False)
    return Draft(values, found, struck, reader.odd_cells, reader.remarks)


def _updated(old: Entry, draft: Draft) -> Entry:
    """Return `old` with what the row states. Whatever the row leaves unsaid stays."""
    base = old
    if old.source == "ours" and draft.fields.get("text", old.text) != old.text:
        blank = type(old)()
        base = replace(old, **{name: getattr(blank, name) for name in _DESCRIPTION if hasattr(blank, name)})
    given = set(map(type, draft.effects))
    merged = (*draft.effects, *(effect for effect in base.effects if type(effect) not in given))
    return replace(base, effects=base.effects if set(merged) == set(base.effects) else merged, **draft.fields)


def _with_sale_settled(item: Gear, draft: Draft, keeps_price: bool) -> Gear:
    """Return the item, marked as not for sale if it has no price."""
    if "price" in draft.odd_cells:
        return replace(item, price=0, for_sale=False)
    if "for_sale" in draft.fields or ("price" not in draft.fields and keeps_price):
        return item
    return replace(item, for_sale="price" in draft.fields)


def _has_whole_entries(reading: Reading) -> bool:
    """Return whether each row is a whole entry, as it is in our own workbook unless somebody has deleted a column."""
    usual = (field for field, column in columns(reading.category).items() if not column.rare)
    return reading.listing.is_ours and all(field in reading.fields for field in usual)


def entry_of(reading: Reading, draft: Draft, old: Entry | None) -> Entry:
    """Return the entry that a row describes, in place of `old` if that is not None."""
    is_ours = reading.listing.is_ours
    if old is None or _has_whole_entries(reading):
        new = replace(CATEGORIES[reading.category](), effects=tuple(draft.effects), **draft.fields)
    else:
        new = _updated(old, draft)
    if isinstance(new, Gear):
        # Our own workbook leaves the price of a free item empty.
        new = _with_sale_settled(new, draft, keeps_price="id" in draft.fields if is_ours else old is not None)
    if added := [line for line in draft.odd_cells.values() if line not in new.text]:
        new = replace(new, text=joined("\n", new.text, *added))
    if old is None:
        return new
    if new.identity != old.identity:
        new = replace(new, id=old.identity)
    rewritten = replace(new, directors_only=old.directors_only, tags=old.tags, id=old.id) != old
    return replace(new, source="own") if rewritten and new.source == old.source else new
