"""A Table's link to its Setting: making a Table for a Setting, changing the Setting, and taking its updates."""

from typing import get_args

from msgspec.structs import replace

from davegui.rules.basics.rule_numbers import Numbers, Switch
from davegui.rules.changes.compare import change_lines
from davegui.rules.directing.table import Table, set_rules
from davegui.rules.setting.setting import Setting


def new_table(setting: Setting) -> Table:
    """Return an empty Table that uses the Setting and its rule numbers."""
    return Table(setting=setting.name, setting_id=setting.id, rules=setting.rules)


def _linked_to_setting(table: Table, setting: Setting) -> Table:
    return replace(table, setting=setting.name, setting_id=setting.id)


def switch_setting(table: Table, setting: Setting) -> Table:
    """Switch the Table to another Setting, and take all of that Setting's rule numbers."""
    return set_rules(_linked_to_setting(table, setting), setting.rules)


def _updated_rules(table: Table, setting: Setting) -> Numbers:
    """Return the Setting's rule numbers, but with the Table's own choice of optional rules and flavour."""
    return replace(setting.rules, **{name: getattr(table.rules, name) for name in (*get_args(Switch), "flavour")})


def pending_updates(table: Table, setting: Setting) -> list[str]:
    """Return a line for each change that `update_from_setting` would make."""
    return change_lines(table, replace(table, setting=setting.name, rules=_updated_rules(table, setting)))


def update_from_setting(table: Table, setting: Setting) -> Table:
    """Take the Setting's current name and rule numbers, but keep the Table's choice of optional rules and flavour."""
    return set_rules(_linked_to_setting(table, setting), _updated_rules(table, setting))
