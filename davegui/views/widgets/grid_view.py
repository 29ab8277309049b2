"""A table that the user can sort."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from davegui.views.theme import px
from davegui.views.widgets.rows_view import RowsView

R = TypeVar("R")

LEAST_FIRST_COLUMN_WIDTH = 150


class GridView(RowsView[R]):
    """A table that is sorted by clicking a heading. It scrolls sideways when its first column would get too narrow."""

    def on_sort(self, slot: Callable[[int | None, bool], object]) -> None:
        """Call `slot` with the column and whether the order is descending. After a third click, the column is None."""
        header = self.horizontalHeader()
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        header.setSectionsClickable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sectionPressed.disconnect()  # Qt's handler would select the column, and with it every row
        header.sectionEntered.disconnect()

        def sorted_by(column: int, order: Qt.SortOrder) -> None:
            slot(column if column >= 0 else None, order == Qt.SortOrder.DescendingOrder)

        header.sortIndicatorChanged.connect(sorted_by)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        others = self.horizontalHeader().length() - self.columnWidth(0)
        self.setColumnWidth(0, max(px(LEAST_FIRST_COLUMN_WIDTH), self.viewport().width() - others))
