"""Edits that change many entries of a Setting at once. The entries are given by their indexes in one category."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from davegui.rules.basics.entries import Entry
from davegui.rules.basics.ids import with_unique_ids
from davegui.rules.basics.values import name_key, put_at
from davegui.rules.setting.editing import delete_entries, follow_renames, is_inherited, is_stand_in
from davegui.rules.setting.setting import CATEGORIES, Category, Setting, allowed_entries, strike_all


def _names_at(setting: Setting, category: Category, indexes: Iterable[int]) -> list[str]:
    return [getattr(setting, category)[index].name for index in indexes]


def strike(setting: Setting, category: Category, indexes: Iterable[int], struck: bool) -> Setting:
    """Strike the entries at `indexes` or, if `struck` is false, allow them again."""
    return strike_all(setting, category, _names_at(setting, category, indexes), struck)


def stand_in_names(setting: Setting, category: Category) -> list[str]:
    """Return the names of the stand-ins (entries written for davegui) in the category that are not struck yet."""
    return [entry.name for entry in allowed_entries(setting, category).values() if is_stand_in(entry)]


def strike_stand_ins(setting: Setting) -> Setting:
    """Strike every entry that was written for davegui as a stand-in for the book's lists."""
    for category in CATEGORIES:
        setting = strike_all(setting, category, stand_in_names(setting, category), True)
    return setting


def edit_each(setting: Setting, category: Category, indexes: Iterable[int], edit: Callable[[Entry], Entry]) -> Setting:
    """Replace each entry at `indexes` with the result of calling `edit` on it."""
    entries = list(getattr(setting, category))
    for index in indexes:
        entries[index] = edit(entries[index])
    return put_at(setting, (category,), tuple(entries))


def reset(setting: Setting, default: Setting, category: Category, indexes: Iterable[int]) -> Setting:
    """Undo all changes to those entries at `indexes` that are inherited from the default Setting."""
    inherited = (index for index in indexes if is_inherited(setting, default, category, index))
    return edit_each(
        setting, category, inherited, lambda entry: allowed_entries(default, category)[name_key(entry.name)]
    )


def delete(setting: Setting, default: Setting, category: Category, indexes: Iterable[int]) -> Setting:
    """Delete the entries at `indexes`. An inherited entry would come back, so it is struck instead."""
    chosen = set(indexes)
    inherited = {index for index in chosen if is_inherited(setting, default, category, index)}
    return delete_entries(strike(setting, category, sorted(inherited), True), category, chosen - inherited)


def with_tags(entry: Entry, tags: Sequence[str], add: bool) -> Entry:
    """Return the entry with `tags` added or, if `add` is false, removed."""
    by_key = {name_key(tag): tag for tag in tags}
    if add:
        existing = set(map(name_key, entry.tags))
        return replace(entry, tags=(*entry.tags, *(tag for tag_key, tag in by_key.items() if tag_key not in existing)))
    return replace(entry, tags=tuple(tag for tag in entry.tags if name_key(tag) not in by_key))


class ImportedEntry(NamedTuple):
    """An entry that is being imported into a Setting."""

    entry: Entry
    place: int | None = None  # the index of the entry that it replaces, or None to add it
    struck: bool = False


def import_entries(setting: Setting, category: Category, imported: Sequence[ImportedEntry]) -> Setting:
    """Add or replace the imported entries in one category, and update references to any that are renamed."""
    old = getattr(setting, category)
    name_pairs = ((name_key(old[index].name), entry.name) for entry, index, _ in imported if index is not None)
    if renamed := {before: name for before, name in name_pairs if before != name_key(name)}:
        setting = follow_renames(setting, category, renamed)
    entries = list(getattr(setting, category))
    for entry, index, _ in imported:
        if index is None:
            entries.append(entry)
        elif entry != old[index]:  # do not overwrite a reference that a rename has just updated
            entries[index] = entry
    for struck in (False, True):
        setting = strike_all(setting, category, (item.entry.name for item in imported if item.struck == struck), struck)
    return put_at(setting, (category,), with_unique_ids(entries))
