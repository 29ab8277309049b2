"""The heading of a section of a page."""

from PySide6.QtGui import QPainter, QPaintEvent

from davegui.views.theme import colours, px
from davegui.views.widgets.elided_label import ElidedLabel


class Heading(ElidedLabel):
    """A label in the accent colour, with a thin line that runs on to its right edge."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        start, middle = self.fontMetrics().horizontalAdvance(self.text()) + px(10), self.height() // 2 + px(1)
        with QPainter(self) as painter:
            painter.fillRect(start, middle, max(0, self.width() - start), 1, colours["line"])
