"""A rounded surface that is tinted with a Stat's colour or a Setting's colour."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QPixmap, QPixmapCache
from PySide6.QtWidgets import QFrame

from davegui.views.theme import colours, is_high_contrast, px


def paint_tinted(painter: QPainter, rect: QRectF, tone: str, across: bool = False, strength: float = 1) -> None:
    """Paint a rounded surface whose tint fades downwards, or to the right if `across`. With no tone it is plain."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(colours["line"] if is_high_contrast() else Qt.PenStyle.NoPen)
    painter.setBrush(colours["base"])
    painter.drawRoundedRect(rect, px(10), px(10))
    if tone and not is_high_contrast():
        fade = QLinearGradient(rect.topLeft(), rect.topRight() if across else rect.bottomLeft())
        for place, share in ((0, 0.24 * strength), (1, 0.03)):
            tint = QColor(colours[tone])
            tint.setAlphaF(share)
            fade.setColorAt(place, tint)
        painter.setBrush(fade)
        painter.drawRoundedRect(rect, px(10), px(10))


class TintedFrame(QFrame):
    """A frame that is tinted with its "tone" property. The tint fades downwards, or sideways if "across" is set."""

    def show_tone(self, tone: str) -> None:
        if tone != self.property("tone"):
            self.setProperty("tone", tone)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look = self.property("tone") or "", bool(self.property("across"))
        key = f"tinted {self.size().toTuple()} {self.devicePixelRatioF()} {look} {px(10)} {colours['base'].rgba()}"
        picture = QPixmap()
        if not QPixmapCache.find(key, picture):  # A large gradient takes milliseconds, and shows through every child.
            picture = QPixmap(self.size() * self.devicePixelRatioF())
            picture.setDevicePixelRatio(self.devicePixelRatioF())
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                paint_tinted(painter, QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), *look)
            QPixmapCache.insert(key, picture)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, picture)
