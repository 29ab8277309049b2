"""A button that shows a piece of art as large as it has room for."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QRadialGradient
from PySide6.QtWidgets import QAbstractButton, QWidget

from davegui.views.theme import art_pixmap, colours, is_high_contrast, px

ART_SHARE = 0.84  # of the button's shorter side
LARGEST_ART = 360


class ArtButton(QAbstractButton):
    """A button that shows an entry's art, and that a page connects to the art picker.

    With the "glows" property, the art stands in a golden light.
    """

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.art = ""
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_art(self, art: str) -> None:
        if art != self.art:
            self.art = art
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        rect, glows = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), self.property("glows")
        side = min(px(LARGEST_ART), round(min(self.width(), self.height()) * ART_SHARE))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if glows and not is_high_contrast():
                self._paint_glow(painter, rect)
            if self.hasFocus() or not glows:
                painter.setPen(colours["accent" if self.hasFocus() else "border"])
                painter.drawRoundedRect(rect, px(7), px(7))
            art = art_pixmap(self.art, "text" if glows else "accent", side)
            painter.drawPixmap((self.width() - side) // 2, (self.height() - side) // 2, art)

    def _paint_glow(self, painter: QPainter, rect: QRectF) -> None:
        glow = QRadialGradient(QPointF(0.5, 0.5), 0.5)
        glow.setCoordinateMode(QRadialGradient.CoordinateMode.ObjectMode)
        for place, alpha in ((0, 120), (0.55, 40), (1, 0)):
            colour = QColor(colours["gold"])
            colour.setAlpha(alpha)
            glow.setColorAt(place, colour)
        painter.fillRect(rect, glow)
