"""A table that the user can sort."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from davegui.views.theme import px
from davegui.views.widgets.rows_view import RowsView

R = TypeVar("R")

LEAST_FIRST_COLUMN_WIDTH = 180
MOST_FIRST_COLUMN_WIDTH = 320


class GridView(RowsView[R]):
    """A table that is sorted by clicking a heading. It scrolls sideways when its first column would get too narrow."""

    _left_aligned_headings = "QHeaderView::section:first"
    _shared_for: object = None  # the width and the columns that the spare width was last shared out for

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

    def _fit(self) -> None:
        super()._fit()
        self._shared_for = None

    def _share_spare_width(self) -> None:
        """Widen the other columns in a wide window, so that a name stays near its values.

        A column that the user has dragged keeps its width until the window or the columns change.
        """
        widths = {column: px(width) for column, width in enumerate(self._widths, 1) if not self.isColumnHidden(column)}
        if self._shared_for != (self.width(), widths):
            self._shared_for = self.width(), widths
            spare = max(0, self.width() - px(MOST_FIRST_COLUMN_WIDTH) - sum(widths.values()))
            for column, width in widths.items():
                self.setColumnWidth(column, width + spare // len(widths))

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self._share_spare_width()
        others = self.horizontalHeader().length() - self.columnWidth(0)
        self.setColumnWidth(0, max(px(LEAST_FIRST_COLUMN_WIDTH), self.viewport().width() - others))
