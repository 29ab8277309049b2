"""Edits that change many entries of a Setting at once. The entries are given by their indexes in one category."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from davegui.rules.basics.entries import Entry
from davegui.rules.basics.values import key, put_at
from davegui.rules.setting.editing import delete_entries, follow_renames, is_inherited, is_stand_in
from davegui.rules.setting.setting import SHELVES, Setting, Shelf, in_play, strike_all, told_apart


def _names_at(setting: Setting, category: Shelf, indexes: Iterable[int]) -> list[str]:
    return [getattr(setting, category)[index].name for index in indexes]


def strike(setting: Setting, category: Shelf, indexes: Iterable[int], struck: bool) -> Setting:
    """Strike the entries at `indexes` or, if `struck` is false, allow them again."""
    return strike_all(setting, category, _names_at(setting, category, indexes), struck)


def stand_ins(setting: Setting, category: Shelf) -> list[str]:
    """Return the names of the stand-ins (entries written for davegui) in the category that are not struck yet."""
    return [entry.name for entry in in_play(setting, category).values() if is_stand_in(entry)]


def strike_stand_ins(setting: Setting) -> Setting:
    """Strike every entry that was written for davegui as a stand-in for the book's lists."""
    for category in SHELVES:
        setting = strike_all(setting, category, stand_ins(setting, category), True)
    return setting


def change(setting: Setting, category: Shelf, indexes: Iterable[int], edit: Callable[[Entry], Entry]) -> Setting:
    """Replace each entry at `indexes` with the result of calling `edit` on it."""
    entries = list(getattr(setting, category))
    for index in indexes:
        entries[index] = edit(entries[index])
    return put_at(setting, (category,), tuple(entries))


def reset(setting: Setting, default: Setting, category: Shelf, indexes: Iterable[int]) -> Setting:
    """Undo all changes to those entries at `indexes` that are inherited from the default Setting."""
    inherited = (index for index in indexes if is_inherited(setting, default, category, index))
    return change(setting, category, inherited, lambda entry: in_play(default, category)[key(entry.name)])


def delete(setting: Setting, default: Setting, category: Shelf, indexes: Iterable[int]) -> Setting:
    """Delete the entries at `indexes`. An inherited entry would come back, so it is struck instead."""
    chosen = set(indexes)
    inherited = {index for index in chosen if is_inherited(setting, default, category, index)}
    return delete_entries(strike(setting, category, sorted(inherited), True), category, chosen - inherited)


def tagged(entry: Entry, tags: Sequence[str], add: bool) -> Entry:
    """Return the entry with `tags` added or, if `add` is false, removed."""
    by_key = {key(tag): tag for tag in tags}
    if add:
        existing = set(map(key, entry.tags))
        return replace(entry, tags=(*entry.tags, *(tag for tag_key, tag in by_key.items() if tag_key not in existing)))
    return replace(entry, tags=tuple(tag for tag in entry.tags if key(tag) not in by_key))


class Arrival(NamedTuple):
    """An entry that is being imported into a Setting."""

    entry: Entry
    place: int | None = None  # the index of the entry that it replaces, or None to add it
    struck: bool = False


def take_in(setting: Setting, category: Shelf, imported: Sequence[Arrival]) -> Setting:
    """Add or replace the imported entries in one category, and update references to any that are renamed."""
    old = getattr(setting, category)
    name_pairs = ((key(old[index].name), entry.name) for entry, index, _ in imported if index is not None)
    if renamed := {before: name for before, name in name_pairs if before != key(name)}:
        setting = follow_renames(setting, category, renamed)
    entries = list(getattr(setting, category))
    for entry, index, _ in imported:
        if index is None:
            entries.append(entry)
        elif entry != old[index]:  # do not overwrite a reference that a rename has just updated
            entries[index] = entry
    for struck in (False, True):
        setting = strike_all(setting, category, (item.entry.name for item in imported if item.struck == struck), struck)
    return put_at(setting, (category,), told_apart(entries))
