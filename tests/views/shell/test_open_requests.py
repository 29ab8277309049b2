"""Tests opening files in the running app, from a later start and from the macOS Finder.

The app runs in a process of its own, because the tests' QApplication is not davegui's own application class.
"""

import subprocess
import sys
from contextlib import contextmanager

import pytest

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

# The real command, which prints the name of each file that its window has opened.
REPORTING = """
import os, sys
from PySide6.QtCore import QTimer
from davegui.cli import main
from davegui.views.shell import window

def open_files(self, paths, open_files=window.MainWindow.open_files):
    for path in paths:
        open_files(self, [path])
        print(self.doc.value.name, flush=True)
    QTimer.singleShot(60_000, lambda: os._exit(9))

window.MainWindow.open_files = open_files
sys.exit(main())
"""


@pytest.fixture(autouse=True)
def characters(tmp_path):
    for name in ("Ann", "Bo", "Cy"):
        (tmp_path / f"{name}.json").write_bytes(encode(star(name=name)))


@contextmanager
def running(path):
    """Start the app with a file, yield a function that returns the next name that it opens, and then crash the app."""
    with subprocess.Popen([sys.executable, "-c", REPORTING, path], stdout=subprocess.PIPE, text=True) as app:
        try:
            yield lambda: app.stdout.readline().strip()
        finally:
            app.kill()


def test_a_later_start_hands_over_its_files_without_loading_qt(tmp_path):
    with running(tmp_path / "Ann.json") as next_name:
        assert next_name() == "Ann"
        command = [sys.executable, "-X", "importtime", "-m", "davegui", "Bo.json", "Cy.json"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=30)
        assert (done.returncode, "already running" in done.stdout, "PySide6" in done.stderr) == (0, True, False)
        assert [next_name(), next_name()] == ["Bo", "Cy"]


def test_the_start_after_a_crash_becomes_the_running_app(tmp_path):
    with running(tmp_path / "Ann.json") as next_name:
        assert next_name() == "Ann"
    with running(tmp_path / "Bo.json") as next_name:
        assert next_name() == "Bo"
        subprocess.run([sys.executable, "-m", "davegui", "Cy.json"], cwd=tmp_path, check=True, timeout=30)
        assert next_name() == "Cy"


def test_files_from_the_finder_open_at_the_start_and_later_but_not_under_a_question(tmp_path):
    done = subprocess.run([sys.executable, "-c", MACOS], cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert done.stdout.splitlines() == [
        "Ann Ann False",
        "Ann Bo Cy Cy False",
        "Ann Bo Cy Cy False",
        "Ann Bo Cy Ann False",
    ], done.stderr
