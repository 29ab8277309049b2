from threading import Event

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressDialog, QPushButton

from davegui.rules.basics.values import Refused, refuse
from davegui.views.files import progress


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
