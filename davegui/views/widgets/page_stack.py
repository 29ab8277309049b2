"""The stack of tabs' views. In a scroll area, it scrolls only once the view in front cannot be made any smaller."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QStackedWidget, QWidget


class PageStack(QStackedWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.currentChanged.connect(self.updateGeometry)

    def minimumSizeHint(self) -> QSize:
        page = self.currentWidget()
        return page.minimumSizeHint() if page else QSize(0, 0)

    def heightForWidth(self, width: int) -> int:
        return self.minimumSizeHint().height()  # Qt's answer is the height that the view would like best
