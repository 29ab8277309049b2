"""One more draft of all unsaved work when the app is told to end: by a signal, or by logging out."""

import os
import signal

from PySide6.QtCore import QObject, QSocketNotifier
from PySide6.QtGui import QGuiApplication

from davegui.models.documents.workspace import Workspace
from davegui.views.widgets.input_behaviour import commit_typing


class LastDraft(QObject):
    def __init__(self, app: QGuiApplication, workspace: Workspace) -> None:
        super().__init__(app)
        self._workspace = workspace
        app.commitDataRequest.connect(self._keep)
        if os.name == "posix":
            self._listen((signal.SIGTERM, signal.SIGHUP, signal.SIGINT))
        else:
            signal.signal(signal.SIGINT, signal.SIG_DFL)

    def _keep(self) -> None:
        commit_typing()
        self._workspace.keep_drafts()

    def _listen(self, numbers: tuple[int, ...]) -> None:
        """Python's handler could run in the middle of an edit, so a pipe hands the signal to the event loop."""
        self._heard, tell = os.pipe()
        os.set_blocking(tell, False)
        signal.set_wakeup_fd(tell)
        for number in numbers:
            if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                signal.signal(number, lambda number, _: signal.signal(number, signal.SIG_DFL))  # a second one ends it
        QSocketNotifier(self._heard, QSocketNotifier.Type.Read, self).activated.connect(self._end)

    def _end(self) -> None:
        number = os.read(self._heard, 1)[0]
        try:
            self._keep()
        finally:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)  # like a crash, which leaves the drafts for the next start
