"""Edits to a Setting's lists: adding, renaming, changing and deleting entries."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from davegui.rules.basics.effects import Grants, Requires
from davegui.rules.basics.entries import CONCEPT_LISTS, Boon, Concept, Entry, Gear, Secret, Species, Strangecraft
from davegui.rules.basics.ids import with_unique_ids
from davegui.rules.basics.values import Refused, name_key, put_at, unused_name
from davegui.rules.character.build import with_build
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import (
    CATEGORIES,
    CATEGORY_OF,
    REQUIRABLE_CATEGORIES,
    Category,
    E,
    Setting,
    allowed_entries,
    merge_with_default,
    offered_entries,
    strike_all,
)


def new_setting(default: Setting) -> Setting:
    """Return a new Setting that builds on the default Setting and changes nothing yet."""
    return merge_with_default(Setting(name="My Setting", rules=default.rules), default)


def is_stand_in(entry: Entry) -> bool:
    """Return whether the entry was written for davegui as a stand-in for the book's lists.

    The plain Species does not count, because every character needs some Species.
    """
    return entry.source == "ours" and not (isinstance(entry, Species) and not entry.effects)


def build_on_default(setting: Setting, default: Setting, builds: bool) -> Setting:
    """Make the Setting build on the default Setting or, if `builds` is false, stand alone.

    A Setting that stands alone loses the default's stand-ins, and keeps the book's entries as its own.
    """
    if builds:
        return merge_with_default(replace(setting, builds_on_default=True), default)
    for category in CATEGORIES:
        stand_ins = set(filter(is_stand_in, getattr(default, category)))
        indexes = [index for index, entry in enumerate(getattr(setting, category)) if entry in stand_ins]
        setting = delete_entries(setting, category, indexes)
    return replace(setting, builds_on_default=False)


def is_inherited(setting: Setting, default: Setting, category: Category, index: int) -> bool:
    """Return whether the entry at `index` comes from the default Setting, whether or not it was edited since."""
    inherited = allowed_entries(default, category) if setting.builds_on_default else {}
    return index < len(inherited) and name_key(getattr(setting, category)[index].name) in inherited


def _without_owner_fields(entry: Entry) -> Entry:
    """Return the entry without the fields that only a character's copy of gear has."""
    return replace(entry, item_id="", base="", altered=()) if isinstance(entry, Gear) else entry


def add_entry(setting: Setting, category: Category, entry: Entry) -> Setting:
    """Add a copy of `entry` to the category, with a name and an id that no other entry there has."""
    name = unused_name(entry.name, (other.name for other in getattr(setting, category)))
    added = replace(_without_owner_fields(entry), name=name, choice="")
    return put_at(setting, (category,), with_unique_ids((*getattr(setting, category), added)))


@lru_cache(maxsize=32_768)
def _referenced_names(entry: Entry) -> frozenset[str]:
    """Return the name keys of the other entries that `entry` refers to."""
    names = [effect.name for effect in entry.effects if isinstance(effect, Grants | Requires)]
    if isinstance(entry, Secret):
        names.append(entry.craft)
    if isinstance(entry, Concept):
        names += [entry.species, *(name for field in CONCEPT_LISTS for name in getattr(entry, field))]
    return frozenset(map(name_key, names))


def with_renamed_references(entry: E, kind: type[Entry], renamed: Mapping[str, str]) -> E:
    """Return `entry` with its references to renamed entries of type `kind` changed to their new names.

    `renamed` maps the key of each old name to the new name.
    """
    if isinstance(entry, Secret) and kind is Strangecraft and name_key(entry.craft) in renamed:
        return put_at(entry, ("craft",), renamed[name_key(entry.craft)])
    if CATEGORY_OF[kind] not in REQUIRABLE_CATEGORIES:
        return entry
    for index, effect in enumerate(entry.effects):
        if isinstance(effect, Grants | Requires) and name_key(effect.name) in renamed:
            entry = put_at(entry, ("effects", index, "name"), renamed[name_key(effect.name)])
    return entry


def rename_entry(setting: Setting, category: Category, index: int, name: str) -> Setting:
    """Rename an entry, and update every grant, requirement, Secret and concept that refers to it by name."""
    entries = getattr(setting, category)
    old_key, new_key = name_key(entries[index].name), name_key(name)
    if not new_key:
        raise Refused("An entry needs a name.")
    if new_key != old_key and any(name_key(other.name) == new_key for other in entries):
        raise Refused(f"This Setting already has a {CATEGORIES[category].__name__} called {name}.")
    setting = follow_renames(setting, category, {old_key: name})
    return put_at(setting, (category, index), replace(entries[index], name=name, id=entries[index].identity))


def follow_renames(setting: Setting, category: Category, renamed: Mapping[str, str]) -> Setting:
    """Update every reference in the Setting to some renamed entries of one category.

    `renamed` maps the key of each old name to the new name.
    """
    # A requirement may mean an entry of the same name in another category, and then it must not change.
    names_elsewhere = {
        name_key(entry.name) for each in REQUIRABLE_CATEGORIES if each != category for entry in getattr(setting, each)
    }
    unambiguous = {old: name for old, name in renamed.items() if category == "crafts" or old not in names_elsewhere}

    def new_names(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(renamed.get(name_key(name), name) for name in names)

    def updated(entry: Entry) -> Entry:
        if not _referenced_names(entry) & renamed.keys():
            return entry
        if isinstance(entry, Concept) and category in CONCEPT_LISTS:
            return put_at(entry, (category,), new_names(getattr(entry, category)))
        if isinstance(entry, Concept) and category == "species":
            return replace(entry, species=renamed.get(name_key(entry.species), entry.species))
        return with_renamed_references(entry, CATEGORIES[category], unambiguous)

    lists: dict[str, Any] = {each: tuple(map(updated, getattr(setting, each))) for each in CATEGORIES}
    return put_at(replace(setting, **lists), ("struck", category), new_names(getattr(setting.struck, category)))


def revise_entry(setting: Setting, default: Setting, category: Category, index: int, new: Entry) -> Setting:
    """Replace the entry at `index` with `new`.

    A changed entry is credited to the user, and no longer to the book or to davegui, unless it is changed back.
    """
    new = _without_owner_fields(new)
    if new.name != getattr(setting, category)[index].name:
        setting = rename_entry(setting, category, index, new.name)
        new = replace(new, id=getattr(setting, category)[index].id)
    original = (
        allowed_entries(default, category).get(name_key(new.name))
        if is_inherited(setting, default, category, index)
        else None
    )
    unchanged = original is not None and replace(new, source=original.source) == original
    return put_at(setting, (category, index), original if unchanged else replace(new, source="own"))


def delete_entries(setting: Setting, category: Category, indexes: Iterable[int]) -> Setting:
    """Delete the entries at `indexes`, and remove their names from the struck list."""
    entries = getattr(setting, category)
    to_delete = set(indexes)
    setting = strike_all(setting, category, (entries[index].name for index in to_delete), False)
    return put_at(setting, (category,), tuple(entry for index, entry in enumerate(entries) if index not in to_delete))


def blank_entry(setting: Setting, category: Category, new_id: str) -> Entry:
    """Return a new entry for the category, with a placeholder name, for the Director to fill in."""
    kind = CATEGORIES[category]
    entry = kind(f"New {kind.__name__}", id=new_id)
    if isinstance(entry, Creature):
        return with_build(entry, species=next(iter(offered_entries(setting, "species").values()), None))
    if isinstance(entry, Boon):
        return replace(entry, stat="vigor")
    if isinstance(entry, Secret) and setting.crafts:
        return replace(entry, craft=setting.crafts[-1].name)
    return entry
