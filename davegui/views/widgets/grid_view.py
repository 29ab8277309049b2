"""A grid that sorts by a click on a heading, and scrolls sideways sooner than crush its first column."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from davegui.views.theme import px
from davegui.views.widgets.rows_view import RowsView

R = TypeVar("R")

NARROWEST = 150


class GridView(RowsView[R]):
    def on_sort(self, slot: Callable[[int | None, bool], object]) -> None:
        """Given the column and whether it descends. A third click gives None."""
        header = self.horizontalHeader()
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        header.setSectionsClickable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sectionPressed.disconnect()  # Qt's own would select the column, and so every row
        header.sectionEntered.disconnect()
        header.sortIndicatorChanged.connect(
            lambda column, order: slot(column if column >= 0 else None, order == Qt.SortOrder.DescendingOrder)
        )
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        others = self.horizontalHeader().length() - self.columnWidth(0)
        self.setColumnWidth(0, max(px(NARROWEST), self.viewport().width() - others))
