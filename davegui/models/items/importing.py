"""An import that is being looked over, and the three lists that show it."""

from collections.abc import Callable, Hashable, Sequence

from davegui.models.items.rows import Cell, EditableRows
from davegui.rules.basics.effects import Effect
from davegui.rules.basics.entries import Entry, Gear
from davegui.rules.basics.words import joined
from davegui.rules.building import equipment
from davegui.rules.setting.setting import Setting
from davegui.sheet.wording.entries import worded
from davegui.storage.lists.columns import LEFT_OUT, columns
from davegui.storage.lists.listing import Found, Listing
from davegui.storage.lists.preview import Line, Outcome, imported, preview

_BADGES: dict[Outcome, tuple[str, str]] = {
    "fault": ("Unreadable", "bad"),
    "clash": ("Listed twice", "bad"),
    "note": ("Left out", "accent"),
    "replaces": ("Replaces", "accent"),
    "new": ("New", "good"),
    "same": ("Unchanged", "muted"),
}


class PendingImport:
    """What was found, and the Director's choices about it. Nothing here changes the Setting."""

    def __init__(self, found: Found, setting: Setting) -> None:
        self.found = found
        self.skipped: set[tuple[int, int]] = set()
        self.declined: set[tuple[tuple[int, int], Effect]] = set()
        self.takes_proposals = True
        self.setting = setting
        self.lines = preview(setting, found)

    def again(self, found: Found, setting: Setting) -> "PendingImport":
        """With the same choices."""
        pending = PendingImport(found, setting)
        pending.skipped = self.skipped
        pending.declined = self.declined
        pending.takes_proposals = self.takes_proposals
        return pending

    def listing(self, line: Line | None) -> Listing | None:
        return self.found.listings[line.at[0]] if line and line.at[0] >= 0 else None

    def reread(self, number: int, listing: Listing) -> "PendingImport":
        listings = list(self.found.listings)
        listings[number] = listing
        return self.again(self.found._replace(listings=listings), self.setting)

    def entry(self, line: Line) -> Entry | None:
        return (line if self.takes_proposals else line._replace(proposals=())).entry(self.declined)

    @property
    def chosen(self) -> list[Line]:
        return [line for line in self.lines if line.changes and line.at not in self.skipped]

    def applied(self) -> Setting:
        lines = self.chosen if self.takes_proposals else [line._replace(proposals=()) for line in self.chosen]
        return imported(self.setting, lines, self.declined)


class LinesModel(EditableRows[Line]):
    """A row's tick is off when it is to be skipped."""

    def __init__(self, pending: Callable[[], PendingImport], changed: Callable[[], None]) -> None:
        super().__init__()
        self._pending = pending
        self._changed = changed

    def key(self, row: Line) -> Hashable:
        return row.at

    def cells(self, row: Line) -> Cell:
        pending = self._pending()
        badge, tone = _BADGES[row.outcome]
        entry = pending.entry(row)
        sub = row.says
        if entry and not row.remark:
            wording = worded(entry)
            what = equipment.summary(pending.setting.rules, entry) if isinstance(entry, Gear) else ""
            sub = joined(" · ", what or wording.kind, *wording.effects[:3], " ".join(entry.text[:120].split()))
        if row.changes:
            taken = row.at not in pending.skipped
            return Cell(row.name, sub, badge if taken else "Skipped", tone if taken else "", dim=not taken, check=taken)
        icon = "check" if row.outcome == "same" else "triangle-alert"
        return Cell(row.name, sub, badge, tone, icon, dim=row.outcome == "same")

    def tick(self, row: Line, on: bool) -> bool:
        skipped = self._pending().skipped
        (skipped.discard if on else skipped.add)(row.at)
        self._changed()
        return True


class ColumnsModel(EditableRows[tuple[Listing, int]]):
    """What each column of a list is read as."""

    def __init__(self, assign: Callable[[int, str], None]) -> None:
        super().__init__(headers=("Column", "Is read as"))
        self._assign = assign

    def load(self, listing: Listing | None) -> None:
        self.show([(listing, column) for column in range(len(listing.fields))] if listing else [])

    def key(self, row: tuple[Listing, int]) -> Hashable:
        return row[1]

    def cells(self, row: tuple[Listing, int]) -> Sequence[Cell]:
        listing, column = row
        field = listing.fields[column]
        labels = {LEFT_OUT: "Left out"} | {name: each.heading for name, each in columns(listing.shelf).items()}
        example = listing.example(column)[:200]
        heading = listing.headings[column].strip() or f"{column + 1}: {example}"
        tone = "muted" if field else "bad"
        return (
            Cell(heading, tip=joined("\n", heading, example)),
            Cell(labels[field], icon="pencil", tone=tone, value=field, options=tuple(labels.items())),
        )

    def edit(self, row: tuple[Listing, int], column: int, value: int | str) -> bool:
        self._assign(row[1], str(value))
        return True


class ProposalsModel(EditableRows[tuple[tuple[int, int], Effect]]):
    """The effects that one entry's text states. A tick confirms one."""

    def __init__(self, pending: Callable[[], PendingImport], changed: Callable[[], None]) -> None:
        super().__init__()
        self._pending = pending
        self._changed = changed

    def load(self, line: Line | None) -> None:
        self.show([(line.at, effect) for effect in line.proposals] if line else [])

    def cells(self, row: tuple[tuple[int, int], Effect]) -> Cell:
        taken = self._pending().takes_proposals and row not in self._pending().declined
        return Cell(str(row[1]), check=taken, dim=not taken)

    def tick(self, row: tuple[tuple[int, int], Effect], on: bool) -> bool:
        declined = self._pending().declined
        (declined.discard if on else declined.add)(row)
        self._changed()
        return True
