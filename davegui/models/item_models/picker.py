"""The list from which a player picks Boons, Edges or Secrets."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from davegui.models.documents.document import Source
from davegui.models.item_models.entry_cells import entry_cell
from davegui.models.item_models.rows import Cell, EditableRows
from davegui.models.item_models.search import Searchable, catalogue
from davegui.rules.basics.effects import Ability, Effect, Evade, Needs, Requires, price_text
from davegui.rules.basics.entries import Boon, Edge, Entry, Secret
from davegui.rules.basics.stats import Stat, Stats
from davegui.rules.basics.values import Address, name_key
from davegui.rules.basics.words import joined, search_form
from davegui.rules.building import archetypes, creation, homemade
from davegui.rules.character.character import Character
from davegui.rules.character.traits import grade_of, traits, why_unmet
from davegui.rules.setting.hidden_entries import as_offered_to
from davegui.rules.setting.setting import CATEGORIES, Setting, find_entry, original_of


class Filter(NamedTuple):
    """The picker's filters: only the Boons of one Stat, and only the entries that the character can take."""

    stat: Stat | None = None
    only_takeable: bool = False


class HeldEntry(NamedTuple):
    """An entry that the character has, with its address in the character."""

    address: Address
    entry: Entry  # The character's own copy, which may be older than the Setting's.


class RowState(NamedTuple):
    """How a row's entry relates to the character, which decides what can be done with it."""

    held: bool = False  # The character has the entry.
    picked: bool = False  # The entry was taken with a pick, and so can be removed.
    own: bool = False  # The entry is held, and the player wrote it.
    spare: bool = False  # The entry is one of the character's spares.
    takeable: bool = False  # The entry has a grade that the character lacks.
    barred: bool = False  # The rules forbid taking the entry, and the Director has not given permission.
    reason: str = ""


class _SortOrder(NamedTuple):
    """The facts about a character that the list is sorted by, as they were when the list was last sorted."""

    held: frozenset[str]  # The names of the entries that the character has.
    suited: frozenset[str]  # The name keys of the entries that suit the character's concept.
    words: frozenset[str]  # The words of the concept, which are looked for among an entry's tags.
    stats: Stats

    def suits(self, entry: Entry) -> bool:
        """Return whether an entry suits the character's concept, by its name or its tags."""
        return name_key(entry.name) in self.suited or not self.words.isdisjoint(map(search_form, entry.tags))

    def sort_key(self, entry: Entry) -> tuple[bool, bool, int]:
        """Return a key that puts held entries first, then those that suit the concept, then Boons of high Stats."""
        rating = self.stats[entry.stat] if isinstance(entry, Boon) and entry.stat else 0
        return entry.name not in self.held, not self.suits(entry), -rating


@lru_cache(maxsize=8)
def _sorted_entries(setting: Setting, pick: creation.Pick, order: _SortOrder) -> list[Entry]:
    return sorted(catalogue(setting, pick), key=order.sort_key)


def _is_requirement(effect: Effect) -> bool:
    return isinstance(effect, Needs | Requires) and not effect.second_grade


class PickerModel(EditableRows[Entry]):
    """The list of a Setting's Boons, Edges or Secrets, with a tick on each entry that the character has."""

    def __init__(self, doc: Source[Character], pick: creation.Pick, setting: Callable[[], Setting]) -> None:
        super().__init__()
        self.doc = doc
        self.pick = pick
        self.why_not: Callable[[Entry], str] = lambda _: ""
        self._setting = setting
        self._held: dict[Entry, HeldEntry] = {}  # Keyed by the entry that is the row in the list.
        self._own_order: list[Entry] = []
        self._order: _SortOrder | None = None
        self._collected_for: tuple[Character, Setting, Filter] | None = None
        self._entries = Searchable()

    def reorder(self) -> None:
        """Sort the list again at the next `load`. This is done only on request, or a clicked row would move."""
        self._order = self._collected_for = None

    def load(self, query: str, filters: Filter) -> None:
        """List the entries that pass the filters and match the query."""
        inputs = self.doc.value, as_offered_to(self.doc.value, self._setting()), filters
        if inputs != self._collected_for:
            self._collected_for = inputs
            self._collect_entries(*inputs)
        self.show(self._entries.matching(query))

    def _collect_entries(self, character: Character, setting: Setting, filters: Filter) -> None:
        """Build the list to search: the player's own entries, and then the Setting's entries that pass the filters."""
        self._held = {}
        unlisted = []
        for address, entry in creation.held_entries(character):
            if isinstance(entry, CATEGORIES[self.pick]) and name_key(entry.name) in traits(character).names:
                listed = find_entry(setting, self.pick, (original_of(setting, entry) or entry).name)
                if (listed or entry) not in self._held:
                    self._held[listed or entry] = HeldEntry(address, entry)
                    if listed is None:
                        unlisted.append(entry)
        own = self._in_previous_order([*unlisted, *homemade.spares(character, self.pick)])
        if self._order is None:
            held = frozenset(row.name for row in self._held)
            self._order = _SortOrder(
                held,
                archetypes.suited(character, setting),
                archetypes.concept_words(character),
                traits(character).stats,
            )
        self.why_not = creation.why_not_take(character, self.pick)
        entries = _sorted_entries(setting, self.pick, self._order)
        if filters.stat:
            entries = [e for e in entries if isinstance(e, Boon) and e.stat == filters.stat]
        if self.pick == "secrets" and character.build.craft:
            craft = {
                name_key(each.name)
                for each in (character.build.craft, original_of(setting, character.build.craft))
                if each
            }
            entries = [e for e in entries if (isinstance(e, Secret) and name_key(e.craft) in craft) or e in self._held]
        if filters.only_takeable and not character.permission:
            can_take = creation.can_take(character, self.pick)
            entries = [e for e in entries if can_take(e) or e in self._held]
        self._entries = Searchable((*own, *entries))

    def _in_previous_order(self, own: list[Entry]) -> list[Entry]:
        """Return the player's own entries in their previous order, so that ticking an entry does not move it."""
        places = {entry.identity: place for place, entry in enumerate(self._own_order)}
        self._own_order = sorted(own, key=lambda entry: places.get(entry.identity, len(places)))
        return self._own_order

    def key(self, row: Entry) -> Hashable:
        return row.identity

    def held(self, row: Entry | None) -> HeldEntry | None:
        """Return the character's copy of a row's entry and its address, or None if the character lacks it."""
        return self._held.get(row) if row else None

    def copy_of(self, row: Entry) -> Entry:
        """Return the character's copy of a row's entry, or the row's entry if the character lacks it."""
        held = self.held(row)
        return held.entry if held else row

    def state_of(self, row: Entry) -> RowState:
        character = self.doc.value
        entry = self.copy_of(row)
        held = row in self._held
        if isinstance(entry, Edge):
            grade, grades = grade_of(traits(character), entry), entry.grades
        else:
            grade, grades = int(held), 1
        unmet_needs = why_unmet(traits(character), entry, grade) if held else ""
        why_not = self.why_not(entry) if grade < grades else ""
        return RowState(
            held=held,
            picked=held and not self.origin(row),
            own=held and homemade.is_own(self._setting(), entry),
            spare=row in homemade.spares(character, self.pick),
            takeable=grade < grades,
            barred=bool(character.unless_permitted(why_not)),
            reason=unmet_needs or why_not,
        )

    def origin(self, row: Entry) -> str:
        """Return how the character got an entry, in words, or "" if it was picked or is not held."""
        held = self.held(row)
        if not held or creation.times_taken(self.doc.value, self.pick, held.entry):
            return ""
        return "Bought with XP" if "purchases" in held.address else "Free with the Species"

    def cells(self, row: Entry) -> Cell:
        """Return a row with the entry's whole text, its cost and Stat in the badge, and any unmet need below."""
        character = self.doc.value
        entry = self.copy_of(row)
        held = row in self._held
        if held:
            reason = ""
        elif creation.picks_left(character, self.pick) > 0:
            reason = self.why_not(entry)
        else:
            # "No picks left" is true of every row, so it is said once above the list and left out here.
            reason = creation.why_ineligible(character, traits(character), entry)
        requirements = ", ".join(str(effect) for effect in entry.effects if _is_requirement(effect))
        suits = "Suits you" if not held and self._order and self._order.suits(row) else ""
        unmet = reason or why_unmet(traits(character), entry)
        cell = entry_cell(entry)
        return replace(
            cell,
            sub=joined(" ", cell.sub, f"{requirements}, which you have." if requirements and not unmet else ""),
            badge=joined(" · ", suits, self._cost_and_kind(entry, held)),
            icon="lock",
            dim=bool(character.unless_permitted(reason)),
            check=held,
            reason=unmet or self.origin(row),
        )

    def _cost_and_kind(self, entry: Entry, held: bool) -> str:
        if isinstance(entry, Secret):
            return entry.price
        prices = (price_text(each.spark) for each in entry.effects if isinstance(each, Ability | Evade))
        cost = next(filter(None, prices), "")
        if isinstance(entry, Edge) and entry.grades > 1:
            grades = f"Grade {grade_of(traits(self.doc.value), entry)} of 2" if held else "2 grades"
            return joined(" · ", cost, grades)
        return joined(" · ", cost, entry.stat.title() if isinstance(entry, Boon) and entry.stat else "")

    def tick(self, row: Entry, on: bool) -> bool:
        return self.take(row) if on else self.drop(row)

    def _apply(self, name: str, edit: Callable[[Character], Character]) -> bool:
        """Apply an edit, and keep as a spare anything that it removes and the Setting cannot supply again."""
        return self.doc.apply(name, homemade.keeping_spares(self._setting(), edit))

    def take(self, row: Entry) -> bool:
        """Spend a pick on a row's entry, and return whether that was allowed."""
        entry = self.copy_of(row)
        return self._apply(f"Take {entry.name}", lambda character: creation.take(character, self.pick, entry))

    def drop(self, row: Entry) -> bool:
        """Remove a picked entry, and return whether that was allowed. An entry that was not picked stays."""
        entry = self.copy_of(row)
        if origin := self.origin(row):
            self.doc.root.message.emit(f"{entry.title} cannot be removed here. It was {origin[0].lower()}{origin[1:]}.")
            return False
        done = self._apply(f"Remove {entry.name}", lambda character: creation.drop(character, self.pick, entry))
        if done and entry.choice.strip():
            self.doc.root.message.emit(f"{entry.title} was removed. Undo brings it back with your answer.")
        return done
