"""Connects a search field to its list, so that both can be used from the keyboard."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from davegui.models.item_models.search import search_text
from davegui.rules.basics.entries import Entry
from davegui.views.binding.panel import when_idle
from davegui.views.widgets.announcements import announce
from davegui.views.widgets.rows_view import RowsView

R = TypeVar("R")

_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class SearchBox(QObject, Generic[R]):
    """The controller of a search field.

    Typing selects the best match, the arrow keys move through the matches, and Enter acts on the selected one.
    """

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
        """Tell a screen reader which row is selected, because the focus stays in the search field."""
        index = self._view.currentIndex()
        found = len(self._view.rows.rows)
        row = index.data(Qt.ItemDataRole.AccessibleTextRole)
        if index.data(Qt.ItemDataRole.CheckStateRole) == Qt.CheckState.Checked:
            row = f"Ticked. {row}"
        if self._search.hasFocus():
            announce(self._search, f"{row}. {index.row() + 1:,} of {found:,}" if row else "Nothing found", "search")

    def _prepare_search_texts(self) -> Iterator[object]:
        """Compute each entry's search text in advance, so that the first keystroke is fast in a long list."""
        yield from (search_text(row) for row in self._view.rows.rows if isinstance(row, Entry))

    def _entered(self) -> None:
        self._view.trigger()
        self._search.selectAll()
        self._announce()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            when_idle(self._search, self._prepare_search_texts())
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in _MOVES:
            QCoreApplication.sendEvent(self._view, event)
            self._announce()
            return True
        return False
