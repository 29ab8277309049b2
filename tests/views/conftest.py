from random import Random

import pytest

from davegui.assets import RESOURCES
from davegui.rules.building.generate import surprise
from davegui.storage.formats import load
from davegui.storage.library import Library
from davegui.views.files import dialogs
from tests.views.driver import Driver


class Answers:
    """Stands in for the dialogs that block: it gives the replies that are lined up, and cancels after those."""

    def __init__(self):
        self.next, self.asked = [], []

    def reply(self, question, cancelled):
        self.asked.append(question)
        return self.next.pop(0) if self.next else cancelled


@pytest.fixture
def answers(monkeypatch):
    given = Answers()
    monkeypatch.setattr(dialogs, "ask", lambda _, head, lines, *a, **k: given.reply("\n".join([head, *lines]), ""))
    monkeypatch.setattr(dialogs, "ask_files", lambda _, title, *a, **k: given.reply(title, []))
    monkeypatch.setattr(dialogs, "ask_target", lambda _, title, recent, name: given.reply(name, None))
    monkeypatch.setattr(dialogs, "ask_folder", lambda _, title, recent: given.reply(title, None))
    return given


@pytest.fixture
def launch(qtbot, answers):
    drivers = []

    def start(*paths):
        drivers.append(Driver(paths))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.dispose()


@pytest.fixture
def app(launch):
    return launch()


@pytest.fixture
def sample():
    return lambda name: load(RESOURCES / "samples" / f"{name}.json")


@pytest.fixture
def random_character():
    return lambda setting="default", rank="star", seed=1: surprise(Library().get(setting), rank, Random(seed))
