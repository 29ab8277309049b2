"""Printed pages, one under another. Each is drawn when it first scrolls into view, and kept as a picture."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from davegui.sheet.page import Page
from davegui.views.theme import colours

GAP = 8
MAX_PICTURES = 4


class PagesView(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.pages: Sequence[Page] = ()
        self._pictures: dict[int, QPixmap] = {}

    def show_pages(self, pages: Sequence[Page]) -> None:
        self.pages, self._pictures = pages, {}
        self._fit()
        self.update()

    def _sheet(self, number: int) -> QRect:
        size, width = self.pages[0].size, self.width() - 2
        height = round(width * size.height() / size.width())
        return QRect(1, 1 + number * (height + GAP), width, height)

    def _fit(self) -> None:
        self.setMinimumHeight(self._sheet(len(self.pages) - 1).bottom() + 2 if self.pages else 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._pictures = {}
            self._fit()

    def _picture(self, number: int) -> QPixmap:
        if number not in self._pictures:
            if len(self._pictures) >= MAX_PICTURES:
                del self._pictures[next(iter(self._pictures))]
            page, ratio = self.pages[number], self.devicePixelRatioF()
            picture = self._pictures[number] = QPixmap(self._sheet(number).size() * ratio)
            picture.fill(Qt.GlobalColor.white)
            with QPainter(picture) as painter:
                painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
                scale = picture.width() / page.size.width()
                painter.scale(scale, scale)
                page.paint(painter)
            picture.setDevicePixelRatio(ratio)
        return self._pictures[number]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(colours["border"])
            for number in range(len(self.pages)):
                if (sheet := self._sheet(number)).intersects(event.rect()):
                    painter.drawPixmap(sheet.topLeft(), self._picture(number))
                    painter.drawRect(sheet.adjusted(-1, -1, 0, 0))
