"""The campaign around a Table: which Setting, and whose numbers."""

from typing import get_args

from msgspec.structs import replace

from davegui.rules.basics.numbers import Numbers, Switch, changed_numbers
from davegui.rules.directing.table import Table, set_rules
from davegui.rules.setting.setting import Setting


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
