"""Tests that a start loads only what it shows. The benchmarks measure how long it takes."""

import subprocess
import sys

import pytest

from davegui.assets import RESOURCES

START = """
import sys
from PySide6.QtWidgets import QApplication
from davegui.cli import main

def list_modules(app):
    for _ in range(5):
        app.processEvents()
    print(*sys.modules)
    return 0

QApplication.exec = list_modules
sys.exit(main())
"""
NEVER = (
    "views.table",
    "views.setting",
    "views.widgets.prose_pane",
    "rules.directing.fight",
    "rules.building.random_",
    "rules.exchange.merge_review",
    "storage.importing",
)


@pytest.mark.parametrize(
    ("files", "shown", "not_shown"),
    [
        ([], "views.shell.start_page", ("views.character.editor", "views.play", "views.dice", "views.binding.binder")),
        ([RESOURCES / "samples" / "fantasy.json"], "views.play.page", ("views.shell.start_page", "sheet.layouts")),
    ],
)
def test_a_start_loads_only_the_pages_that_it_shows(files, shown, not_shown):
    done = subprocess.run([sys.executable, "-c", START, *files], capture_output=True, text=True, timeout=60)
    loaded = [name.removeprefix("davegui.") for name in done.stdout.split()]
    assert (done.returncode, "Traceback" in done.stderr, shown in loaded) == (0, False, True)
    assert [name for name in loaded if name.startswith((*NEVER, *not_shown))] == []
