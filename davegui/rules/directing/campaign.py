"""The campaign around a Table: which Setting, and whose numbers."""

from typing import get_args

from msgspec.structs import replace

from davegui.rules.basics.numbers import Numbers, Switch, changed_numbers
from davegui.rules.directing.table import Table, set_rules
from davegui.rules.setting.changes import renaming
from davegui.rules.setting.setting import Setting


def new_table(setting: Setting) -> Table:
    return Table(setting=setting.name, setting_id=setting.id, rules=setting.rules)


def _named(table: Table, setting: Setting) -> Table:
    return replace(table, setting=setting.name, setting_id=setting.id)


def move_to(table: Table, setting: Setting) -> Table:
    return set_rules(_named(table, setting), setting.rules)


def _updated(table: Table, setting: Setting) -> Numbers:
    return replace(setting.rules, **{name: getattr(table.rules, name) for name in (*get_args(Switch), "flavour")})


def differences(table: Table, setting: Setting) -> list[str]:
    return [*renaming(table.setting, setting), *changed_numbers(table.rules, _updated(table, setting))]


def take_setting(table: Table, setting: Setting) -> Table:
    return set_rules(_named(table, setting), _updated(table, setting))
