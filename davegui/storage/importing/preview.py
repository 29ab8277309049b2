"""Previewing, row by row, what an import would do to a Setting, and then applying the import."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from msgspec.structs import replace

from davegui.rules.basics.effects import Choice, Effect, Fits, Needs, Requires
from davegui.rules.basics.entries import Concept, Entry, Gear, Secret, Strangecraft
from davegui.rules.basics.values import name_key
from davegui.rules.basics.words import capitalized, english_list, joined, with_count
from davegui.rules.setting import bulk_edits
from davegui.rules.setting.editing import is_inherited
from davegui.rules.setting.setting import CATEGORY_WORDS, REQUIRABLE_CATEGORIES, Category, Setting, struck_keys
from davegui.storage.errors import InvalidContent
from davegui.storage.formats import default_setting
from davegui.storage.importing import prices
from davegui.storage.importing.cells import quoted
from davegui.storage.importing.listing import Found, Row, left_out_note
from davegui.storage.importing.proposals import has_knack_without_stat, with_proposals
from davegui.storage.importing.questions import Question, Reading, ask_about_coins, coins_in, settle
from davegui.storage.importing.rows import Draft, entry_of, is_blank, read_row

Outcome = Literal["question", "fault", "clash", "assumed", "note", "replaces", "new", "same"]  # in the preview's order
# The index of a line's list, or -1 for none, and the number of its row. A line that is not a row has a number below 1.
Place = tuple[int, int]

_ORDER = get_args(Outcome)


class Line(NamedTuple):
    """One line of the import preview: what would happen to a row, or a question or a note about the imported file."""

    outcome: Outcome
    name: str
    says: str  # the place, and what there is to know
    at: Place
    reading: Reading | None = None  # of the list that the line is about
    arrival: bulk_edits.ImportedEntry | None = None
    proposals: tuple[Effect, ...] = ()
    remark: str = ""  # on a row that is read, but perhaps not as its writer meant
    words: tuple[str, tuple[str, ...]] | None = None  # a list of names, with its field
    question: Question | None = None
    is_only_text: bool = False  # whether the entry does nothing in play without the proposed effects

    @property
    def changes(self) -> bool:
        return self.outcome in ("new", "replaces")

    @property
    def is_trouble(self) -> bool:
        """Whether the line stands for rows that cannot be imported as they are."""
        return self.outcome in ("question", "fault", "clash")

    @property
    def category(self) -> Category | None:
        """The list that the line's entry goes into, or None if the line has no entry."""
        return self.reading.category if self.reading and self.arrival else None

    def does_nothing(self, declined: Collection[tuple[Place, Effect]] = ()) -> bool:
        """Return whether the entry will do nothing in play, even with the proposed effects that are not declined."""
        return self.is_only_text and all(
            isinstance(each, Needs) or (self.at, each) in declined for each in self.proposals
        )

    def entry(self, declined: Collection[tuple[Place, Effect]] = ()) -> Entry | None:
        """Return the line's entry with the proposed effects, except for those that are declined."""
        if self.arrival is None:
            return None
        entry = self.arrival.entry
        taken = tuple(effect for effect in self.proposals if (self.at, effect) not in declined)
        return replace(entry, effects=entry.effects + taken) if taken else entry


class _ReadRow(NamedTuple):
    """A row whose cells have been read, and which has yet to be compared with the Setting."""

    at: Place
    reading: Reading
    row: Row
    draft: Draft


def _is_only_text(entry: Entry) -> bool:
    """Return whether the entry is only text, so that davegui changes no roll or number for it."""
    if isinstance(entry, Concept | Strangecraft | Gear):
        return False  # Gear is bought and carried. The others work through the entries that they are linked with.
    return all(isinstance(effect, Needs | Requires | Fits | Choice) for effect in entry.effects)


def _list_lines(index: int, reading: Reading) -> Iterator[Line]:
    """Yield the lines about a list's columns, and about what is left out of it."""
    listing = reading.listing
    for place, field in enumerate(reading.fields):
        name = listing.column_name(place)
        at = index, -1 - place
        if not field and listing.assigned.get(place):
            kind = CATEGORY_WORDS[reading.category]
            says = f"{quoted(name)} cannot be read as {listing.assigned[place]} in a list of {kind}."
            yield Line("fault", name, joined(": ", listing.where, says), at, reading)
        elif not field and place != listing.kind_column and (example := listing.example(place)):
            subject = (
                f"The column {quoted(name)}" if listing.headings[place].strip() else f"{name}, which has no heading,"
            )
            says = f"{subject} is left out. Its first cell is {quoted(example)}."
            yield Line("note", name, joined(": ", listing.where, says), at, reading)
    for number, note in enumerate(listing.notes, 1 + len(reading.fields)):
        yield Line("note", "Not imported", note, (index, -number), reading)


class _ExistingList:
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
        """Return the index of the entry with the row's name, or else of the entry with its id, which it renames."""
        place = self._by_name.get(name_key(draft.fields["name"]))
        return self._renamable.pop(draft.fields.get("id", ""), None) if place is None else place


def _remarks(read: _ReadRow, entry: Entry, is_new: bool, requirable: Collection[str]) -> Iterator[str]:
    """Yield what the Director should know about how a row was read."""
    fields = read.draft.fields
    yield from read.draft.remarks
    if "id" in fields:
        return
    if is_new and isinstance(entry, Secret) and not entry.craft:
        yield "It names no Strangecraft."
    for effect in read.draft.effects:
        if isinstance(effect, Requires) and name_key(effect.name) not in requirable:
            yield f"It needs {quoted(effect.name)}, but no entry has that name, so nobody can take it yet."
    if "text" in fields and has_knack_without_stat(entry):
        yield "Its Knack names no Stat, so it is not proposed. Name one, as in “Knack on Agility rolls when climbing”."
    if not isinstance(entry, Gear):
        return
    if "price" in read.draft.odd_cells:
        yield "Until you set its price, it can be given but not bought."
    elif is_new and not entry.for_sale and "for_sale" not in fields:
        yield "It has no price, so it can be given but not bought."
    if is_new and entry.kind == "weapon" and "code" not in fields:
        yield "It has no damage Code, so it is Green."
    if is_new and entry.kind == "weapon" and "range" not in fields:
        yield "It is taken to be for close combat."


def _entry_line(read: _ReadRow, existing: _ExistingList, requirable: Collection[str]) -> Line:
    at, reading, row, draft = read
    name = draft.fields["name"]
    where = reading.listing.place(row)
    if name_key(name) in existing.seen:
        first, earlier = existing.seen[name_key(name)]
        if earlier == draft:
            return Line("note", name, f"{where}: {quoted(name)} only repeats {first}, and is left out.", at, reading)
        says = f"{where}: a different entry is also called {quoted(name)}, at {first}. Rename or remove one of the two."
        return Line("clash", name, says, at, reading)
    existing.seen[name_key(name)] = where if reading.listing.where else where.lower(), draft
    place = existing.place_of(draft)
    old = None if place is None else existing.entries[place]
    entry = entry_of(reading, draft, old)
    proposals: tuple[Effect, ...] = ()
    if "text" in draft.fields and "id" not in draft.fields:  # Our own workbook gives all the effects already.
        entry, proposals = with_proposals(entry, old)
    outcome: Outcome = "new" if old is None else "replaces"
    if entry == old and draft.struck == (name_key(name) in existing.struck) and not proposals:
        outcome = "same"
    remark = " ".join(_remarks(read, entry, old is None, requirable))
    says = f"{where} ({name[:60]}): {remark}" if remark else where
    arrival = bulk_edits.ImportedEntry(entry, place, draft.struck)
    return Line(outcome, name, says, at, reading, arrival, proposals, remark, is_only_text=_is_only_text(entry))


def _row_lines(setting: Setting, readings: Mapping[int, Reading], coins: Mapping[str, int]) -> Iterator[Line]:
    by_category: dict[Category, list[_ReadRow]] = {}
    for index, reading in readings.items():
        yield from _list_lines(index, reading)
        for row in reading.listing.rows:
            if is_blank(reading, row):
                continue
            at = index, row.number
            name = " ".join(row.cell(reading.fields.index("name")).split())
            if name.startswith("~~") and name.endswith("~~"):
                name = name.replace("~~", "")
                says = left_out_note(reading.listing.place(row), name, "is struck through")
                yield Line("note", name, says, at, reading)
                continue
            try:
                draft = read_row(reading, row, coins)
            except InvalidContent as error:
                where = joined(" ", reading.listing.place(row), f"({name[:60]})" if name else "")
                yield Line("fault", name or "No name", f"{where}: {error}.", at, reading)
            else:
                by_category.setdefault(reading.category, []).append(_ReadRow(at, reading, row, draft))
    requirable = {name_key(entry.name) for kind in REQUIRABLE_CATEGORIES for entry in getattr(setting, kind)}
    requirable |= {name_key(read.draft.fields["name"]) for rows in by_category.values() for read in rows}
    for category, rows in by_category.items():
        existing = _ExistingList(setting, category, [read.draft for read in rows])
        yield from (_entry_line(read, existing, requirable) for read in rows)


def _word_list_lines(setting: Setting, found: Found) -> Iterator[Line]:
    for number, (field, words) in enumerate(found.word_lists.items(), 1):
        if words != getattr(setting, field):
            title = capitalized(field.replace("_", " "))
            says = f"{with_count(len(words), 'word')} in place of {len(getattr(setting, field)):,}"
            yield Line("replaces", title, says, (-1, number), words=(field, words))


def _question_line(index: int, found: Found, question: Question) -> Line:
    listing = found.listings[index]
    where = listing.place(listing.rows[0]) if len(found.listings) > 1 else listing.where
    return Line(
        "question",
        f"The list that starts with {quoted(listing.rows[0].filled[0])}",
        joined(": ", where, question.text),
        (index, 0),
        question=question,
    )


def preview(setting: Setting, found: Found) -> list[Line]:
    """Return the lines of the preview, with those that need a look first. A list with an open question has no rows."""
    lines = []
    readings: dict[int, Reading] = {}
    for index, listing in enumerate(found.listings):
        settled = settle(listing, setting)
        if not listing.has_cells:
            says = joined(": ", listing.where, "There is nothing under the headings.")
            lines.append(Line("fault", "No entries", says, (index, 0)))
        elif isinstance(settled, Question):
            lines.append(_question_line(index, found, settled))
        else:
            readings[index] = settled
    currency = setting.rules.currency
    coins_by_list = {index: dict(coins_in(reading)) for index, reading in readings.items()}
    coins = {coin: example for each in coins_by_list.values() for coin, example in each.items()}
    assumptions = list(found.assumptions)
    if question := ask_about_coins(coins, found.coins, currency):
        asked = next(index for index, each in coins_by_list.items() if question.coin in each)
        lines.append(_question_line(asked, found, question)._replace(reading=readings[asked]))
        readings = {index: reading for index, reading in readings.items() if not coins_by_list[index]}
    elif unknown := coins.keys() - {prices.PLAIN, prices.coin_key(currency), *found.coins}:
        assumptions.append(f"Prices such as {coins[unknown.pop()]} are taken to be that many {currency}.")
    lines += (Line("note", "Not imported", note, (-1, -number)) for number, note in enumerate(found.notes))
    numbered = enumerate(assumptions, len(found.notes))
    lines += (Line("assumed", "Please check", text, (-1, -number)) for number, text in numbered)
    lines += _row_lines(setting, readings, found.coins)
    lines += _word_list_lines(setting, found)
    return sorted(lines, key=lambda line: (_ORDER.index(line.outcome), not line.remark))


def summary(lines: Sequence[Line], declined: Collection[tuple[Place, Effect]] = ()) -> str:
    """Return the number of lines with each outcome, and the number of entries that will do nothing in play."""
    times = Counter(line.outcome for line in lines)
    words: dict[Outcome, str] = {
        "new": "new",
        "replaces": "to replace",
        "same": "unchanged",
        "note": "left out",
        "clash": "listed twice",
        "fault": "unreadable",
        "question": "waiting for an answer",
    }
    counts = english_list(f"{times[outcome]:,} {word}" for outcome, word in words.items() if times[outcome])
    if idle := sum(line.does_nothing(declined) for line in lines if line.changes):
        return f"{counts}. {with_count(idle, 'entry is', 'entries are')} only text, and will do nothing in play."
    return counts


def imported(setting: Setting, lines: Sequence[Line], declined: Collection[tuple[Place, Effect]] = ()) -> Setting:
    """Return the Setting with the lines imported. The lines must be from a preview of this same Setting."""
    arrivals: dict[Category, list[bulk_edits.ImportedEntry]] = {}
    for line in sorted(lines, key=lambda line: line.at):
        if line.words:
            setting = replace(setting, **dict([line.words]))
        elif line.changes and line.category and line.arrival and (entry := line.entry(declined)):
            arrivals.setdefault(line.category, []).append(line.arrival._replace(entry=entry))
    for category, each in arrivals.items():
        setting = bulk_edits.import_entries(setting, category, each)
    return setting
