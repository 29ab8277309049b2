"""The state of an import that the Director is previewing, and the three lists that show it."""

from collections.abc import Callable, Hashable, Sequence

from davegui.models.item_models.rows import Cell, EditableRows
from davegui.rules.basics.effects import Effect
from davegui.rules.basics.entries import Entry, Gear
from davegui.rules.basics.words import joined
from davegui.rules.building import equipment
from davegui.rules.setting.setting import Category, Setting
from davegui.sheet.content.entries import entry_text
from davegui.storage.importing.columns import LEFT_OUT, columns
from davegui.storage.importing.listing import Found
from davegui.storage.importing.preview import Line, Outcome, Place, imported, preview, summary
from davegui.storage.importing.questions import Reading

_BADGES: dict[Outcome, tuple[str, str]] = {
    "question": ("Question", "accent"),
    "assumed": ("Assumed", "accent"),
    "fault": ("Unreadable", "bad"),
    "clash": ("Listed twice", "bad"),
    "note": ("Left out", "accent"),
    "replaces": ("Replaces", "accent"),
    "new": ("New", "good"),
    "same": ("Unchanged", "muted"),
}


class PendingImport:
    """The entries that an import found, and the Director's choices about them. It never changes the Setting."""

    def __init__(self, found: Found, setting: Setting) -> None:
        self.found = found
        self.unanswered = found  # what was found, before any of the Director's answers
        self.skipped: set[Place] = set()
        self.declined: set[tuple[Place, Effect]] = set()
        self.takes_proposals = True
        self.setting = setting
        self.lines = preview(setting, found)

    def again(self, found: Found, setting: Setting) -> "PendingImport":
        """Return a new preview of `found` against `setting` that keeps the Director's choices."""
        pending = PendingImport(found, setting)
        pending.unanswered = self.unanswered
        if len(found.listings) == len(self.found.listings):  # Otherwise the same places stand for other rows.
            pending.skipped = self.skipped
            pending.declined = self.declined
        pending.takes_proposals = self.takes_proposals
        return pending

    @property
    def asking(self) -> Line | None:
        """The line of the first question that has no answer yet."""
        return next((line for line in self.lines[:1] if line.question), None)

    def with_kind(self, index: int, category: Category) -> Found:
        """Return what was found, with one list read as another kind. Only its names and text stay assigned."""
        listing = self.found.listings[index]
        assigned = {place: each for place, each in listing.assigned.items() if each in ("Name", "Text", LEFT_OUT)}
        return self.found.with_listing(index, listing._replace(category=category, assigned=assigned))

    def with_column(self, index: int, category: Category, column: int, field: str) -> Found:
        """Return what was found, with a column of one list read as `field`."""
        heading = columns(category)[field].heading if field else LEFT_OUT
        listing = self.found.listings[index]._replace(category=category).with_column(column, heading)
        return self.found.with_listing(index, listing)

    def entry(self, line: Line) -> Entry | None:
        """Return the entry that a line would import, with the proposed effects that the Director accepts."""
        return self._as_accepted(line).entry(self.declined)

    @property
    def chosen(self) -> list[Line]:
        """The lines that would change the Setting and are not skipped."""
        return [line for line in self.lines if line.changes and line.at not in self.skipped]

    def _as_accepted(self, line: Line) -> Line:
        """Return the line without its proposed effects if the Director has turned all proposals off."""
        return line if self.takes_proposals else line._replace(proposals=())

    def does_nothing(self, line: Line) -> bool:
        """Return whether a line's entry will do nothing in play, with the effects that the Director accepts."""
        return self._as_accepted(line).does_nothing(self.declined)

    def summary(self) -> str:
        """Return the counts of what would happen, leaving out the lines that are skipped."""
        return summary([self._as_accepted(line) for line in self.lines if line.at not in self.skipped], self.declined)

    def applied(self) -> Setting:
        """Return the Setting as it would be after the import."""
        return imported(self.setting, [self._as_accepted(line) for line in self.chosen], self.declined)


class LinesModel(EditableRows[Line]):
    """The list of the lines that an import found. Unticking a line skips it."""

    def __init__(self, pending: Callable[[], PendingImport], on_change: Callable[[], None]) -> None:
        super().__init__()
        self._pending = pending
        self._on_change = on_change

    def key(self, row: Line) -> Hashable:
        return row.at

    def cells(self, row: Line) -> Cell:
        pending = self._pending()
        badge, tone = _BADGES[row.outcome]
        entry = pending.entry(row)
        subtitle = row.says
        if row.remark:
            subtitle = row.remark
        elif entry:
            wording = entry_text(entry)
            gear_summary = equipment.summary(pending.setting.rules, entry) if isinstance(entry, Gear) else ""
            subtitle = joined(
                " · ", gear_summary or wording.kind, *wording.effects[:3], " ".join(entry.text[:120].split())
            )
        if isinstance(entry, Gear) and entry.for_sale:
            subtitle = joined(" · ", entry.price_text(pending.setting.rules.currency), subtitle)
        if row.changes and row.at in pending.skipped:
            return Cell(row.name, subtitle, "Skipped", dim=True, check=False)
        if row.changes:
            return Cell(
                row.name,
                subtitle,
                f"{badge}, check" if row.remark else badge,
                "accent" if row.remark else tone,
                check=True,
            )
        icon = "check" if row.outcome == "same" else "triangle-alert"
        return Cell(row.name, subtitle, badge, tone, icon, dim=row.outcome == "same")

    def tick(self, row: Line, on: bool) -> bool:
        skipped = self._pending().skipped
        if on:
            skipped.discard(row.at)
        else:
            skipped.add(row.at)
        self._on_change()
        return True


class ColumnsModel(EditableRows[tuple[Reading, int]]):
    """The list of an imported table's columns, each with the field that it is read as."""

    def __init__(self, assign: Callable[[int, str], None]) -> None:
        super().__init__(headers=("Column", "Is read as"))
        self._assign = assign

    def load(self, reading: Reading | None) -> None:
        self.show([(reading, column) for column in range(len(reading.fields))] if reading else [])

    def key(self, row: tuple[Reading, int]) -> Hashable:
        return row[1]

    def cells(self, row: tuple[Reading, int]) -> Sequence[Cell]:
        reading, column = row
        listing = reading.listing
        field = reading.fields[column]
        labels = {LEFT_OUT: "Left out"} | {name: each.heading for name, each in columns(reading.category).items()}
        example = listing.example(column)[:200]
        heading = listing.headings[column].strip() or f"{column + 1}: {example}"
        tone = "muted" if field else "bad"
        return (
            Cell(heading, tip=joined("\n", heading, example)),
            Cell(labels[field], icon="pencil", tone=tone, value=field, options=tuple(labels.items())),
        )

    def edit(self, row: tuple[Reading, int], column: int, value: int | str) -> bool:
        self._assign(row[1], str(value))
        return True


class ProposalsModel(EditableRows[tuple[Place, Effect]]):
    """The list of the effects that were recognised in one entry's text. Ticking an effect accepts it."""

    def __init__(self, pending: Callable[[], PendingImport], on_change: Callable[[], None]) -> None:
        super().__init__()
        self._pending = pending
        self._on_change = on_change

    def load(self, line: Line | None) -> None:
        self.show([(line.at, effect) for effect in line.proposals] if line else [])

    def cells(self, row: tuple[Place, Effect]) -> Cell:
        taken = self._pending().takes_proposals and row not in self._pending().declined
        return Cell(str(row[1]), check=taken, dim=not taken)

    def tick(self, row: tuple[Place, Effect], on: bool) -> bool:
        declined = self._pending().declined
        if on:
            declined.discard(row)
        else:
            declined.add(row)
        self._on_change()
        return True
