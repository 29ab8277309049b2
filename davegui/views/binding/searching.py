"""A search box that drives its list, so that the hands never leave the keys."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from davegui.views.widgets.rows_view import RowsView

R = TypeVar("R")

_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Searching(QObject, Generic[R]):
    """Typing selects the best match, the arrow keys move through the rest, and Enter acts on it."""

    def __init__(self, search: QLineEdit, view: RowsView[R], refresh: Callable[[], None], enter: bool = True) -> None:
        super().__init__(search)
        self._search = search
        self._view = view
        self._refresh = refresh
        search.textChanged.connect(self._typed)
        if enter:
            search.returnPressed.connect(self._entered)
        search.installEventFilter(self)

    def _typed(self, text: str) -> None:
        self._refresh()
        if text and self._view.rows.rows:
            self._view.select_numbers([0])

    def _entered(self) -> None:
        self._view.trigger()
        self._search.selectAll()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in _MOVES:
            return QCoreApplication.sendEvent(self._view, event)
        return False
