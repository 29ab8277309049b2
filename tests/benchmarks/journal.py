"""Times play with a short journal, and with the journal of a whole campaign."""

import gc
import sys
from pathlib import Path
from statistics import median

from PySide6.QtWidgets import QApplication

from davegui.storage.formats import load
from tests.benchmarks import inputs
from tests.benchmarks.window import alternately, at_play, measure, timed, typing, wide_window


def opening(app, path):
    """Return the milliseconds that the window takes to open the file, and close its tab again."""
    taken = timed(lambda: app.drop(path))
    app.press("Ctrl+W")
    return taken


def campaign(folder, sessions, lines):
    """Time opening, playing and saving a character whose journal has that many game sessions and lines."""
    label = f"{lines:,} lines"
    path = inputs.written(folder, label, inputs.campaigner(sessions, lines))
    app = wide_window()
    gc.freeze()  # as the app does once it has started
    print(f"| {label}: read the file | {median(timed(lambda: load(path)) for _ in range(5)):.0f} | |")
    print(f"| {label}: open it in the window | {median(opening(app, path) for _ in range(5)):.0f} | |")
    app.drop(path)
    page = app.page("Play")
    app.click(page.session.ui.button)
    at_play(app, label, page)
    measure(f"{label}: undo and redo", alternately(lambda: app.press("Ctrl+Z"), lambda: app.press("Ctrl+Shift+Z")))
    ui = app.page("Journal").ui
    measure(f"{label}: write an entry", typing(app, ui.entry, "The mayor lied"))
    measure(f"{label}: turn to a session", alternately(*(lambda n=n: app.row(ui.chapters, n) for n in range(10))))
    measure(f"{label}: search", typing(app, ui.search, "energy to 1"))
    print(f"| {label}: save | {timed(lambda: app.press('Ctrl+S')):.0f} | |")
    app.dispose()


if __name__ == "__main__":
    qt = QApplication([])
    print("| Click or key | Median ms | 95th percentile |\n|---|---|---|")
    for size in ((10, 2_000), (100, 20_000)):
        campaign(Path(sys.argv[1]), *size)
