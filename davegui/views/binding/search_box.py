"""A search box that drives its list, so that the hands never leave the keys."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from davegui.models.item_models.search import search_text
from davegui.rules.basics.entries import Entry
from davegui.views.binding.view import when_idle
from davegui.views.widgets.announcements import announce
from davegui.views.widgets.rows_view import RowsView

R = TypeVar("R")

_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class SearchBox(QObject, Generic[R]):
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
        self._announce()

    def _announce(self) -> None:
        """The focus stays in the box, so a screen reader would not know of the list."""
        index = self._view.currentIndex()
        found = len(self._view.rows.rows)
        row = index.data(Qt.ItemDataRole.AccessibleTextRole)
        if index.data(Qt.ItemDataRole.CheckStateRole) == Qt.CheckState.Checked:
            row = f"Ticked. {row}"
        if self._search.hasFocus():
            announce(self._search, f"{row}. {index.row() + 1:,} of {found:,}" if row else "Nothing found", "search")

    def _preparing(self) -> Iterator[object]:
        """Of thousands of entries, the first letter would otherwise pay for the texts of them all."""
        yield from (search_text(row) for row in self._view.rows.rows if isinstance(row, Entry))

    def _entered(self) -> None:
        self._view.trigger()
        self._search.selectAll()
        self._announce()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            when_idle(self._search, self._preparing())
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in _MOVES:
            QCoreApplication.sendEvent(self._view, event)
            self._announce()
            return True
        return False
