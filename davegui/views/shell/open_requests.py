"""Opens the files that reach the running app: from a later start of davegui, or from the macOS Finder and Dock."""

import os
from pathlib import Path

from PySide6.QtCore import QEvent, QFileSystemWatcher, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from davegui.storage.single_instance import inbox_folder, take_requests
from davegui.views.shell.window import MainWindow
from davegui.views.widgets.input_behaviour import commit_typing

PAUSE_MS = 100


class Application(QApplication):
    """The application, extended to receive requests to open files.

    It is a subclass because an event filter would be called for every event of every widget.
    """

    def __init__(self, arguments: list[str]) -> None:
        self._waiting: list[Path] = []
        self._window: MainWindow | None = None
        super().__init__(arguments)
        QFileSystemWatcher([os.fspath(inbox_folder())], self).directoryChanged.connect(self._read_inbox)
        self._read_inbox()

    def open_files_in(self, window: MainWindow) -> None:
        self._window = window

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():  # macOS sends files as events, and not as arguments
            self._receive([Path(event.file())])
            return True
        return super().event(event)

    def _read_inbox(self) -> None:
        for paths in take_requests():
            self._receive(paths)

    def _receive(self, paths: list[Path]) -> None:
        """Bring the window to the front, and open the files as soon as that is safe."""
        if self._window:
            self._window.setWindowState(self._window.windowState() & ~Qt.WindowState.WindowMinimized)
            front = self.activeModalWidget() or self._window
            front.raise_()
            front.activateWindow()
        self._waiting += paths
        QTimer.singleShot(0, self, self._open_waiting)

    def _open_waiting(self) -> None:
        if not self._waiting:
            return
        # An open dialog is about the current tab, so wait until it has been answered before opening another tab.
        if self._window is None or self.activeModalWidget():
            QTimer.singleShot(PAUSE_MS, self, self._open_waiting)
            return
        paths = self._waiting
        self._waiting = []
        commit_typing()
        self._window.open_files(paths)
