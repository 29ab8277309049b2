"""Saves drafts of all unsaved work when a signal or a logout ends the app."""

import os
import signal

from PySide6.QtCore import QObject, QSocketNotifier
from PySide6.QtGui import QGuiApplication

from davegui.models.documents.workspace import Workspace
from davegui.views.widgets.input_behaviour import commit_typing


class LastDraft(QObject):
    """The handler that saves drafts just before the app is ended from outside."""

    def __init__(self, app: QGuiApplication, workspace: Workspace) -> None:
        super().__init__(app)
        self._workspace = workspace
        app.commitDataRequest.connect(self._save_drafts)
        if os.name == "posix":
            self._listen((signal.SIGTERM, signal.SIGHUP, signal.SIGINT))
        else:
            signal.signal(signal.SIGINT, signal.SIG_DFL)

    def _save_drafts(self) -> None:
        commit_typing()
        self._workspace.keep_drafts()

    def _listen(self, numbers: tuple[int, ...]) -> None:
        """Pass these signals to the event loop through a pipe, because a Python handler could interrupt an edit."""
        self._read_end, write_end = os.pipe()
        os.set_blocking(write_end, False)
        signal.set_wakeup_fd(write_end)
        for number in numbers:
            if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                # a second signal ends the app at once
                signal.signal(number, lambda number, _: signal.signal(number, signal.SIG_DFL))
        QSocketNotifier(self._read_end, QSocketNotifier.Type.Read, self).activated.connect(self._save_and_exit)

    def _save_and_exit(self) -> None:
        number = os.read(self._read_end, 1)[0]
        try:
            self._save_drafts()
        finally:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)  # exit as a crash would, which leaves the drafts for the next start
