"""Set-up for every test: no display, repeatable Hypothesis runs, and no access to the user's own folders."""

import atexit
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from davegui.cli import main

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# Qt's file dialog remembers its places, and must not do that in the user's own folder.
CONFIG = tempfile.TemporaryDirectory()
atexit.register(CONFIG.cleanup)
os.environ["XDG_CONFIG_HOME"] = CONFIG.name

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Give each test a data folder of its own, so that no test touches the user's."""
    monkeypatch.setenv("DAVEGUI_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def cases():
    """Return the folder of example files."""
    return Path(__file__).parent / "cases"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Return a function that runs a command in a temporary folder, and returns its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: (main([str(word) for word in words]), *capsys.readouterr())
