"""Fixtures for the tests that drive the window."""

from random import Random

import pytest

from davegui.assets import RESOURCES
from davegui.rules.building.random_characters import random_character
from davegui.storage.formats import load
from davegui.storage.installed_settings import InstalledSettings
from davegui.views.files import dialogs
from tests.views.driver import Driver


class Answers:
    """A stand-in for the modal dialogs, which would block a test.

    It gives the replies that the test has put in `next`, and cancels once those run out. `asked` records each question.
    """

    def __init__(self):
        self.next, self.asked = [], []

    def reply(self, question, cancelled):
        """Record the question and return the next reply, or `cancelled` if there is none."""
        self.asked.append(question)
        return self.next.pop(0) if self.next else cancelled


@pytest.fixture
def answers(monkeypatch):
    """Replace the modal dialogs with an `Answers`, and return it."""
    given = Answers()
    monkeypatch.setattr(dialogs, "ask", lambda _, head, lines, *a, **k: given.reply("\n".join([head, *lines]), ""))
    monkeypatch.setattr(dialogs, "ask_files", lambda _, title, *a, **k: given.reply(title, []))
    monkeypatch.setattr(dialogs, "ask_save_path", lambda _, title, recent, name: given.reply(name, None))
    monkeypatch.setattr(dialogs, "ask_folder", lambda _, title, recent: given.reply(title, None))
    return given


@pytest.fixture
def launch(qtbot, answers):
    """Return a function that starts the app with the given files and returns its `Driver`."""
    drivers = []

    def start(*paths):
        drivers.append(Driver(paths))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.dispose()


@pytest.fixture
def app(launch):
    """Return the `Driver` of an app that has started with no files."""
    return launch()


@pytest.fixture
def sample():
    """Return a function that loads the named sample character."""
    return lambda name: load(RESOURCES / "samples" / f"{name}.json")


@pytest.fixture
def make_character():
    """Return a function that makes a random character, which is the same for the same seed."""

    def make(setting="default", rank="star", seed=1):
        return random_character(InstalledSettings().get(setting), rank, Random(seed))

    return make
