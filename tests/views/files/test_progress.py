from threading import Event

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressDialog, QPushButton

from davegui.rules.basics.values import Refused, refuse
from davegui.storage.formats import encode
from davegui.views.files import files, progress
from tests.builders import star, table_of, unwritten


def test_quick_work_gives_its_result_or_its_error_with_no_dialog(app):
    assert progress.patiently(app.window, "Adding…", lambda: 1 + 1) == 2
    with pytest.raises(Refused, match="No"):
        progress.patiently(app.window, "Refusing…", lambda: refuse("No"))
    assert not app.window.findChildren(QProgressDialog)


def test_slow_work_shows_progress_and_can_be_cancelled(app, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE_MS", 1)
    over = Event()
    timer = QTimer()

    def cancel():
        dialog = app.window.findChild(QProgressDialog)
        if dialog and dialog.isVisible():
            app.click(dialog.findChild(QPushButton))

    timer.timeout.connect(cancel)
    timer.start(5)
    with pytest.raises(progress.Cancelled):
        progress.patiently(app.window, "Waiting…", lambda: over.wait(20))
    timer.stop()
    over.set()


def test_a_long_journey_that_is_cancelled_changes_nothing(app, monkeypatch):
    monkeypatch.setattr(progress, "TICK", 0)
    answers = iter([False] * 5)
    monkeypatch.setattr(QProgressDialog, "wasCanceled", lambda _: next(answers, True))
    start = app.open(table_of(*(star(name=f"M{n}", rank="extra") for n in range(4)))).value
    app.tab(app.view.ui.tools, "For the selected")
    app.row(app.view.ui.grid, 0)
    app.press("Ctrl+A")
    app.pass_time(app.view.group.time, 300)
    assert (unwritten(app.value), app.window.doc.stack.count()) == (start, 0)
    assert app.texts(app.view.group.report.ui.lines) == []


def test_a_large_file_opens_through_the_same_wait(app, monkeypatch, tmp_path):
    monkeypatch.setattr(files, "LARGE", 0)
    for name, data in (("good", encode(star())), ("bad", b"{")):
        (tmp_path / f"{name}.json").write_bytes(data)
        app.drop(tmp_path / f"{name}.json")
    assert (app.value.name, "stops short" in app.message()) == ("Mara", True)
