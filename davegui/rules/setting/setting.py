"""A campaign's rule numbers and lists. In memory a Setting is whole; its file holds only what it changes."""

from collections import Counter
from functools import lru_cache
from typing import Any, Literal

from msgspec.structs import replace

from davegui.rules.basics.effects import Grants, Requires
from davegui.rules.basics.entries import Boon, Concept, Edge, Entry, Gear, Quality, Secret, Species, Strangecraft
from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.values import Refused, Value, append_at, key, put_at, remembered, remove_at, unused_name

Shelf = Literal["boons", "edges", "species", "qualities", "gear", "crafts", "secrets", "concepts"]
SHELVES: dict[Shelf, type[Entry]] = {
    "boons": Boon,
    "edges": Edge,
    "species": Species,
    "qualities": Quality,
    "gear": Gear,
    "crafts": Strangecraft,
    "secrets": Secret,
    "concepts": Concept,
}
SHELF_OF = {kind: shelf for shelf, kind in SHELVES.items()}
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
    concepts: tuple[str, ...] = ()


class Setting(Value, frozen=True, kw_only=True):
    name: str = ""
    text: str = ""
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
    concepts: tuple[Concept, ...] = ()
    given_names: tuple[str, ...] = ()
    family_names: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    legend_names: tuple[str, ...] = ()


def struck(setting: Setting, shelf: Shelf) -> set[str]:
    return {key(name) for name in getattr(setting.struck, shelf)}


@remembered(64)
def offered(setting: Setting, shelf: Shelf) -> dict[str, Any]:
    """The entries that a player may take, by the key of their name."""
    ruled_out = struck(setting, shelf)
    return {name: entry for entry in getattr(setting, shelf) if (name := key(entry.name)) not in ruled_out}


def find(setting: Setting, shelf: Shelf, name: str) -> Any:
    return offered(setting, shelf).get(key(name))


def inherit(own: Setting, default: Setting) -> Setting:
    """The whole Setting: the default's entries, each replaced by one of its name, then the new ones."""
    if not own.builds_on_default:
        return own
    lists = {name: getattr(own, name) or getattr(default, name) for name in WORD_LISTS}
    for shelf in SHELVES:
        inherited, added = dict(offered(default, shelf)), []
        unreplaced = set(inherited)
        for entry in getattr(own, shelf):
            if (name := key(entry.name)) in unreplaced:
                unreplaced.remove(name)
                inherited[name] = entry
            else:
                added.append(entry)
        lists[shelf] = (*inherited.values(), *added)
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
        for name, entry in offered(default, shelf).items():
            if name not in times:
                setting = strike(setting, shelf, entry.name, True)
    return replace(setting, **lists)


def new_setting(default: Setting) -> Setting:
    return inherit(Setting(name="My Setting", rules=default.rules), default)


def build_on_default(setting: Setting, default: Setting, builds: bool) -> Setting:
    own = replace(own_part(setting, default), builds_on_default=builds)
    for shelf in () if builds else SHELVES:
        listed = {key(entry.name) for entry in getattr(own, shelf)}
        own = put_at(own, ("struck", shelf), tuple(name for name in getattr(own.struck, shelf) if key(name) in listed))
    return inherit(own, default)


def is_inherited(setting: Setting, default: Setting, shelf: Shelf, index: int) -> bool:
    inherited = offered(default, shelf) if setting.builds_on_default else {}
    return index < len(inherited) and key(getattr(setting, shelf)[index].name) in inherited


def add_entry(setting: Setting, shelf: Shelf, entry: Entry) -> Setting:
    name = unused_name(entry.name, (other.name for other in getattr(setting, shelf)))
    return append_at(setting, (shelf,), replace(entry, name=name, choice=""))


@lru_cache(maxsize=32_768)
def _mentions(entry: Entry) -> frozenset[str]:
    """The keys of the other entries that this one names."""
    names = [effect.name for effect in entry.effects if isinstance(effect, Grants | Requires)]
    names += [entry.craft] if isinstance(entry, Secret) else []
    names += [*entry.boons, *entry.edges, *entry.gear] if isinstance(entry, Concept) else []
    return frozenset(map(key, names))


def rename_entry(setting: Setting, shelf: Shelf, index: int, name: str) -> Setting:
    """Whatever named the entry follows it: a Species' grant, a requirement, a craft's Secrets, a concept."""
    entries = getattr(setting, shelf)
    old, new = key(entries[index].name), key(name)
    if not new:
        raise Refused("An entry needs a name.")
    if new != old and any(key(other.name) == new for other in entries):
        raise Refused(f"This Setting already has a {SHELVES[shelf].__name__} called {name}.")

    # A name being typed may pass through that of an entry on another shelf, whose references must stay.
    others = (key(entry.name) for each in HOLDABLE if each != shelf for entry in getattr(setting, each))
    only_holder = shelf in HOLDABLE and old not in others

    def follow(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name if key(other) == old else other for other in names)

    def renamed(entry: Entry) -> Entry:
        if isinstance(entry, Secret) and shelf == "crafts" and key(entry.craft) == old:
            return replace(entry, craft=name)
        if isinstance(entry, Concept) and shelf in ("boons", "edges", "gear"):
            return put_at(entry, (shelf,), follow(getattr(entry, shelf)))
        for effect in entry.effects if only_holder else ():
            if isinstance(effect, Grants | Requires) and key(effect.name) == old:
                entry = put_at(entry, ("effects", entry.effects.index(effect), "name"), name)
        return entry

    lists: dict[str, Any] = {
        each: tuple(renamed(entry) if old in _mentions(entry) else entry for entry in getattr(setting, each))
        for each in SHELVES
    }
    setting = put_at(replace(setting, **lists), ("struck", shelf), follow(getattr(setting.struck, shelf)))
    return put_at(setting, (shelf, index, "name"), name)


def revise_entry(setting: Setting, default: Setting, shelf: Shelf, index: int, new: Entry) -> Setting:
    """Once changed, an entry is no longer the book's or ours, unless it is changed back."""
    if new.name != getattr(setting, shelf)[index].name:
        setting = rename_entry(setting, shelf, index, new.name)
    original = find(default, shelf, new.name) if is_inherited(setting, default, shelf, index) else None
    unchanged = original is not None and replace(new, source=original.source) == original
    return put_at(setting, (shelf, index), original if unchanged else replace(new, source="own"))


def strike(setting: Setting, shelf: Shelf, name: str, out: bool) -> Setting:
    others = tuple(other for other in getattr(setting.struck, shelf) if key(other) != key(name))
    return put_at(setting, ("struck", shelf), (*others, name) if out else others)


def delete_entry(setting: Setting, shelf: Shelf, index: int) -> Setting:
    return remove_at(strike(setting, shelf, getattr(setting, shelf)[index].name, False), (shelf,), index)


def granted(setting: Setting, name: str) -> Boon | Edge | None:
    entry: Boon | Edge | None = find(setting, "boons", name) or find(setting, "edges", name)
    return entry


def setting_problems(setting: Setting) -> list[str]:
    """What would trip a player up: names that clash or lead nowhere."""
    problems = [] if setting.name.strip() else ["The Setting has no name."]
    for shelf, kind in SHELVES.items():
        seen: set[str] = set()
        ruled_out = struck(setting, shelf)
        for entry in getattr(setting, shelf):
            name, what = key(entry.name), f"{kind.__name__} {entry.title}"
            if name in seen:
                problems.append(f"{what} is listed twice.")
            seen.add(name)
            if name in ruled_out:
                continue
            if isinstance(entry, Boon) and entry.stat is None:
                problems.append(f"{what} belongs to no Stat.")
            if isinstance(entry, Edge) and not entry.drawback.strip():
                problems.append(f"{what} has no drawback.")
            if isinstance(entry, Secret) and not find(setting, "crafts", entry.craft):
                problems.append(f"{what} belongs to no Strangecraft of this Setting.")
            for effect in entry.effects:
                if isinstance(effect, Grants) and not granted(setting, effect.name):
                    problems.append(f"{what} gives “{effect.name}”, which is no Boon or Edge of this Setting.")
                if isinstance(effect, Requires) and not any(find(setting, each, effect.name) for each in HOLDABLE):
                    problems.append(f"{what} needs “{effect.name}”, which this Setting does not offer.")
        problems += [f"“{name}” is struck, but is no {kind.__name__} here." for name in sorted(ruled_out - seen)]
    return problems
