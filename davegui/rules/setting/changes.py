"""What differs between two copies of an entry or of a Setting, in words."""

from davegui.rules.basics.entries import Entry
from davegui.rules.basics.numbers import changed_numbers, shown
from davegui.rules.basics.values import key
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import SHELF_WORDS, SHELVES, WORD_LISTS, Setting, Shelf, counterpart, offered

_BOOKKEEPING = ("source", "id", "tags", "directors_only", "base", "altered")


def _in_words(value: object) -> str:
    if isinstance(value, tuple):
        return "; ".join(map(_in_words, value))
    return value.title if isinstance(value, Entry) else "none" if value is None else shown(value)


def changed_fields(old: Entry, new: Entry) -> list[str]:
    fields = (name for name in old.__struct_fields__ if name not in _BOOKKEEPING)
    return [name for name in fields if getattr(old, name) != getattr(new, name)]


def entry_change(old: Entry, new: Entry) -> str:
    parts = [f"{name} now “{_in_words(getattr(new, name))}”" for name in changed_fields(old, new)]
    said = "built anew" if isinstance(old, Creature) else ", ".join(parts)
    return f"{type(old).__name__} {old.name}: {said or 'its credit'}"


def renaming(known_as: str, setting: Setting) -> list[str]:
    return [f"The Setting is now called {setting.name}"] if key(known_as) != key(setting.name) else []


def _shelf_changes(old: Setting, new: Setting, shelf: Shelf) -> list[str]:
    added, changed = [], []
    gone = dict(offered(old, shelf))
    for entry in offered(new, shelf).values():
        before = counterpart(old, entry)
        if before is None or gone.pop(key(before.name), None) is None:
            added.append(entry.title)
        elif before != entry and changed_fields(before, entry):
            changed.append(entry_change(before, entry))
    lists = (("New in", added), ("Gone from", [entry.title for entry in gone.values()]))
    return [*(f"{lead} {SHELF_WORDS[shelf]}: {', '.join(names)}" for lead, names in lists if names), *changed]


def list_changes(old: Setting, new: Setting) -> list[str]:
    return [line for shelf in SHELVES for line in _shelf_changes(old, new, shelf)]


def setting_changes(old: Setting, new: Setting) -> list[str]:
    """Those that a player would notice."""
    found = [*renaming(old.name, new), *changed_numbers(old.rules, new.rules)]
    parts = (
        (("text",), "Its description has changed"),
        (("house_rules",), "The house rules have changed"),
        (("look",), "Its sheets have a new look"),
        (WORD_LISTS, "The lists of names and languages have changed"),
    )
    found += [text for names, text in parts if any(getattr(old, name) != getattr(new, name) for name in names)]
    return found + list_changes(old, new)
