"""Gives each row of a table view the height that its wrapped text needs."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QScrollBar, QTableView


class RowHeights(QObject):
    """The helper that measures only the rows that are in view, so that a list of thousands stays fast."""

    def __init__(self, view: QTableView, height_of: Callable[[int], int]) -> None:
        super().__init__(view)
        self._view = view
        self._height_of = height_of
        self._is_fitting = False
        view.setVerticalScrollBar(QScrollBar())  # PySide would leak the wrapper of the bar that Qt made.
        view.verticalScrollBar().valueChanged.connect(self.fit)
        view.viewport().installEventFilter(self)

    def fit(self) -> None:
        """Resize the rows from the top of the view to its bottom."""
        view = self._view
        if self._is_fitting or not view.isVisible() or view.model() is None:
            return
        self._is_fitting = True
        row, count, resized = max(0, view.rowAt(0)), view.model().rowCount(), False
        while row < count and view.rowViewportPosition(row) <= view.viewport().height():
            if (height := self._height_of(row)) != view.rowHeight(row):
                view.setRowHeight(row, height)
                resized = True
            row += 1
        self._is_fitting = False
        if resized:
            view.updateGeometries()

    def fit_above(self, row: int) -> None:
        """Resize the rows that will be in view when `row` is at the bottom, so that scrolling to it is exact."""
        view = self._view
        room = view.viewport().height()
        while row >= 0 and room > 0:
            view.setRowHeight(row, self._height_of(row))
            room -= view.rowHeight(row)
            row -= 1
        view.updateGeometries()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self.fit()
        return False
