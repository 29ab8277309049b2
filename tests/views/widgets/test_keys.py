import sys

import pytest
from PySide6.QtGui import QAction, QKeySequence

from davegui.views.widgets.controls import Standard, add_standard_keys


def keys_of(own, standard):
    action = QAction()
    action.setShortcut(own)
    add_standard_keys(action, standard)
    return [key.toString() for key in action.shortcuts()]


def test_a_mac_keeps_cmd_tab_and_deletes_with_backspace(qapp, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert "Ctrl+Tab" not in keys_of("Ctrl+Tab", Standard.NextChild)
    assert keys_of("Del", Standard.Delete)[:2] == ["Backspace", "Del"]


@pytest.mark.skipif(sys.platform == "darwin", reason="this is for the other systems")
def test_elsewhere_the_forms_key_stays_first_and_is_there_once(qapp):
    keys = keys_of("Ctrl+Tab", Standard.NextChild)
    assert (keys[0], keys.count("Ctrl+Tab"), "Backspace" in keys_of("Del", Standard.Delete)) == ("Ctrl+Tab", 1, False)


def test_no_two_commands_share_a_key(app):
    keys = [key.toString() for action in app.window.findChildren(QAction) for key in action.shortcuts()]
    assert (len(keys), QKeySequence("Ctrl+S").toString() in keys) == (len(set(keys)), True)
