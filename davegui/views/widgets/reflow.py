"""A container that changes from a row to a column when it is narrow."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from davegui.views.theme import px


class Reflow(QWidget):
    """A row of widgets that becomes a column when its width is less than its "narrow" property."""

    def _box(self) -> QBoxLayout:
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        return layout

    def minimumSizeHint(self) -> QSize:
        """Return the width of the column, or the layout would never make the row narrow enough to become one."""
        box = self._box()
        widths = (item.minimumSize().width() for place in range(box.count()) if (item := box.itemAt(place)))
        return QSize(max(widths, default=0), box.minimumSize().height())

    @property
    def is_stacked(self) -> bool:
        """Whether the container is narrow enough to be a column."""
        return self.width() < px(self.property("narrow"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        direction = QBoxLayout.Direction
        self._box().setDirection(direction.TopToBottom if self.is_stacked else direction.LeftToRight)
