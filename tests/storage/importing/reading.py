"""Imports a file or pasted text into a Setting, for the tests of importing."""

from davegui.rules.setting.editing import new_setting
from davegui.rules.setting.setting import Setting
from davegui.storage.importing.preview import imported, preview
from davegui.storage.importing.sources import from_file, from_text
from tests.builders import DEFAULT, RULES

EMPTY = Setting(name="Empty", builds_on_default=False, rules=RULES)
USUAL = new_setting(DEFAULT)


def lines_of(source, setting=EMPTY):
    """Return the import preview's lines for a file's path, or for a string of pasted text."""
    return preview(setting, from_text(source) if isinstance(source, str) else from_file(source))


def said(source, outcome, setting=EMPTY):
    """Return the message of each preview line that has this outcome."""
    return [line.says for line in lines_of(source, setting) if line.outcome == outcome]


def read(source, setting=EMPTY):
    """Return the Setting with the source imported into it, and assert that no line had a fault."""
    lines = lines_of(source, setting)
    assert [line.says for line in lines if line.outcome == "fault"] == []
    return imported(setting, lines)
