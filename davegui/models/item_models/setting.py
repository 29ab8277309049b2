"""The Setting editor's two lists: the rule numbers, and the entries of one kind."""

from collections.abc import Sequence
from typing import get_args

from davegui.art import art_of
from davegui.models.documents.document import Source
from davegui.models.item_models.rows import Cell, EditableRows
from davegui.models.item_models.search import matching, search_text
from davegui.rules.basics.entries import Boon, Entry, Gear
from davegui.rules.basics.rule_numbers import RULE_CHAPTERS, RULE_LABELS, Numbers, value_text
from davegui.rules.basics.stats import RANK_WORDS
from davegui.rules.basics.values import name_key, put_at
from davegui.rules.basics.words import joined, search_form
from davegui.rules.building import equipment
from davegui.rules.setting import editing
from davegui.rules.setting import setting as settings
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import Category, Setting
from davegui.storage.formats import default_setting

# On the Rules page, "House" would be mistaken for the Director's own House rules, which are on the next page.
ORIGIN_CELLS = {
    "Book": Cell("Book", tone="good"),
    "Implied": Cell("Implied", tone="smarts"),
    "House": Cell("davegui", tone="accent"),
}


def _chapters() -> dict[str, str]:
    """Return the chapter of each rule number. `RULE_CHAPTERS` lists only the first rule of each chapter."""
    chapters = {}
    chapter = ""
    for name in RULE_LABELS:
        chapter = RULE_CHAPTERS.get(name, chapter)
        chapters[name] = chapter
    return chapters


def _value_cell(name: str, value: bool | int | str) -> Cell:
    """Return the editable cell for a rule's value: a tick box, a number with limits, or a choice of words."""
    if isinstance(value, bool):
        return Cell(value_text(value), check=value)
    kind, _, *limits = get_args(Numbers.__annotations__[name])
    options = tuple((word, word.replace("-", " ").title()) for word in get_args(kind))
    return Cell(
        value_text(value), value=value, limits=next(iter(limits), None), options=options, icon="pencil", tone="muted"
    )


class NumbersModel(EditableRows[str]):
    """The grid of a Setting's rule numbers, in which each row is the name of a rule."""

    VALUE = 3

    def __init__(self, doc: Source[Setting]) -> None:
        super().__init__(headers=("Rule", "Chapter", "Source", "Value", "Default"))
        self.doc = doc
        self._chapter_of = _chapters()

    def load(self, query: str, only_changed: bool, keep: str | None = None) -> None:
        """List the rules that match the query.

        With `only_changed`, the rule named `keep` stays listed even if an edit sets it to its default for a moment.
        """
        texts = (
            (search_form(f"{r.label} {self._chapter_of[name]} {r.standing} {ORIGIN_CELLS[r.standing].text}"), name)
            for name, r in RULE_LABELS.items()
        )
        self.show(
            [name for name in matching(texts, query) if not only_changed or name == keep or self.is_changed(name)]
        )

    def is_changed(self, name: str) -> bool:
        """Return whether the rule differs from the default Setting's."""
        return bool(getattr(self.doc.value.rules, name) != getattr(default_setting().rules, name))

    def cells(self, name: str) -> Sequence[Cell]:
        rule = RULE_LABELS[name]
        return (
            Cell(rule.label, badge="Changed", tone="accent") if self.is_changed(name) else Cell(rule.label),
            Cell(self._chapter_of[name], dim=True),
            ORIGIN_CELLS[rule.standing],
            _value_cell(name, getattr(self.doc.value.rules, name)),
            Cell(value_text(getattr(default_setting().rules, name)), dim=True),
        )

    def tick(self, row: str, on: bool) -> bool:
        return self.edit(row, self.VALUE, on)

    def edit(self, row: str, column: int, value: int | str) -> bool:
        return self.doc.apply(f"Change “{RULE_LABELS[row].label}”", lambda s: put_at(s, ("rules", row), value))

    def reset(self, name: str) -> None:
        """Set the rule back to the default Setting's value."""
        default = getattr(default_setting().rules, name)
        self.doc.apply(f"Reset “{RULE_LABELS[name].label}”", lambda s: put_at(s, ("rules", name), default))


class CategoryModel(EditableRows[int]):
    """The list of a Setting's entries of one kind. A row is an entry's index, and a struck entry is unticked."""

    def __init__(self, doc: Source[Setting], category: Category) -> None:
        super().__init__()
        self.doc = doc
        self.category = category
        self._struck: frozenset[str] = frozenset()
        self._listed_last: set[str] = set()  # the ids of the entries that were struck when the list was opened

    def move_struck_last(self) -> None:
        """List the entries that are struck now after the others. Striking or restoring one later does not move it."""
        struck = settings.struck_keys(self.doc.value, self.category)
        self._listed_last = {entry.identity for entry in self.entries if name_key(entry.name) in struck}

    def load(self, query: str, keep: int | None = None) -> None:
        """List the entries that match the query. The row `keep` stays listed even if an edit stops it matching."""
        entries = self.entries
        self._struck = settings.struck_keys(self.doc.value, self.category)
        rows: Sequence[int] = range(len(entries))
        if self._listed_last:
            rows = sorted(rows, key=lambda row: entries[row].identity in self._listed_last)
        if query.strip():
            rows = matching(((search_text(entries[row]), row) for row in rows), query)
            if keep is not None and keep < len(entries) and keep not in rows:
                rows = [keep, *rows]
        self.show(rows)

    @property
    def entries(self) -> tuple[Entry, ...]:
        entries: tuple[Entry, ...] = getattr(self.doc.value, self.category)
        return entries

    def entry(self, row: int) -> Entry:
        """Return a row's entry, or a blank entry if the row no longer exists."""
        return self.entries[row] if row < len(self.entries) else Entry()

    def is_struck(self, row: int) -> bool:
        """Return whether the Director has ruled this row's entry out of the Setting."""
        return name_key(self.entry(row).name) in self._struck

    def original(self, row: int) -> Entry | None:
        """Return the default Setting's entry that this row is or replaces, or None if the Director added the row."""
        default = default_setting()
        inherited = editing.is_inherited(self.doc.value, default, self.category, row)
        return settings.allowed_entries(default, self.category)[name_key(self.entry(row).name)] if inherited else None

    def cells(self, row: int) -> Cell:
        entry, original = self.entry(row), self.original(row)
        struck = self.is_struck(row)
        badge, tone = "", ""
        if struck:
            badge, tone = "Struck", "bad"
        elif entry != original and self.doc.value.builds_on_default:
            badge = "Changed" if original else "Added"
            tone = "accent"
        hidden = "Director's only" if entry.directors_only and not isinstance(entry, Creature) else ""
        if not tone:
            tone = entry.stat if isinstance(entry, Boon) and entry.stat else "accent"
        subtitle = self._subtitle(entry)
        return Cell(entry.title, subtitle, badge, tone, dim=struck, check=not struck, reason=hidden, art=art_of(entry))

    def _subtitle(self, entry: Entry) -> str:
        """Return the line under an entry's name."""
        rules = self.doc.value.rules
        if isinstance(entry, Gear):
            return joined(" · ", entry.price_text(rules.currency), equipment.plain_summary(rules, entry) or entry.text)
        if isinstance(entry, Creature):
            return joined(": ", RANK_WORDS[entry.rank], entry.text)
        return joined(": ", entry.stat.title() if isinstance(entry, Boon) and entry.stat else "", entry.text)

    def tick(self, row: int, on: bool) -> bool:
        name = self.entry(row).name
        label = f"{'Restore' if on else 'Strike'} {name}"
        return self.doc.apply(label, lambda s: settings.strike(s, self.category, name, not on))
