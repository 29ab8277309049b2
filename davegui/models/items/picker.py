"""The list that Boons, Edges and Secrets are picked from."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import NamedTuple

from davegui.models.documents.document import Source
from davegui.models.items.rows import Cell, EditableRows
from davegui.models.items.search import Searchable, catalogue
from davegui.rules.basics.entries import Boon, Edge, Entry, Secret
from davegui.rules.basics.spelling import folded
from davegui.rules.basics.stats import Stat, Stats
from davegui.rules.basics.values import Address, key
from davegui.rules.basics.words import joined
from davegui.rules.building import archetypes, creation, homemade
from davegui.rules.character.character import Character
from davegui.rules.character.traits import grade_of, traits, unmet
from davegui.rules.setting.secrecy import open_to
from davegui.rules.setting.setting import SHELVES, Setting, counterpart, find


class Filter(NamedTuple):
    stat: Stat | None = None
    only_takeable: bool = False


class Held(NamedTuple):
    address: Address
    entry: Entry  # the character's own copy, which may be older than the Setting's


class RowState(NamedTuple):
    """What can be done with a row."""

    held: bool = False
    picked: bool = False  # and so can be given back
    own: bool = False
    spare: bool = False
    takeable: bool = False  # there is a grade of it that is not held
    barred: bool = False
    reason: str = ""


class _Order(NamedTuple):
    held: frozenset[str]  # the names of those that are
    suited: frozenset[str]  # the keys of the names that go with the concept
    words: frozenset[str]  # of the concept, to find among tags
    stats: Stats

    def suits(self, entry: Entry) -> bool:
        return key(entry.name) in self.suited or not self.words.isdisjoint(map(folded, entry.tags))

    def rank(self, entry: Entry) -> tuple[bool, bool, int]:
        rating = self.stats[entry.stat] if isinstance(entry, Boon) and entry.stat else 0
        return entry.name not in self.held, not self.suits(entry), -rating


@lru_cache(maxsize=8)
def _in_order(setting: Setting, pick: creation.Pick, order: _Order) -> list[Entry]:
    return sorted(catalogue(setting, pick), key=order.rank)


class PickerModel(EditableRows[Entry]):
    def __init__(self, doc: Source[Character], pick: creation.Pick, setting: Callable[[], Setting]) -> None:
        super().__init__()
        self.doc = doc
        self.pick = pick
        self.why_not: Callable[[Entry], str] = lambda _: ""
        self._setting = setting
        self._held: dict[Entry, Held] = {}  # by the row that stands for it
        self._own_order: list[Entry] = []
        self._order: _Order | None = None
        self._gathered_for: tuple[Character, Setting, Filter] | None = None
        self._entries = Searchable()

    def reorder(self) -> None:
        """What is held, what suits the concept, the best Stats. On request, or a row would jump from under a click."""
        self._order = self._gathered_for = None

    def load(self, query: str, only: Filter) -> None:
        wanted = self.doc.value, open_to(self.doc.value, self._setting()), only
        if wanted != self._gathered_for:
            self._gathered_for = wanted
            self._gather(*wanted)
        self.show(self._entries.matching(query))

    def _gather(self, character: Character, setting: Setting, only: Filter) -> None:
        self._held = {}
        unlisted = []
        for address, entry in creation.held_entries(character):
            if isinstance(entry, SHELVES[self.pick]) and key(entry.name) in traits(character).names:
                listed = find(setting, self.pick, (counterpart(setting, entry) or entry).name)
                if (listed or entry) not in self._held:
                    self._held[listed or entry] = Held(address, entry)
                    if listed is None:
                        unlisted.append(entry)
        own = self._keep_places([*unlisted, *homemade.spares(character, self.pick)])
        if self._order is None:
            held = frozenset(row.name for row in self._held)
            self._order = _Order(
                held,
                archetypes.suited(character, setting),
                archetypes.concept_words(character),
                traits(character).stats,
            )
        self.why_not = creation.why_not_take(character, self.pick)
        entries = _in_order(setting, self.pick, self._order)
        if only.stat:
            entries = [e for e in entries if isinstance(e, Boon) and e.stat == only.stat]
        if self.pick == "secrets" and character.craft:
            craft = {key(each.name) for each in (character.craft, counterpart(setting, character.craft)) if each}
            entries = [e for e in entries if (isinstance(e, Secret) and key(e.craft) in craft) or e in self._held]
        if only.only_takeable and not character.permission:
            can_take = creation.can_take(character, self.pick)
            entries = [e for e in entries if can_take(e) or e in self._held]
        self._entries = Searchable((*own, *entries))

    def _keep_places(self, own: list[Entry]) -> list[Entry]:
        """A player's own entries keep their rows, ticked or not."""
        places = {entry.identity: place for place, entry in enumerate(self._own_order)}
        self._own_order = sorted(own, key=lambda entry: places.get(entry.identity, len(places)))
        return self._own_order

    def key(self, row: Entry) -> Hashable:
        return row.identity

    def held(self, row: Entry | None) -> Held | None:
        return self._held.get(row) if row else None

    def copy_of(self, row: Entry) -> Entry:
        held = self.held(row)
        return held.entry if held else row

    def state_of(self, row: Entry) -> RowState:
        character = self.doc.value
        entry = self.copy_of(row)
        held = row in self._held
        grade, grades = (
            (grade_of(traits(character), entry), entry.grades) if isinstance(entry, Edge) else (int(held), 1)
        )
        why_not = self.why_not(entry) if grade < grades else ""
        return RowState(
            held=held,
            picked=held and not self.origin(row),
            own=held and homemade.is_own(self._setting(), entry),
            spare=row in homemade.spares(character, self.pick),
            takeable=grade < grades,
            barred=bool(character.barred(why_not)),
            reason=(unmet(traits(character), entry, grade) if held else "") or why_not,
        )

    def origin(self, row: Entry) -> str:
        """How the character came by it, if not by a pick."""
        held = self.held(row)
        if not held or creation.times_taken(self.doc.value, self.pick, held.entry):
            return ""
        return "Bought with XP" if held.address[0] == "purchases" else "Free with the Species"

    def cells(self, row: Entry) -> Cell:
        character = self.doc.value
        entry = self.copy_of(row)
        held = row in self._held
        reason = "" if held else self.why_not(entry)
        badge, tone = "", "accent"
        if isinstance(entry, Boon) and entry.stat:
            badge, tone = entry.stat.title(), entry.stat
        elif isinstance(entry, Edge) and entry.grades > 1:
            badge = f"Grade {grade_of(traits(character), entry)} of 2" if held else "2 grades"
        elif isinstance(entry, Secret):
            badge = entry.price
        if not held and self._order and self._order.suits(row):
            badge = joined(" · ", "Suits you", badge)
        # That the picks are used up is true of every row, and is said once, above the list.
        own_reason = (
            reason
            if held or creation.picks_left(character, self.pick) > 0
            else creation.ineligible(character, traits(character), entry)
        )
        sub = joined(" · ", self.origin(row), entry.text)
        return Cell(
            entry.title, sub, badge, tone, "lock", dim=bool(character.barred(reason)), check=held, reason=own_reason
        )

    def tick(self, row: Entry, on: bool) -> bool:
        return self.take(row) if on else self.drop(row)

    def _apply(self, name: str, edit: Callable[[Character], Character]) -> bool:
        return self.doc.apply(name, homemade.keeping_spares(self._setting(), edit))

    def take(self, row: Entry) -> bool:
        entry = self.copy_of(row)
        return self._apply(f"Take {entry.name}", lambda character: creation.take(character, self.pick, entry))

    def drop(self, row: Entry) -> bool:
        entry = self.copy_of(row)
        if origin := self.origin(row):
            self.doc.root.told.emit(f"{entry.title} is no pick to give back. {origin}.")
            return False
        done = self._apply(f"Give back {entry.name}", lambda character: creation.drop(character, self.pick, entry))
        if done and entry.choice.strip():
            self.doc.root.told.emit(f"{entry.title} is given back. Undo returns it with its answer.")
        return done
