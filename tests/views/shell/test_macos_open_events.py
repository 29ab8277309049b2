"""Tests opening files from the macOS Finder.

This runs in a process of its own, because the tests' QApplication is not davegui's own application class.
"""

import subprocess
import sys

from davegui.storage.formats import encode
from tests.builders import star

MACOS = """
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from davegui.views.files import dialogs
from davegui.views.shell import app, window

def send(name):
    QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(name))

def story(self):
    def look():
        print(*[doc.value.name for doc in self.context.workspace.documents], self.doc.value.name, self.isMinimized())

    yield look()
    self.showMinimized()
    send("Bo.json")
    yield send("Cy.json")
    yield look()
    dialogs.show_info(self, "A question")
    yield send("Ann.json")
    yield look()
    yield QApplication.activeModalWidget().close()
    yield look()
    QApplication.exit()

def start(self, paths, start=window.MainWindow.start):
    send("Ann.json")  # the file that the app was started for comes before the window is up
    QApplication.processEvents()
    start(self, paths)
    steps = story(self)

    def step():
        next(steps, None)
        QTimer.singleShot(300, step)

    QTimer.singleShot(0, lambda: QTimer.singleShot(300, step))

window.MainWindow.start = start
app.run([])
"""


def test_files_open_at_the_start_and_later_but_not_under_a_question(tmp_path):
    for name in ("Ann", "Bo", "Cy"):
        (tmp_path / f"{name}.json").write_bytes(encode(star(name=name)))
    done = subprocess.run([sys.executable, "-c", MACOS], cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert done.stdout.splitlines() == [
        "Ann Ann False",
        "Ann Bo Cy Cy False",
        "Ann Bo Cy Cy False",
        "Ann Bo Cy Ann False",
    ], done.stderr
