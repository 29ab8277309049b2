"""A Director's changes to many entries at once."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from davegui.rules.basics.entries import Entry
from davegui.rules.basics.values import key, put_at
from davegui.rules.setting.editing import delete_entries, follow_renames, is_inherited, is_stand_in
from davegui.rules.setting.setting import SHELVES, Setting, Shelf, in_play, strike_all, told_apart


def _names(setting: Setting, shelf: Shelf, places: Iterable[int]) -> list[str]:
    return [getattr(setting, shelf)[place].name for place in places]


def strike(setting: Setting, shelf: Shelf, places: Iterable[int], out: bool) -> Setting:
    return strike_all(setting, shelf, _names(setting, shelf, places), out)


def stand_ins(setting: Setting, shelf: Shelf) -> list[str]:
    """The names of those that are not struck yet."""
    return [entry.name for entry in in_play(setting, shelf).values() if is_stand_in(entry)]


def strike_stand_ins(setting: Setting) -> Setting:
    for shelf in SHELVES:
        setting = strike_all(setting, shelf, stand_ins(setting, shelf), True)
    return setting


def change(setting: Setting, shelf: Shelf, places: Iterable[int], edit: Callable[[Entry], Entry]) -> Setting:
    entries = list(getattr(setting, shelf))
    for place in places:
        entries[place] = edit(entries[place])
    return put_at(setting, (shelf,), tuple(entries))


def reset(setting: Setting, default: Setting, shelf: Shelf, places: Iterable[int]) -> Setting:
    """Those that come from the default Setting read as they do there again."""
    inherited = (place for place in places if is_inherited(setting, default, shelf, place))
    return change(setting, shelf, inherited, lambda entry: in_play(default, shelf)[key(entry.name)])


def delete(setting: Setting, default: Setting, shelf: Shelf, places: Iterable[int]) -> Setting:
    """One that comes from the default Setting would come back, so it is struck instead."""
    chosen = set(places)
    inherited = {place for place in chosen if is_inherited(setting, default, shelf, place)}
    return delete_entries(strike(setting, shelf, sorted(inherited), True), shelf, chosen - inherited)


def tagged(entry: Entry, tags: Sequence[str], on: bool) -> Entry:
    named = {key(tag): tag for tag in tags}
    if on:
        had = set(map(key, entry.tags))
        return replace(entry, tags=(*entry.tags, *(tag for mark, tag in named.items() if mark not in had)))
    return replace(entry, tags=tuple(tag for tag in entry.tags if key(tag) not in named))


class Arrival(NamedTuple):
    """An entry that comes in from a list."""

    entry: Entry
    place: int | None = None  # of the one that it replaces
    struck: bool = False


def take_in(setting: Setting, shelf: Shelf, arrivals: Sequence[Arrival]) -> Setting:
    old = getattr(setting, shelf)
    pairs = ((key(old[place].name), entry.name) for entry, place, _ in arrivals if place is not None)
    if renamed := {before: name for before, name in pairs if before != key(name)}:
        setting = follow_renames(setting, shelf, renamed)
    entries = list(getattr(setting, shelf))
    for entry, place, _ in arrivals:
        if place is None:
            entries.append(entry)
        elif entry != old[place]:  # one that is as it was may have just followed a new name
            entries[place] = entry
    for out in (False, True):
        setting = strike_all(setting, shelf, (each.entry.name for each in arrivals if each.struck == out), out)
    return put_at(setting, (shelf,), told_apart(entries))
