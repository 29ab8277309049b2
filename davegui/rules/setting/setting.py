"""The `Setting` value, which holds a campaign's rule numbers and its lists of entries, and look-ups in it.

In memory a Setting is complete. Its file holds only what differs from the default Setting.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import filterfalse
from typing import Any, Literal, TypeVar, cast

from msgspec.structs import replace

from davegui.rules.basics.entries import (
    Boon,
    Concept,
    Condition,
    Edge,
    Entry,
    Gear,
    Quality,
    Secret,
    Species,
    Strangecraft,
)
from davegui.rules.basics.ids import id_from_name, with_unique_ids
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.values import Value, name_key, put_at
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.hidden_names import HiddenNames
from davegui.rules.setting.sheet_look import Look

E = TypeVar("E", bound=Entry)

# The name of one of a Setting's lists of entries, which is also the name of the field that holds the list.
Category = Literal[
    "boons", "edges", "species", "qualities", "gear", "crafts", "secrets", "conditions", "concepts", "creatures"
]
CATEGORIES: dict[Category, type[Entry]] = {
    "boons": Boon,
    "edges": Edge,
    "species": Species,
    "qualities": Quality,
    "gear": Gear,
    "crafts": Strangecraft,
    "secrets": Secret,
    "conditions": Condition,
    "concepts": Concept,
    "creatures": Creature,
}
CATEGORY_OF = {kind: category for category, kind in CATEGORIES.items()}
CATEGORY_WORDS: dict[Category, str] = {category: category.title() for category in CATEGORIES} | {
    "crafts": "Strangecrafts",
    "concepts": "Archetypes",
    "creatures": "Bestiary",
}
# The categories whose entries fit in one row of a spreadsheet.
LIST_CATEGORIES: tuple[Category, ...] = tuple(category for category in CATEGORIES if category != "creatures")
# The categories whose entries a requirement can name.
REQUIRABLE_CATEGORIES: tuple[Category, ...] = ("boons", "edges", "species", "secrets")
WORD_LISTS = ("given_names", "family_names", "languages", "legend_names")


class Struck(Value, frozen=True):
    """The names of the entries that the Director has struck (ruled out of the campaign), by category."""

    boons: tuple[str, ...] = ()
    edges: tuple[str, ...] = ()
    species: tuple[str, ...] = ()
    qualities: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    crafts: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    concepts: tuple[str, ...] = ()
    creatures: tuple[str, ...] = ()


class CategoryIndex:
    """Look-up tables for one category of a Setting's entries. Each table is made when it is first used."""

    def __init__(self, entries: tuple[Entry, ...], struck_names: tuple[str, ...], setting: "Setting") -> None:
        self._entries = entries
        self._setting = setting
        self.struck = frozenset(map(name_key, struck_names))

    @cached_property
    def by_id(self) -> dict[str, Entry]:
        return {entry.identity: entry for entry in self._entries}

    @cached_property
    def by_name(self) -> dict[str, Entry]:
        return {name_key(entry.name): entry for entry in self._entries}

    @cached_property
    def in_play(self) -> dict[str, Entry]:
        return {name: entry for name, entry in self.by_name.items() if name not in self.struck}

    @cached_property
    def offered(self) -> dict[str, Entry]:
        public = ((name, entry) for name, entry in self.in_play.items() if not self._setting.hides(entry))
        return {name: self._setting.hidden_names.for_players(entry) for name, entry in public}


class Setting(Value, frozen=True, kw_only=True, dict=True, gc=True):  # `cached_property` needs the last two
    """A campaign's rule numbers, lists of entries, bestiary, and lists of names and languages."""

    id: str = ""
    name: str = ""
    art: str = ""  # the name of a shipped icon, or "" for a default
    text: str = ""
    house_rules: str = ""
    look: Look = Look()
    builds_on_default: bool = True
    rules: Numbers
    struck: Struck = Struck()
    boons: tuple[Boon, ...] = ()
    edges: tuple[Edge, ...] = ()
    species: tuple[Species, ...] = ()
    qualities: tuple[Quality, ...] = ()
    gear: tuple[Gear, ...] = ()
    crafts: tuple[Strangecraft, ...] = ()
    secrets: tuple[Secret, ...] = ()
    conditions: tuple[Condition, ...] = ()
    concepts: tuple[Concept, ...] = ()
    creatures: tuple[Creature, ...] = ()
    given_names: tuple[str, ...] = ()
    family_names: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    legend_names: tuple[str, ...] = ()

    @property
    def identity(self) -> str:
        """The Setting's id, or an id derived from its name if it has none."""
        return self.id or id_from_name(self.name)

    @cached_property
    def indexes(self) -> dict[Category, CategoryIndex]:
        """The look-up tables of each category."""
        return {name: CategoryIndex(getattr(self, name), getattr(self.struck, name), self) for name in CATEGORIES}

    @cached_property
    def _hidden_crafts(self) -> set[str]:
        return {name_key(craft.name) for craft in self.crafts if craft.directors_only}

    def hides(self, entry: Entry) -> bool:
        """Return whether an entry is for the Director only. A hidden Strangecraft hides its Secrets."""
        return entry.directors_only or (isinstance(entry, Secret) and name_key(entry.craft) in self._hidden_crafts)

    @cached_property
    def hidden_names(self) -> HiddenNames:
        entries = [entry for category in CATEGORIES for entry in getattr(self, category)]
        return HiddenNames(list(filter(self.hides, entries)), list(filterfalse(self.hides, entries)))


def struck_keys(setting: Setting, category: Category) -> frozenset[str]:
    """Return the name keys of the entries of the category that the Director has struck."""
    return setting.indexes[category].struck


def allowed_entries(setting: Setting, category: Category) -> dict[str, Any]:
    """Return the entries that are not struck, including those for the Director only, by name key."""
    return setting.indexes[category].in_play


def offered_entries(setting: Setting, category: Category) -> dict[str, Any]:
    """Return the entries that a player may take, as a player gets them, by name key."""
    return setting.indexes[category].offered


def find_entry(setting: Setting, category: Category, name: str) -> Any:
    """Return the entry called `name` if a player may take it, or else None."""
    return offered_entries(setting, category).get(name_key(name))


def offered_of_type(setting: Setting, kind: type[E]) -> Mapping[str, E]:
    """Return the same as `offered_entries`, but for a class of entry, so that the result has a precise type."""
    return offered_entries(setting, CATEGORY_OF[kind])


def original_of(setting: Setting, entry: E) -> E | None:
    """Return the Setting's entry that `entry` is a copy of, even if it has been renamed or struck, or else None."""
    index = setting.indexes[CATEGORY_OF[type(entry)]]
    return cast(E | None, index.by_id.get(entry.identity) or index.by_name.get(name_key(entry.name)))


def is_struck(setting: Setting, entry: Entry) -> bool:
    return name_key((original_of(setting, entry) or entry).name) in struck_keys(setting, CATEGORY_OF[type(entry)])


def merge_with_default(own: Setting, default: Setting) -> Setting:
    """Return the complete Setting, given the part that its file holds.

    The default's entries come first, each replaced by the Setting's own entry of the same name. New entries follow.
    An entry that has the id of a struck default entry is that entry under a new name, so it replaces that entry too.
    """
    if not own.builds_on_default:
        return replace(own, **{category: with_unique_ids(getattr(own, category)) for category in CATEGORIES})
    lists = {name: getattr(own, name) or getattr(default, name) for name in WORD_LISTS}
    for category in CATEGORIES:
        inherited, added = dict(allowed_entries(default, category)), []
        unreplaced = set(inherited)
        if old_names := _old_names(own, inherited, category):
            own = strike_all(own, category, old_names.values(), False)
        for entry in getattr(own, category):
            if (name := old_names.get(entry.id, name_key(entry.name))) in unreplaced:
                unreplaced.remove(name)
                inherited[name] = entry
            else:
                added.append(entry)
        lists[category] = with_unique_ids((*inherited.values(), *added))
    return replace(own, **lists)


def _old_names(own: Setting, inherited: Mapping[str, Entry], category: Category) -> dict[str, str]:
    """Return the name key that each renamed default entry used to have, by the entry's id."""
    entries = getattr(own, category)
    gone = set(map(name_key, getattr(own.struck, category))) - {name_key(entry.name) for entry in entries}
    ids = {entry.id for entry in entries}
    return {entry.identity: name for name, entry in inherited.items() if name in gone and entry.identity in ids}


def own_part(setting: Setting, default: Setting) -> Setting:
    """Return the part of the Setting that its file holds. This is the inverse of `merge_with_default`.

    An inherited entry that was deleted or renamed is struck, because otherwise it would come back.
    """
    if not setting.builds_on_default:
        return setting
    lists: dict[str, Any] = {name: () for name in WORD_LISTS if getattr(setting, name) == getattr(default, name)}
    for category in CATEGORIES:
        unchanged = set(getattr(default, category))
        name_counts = Counter(name_key(entry.name) for entry in getattr(setting, category))
        lists[category] = tuple(
            entry
            for entry in getattr(setting, category)
            if entry not in unchanged or name_counts[name_key(entry.name)] > 1
        )
        gone = [entry.name for name, entry in allowed_entries(default, category).items() if name not in name_counts]
        setting = strike_all(setting, category, gone, True)
    return replace(setting, **lists)


def strike(setting: Setting, category: Category, name: str, is_out: bool) -> Setting:
    """Strike the entry called `name` or, if `is_out` is false, allow it again."""
    return strike_all(setting, category, [name], is_out)


def strike_all(setting: Setting, category: Category, names: Iterable[str], is_out: bool) -> Setting:
    """Strike the entries with these names or, if `is_out` is false, allow them again.

    A name that is already struck keeps its place in the list, so that striking it again changes nothing.
    """
    by_key = {name_key(name): name for name in names}
    already_struck = struck_keys(setting, category)
    kept = (name for name in getattr(setting.struck, category) if is_out or name_key(name) not in by_key)
    added = (name for each_key, name in by_key.items() if is_out and each_key not in already_struck)
    return put_at(setting, ("struck", category), (*kept, *added))


def granted_entry(setting: Setting, name: str) -> Boon | Edge | None:
    """Return the Boon or Edge that a Grants effect means by `name`, or None if it is missing or struck."""
    key = name_key(name)
    entry: Boon | Edge | None = allowed_entries(setting, "boons").get(key) or allowed_entries(setting, "edges").get(key)
    return entry and setting.hidden_names.for_players(entry)
