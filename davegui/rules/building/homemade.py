"""Entries that players write for themselves: starting one, changing it, and never losing it."""

from collections.abc import Callable
from typing import Literal, get_args

from msgspec.structs import replace

from davegui.rules.basics.entries import Boon, Edge, Entry, Gear, Secret
from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.basics.values import Refused, key, put_at, unused_name
from davegui.rules.building import creation
from davegui.rules.character.character import Character
from davegui.rules.character.traits import at_creation, traits
from davegui.rules.setting.editing import following
from davegui.rules.setting.setting import SHELF_OF, SHELVES, Setting, counterpart, find, offered

SpareShelf = Literal["boons", "edges", "secrets", "qualities", "gear"]


def is_own(setting: Setting, entry: Entry) -> bool:
    return entry.source == "own" and counterpart(setting, entry) is None


def spares(character: Character, shelf: SpareShelf) -> tuple[Entry, ...]:
    entries: tuple[Entry, ...] = getattr(character.spares, shelf)
    return entries


def blank(
    character: Character, setting: Setting, pick: creation.Pick, stat: Stat | None = None, bought: bool = False
) -> Boon | Edge | Secret:
    """A new entry to fill in. A Boon starts out under a Stat that has room for it."""
    has = traits(character if bought else at_creation(character))
    taken = (*traits(character).names, *(spare.name for spare in spares(character, pick)))
    name = f"My {SHELVES[pick].__name__}"
    name = unused_name(name, (*taken, *(other for other in offered(setting, pick) if other.startswith(key(name)))))
    if pick == "boons":
        return Boon(name, stat=stat or next((s for s in STATS if not creation.at_cap(character, has, s)), STATS[0]))
    return Edge(name) if pick == "edges" else Secret(name, craft=character.craft.name if character.craft else "")


def _every_spare(character: Character) -> list[Entry]:
    return [spare for shelf in get_args(SpareShelf) for spare in spares(character, shelf)]


def _held(character: Character) -> list[Entry]:
    return [*(entry for _, entry in creation.held_entries(character)), *character.gear]


def _with_spares(character: Character, entries: list[Entry]) -> Character:
    for shelf in get_args(SpareShelf):
        character = put_at(
            character, ("spares", shelf), tuple(entry for entry in entries if SHELF_OF[type(entry)] == shelf)
        )
    return character


def revise(character: Character, setting: Setting, old: Entry, new: Entry) -> Character:
    """Change it wherever it is held. Requirements go by name, so a new name must be free, and they follow it."""
    if key(new.name) != key(old.name):
        if not key(new.name):
            raise Refused("It needs a name.")
        others = (*(entry for _, entry in creation.held_entries(character)), *_every_spare(character))
        if any(key(other.name) == key(new.name) for other in others) or find(setting, SHELF_OF[type(new)], new.name):
            raise Refused(f"Something is already called {new.name.strip()}.")
        new = replace(new, id=old.identity)
        character = _with_spares(
            character, [following(spare, type(old), {key(old.name): new.name}) for spare in _every_spare(character)]
        )
    return creation.rewrite(character, lambda entry: new if entry.is_same(old) else entry)


def _as_spare(entry: Entry) -> Entry:
    return replace(entry, quantity=1, equipped=True, qualities=()) if isinstance(entry, Gear) else entry


def _cannot_be_had_again(setting: Setting, entry: Entry) -> bool:
    listed = counterpart(setting, entry)
    if listed is None:
        return SHELF_OF[type(entry)] in get_args(SpareShelf)
    # Gear is the owner's to rename and describe.
    return isinstance(entry, Gear) and (entry.name, entry.text) != (listed.name, listed.text)


def keeping_spares(setting: Setting, edit: Callable[[Character], Character]) -> Callable[[Character], Character]:
    """The edit, after which whatever it took away and the Setting cannot give back is a spare, and nothing held is."""

    def keeping(before: Character) -> Character:
        after = edit(before)
        held = {(type(entry), key(entry.name), entry.text) for entry in _held(after)}
        lost = [_as_spare(entry) for entry in _held(before) if _cannot_be_had_again(setting, entry)]
        kept = dict.fromkeys((*_every_spare(after), *lost))
        return _with_spares(after, [entry for entry in kept if (type(entry), key(entry.name), entry.text) not in held])

    return keeping


def forget(character: Character, spare: Entry) -> Character:
    return _with_spares(character, [entry for entry in _every_spare(character) if entry != spare])
