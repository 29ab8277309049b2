"""Measures whether memory use levels off in long use. It reads the resident size from /proc, so it needs Linux."""

import gc
from pathlib import Path

from PySide6.QtWidgets import QApplication

from davegui.models.documents.journal_writer import in_journal
from davegui.rules.character import journal
from davegui.views.files import dialogs, open_and_save
from tests.benchmarks import inputs
from tests.views.driver import Driver


def resident():
    """Return this process's resident memory in KB, after collecting garbage."""
    gc.collect()
    line = next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmRSS"))
    return int(line.split()[1])  # KB


def in_mb(sizes):
    """Return sizes in KB as a text that lists them in MB."""
    return ", ".join(f"{size / 1024:.0f}" for size in sizes)


def edited(app, edits_per_session):
    """Make 10,000 edits in play, `edits_per_session` to a game session, and yield the resident memory after each 2,000.

    Each edit is a line of the journal.
    """
    app.open(inputs.character())
    pips, doc = app.page("Play").trackers.ui.wounds_pips, app.window.doc
    for number in range(10_000):
        if number % edits_per_session == 0:
            doc.apply("Start", in_journal(lambda kept: journal.start_session(kept, kept.last_session + 1, "")))
        app.pip(pips, 1)
        if (number + 1) % edits_per_session == 0:
            doc.apply("End", in_journal(lambda kept: journal.end_session(kept, "")))
        if (number + 1) % 2000 == 0:
            yield resident()


def run():
    qt = QApplication.instance() or QApplication([])
    app, sizes = Driver(), []
    dialogs.ask = lambda *_: open_and_save.DISCARD  # the roll is in the journal, and so is unsaved work
    for number in range(1, 501):
        app.open(inputs.character())
        for name in app.texts(app.builder.ui.nav):
            app.page(name)
        app.window.panels.preview._draw()
        app.press("Ctrl+1", "F7", "Ctrl+W")
        if number % 100 == 0:
            sizes.append(resident())
    print(f"MB after each 100 of 500 characters opened, paged through and closed: {in_mb(sizes)}")
    print(f"KB for each of the last 300: {(sizes[-1] - sizes[1]) / 300:.1f}")

    for edits_per_session in (200, 10_000):
        sizes = in_mb(edited(app, edits_per_session))
        print(f"MB after each 2,000 of 10,000 edits in play, {edits_per_session:,} to a game session: {sizes}")
    app.dispose()
    qt.processEvents()


if __name__ == "__main__":
    run()
