"""A Director's changes to a Setting's lists."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from davegui.rules.basics.effects import Grants, Requires
from davegui.rules.basics.entries import Boon, Concept, Entry, Gear, Secret, Species, Strangecraft
from davegui.rules.basics.values import Refused, key, put_at, unused_name
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import (
    HOLDABLE,
    SHELF_OF,
    SHELVES,
    E,
    Setting,
    Shelf,
    in_play,
    inherit,
    offered,
    strike_all,
    told_apart,
)


def new_setting(default: Setting) -> Setting:
    return inherit(Setting(name="My Setting", rules=default.rules), default)


def is_stand_in(entry: Entry) -> bool:
    """Whether we wrote it. The plain Species stays, since everybody has to be something."""
    return entry.source == "ours" and not (isinstance(entry, Species) and not entry.effects)


def build_on_default(setting: Setting, default: Setting, builds: bool) -> Setting:
    """Standing alone drops the default's stand-ins. What is the book's stays, as the Setting's own."""
    if builds:
        return inherit(replace(setting, builds_on_default=True), default)
    for shelf in SHELVES:
        stand_ins = set(filter(is_stand_in, getattr(default, shelf)))
        places = [place for place, entry in enumerate(getattr(setting, shelf)) if entry in stand_ins]
        setting = delete_entries(setting, shelf, places)
    return replace(setting, builds_on_default=False)


def is_inherited(setting: Setting, default: Setting, shelf: Shelf, index: int) -> bool:
    inherited = in_play(default, shelf) if setting.builds_on_default else {}
    return index < len(inherited) and key(getattr(setting, shelf)[index].name) in inherited


def _as_listed(entry: Entry) -> Entry:
    """Only an owner's copy of gear has alterations."""
    return replace(entry, altered=()) if isinstance(entry, Gear) else entry


def add_entry(setting: Setting, shelf: Shelf, entry: Entry) -> Setting:
    name = unused_name(entry.name, (other.name for other in getattr(setting, shelf)))
    added = replace(_as_listed(entry), name=name, choice="")
    return put_at(setting, (shelf,), told_apart((*getattr(setting, shelf), added)))


@lru_cache(maxsize=32_768)
def _mentions(entry: Entry) -> frozenset[str]:
    """The keys of the other entries that this one names."""
    names = [effect.name for effect in entry.effects if isinstance(effect, Grants | Requires)]
    names += [entry.craft] if isinstance(entry, Secret) else []
    names += [*entry.boons, *entry.edges, *entry.gear] if isinstance(entry, Concept) else []
    return frozenset(map(key, names))


def following(entry: E, kind: type[Entry], renamed: Mapping[str, str]) -> E:
    """Naming entries of that kind by their new names, which `renamed` has by the keys of their old ones."""
    if isinstance(entry, Secret) and kind is Strangecraft and key(entry.craft) in renamed:
        return put_at(entry, ("craft",), renamed[key(entry.craft)])
    for place, effect in enumerate(entry.effects if SHELF_OF[kind] in HOLDABLE else ()):
        if isinstance(effect, Grants | Requires) and key(effect.name) in renamed:
            entry = put_at(entry, ("effects", place, "name"), renamed[key(effect.name)])
    return entry


def rename_entry(setting: Setting, shelf: Shelf, index: int, name: str) -> Setting:
    """Whatever named the entry follows it: a Species' grant, a requirement, a craft's Secrets, a concept."""
    entries = getattr(setting, shelf)
    old, new = key(entries[index].name), key(name)
    if not new:
        raise Refused("An entry needs a name.")
    if new != old and any(key(other.name) == new for other in entries):
        raise Refused(f"This Setting already has a {SHELVES[shelf].__name__} called {name}.")
    setting = follow_renames(setting, shelf, {old: name})
    return put_at(setting, (shelf, index), replace(entries[index], name=name, id=entries[index].identity))


def follow_renames(setting: Setting, shelf: Shelf, renamed: Mapping[str, str]) -> Setting:
    """`renamed` has the new names of some entries of the shelf, by the keys of their old ones."""
    # A requirement may mean an entry of the same name on another shelf, and must then stay.
    others = {key(entry.name) for each in HOLDABLE if each != shelf for entry in getattr(setting, each)}
    held = {old: name for old, name in renamed.items() if shelf == "crafts" or old not in others}

    def follow(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(renamed.get(key(name), name) for name in names)

    def updated(entry: Entry) -> Entry:
        if isinstance(entry, Concept) and shelf in ("boons", "edges", "gear"):
            return put_at(entry, (shelf,), follow(getattr(entry, shelf)))
        return following(entry, SHELVES[shelf], held)

    lists: dict[str, Any] = {
        each: tuple(updated(e) if _mentions(e) & renamed.keys() else e for e in getattr(setting, each))
        for each in SHELVES
    }
    return put_at(replace(setting, **lists), ("struck", shelf), follow(getattr(setting.struck, shelf)))


def revise_entry(setting: Setting, default: Setting, shelf: Shelf, index: int, new: Entry) -> Setting:
    """Once changed, an entry is no longer the book's or ours, unless it is changed back."""
    new = _as_listed(new)
    if new.name != getattr(setting, shelf)[index].name:
        setting = rename_entry(setting, shelf, index, new.name)
        new = replace(new, id=getattr(setting, shelf)[index].id)
    original = in_play(default, shelf).get(key(new.name)) if is_inherited(setting, default, shelf, index) else None
    unchanged = original is not None and replace(new, source=original.source) == original
    return put_at(setting, (shelf, index), original if unchanged else replace(new, source="own"))


def delete_entries(setting: Setting, shelf: Shelf, places: Iterable[int]) -> Setting:
    entries = getattr(setting, shelf)
    doomed = set(places)
    setting = strike_all(setting, shelf, (entries[place].name for place in doomed), False)
    return put_at(setting, (shelf,), tuple(entry for place, entry in enumerate(entries) if place not in doomed))


def blank_entry(setting: Setting, shelf: Shelf, new_id: str) -> Entry:
    kind = SHELVES[shelf]
    entry = kind(f"New {kind.__name__}", id=new_id)
    if isinstance(entry, Creature):
        return replace(entry, species=next(iter(offered(setting, "species").values()), None))
    if isinstance(entry, Boon):
        return replace(entry, stat="vigor")
    if isinstance(entry, Secret) and setting.crafts:
        return replace(entry, craft=setting.crafts[-1].name)
    return entry
