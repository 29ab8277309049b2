"""Previewing, row by row, what an import would do to a Setting, and then applying the import."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from davegui.rules.basics.effects import Effect
from davegui.rules.basics.entries import Boon, Entry
from davegui.rules.basics.values import name_key
from davegui.rules.basics.words import capitalized, english_list, joined, with_count
from davegui.rules.setting import bulk_edits
from davegui.rules.setting.editing import is_inherited
from davegui.rules.setting.setting import Category, Setting, struck_keys
from davegui.storage.errors import InvalidContent
from davegui.storage.formats import default_setting
from davegui.storage.importing.cells import quoted
from davegui.storage.importing.listing import Found, Listing, Row
from davegui.storage.importing.proposals import proposed
from davegui.storage.importing.rows import Draft, entry_of, is_no_entry, read_row

Outcome = Literal["fault", "clash", "note", "replaces", "new", "same"]
_ORDER: tuple[Outcome, ...] = ("fault", "clash", "note", "replaces", "new", "same")
_NO_NAMES = "No column is headed Name. Put a row of headings on top, or say in the preview which column is which."


class Line(NamedTuple):
    """One line of the import preview: what would happen to a row, or a note or error about the imported file."""

    outcome: Outcome
    name: str
    says: str  # the place, and what there is to know
    at: tuple[int, int]  # the number of its listing, or -1, and of its row; below 1 for what is no row
    shelf: Category | None = None
    arrival: bulk_edits.ImportedEntry | None = None
    proposals: tuple[Effect, ...] = ()
    remark: str = ""  # on a row that is read, but not as its writer may have meant
    words: tuple[str, tuple[str, ...]] | None = None  # a list of names, with its field

    @property
    def changes(self) -> bool:
        return self.outcome in ("new", "replaces")

    @property
    def is_trouble(self) -> bool:
        return self.outcome in ("fault", "clash")

    def entry(self, declined: Collection[tuple[tuple[int, int], Effect]] = ()) -> Entry | None:
        """With the proposed effects, but for those that are declined."""
        if self.arrival is None:
            return None
        entry = self.arrival.entry
        taken = tuple(effect for effect in self.proposals if (self.at, effect) not in declined)
        return replace(entry, effects=entry.effects + taken) if taken else entry


def _column_name(listing: Listing, column: int) -> str:
    heading = listing.headings[column].strip()
    return f"The column {quoted(heading)}" if heading else f"Column {column + 1}, which has no heading,"


def _column_lines(number: int, listing: Listing) -> Iterator[Line]:
    if "name" not in listing.fields:
        yield Line("fault", "No names", joined(": ", listing.where, _NO_NAMES), (number, 0))
        return
    for column, field in enumerate(listing.fields):
        if not field and (example := listing.example(column)):
            says = f"{_column_name(listing, column)} is left out. It holds such as {quoted(example)}."
            name = listing.headings[column].strip() or f"Column {column + 1}"
            yield Line("note", name, joined(": ", listing.where, says), (number, -1 - column))


class _Shelf:
    """One of the Setting's lists during an import, with a record of the rows that have been matched to its entries."""

    def __init__(self, setting: Setting, category: Category, drafts: Sequence[Draft]) -> None:
        self.entries: tuple[Entry, ...] = getattr(setting, category)
        self.struck = struck_keys(setting, category)
        self.seen: dict[str, tuple[str, Draft]] = {}
        self._by_name = {name_key(entry.name): place for place, entry in enumerate(self.entries)}
        named = {name_key(draft.fields["name"]) for draft in drafts}
        self._renamable = {
            entry.identity: place
            for place, entry in enumerate(self.entries)
            if name_key(entry.name) not in named and not is_inherited(setting, default_setting(), category, place)
        }

    def place_of(self, draft: Draft) -> int | None:
        """Its namesake; or else the entry with its id, which the row renames."""
        place = self._by_name.get(name_key(draft.fields["name"]))
        return self._renamable.pop(draft.fields.get("id", ""), None) if place is None else place


def _proposals(entry: Entry) -> tuple[Effect, ...]:
    """An effect that the entry has already is better than one made from its words."""
    had = set(map(type, entry.effects))
    found = proposed(entry.text, entry.stat if isinstance(entry, Boon) else None)
    return tuple(effect for effect in found if type(effect) not in had)


def _entry_line(at: tuple[int, int], listing: Listing, row: Row, draft: Draft, category: _Shelf) -> Line:
    name = draft.fields["name"]
    where = listing.place(row)
    if name_key(name) in category.seen:
        first, earlier = category.seen[name_key(name)]
        if earlier == draft:
            return Line("note", name, f"{where}: {quoted(name)} only repeats {first}, and is left out.", at)
        says = f"{where}: {quoted(name)} is listed already, differently, at {first}. To prefer it, import it by itself."
        return Line("clash", name, says, at)
    category.seen[name_key(name)] = where if listing.where else where.lower(), draft
    place = category.place_of(draft)
    old = None if place is None else category.entries[place]
    entry = entry_of(listing, draft, old)
    proposals = _proposals(entry) if listing.is_prose else ()
    if proposals:
        entry = replace(entry, source="own")
    outcome: Outcome = "new" if old is None else "replaces"
    if entry == old and draft.struck == (name_key(name) in category.struck) and not proposals:
        outcome = "same"
    says = joined(": ", where, draft.remark)
    arrival = bulk_edits.ImportedEntry(entry, place, draft.struck)
    return Line(outcome, name, says, at, listing.shelf, arrival, proposals, draft.remark)


def _name_in(listing: Listing, row: Row) -> str:
    return " ".join(row.cell(listing.fields.index("name")).split())


def preview(setting: Setting, found: Found) -> list[Line]:
    """What needs a look comes first."""
    lines = [Line("note", "Left out", note, (-1, -place)) for place, note in enumerate(found.notes)]
    drafts: dict[Category, list[tuple[tuple[int, int], Listing, Row, Draft]]] = {}
    for number, listing in enumerate(found.listings):
        lines += _column_lines(number, listing)
        for row in listing.rows if "name" in listing.fields else ():
            at = number, row.number
            if is_no_entry(listing, row):
                says = f"{listing.place(row)}: {quoted(' '.join(row.cells))} is a total or a remark, and is left out."
                lines.append(Line("note", "Left out", says, at))
                continue
            try:
                drafts.setdefault(listing.shelf, []).append((at, listing, row, read_row(listing, row)))
            except InvalidContent as error:
                name = _name_in(listing, row)
                where = joined(" ", listing.place(row), f"({name[:60]})" if name else "")
                lines.append(Line("fault", name or "No name", f"{where}: {error}.", at))
    for name, rows in drafts.items():
        category = _Shelf(setting, name, [draft for *_, draft in rows])
        lines += (_entry_line(*each, category) for each in rows)
    for place, (field, words) in enumerate(found.word_lists.items(), 1):
        if words != getattr(setting, field):
            title = capitalized(field.replace("_", " "))
            says = f"{with_count(len(words), 'word')} in place of {len(getattr(setting, field)):,}"
            lines.append(Line("replaces", title, says, (-1, place), words=(field, words)))
    return sorted(lines, key=lambda line: _ORDER.index(line.outcome))


def summary(lines: Sequence[Line]) -> str:
    times = Counter(line.outcome for line in lines)
    words: dict[Outcome, str] = {
        "new": "new",
        "replaces": "to replace",
        "same": "unchanged",
        "note": "left out",
        "clash": "listed twice",
        "fault": "unreadable",
    }
    return english_list(f"{times[outcome]:,} {word}" for outcome, word in words.items() if times[outcome])


def imported(
    setting: Setting, lines: Sequence[Line], declined: Collection[tuple[tuple[int, int], Effect]] = ()
) -> Setting:
    """`lines` are from a preview of this very Setting."""
    arrivals: dict[Category, list[bulk_edits.ImportedEntry]] = {}
    for line in lines:
        if line.words:
            setting = replace(setting, **dict([line.words]))
        elif line.changes and line.shelf and line.arrival and (entry := line.entry(declined)):
            arrivals.setdefault(line.shelf, []).append(line.arrival._replace(entry=entry))
    for category, each in arrivals.items():
        setting = bulk_edits.import_entries(setting, category, each)
    return setting
