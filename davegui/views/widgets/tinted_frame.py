"""A rounded surface that is tinted with a Stat's colour or a Setting's colour."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QPixmap, QPixmapCache
from PySide6.QtWidgets import QFrame, QWidget

from davegui.views.theme import colours, is_high_contrast, new_pixmap, px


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


def tinted_surface(widget: QWidget, tone: str, across: bool = False, strength: float = 1) -> QPixmap:
    """Return a tinted surface of the widget's size. It is cached, because a large gradient takes milliseconds."""
    shape, look = (widget.width(), widget.height(), widget.devicePixelRatioF()), (tone, across, strength)
    key = f"tinted {shape} {look} {px(10)} {colours['base'].rgba()}"
    picture = QPixmap()
    if not QPixmapCache.find(key, picture):
        rect = QRectF(widget.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        picture = new_pixmap(*shape, lambda painter: paint_tinted(painter, rect, *look))
        QPixmapCache.insert(key, picture)
    return picture


class TintedFrame(QFrame):
    """A frame that is tinted with its "tone" property. The tint fades downwards, or sideways if "across" is set."""

    def show_tone(self, tone: str) -> None:
        if tone != self.property("tone"):
            self.setProperty("tone", tone)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, tinted_surface(self, self.property("tone") or "", bool(self.property("across"))))
