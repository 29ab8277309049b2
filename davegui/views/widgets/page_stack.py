"""A stack that shows one page at a time."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget


class PageStack(QWidget):
    """A faster replacement for QStackedWidget, which measures every hidden page whenever any label changes."""

    def __init__(self, parent: QWidget | None = None) -> None:
        self.page: QWidget | None = None
        self._minimum_size = QSize(0, 0)
        super().__init__(parent)

    def show_page(self, page: QWidget, make_room: Callable[[], object] = lambda: None) -> None:
        """Show the page, and give it the focus if the previous page had it.

        `make_room` is called just before the page shows. It may resize the stack, and the page is then laid out once.
        """
        last = self.page
        if page is last:
            return
        if page.parentWidget() is not self:
            page.setParent(self)
        self.page = None  # Neither page has to follow the stack through its changes of size.
        make_room()
        self.page = page
        page.setGeometry(self.rect())
        page.show()
        if last:
            if last.isAncestorOf(QApplication.focusWidget()):
                (page.focusWidget() or page).setFocus()
            last.hide()
        self._measure()

    def _measure(self) -> None:
        if self._minimum_size != (least := self.minimumSizeHint()):
            self._minimum_size = least
            self.updateGeometry()

    def minimumSizeHint(self) -> QSize:
        """Return the open page's minimum size, so that a scroll area scrolls only when that page cannot shrink."""
        return self.page.minimumSizeHint() if self.page else QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.page:
            self.page.setGeometry(self.rect())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self._measure()
        return super().event(event)
