"""One page at a time. Qt's stack measures the text of every page, hidden or not, whenever any label changes."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget


class PageStack(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        self.page: QWidget | None = None
        self._least = QSize(0, 0)
        super().__init__(parent)

    def show_page(self, page: QWidget) -> None:
        """It takes the focus if the last one had it."""
        last, self.page = self.page, page
        if page is last:
            return
        if page.parentWidget() is not self:
            page.setParent(self)
        page.setGeometry(self.rect())
        page.show()
        if last:
            if last.isAncestorOf(QApplication.focusWidget()):
                (page.focusWidget() or page).setFocus()
            last.hide()
        self._measure()

    def _measure(self) -> None:
        if self._least != (least := self.minimumSizeHint()):
            self._least = least
            self.updateGeometry()

    def minimumSizeHint(self) -> QSize:
        """So a scroll area scrolls only once the page cannot be made any smaller."""
        return self.page.minimumSizeHint() if self.page else QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.page:
            self.page.setGeometry(self.rect())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self._measure()
        return super().event(event)
