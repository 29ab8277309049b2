"""Describes in words what differs between two copies of an entry or of a Setting."""

from davegui.rules.basics.entries import Entry
from davegui.rules.basics.rule_numbers import changed_numbers, value_text
from davegui.rules.basics.values import name_key
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import (
    CATEGORIES,
    CATEGORY_WORDS,
    WORD_LISTS,
    Category,
    Setting,
    offered_entries,
    original_of,
)

_IGNORED_FIELDS = ("source", "id", "tags", "art", "directors_only", "base", "altered")


def _format_field(value: object) -> str:
    if isinstance(value, tuple):
        return "; ".join(map(_format_field, value))
    if isinstance(value, Entry):
        return value.title
    return "none" if value is None else value_text(value)


def changed_fields(old: Entry, new: Entry) -> list[str]:
    """Return the names of the fields that differ, leaving out bookkeeping fields such as the id and the tags."""
    fields = (name for name in old.__struct_fields__ if name not in _IGNORED_FIELDS)
    return [name for name in fields if getattr(old, name) != getattr(new, name)]


def entry_change(old: Entry, new: Entry) -> str:
    """Return one line that says how an entry has changed."""
    parts = [f"{name} now “{_format_field(getattr(new, name))}”" for name in changed_fields(old, new)]
    details = "built anew" if isinstance(old, Creature) else ", ".join(parts)
    return f"{type(old).__name__} {old.name}: {details or 'its credit'}"


def renaming(old_name: str, setting: Setting) -> list[str]:
    """Return a line that gives the Setting's new name, or no lines if it is still called `old_name`."""
    return [f"The Setting is now called {setting.name}"] if name_key(old_name) != name_key(setting.name) else []


def _describe_category_changes(old: Setting, new: Setting, category: Category) -> list[str]:
    """Return lines about the entries of one category that were added, removed or changed for players."""
    added, changed = [], []
    gone = dict(offered_entries(old, category))
    for entry in offered_entries(new, category).values():
        before = original_of(old, entry)
        if before is None or gone.pop(name_key(before.name), None) is None:
            added.append(entry.title)
        elif before != entry and changed_fields(before, entry):
            changed.append(entry_change(before, entry))
    lists = (("New in", added), ("Gone from", [entry.title for entry in gone.values()]))
    return [
        *(f"{heading} {CATEGORY_WORDS[category]}: {', '.join(names)}" for heading, names in lists if names),
        *changed,
    ]


def list_changes(old: Setting, new: Setting) -> list[str]:
    """Return lines about the entries of every category that were added, removed or changed for players."""
    return [line for category in CATEGORIES for line in _describe_category_changes(old, new, category)]


def setting_changes(old: Setting, new: Setting) -> list[str]:
    """Return a line for each change to the Setting that a player would notice."""
    lines = [*renaming(old.name, new), *changed_numbers(old.rules, new.rules)]
    parts = (
        (("text",), "Its description has changed"),
        (("house_rules",), "The house rules have changed"),
        (("look", "art"), "Its sheets have a new look"),
        (WORD_LISTS, "The lists of names and languages have changed"),
    )
    lines += [text for fields, text in parts if any(getattr(old, field) != getattr(new, field) for field in fields)]
    return lines + list_changes(old, new)
