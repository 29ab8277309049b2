"""A button that shows a piece of art as large as it has room for."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from davegui.views.theme import art_pixmap, colours, px

ART_SHARE = 0.84  # of the button's shorter side
LARGEST_ART = 360


class ArtButton(QAbstractButton):
    """A button that shows an entry's art, and that a page connects to the art picker."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.art = ""
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_art(self, art: str) -> None:
        if art != self.art:
            self.art = art
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        outline = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        side = min(px(LARGEST_ART), round(min(self.width(), self.height()) * ART_SHARE))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colours["accent" if self.hasFocus() else "border"])
            painter.drawRoundedRect(outline, px(7), px(7))
            art = art_pixmap(self.art, "accent", side)
            painter.drawPixmap((self.width() - side) // 2, (self.height() - side) // 2, art)
