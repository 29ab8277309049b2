"""Version 1 files, made to mean under today's rules what they meant when they were written."""

from itertools import count
from typing import Any

from msgspec.structs import replace

from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.play.trackers import with_play
from davegui.rules.setting.setting import Setting
from davegui.storage.reader import named

# A number that version 1 had, and the newer one that has to be 0 for it to mean the same.
_SWITCHED_OFF = {"wounds_per_hit": "damage_per_wound", "exposure_repeats": "repeat_hours"}


def keep_numbers(raw: Any) -> None:
    """Amend the parsed file, before it is read. What is misshapen is left for the reader to name."""
    cast = named(raw, "cast")
    for holder in (raw, *(cast if isinstance(cast, list) else ())):
        rules = named(holder, "rules")
        for old, new in _SWITCHED_OFF.items():
            if named(rules, old) is not None and named(rules, new) is None:
                rules[new] = 0


def _with_last_test(character: Character) -> Character:
    span = figures.exposure_hours(character)
    tests = max(0, character.play.hours_exposed - 1) // span
    if not tests or character.play.tested_at:
        return character
    return with_play(character, tested_at=(tests if character.rules.exposure_repeats else 1) * span + 1)


def _with_numbered_sessions(character: Character) -> Character:
    """So that the next game session has the right number. Version 1 gave each this note."""
    numbers = count(1)
    awards = (
        replace(each, session=next(numbers)) if each.note == "Game session" else each for each in character.awards
    )
    return replace(character, awards=tuple(awards))


def _as_today(character: Character) -> Character:
    return _with_numbered_sessions(_with_last_test(character))


def keep_play(value: Character | Setting | Table) -> Character | Setting | Table:
    """Version 1 worked out from the hours exposed which tests were made. They must not be asked for again."""
    if isinstance(value, Table):
        return replace(value, cast=tuple(map(_as_today, value.cast)))
    return _as_today(value) if isinstance(value, Character) else value
