"""Says what is new in a Setting, for the banner that offers an update and for the page of a received Setting."""

from typing import Any

from msgspec.structs import replace

from davegui.rules.basics.words import dictionary_order
from davegui.rules.building.setting_updates import update_from_setting
from davegui.rules.changes.compare import change_lines, changes_between, is_shown
from davegui.rules.character.character import Character
from davegui.rules.setting.setting import CATEGORIES, CATEGORY_WORDS, Setting, Struck, offered_entries


def pending_updates(character: Character, setting: Setting) -> list[str]:
    """Return a line for each change that `update_from_setting` would make to the character."""
    return change_lines(character, update_from_setting(character, setting))


def _as_offered(setting: Setting) -> Setting:
    lists: dict[str, Any] = {category: tuple(offered_entries(setting, category).values()) for category in CATEGORIES}
    return replace(setting, struck=Struck(), **lists)


def setting_changes(old: Setting, new: Setting) -> list[str]:
    """Return a line for each change that a player would notice. The new entries of one list share a line."""
    lines: list[str] = []
    names: dict[str, list[str]] = {}
    for change in filter(is_shown, changes_between(_as_offered(old), _as_offered(new))):
        if len(change.path) == 2 and change.path[0] in CATEGORIES:
            heading = "New in" if change.kind == "add" else "Gone from"
            entry = change.after or change.before
            names.setdefault(f"{heading} {CATEGORY_WORDS[change.path[0]]}", []).append(entry.title)
        else:
            lines.append(change.text)
    return [
        *lines,
        *(f"{heading}: {', '.join(sorted(titles, key=dictionary_order))}" for heading, titles in names.items()),
    ]


def changed_entries(old: Setting, new: Setting) -> list[str]:
    """Return the lines of `setting_changes` that are about the lists of entries."""
    lists: dict[str, Any] = {name: getattr(new, name) for name in (*CATEGORIES, "struck")}
    return setting_changes(old, replace(old, **lists))
