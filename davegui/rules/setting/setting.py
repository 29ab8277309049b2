"""A campaign's rule numbers and lists. In memory a Setting is whole; its file holds only what it changes."""

from collections import Counter
from collections.abc import Iterable, Mapping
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
from davegui.rules.basics.identity import id_of
from davegui.rules.basics.memory import remembered
from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.values import Value, key, put_at
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.look import Look

E = TypeVar("E", bound=Entry)

Shelf = Literal[
    "boons", "edges", "species", "qualities", "gear", "crafts", "secrets", "conditions", "concepts", "creatures"
]
SHELVES: dict[Shelf, type[Entry]] = {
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
SHELF_OF = {kind: shelf for shelf, kind in SHELVES.items()}
SHELF_WORDS: dict[Shelf, str] = {shelf: shelf.title() for shelf in SHELVES} | {
    "crafts": "Strangecrafts",
    "creatures": "Bestiary",
}
LISTS: tuple[Shelf, ...] = tuple(shelf for shelf in SHELVES if shelf != "creatures")  # whose entries fit a row
HOLDABLE: tuple[Shelf, ...] = ("boons", "edges", "species", "secrets")  # what a requirement can name
WORD_LISTS = ("given_names", "family_names", "languages", "legend_names")


class Struck(Value, frozen=True):
    """The names that the Director has ruled out, shelf by shelf."""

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


class Setting(Value, frozen=True, kw_only=True):
    id: str = ""
    name: str = ""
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
        return self.id or id_of(self.name)


@remembered(32)
def struck(setting: Setting, shelf: Shelf) -> frozenset[str]:
    return frozenset(map(key, getattr(setting.struck, shelf)))


@remembered(64)
def in_play(setting: Setting, shelf: Shelf) -> dict[str, Any]:
    """The entries that are not struck, the Director's own among them, by the key of their name."""
    ruled_out = struck(setting, shelf)
    return {name: entry for entry in getattr(setting, shelf) if (name := key(entry.name)) not in ruled_out}


def hidden_crafts(setting: Setting) -> set[str]:
    """The keys of those that are the Director's only, as their Secrets then are."""
    return {key(craft.name) for craft in setting.crafts if craft.directors_only}


@remembered(64)
def offered(setting: Setting, shelf: Shelf) -> dict[str, Any]:
    """Those that a player may take."""
    found = {name: entry for name, entry in in_play(setting, shelf).items() if not entry.directors_only}
    if shelf == "secrets" and (hidden := hidden_crafts(setting)):
        return {name: secret for name, secret in found.items() if key(secret.craft) not in hidden}
    return found


def find(setting: Setting, shelf: Shelf, name: str) -> Any:
    return offered(setting, shelf).get(key(name))


def on_offer(setting: Setting, kind: type[E]) -> Mapping[str, E]:
    """`offered`, for a caller that knows the kind of entry."""
    return offered(setting, SHELF_OF[kind])


@remembered(64)
def _listed(setting: Setting, shelf: Shelf) -> tuple[dict[str, Entry], dict[str, Entry]]:
    entries: tuple[Entry, ...] = getattr(setting, shelf)
    return {entry.identity: entry for entry in entries}, {key(entry.name): entry for entry in entries}


def counterpart(setting: Setting, entry: E) -> E | None:
    """The Setting's entry of which this is a copy, whatever it is called by now, and even if it is struck."""
    by_id, by_name = _listed(setting, SHELF_OF[type(entry)])
    return cast(E | None, by_id.get(entry.identity) or by_name.get(key(entry.name)))


def is_struck(setting: Setting, entry: Entry) -> bool:
    return key((counterpart(setting, entry) or entry).name) in struck(setting, SHELF_OF[type(entry)])


def told_apart(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """An entry that was copied by hand in a file comes with the id of its original."""
    seen: set[str] = set()
    distinct = []
    for entry in entries:
        while entry.id in seen:
            entry = replace(entry, id=id_of(f"{entry.id} {entry.name}"))
        if entry.id:
            seen.add(entry.id)
        distinct.append(entry)
    return tuple(distinct)


def inherit(own: Setting, default: Setting) -> Setting:
    """The whole Setting: the default's entries, each replaced by one of its name, then the new ones."""
    if not own.builds_on_default:
        return replace(own, **{shelf: told_apart(getattr(own, shelf)) for shelf in SHELVES})
    lists = {name: getattr(own, name) or getattr(default, name) for name in WORD_LISTS}
    for shelf in SHELVES:
        inherited, added = dict(in_play(default, shelf)), []
        unreplaced = set(inherited)
        for entry in getattr(own, shelf):
            if (name := key(entry.name)) in unreplaced:
                unreplaced.remove(name)
                inherited[name] = entry
            else:
                added.append(entry)
        lists[shelf] = told_apart((*inherited.values(), *added))
    return replace(own, **lists)


def own_part(setting: Setting, default: Setting) -> Setting:
    """The inverse of `inherit`. An inherited entry that was deleted or renamed is struck, or it would come back."""
    if not setting.builds_on_default:
        return setting
    lists: dict[str, Any] = {name: () for name in WORD_LISTS if getattr(setting, name) == getattr(default, name)}
    for shelf in SHELVES:
        unchanged = set(getattr(default, shelf))
        times = Counter(key(entry.name) for entry in getattr(setting, shelf))
        lists[shelf] = tuple(e for e in getattr(setting, shelf) if e not in unchanged or times[key(e.name)] > 1)
        gone = [entry.name for name, entry in in_play(default, shelf).items() if name not in times]
        setting = strike_all(setting, shelf, gone, True)
    return replace(setting, **lists)


def strike(setting: Setting, shelf: Shelf, name: str, out: bool) -> Setting:
    return strike_all(setting, shelf, [name], out)


def strike_all(setting: Setting, shelf: Shelf, names: Iterable[str], out: bool) -> Setting:
    """A name that is struck already keeps its place, so that striking it again is no change."""
    named = {key(name): name for name in names}
    before = struck(setting, shelf)
    kept = (name for name in getattr(setting.struck, shelf) if out or key(name) not in named)
    added = (name for mark, name in named.items() if out and mark not in before)
    return put_at(setting, ("struck", shelf), (*kept, *added))


def granted(setting: Setting, name: str) -> Boon | Edge | None:
    entry: Boon | Edge | None = in_play(setting, "boons").get(key(name)) or in_play(setting, "edges").get(key(name))
    return entry
