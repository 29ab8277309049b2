"""Upgrading older files, so that under today's rules they mean what they meant when they were written."""

from itertools import count
from typing import Any, cast

from msgspec.structs import replace

from davegui.art import shipped_art
from davegui.rules.basics.entries import Entry
from davegui.rules.basics.values import T, Value
from davegui.rules.character import figures
from davegui.rules.character.build import with_build
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.play.trackers import with_play
from davegui.rules.setting.setting import Setting
from davegui.storage.json_to_values import list_at, value_of_key

# Maps a rule number of version 1 to the newer rule number that must be 0 for the old one to keep its meaning.
_REPLACEMENT_NUMBERS = {"wounds_per_hit": "damage_per_wound", "exposure_repeats": "repeat_hours"}
_FIELDS_WITHOUT_ENTRIES = ("journal", "rules", "effects", "tags")  # skipped, to open a large file quickly


def upgrade_rule_numbers(raw: Any) -> None:
    """Upgrade the rule numbers in the parsed JSON of a version 1 file, in place, before it is read into values.

    Anything malformed is left as it is, for the reader to report.
    """
    for holder in (raw, *list_at(raw, "cast")):
        rules = value_of_key(holder, "rules")
        for old, new in _REPLACEMENT_NUMBERS.items():
            if value_of_key(rules, old) is not None and value_of_key(rules, new) is None:
                rules[new] = 0


def _with_last_exposure_test(character: Character) -> Character:
    """Return the character with the hour of its last exposure test recorded.

    Version 1 worked out which tests had been made from the hours of exposure. Those tests must not be asked for again.
    """
    hours_per_test = figures.exposure_hours(character)
    tests = max(0, character.play.hours_exposed - 1) // hours_per_test
    if not tests or character.play.tested_at:
        return character
    tests_made = tests if character.rules.exposure_repeats else 1
    return with_play(character, tested_at=tests_made * hours_per_test + 1)


def _with_numbered_sessions(character: Character) -> Character:
    """Return the character with its game session awards numbered, so that the next session gets the right number.

    Version 1 gave each of those awards the note "Game session" and no number.
    """
    numbers = count(1)
    awards = []
    for award in character.build.awards:
        if award.note == "Game session":
            award = replace(award, session=next(numbers))
        awards.append(award)
    return with_build(character, awards=tuple(awards))


def _upgrade_character(character: Character) -> Character:
    return _with_numbered_sessions(_with_last_exposure_test(character))


def upgrade_characters(value: Character | Setting | Table) -> Character | Setting | Table:
    """Return a value that was read from a version 1 file, with each character in it upgraded."""
    if isinstance(value, Table):
        return replace(value, cast=tuple(map(_upgrade_character, value.cast)))
    return _upgrade_character(value) if isinstance(value, Character) else value


def with_shipped_art(value: T) -> T:
    """Return a value from a file older than version 3, with each copy of a shipped entry given that entry's art."""
    upgraded: Any = value
    if isinstance(value, tuple):
        upgraded = tuple(map(with_shipped_art, value))
    elif isinstance(value, Value):
        fields = {name: getattr(value, name) for name in value.__struct_fields__ if name not in _FIELDS_WITHOUT_ENTRIES}
        parts = {
            name: with_shipped_art(part) for name, part in fields.items() if part and isinstance(part, tuple | Value)
        }
        upgraded = replace(value, **parts)
        if isinstance(value, Entry) and value.source != "own" and not value.art:
            upgraded = replace(upgraded, art=shipped_art(value))
    return cast(T, upgraded)
