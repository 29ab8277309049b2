"""Shows printed pages on screen."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from davegui.sheet.page import Page
from davegui.views.theme import colours

GAP = 8
MAX_PICTURES = 4


class PagesView(QWidget):
    """A column of printed pages. Each page is drawn when it scrolls into view."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.pages: Sequence[Page] = ()

    def show_pages(self, pages: Sequence[Page]) -> None:
        self.pages = pages
        self._fit()
        self.update()

    def _page_rect(self, number: int) -> QRect:
        size, width = self.pages[0].size, self.width() - 2
        height = round(width * size.height() / size.width())
        return QRect(1, 1 + number * (height + GAP), width, height)

    def _fit(self) -> None:
        self.setMinimumHeight(max(0, self._page_rect(len(self.pages) - 1).bottom() + 2) if self.pages else 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(colours["border"])
            for number in range(len(self.pages)):
                if (sheet := self._page_rect(number)).intersects(event.rect()):
                    picture = _picture(self.pages[number], sheet.width(), sheet.height(), self.devicePixelRatioF())
                    painter.drawPixmap(sheet.topLeft(), picture)
                    painter.drawRect(sheet.adjusted(-1, -1, 0, 0))


@lru_cache(maxsize=MAX_PICTURES)
def _picture(page: Page, width: int, height: int, ratio: float) -> QPixmap:
    """Return a picture of the page. The latest pictures are cached, so that scrolling does not draw them again."""
    picture = QPixmap(QSize(width, height) * ratio)
    picture.fill(Qt.GlobalColor.white)
    with QPainter(picture) as painter:
        scale = picture.width() / page.size.width()
        painter.scale(scale, scale)
        page.paint(painter)
    picture.setDevicePixelRatio(ratio)
    return picture
