"""A container that puts its widgets in as many equal columns as fit."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from davegui.views.theme import px


class WrapGrid(QWidget):
    """A grid whose columns are at least as wide as its "card_width" property. Give it a grid layout in the form.

    With the property "least_rows", it has that many rows however wide it is.
    """

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._widgets: list[QWidget] = []
        self._columns = 0

    def _grid(self) -> QGridLayout:
        layout = self.layout()
        assert isinstance(layout, QGridLayout)
        return layout

    def arrange(self, widgets: list[QWidget]) -> None:
        """Show these widgets in this order."""
        if widgets != self._widgets:
            self._widgets = widgets
            self._columns = 0
            self._fill()

    def _fill(self) -> None:
        grid, count = self._grid(), len(self._widgets)
        most = max(1, (self.width() + grid.spacing()) // (px(self.property("card_width")) + grid.spacing()))
        rows = max(self.property("least_rows") or 1, -(-count // most))
        columns = max(1, -(-count // rows))  # This evens out the rows: four widgets make two rows of two.
        if columns != self._columns:
            self._columns = columns
            for column in range(max(columns, grid.columnCount())):
                grid.setColumnStretch(column, int(column < columns))
            for number, widget in enumerate(self._widgets):
                grid.addWidget(widget, number // columns, number % columns)

    def minimumSizeHint(self) -> QSize:
        """Return the width of one column, or the layout would never get narrow enough to drop a column."""
        return QSize(px(self.property("card_width")), self._grid().minimumSize().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fill()
