"""Fixtures for the tests of the Sheet panel."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.sheet.printed import printed


class SheetPanel:
    """Drives the Sheet panel. `open`, `choose` and `click` wait for the preview, and return its new text."""

    def __init__(self, app, qtbot, answers, folder):
        self.app = app
        self.qtbot = qtbot
        self.answers = answers
        self.folder = folder
        self.ui = app.window.panels.preview.ui

    def after(self, act):
        """Call `act`, wait for the preview to be redrawn, and return the preview's text."""
        before = self.ui.pages.pages
        act()
        self.qtbot.waitUntil(lambda: self.ui.pages.pages is not before)
        return printed(self.ui.pages.pages) if self.ui.pages.pages else ""

    def open(self, value):
        return self.after(lambda: (self.app.open(value), self.app.press("F7")))

    def choose(self, combo, start):
        return self.after(lambda: self.app.choose(combo, start))

    def click(self, box):
        return self.after(lambda: self.app.click(box))

    def export(self, name="out.pdf"):
        """Click Export, give the file dialog that name, and return the file's path."""
        self.answers.next = [self.folder / name]
        self.app.click(self.ui.export)
        return self.folder / name

    def share(self, start, name=""):
        """Choose the Share menu's item that begins with `start`, and return the path of the file `name`."""
        self.answers.next = [self.folder / name] if name else []
        self.app.menu(self.ui.share, start)
        return self.folder / name

    def file_menu(self, *path):
        """Open the File menu and choose an item by keyboard. `path` has the start of its text at each level."""
        menu = self.app.window.ui.widgets["file_menu"]
        menu.popup(self.app.window.pos())
        for start in path:
            action = next(each for each in menu.actions() if each.text().replace("&", "").startswith(start))
            menu.setActiveAction(action)
            QTest.keyClick(menu, Qt.Key.Key_Return)
            menu = self.app.window.ui.share_menu
        self.app.activate()


@pytest.fixture
def panel_of(qtbot, answers, tmp_path):
    """Return a function that makes the `SheetPanel` driver for an app."""
    return lambda app: SheetPanel(app, qtbot, answers, tmp_path)


@pytest.fixture
def panel(app, panel_of):
    """Return the driver of the `app` fixture's Sheet panel."""
    return panel_of(app)
