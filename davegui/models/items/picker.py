"""The list that Boons, Edges and Secrets are picked from."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

from davegui.models.documents.document import Source
from davegui.models.items.rows import Cell, EditableRows
from davegui.models.items.search import catalogue, haystack, matching
from davegui.rules.basics.entries import Boon, Edge, Entry, Secret
from davegui.rules.basics.stats import Stat
from davegui.rules.basics.values import Address, key
from davegui.rules.building import creation
from davegui.rules.character.character import Character
from davegui.rules.character.traits import grade_of, traits
from davegui.rules.setting.setting import SHELVES, Setting, find, offered


@lru_cache(maxsize=8)
def _pinned_first(setting: Setting, pick: creation.Pick, pinned: frozenset[str]) -> list[tuple[str, Any]]:
    return sorted(catalogue(setting, pick), key=lambda pair: key(pair[1].name) not in pinned)


class PickerModel(EditableRows[Entry]):
    def __init__(self, doc: Source[Character], pick: creation.Pick) -> None:
        super().__init__()
        self.doc, self.pick = doc, pick
        self.held: dict[str, tuple[Address, Entry]] = {}
        self.why_not: Callable[[Any], str] = lambda _: ""
        self._own: dict[Entry, Address] = {}
        self._pinned: frozenset[str] = frozenset()
        self._seen: tuple[Any, ...] = ()
        self._entries: list[tuple[str, Any]] = []

    def pin_held(self) -> None:
        """List what is held first. Only on request, or a row would jump from under the click that ticks it."""
        self._pinned = traits(self.doc.value).names

    def load(self, setting: Setting, query: str, stat: Stat | None, only_takeable: bool) -> None:
        c = self.doc.value
        if self._seen != (seen := (c, setting, stat, only_takeable, self._pinned)):
            self._seen = seen
            self._gather(c, setting, stat, only_takeable)
        self.show(matching(self._entries, query))

    def _gather(self, c: Character, setting: Setting, stat: Stat | None, only_takeable: bool) -> None:
        names = traits(c).names
        self.held = {}
        for address, entry in creation.held_entries(c):
            if isinstance(entry, SHELVES[self.pick]) and key(entry.name) in names:
                self.held.setdefault(key(entry.name), (address, entry))
        self.why_not = creation.why_not_take(c, self.pick)
        listed = offered(setting, self.pick)
        own = {entry: address for name, (address, entry) in self.held.items() if name not in listed}
        entries: list[tuple[str, Any]] = [(haystack(entry), entry) for entry in own]
        entries += _pinned_first(setting, self.pick, self._pinned)
        mine = {*own, *(find(setting, self.pick, name) for name in self.held)}
        if stat:
            entries = [pair for pair in entries if pair[1].stat == stat or pair[1] in own]
        if self.pick == "secrets" and c.craft:
            entries = [pair for pair in entries if key(pair[1].craft) == key(c.craft.name) or pair[1] in mine]
        if only_takeable and not c.permission:
            can_take = creation.can_take(c, self.pick)
            entries = [pair for pair in entries if can_take(pair[1]) or pair[1] in mine]
        self._entries = entries
        # The rows on show still need their old keys, to be matched with the new ones.
        self._own = {row: self._own[row] for row in self.rows[: len(self._own)] if row in self._own} | own

    def key(self, row: Entry) -> Hashable:
        # A player's own entry is renamed as they type, so it goes by its place.
        return self._own.get(row, row.name) if self._own else row.name

    def copy_of(self, row: Entry) -> Entry:
        """The character's own copy, which may be older than the Setting's, or else the row."""
        return self.held.get(key(row.name), ((), row))[1]

    def address(self, row: Entry | None) -> Address | None:
        return self.held.get(key(row.name), (None,))[0] if row else None

    def origin(self, row: Entry) -> str:
        """How the character came by it, if not by a pick."""
        address = self.address(row)
        if not address or creation.times_taken(self.doc.value, self.pick, row):
            return ""
        return "Bought with XP" if address[0] == "purchases" else "Free with the Species"

    def cells(self, row: Entry) -> Cell:
        c, entry, held = self.doc.value, self.copy_of(row), key(row.name) in self.held
        reason = "" if held else self.why_not(entry)
        badge, tone = "", "accent"
        if isinstance(entry, Boon) and entry.stat:
            badge, tone = entry.stat.title(), entry.stat
        elif isinstance(entry, Edge) and entry.grades > 1:
            badge = f"Grade {grade_of(traits(c), entry)} of 2" if held else "2 grades"
        elif isinstance(entry, Secret):
            badge = entry.price
        sub = reason or self.origin(row) or entry.text
        return Cell(entry.title, sub, badge, tone, "lock", dim=bool(reason) and not c.permission, check=held)

    def edit(self, row: Entry, column: int, value: Any) -> bool:
        return self.take(row) if value else self.drop(row)

    def take(self, row: Entry) -> bool:
        entry = self.copy_of(row)
        return self.doc.apply(f"Take {entry.name}", lambda c: creation.take(c, self.pick, entry))

    def drop(self, row: Entry) -> bool:
        if origin := self.origin(row):
            self.doc.root.refused.emit(f"{row.title}: {origin[0].lower()}{origin[1:]}, so it is no pick to give back.")
            return False
        return self.doc.apply(f"Give back {row.name}", lambda c: creation.drop(c, self.pick, row))
