import gc
from threading import Event

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressDialog, QPushButton

from davegui.rules.basics.values import Refused, refuse
from davegui.runner import Cancelled
from davegui.storage import safe_write
from davegui.storage.formats import encode, load
from davegui.views.files import open_and_save, progress
from tests.builders import star, table_of, unwritten


def test_quick_work_gives_its_result_or_its_error_with_no_dialog(app):
    assert progress.run_with_progress(app.window, "Adding…", lambda: 1 + 1) == 2
    with pytest.raises(Refused, match="No"):
        progress.run_with_progress(app.window, "Refusing…", lambda: refuse("No"))
    assert not app.window.findChildren(QProgressDialog)


def test_slow_work_shows_progress_and_can_be_cancelled(app, monkeypatch):
    monkeypatch.setattr(progress, "DIALOG_DELAY_MS", 1)
    over = Event()
    timer = QTimer()

    def cancel():
        dialog = app.window.findChild(QProgressDialog)
        if dialog and dialog.isVisible():
            app.click(dialog.findChild(QPushButton))

    timer.timeout.connect(cancel)
    timer.start(5)
    with pytest.raises(Cancelled):
        progress.run_with_progress(app.window, "Waiting…", lambda: over.wait(20))
    timer.stop()
    over.set()


def test_a_long_journey_that_is_cancelled_changes_nothing(app, monkeypatch):
    monkeypatch.setattr(progress, "INTERVAL_SECONDS", 0)
    answers = iter([False] * 5)
    monkeypatch.setattr(QProgressDialog, "wasCanceled", lambda _: next(answers, True))
    start = app.open(table_of(*(star(name=f"M{n}", rank="extra") for n in range(4)))).value
    app.tab(app.view.ui.tools, "Selected members")
    app.row(app.view.ui.grid, 0)
    app.press("Ctrl+A")
    app.pass_time(app.view.pages["group"].time.ui, 300)
    assert (unwritten(app.value), app.window.doc.stack.count()) == (start, 0)
    assert app.texts(app.view.pages["group"].report.ui.lines) == []


def test_a_large_file_opens_through_the_same_wait(app, monkeypatch, tmp_path):
    monkeypatch.setattr(open_and_save, "LARGE_FILE_BYTES", 0)
    for name, data in (("good", encode(star())), ("bad", b"{")):
        (tmp_path / f"{name}.json").write_bytes(data)
        app.drop(tmp_path / f"{name}.json")
    assert (app.value.name, "stops short" in app.message()) == ("Mara", True)


def test_no_garbage_is_collected_on_the_workers_thread(app, qtbot):
    assert not progress.run_with_progress(app.window, "Asking…", gc.isenabled)
    qtbot.waitUntil(gc.isenabled)


@pytest.fixture
def save_held(app, answers, tmp_path, monkeypatch):
    """Saves a changed character whose file is held until its progress shows. Then `act` is given the dialog."""
    path = tmp_path / "mara.json"
    app.open(star())
    answers.next = [path]
    app.press("Ctrl+S")
    app.window.doc.apply("Rename", lambda character: replace(character, name="Bo"))
    shown = []
    replaced = safe_write._took_its_place
    monkeypatch.setattr(safe_write, "_took_its_place", lambda at, data: (shown or at != path) and replaced(at, data))

    def save(act):
        def look():
            for dialog in app.window.findChildren(QProgressDialog):
                if dialog.isVisible() and not shown:
                    shown.append(dialog.labelText())
                    act(dialog)

        timer = QTimer(app.window)
        timer.timeout.connect(look)
        timer.start(10)
        app.press("Ctrl+S")
        assert shown == ["Waiting for another program to close mara.json…"]
        return load(path).name, app.window.doc.unsaved

    return save


def test_a_save_that_waits_for_its_file_shows_that_it_does(save_held):
    assert save_held(lambda _: None) == ("Bo", False)


def test_the_wait_can_be_cancelled(app, save_held):
    assert save_held(QProgressDialog.cancel) == ("Mara", True)
    assert "you chose not to wait" in app.message()


def test_what_changes_during_the_wait_is_not_taken_for_saved(app, save_held):
    assert save_held(lambda _: app.window.doc.apply("Rename", lambda character: replace(character, name="Cy"))) == (
        "Bo",
        True,
    )
