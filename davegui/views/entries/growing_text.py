"""A text box that grows with its text."""

from math import ceil

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from davegui.rules.basics.values import clamp

FEWEST_LINES = 2
MOST_LINES = 16  # A longer text scrolls, so that the fields under it stay within reach.


class GrowingText(QPlainTextEdit):
    """A text box that is as tall as its wrapped text needs."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        document = self.document()
        blocks = map(document.findBlockByNumber, range(min(document.blockCount(), MOST_LINES)))
        text_height = ceil(sum(self.blockBoundingRect(block).height() for block in blocks))
        line, margin = self.fontMetrics().lineSpacing(), ceil(document.documentMargin())
        height = clamp(text_height, FEWEST_LINES * line + margin, MOST_LINES * line) + 2 * margin
        frame = self.contentsMargins()
        return QSize(super().minimumSizeHint().width(), height + frame.top() + frame.bottom())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()
