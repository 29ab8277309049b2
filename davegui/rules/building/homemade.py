"""Entries that players write for themselves: creating them, editing them, and keeping removed ones as spares."""

from collections.abc import Callable
from typing import Literal, get_args

from msgspec.structs import replace

from davegui.rules.basics.entries import Boon, Edge, Entry, Gear, Secret
from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.basics.values import Refused, name_key, put_at, unused_name
from davegui.rules.building import creation
from davegui.rules.character.character import Character
from davegui.rules.character.traits import at_creation, traits
from davegui.rules.setting.editing import with_renamed_references
from davegui.rules.setting.setting import CATEGORIES, CATEGORY_OF, Setting, find_entry, offered_entries, original_of

SpareCategory = Literal["boons", "edges", "secrets", "qualities", "gear"]


def is_own(setting: Setting, entry: Entry) -> bool:
    """Return whether the player wrote the entry, so that the Setting does not list it."""
    return entry.source == "own" and original_of(setting, entry) is None


def spares(character: Character, category: SpareCategory) -> tuple[Entry, ...]:
    """Return the character's spare entries of one category."""
    entries: tuple[Entry, ...] = getattr(character.build.spares, category)
    return entries


def blank_entry(
    character: Character, setting: Setting, pick: creation.Pick, stat: Stat | None = None, bought: bool = False
) -> Boon | Edge | Secret:
    """Return a new Boon, Edge or Secret to fill in, with a name that is not in use.

    A Boon gets `stat`, or else a Stat that has room for it. `bought` says that it is for XP and not for creation.
    """
    owned = traits(character if bought else at_creation(character))
    taken = (*traits(character).names, *(spare.name for spare in spares(character, pick)))
    name = f"My {CATEGORIES[pick].__name__}"
    name = unused_name(
        name, (*taken, *(other for other in offered_entries(setting, pick) if other.startswith(name_key(name))))
    )
    if pick == "boons":
        stats_with_room = (each for each in STATS if not creation.why_at_cap(character, owned, each))
        return Boon(name, stat=stat or next(stats_with_room, STATS[0]))
    if pick == "edges":
        return Edge(name)
    return Secret(name, craft=character.build.craft.name if character.build.craft else "")


def _every_spare(character: Character) -> list[Entry]:
    return [spare for category in get_args(SpareCategory) for spare in spares(character, category)]


def _entries_and_gear(character: Character) -> list[Entry]:
    return [*(entry for _, entry in creation.held_entries(character)), *character.build.gear]


def _with_spares(character: Character, entries: list[Entry]) -> Character:
    """Replace all of the character's spares with `entries`, each in its own category."""
    for category in get_args(SpareCategory):
        in_category = tuple(entry for entry in entries if CATEGORY_OF[type(entry)] == category)
        character = put_at(character, ("build", "spares", category), in_category)
    return character


def replace_entry(character: Character, setting: Setting, old: Entry, new: Entry) -> Character:
    """Replace `old` with `new` wherever the character has it.

    Requirements refer to entries by name, so a new name must not be in use, and the requirements are updated to it.
    """
    if name_key(new.name) != name_key(old.name):
        if not name_key(new.name):
            raise Refused("It needs a name.")
        others = (*(entry for _, entry in creation.held_entries(character)), *_every_spare(character))
        if any(name_key(other.name) == name_key(new.name) for other in others) or find_entry(
            setting, CATEGORY_OF[type(new)], new.name
        ):
            raise Refused(f"Something is already called {new.name.strip()}.")
        new = replace(new, id=old.identity)
        renamed = {name_key(old.name): new.name}
        character = _with_spares(
            character, [with_renamed_references(spare, type(old), renamed) for spare in _every_spare(character)]
        )
    return creation.update_entries(character, lambda entry: new if entry.is_same(old) else entry)


def _as_spare(entry: Entry) -> Entry:
    """Return the entry as it is kept among the spares. Gear is kept as one piece, without its Qualities."""
    return replace(entry, item_id="", quantity=1, equipped=True, qualities=()) if isinstance(entry, Gear) else entry


def _would_be_lost(setting: Setting, entry: Entry) -> bool:
    """Return whether the entry should become a spare when it is removed, because the Setting cannot supply it."""
    original = original_of(setting, entry)
    if original is None:
        return CATEGORY_OF[type(entry)] in get_args(SpareCategory)
    # The owner may have given gear a name and a description that the Setting does not have.
    return isinstance(entry, Gear) and (entry.name, entry.text) != (original.name, original.text)


def keeping_spares(setting: Setting, edit: Callable[[Character], Character]) -> Callable[[Character], Character]:
    """Wrap `edit` so that any entry that it removes, and that the Setting cannot supply again, becomes a spare.

    A spare that the character has again after the edit stops being a spare.
    """

    def edit_and_keep_spares(before: Character) -> Character:
        after = edit(before)
        held = {(type(entry), name_key(entry.name), entry.text) for entry in _entries_and_gear(after)}
        lost = [_as_spare(entry) for entry in _entries_and_gear(before) if _would_be_lost(setting, entry)]
        kept = dict.fromkeys((*_every_spare(after), *lost))
        return _with_spares(
            after, [entry for entry in kept if (type(entry), name_key(entry.name), entry.text) not in held]
        )

    return edit_and_keep_spares


def remove_spare(character: Character, spare: Entry) -> Character:
    return _with_spares(character, [entry for entry in _every_spare(character) if entry != spare])
