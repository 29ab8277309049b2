"""Short ways to import something in a test."""

from davegui.rules.setting.editing import new_setting
from davegui.rules.setting.setting import Setting
from davegui.storage.lists.preview import imported, preview
from davegui.storage.lists.sources import from_file, from_text
from tests.builders import DEFAULT, RULES

EMPTY = Setting(name="Empty", builds_on_default=False, rules=RULES)
USUAL = new_setting(DEFAULT)


def lines_of(source, setting=EMPTY):
    """Of a file, or of pasted text."""
    return preview(setting, from_text(source) if isinstance(source, str) else from_file(source))


def said(source, outcome, setting=EMPTY):
    return [line.says for line in lines_of(source, setting) if line.outcome == outcome]


def read(source, setting=EMPTY):
    lines = lines_of(source, setting)
    assert [line.says for line in lines if line.outcome == "fault"] == []
    return imported(setting, lines)
