"""A row of things that becomes a column where there is less width than its property "narrow" asks for."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from davegui.views.theme import px


class Reflow(QWidget):
    def _box(self) -> QBoxLayout:
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        return layout

    def minimumSizeHint(self) -> QSize:
        """As narrow as a column, or it would never be given so little room that it became one."""
        box = self._box()
        widths = (item.minimumSize().width() for place in range(box.count()) if (item := box.itemAt(place)))
        return QSize(max(widths, default=0), box.minimumSize().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow = self.width() < px(self.property("narrow"))
        self._box().setDirection(QBoxLayout.Direction.TopToBottom if narrow else QBoxLayout.Direction.LeftToRight)
