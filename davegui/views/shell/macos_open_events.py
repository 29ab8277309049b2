"""Opens files from the Finder and the Dock, which macOS sends as events and not as arguments."""

from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from davegui.views.shell.window import MainWindow
from davegui.views.widgets.input_behaviour import commit_typing

PAUSE_MS = 100


class Application(QApplication):
    """The application, extended to receive file-open events.

    It is a subclass because an event filter would be called for every event of every widget.
    """

    def __init__(self, arguments: list[str]) -> None:
        self._waiting: list[Path] = []
        self._window: MainWindow | None = None
        super().__init__(arguments)

    def open_files_in(self, window: MainWindow) -> None:
        self._window = window

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._waiting.append(Path(event.file()))
            QTimer.singleShot(0, self, self._open)
            return True
        return super().event(event)

    def _open(self) -> None:
        if not self._waiting:
            return
        # An open dialog is about the current tab, so wait until it has been answered before opening another tab.
        if self._window is None or self.activeModalWidget():
            QTimer.singleShot(PAUSE_MS, self, self._open)
            return
        paths = self._waiting
        self._waiting = []
        commit_typing()
        self._window.setWindowState(self._window.windowState() & ~Qt.WindowState.WindowMinimized)
        self._window.open_files(paths)
