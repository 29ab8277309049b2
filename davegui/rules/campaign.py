"""The campaign around a Table or a character: which Setting, and whose numbers."""

from typing import get_args

from msgspec.structs import replace

from davegui.rules.character import Character, Play
from davegui.rules.numbers import Numbers, Switch, changed_numbers
from davegui.rules.setting import Setting
from davegui.rules.table import Table, set_rules


def new_table(setting: Setting) -> Table:
    return Table(setting=setting.name, rules=setting.rules)


def move_to(table: Table, setting: Setting) -> Table:
    return set_rules(replace(table, setting=setting.name), setting.rules)


def _updated(table: Table, setting: Setting) -> Numbers:
    return replace(setting.rules, **{name: getattr(table.rules, name) for name in (*get_args(Switch), "flavour")})


def differences(table: Table, setting: Setting) -> list[str]:
    return changed_numbers(table.rules, _updated(table, setting))


def take_setting(table: Table, setting: Setting) -> Table:
    return set_rules(table, _updated(table, setting))


def as_for(c: Character, setting: Setting) -> Setting:
    """The Setting as it bears on this character: a member of a Table stays under the Table's numbers."""
    return replace(setting, rules=c.rules) if c.seat and c.rules != setting.rules else setting


def blank_like(c: Character) -> Character:
    """Nothing chosen yet, but the same player, rank and campaign."""
    kept = ("player", "rank", "directors", "setting", "own_rules", "rules")
    return Character(play=Play(hours=c.play.hours), **{name: getattr(c, name) for name in kept})
