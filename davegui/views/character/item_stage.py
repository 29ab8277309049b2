"""The centre of the Forge page, where the selected item stands in a golden light."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QRadialGradient, QResizeEvent
from PySide6.QtWidgets import QFrame

from davegui.views.theme import art_pixmap, colours, is_high_contrast, new_pixmap, px
from davegui.views.widgets.art_button import ArtButton

LARGEST_ART = 420
# Each stop is a share of the glow's radius, and how opaque the gold is there. A pale theme needs more gold.
GLOW_ON_DARK = ((0, 0.46), (0.4, 0.22), (0.75, 0.05), (1, 0))
GLOW_ON_LIGHT = ((0, 0.95), (0.4, 0.5), (0.75, 0.12), (1, 0))


def _is_dark() -> bool:
    return colours["base"].lightnessF() < 0.5


class ItemArt(ArtButton):
    """The item's art, which fills the button's height."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.parentWidget().update()  # The light follows the art.

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(px(LARGEST_ART), self.width(), self.height() - px(12))
        with QPainter(self) as painter:
            art = art_pixmap(self.art, "text", side)
            painter.drawPixmap((self.width() - side) // 2, (self.height() - side) // 2, art)
            if self.hasFocus():
                painter.setPen(colours["accent"])
                painter.drawRoundedRect(self.rect().adjusted(0, 0, -1, -1), px(7), px(7))


class ItemStage(QFrame):
    """The frame around the item, which is lit from behind its ItemArt."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if (art := self.findChild(ItemArt)) and not is_high_contrast():
            middle = art.geometry().center().y()
            glow = _glow(self.width(), self.height(), self.devicePixelRatioF(), middle, px(16), _is_dark())
            with QPainter(self) as painter:
                painter.drawPixmap(0, 0, glow)
        super().paintEvent(event)


@lru_cache(maxsize=2)
def _glow(width: int, height: int, ratio: float, middle: int, corner: int, is_dark: bool) -> QPixmap:
    """Return the light that is centred at the height `middle`. It is cached, because a large gradient is slow."""
    gradient = QRadialGradient(QPointF(width / 2, middle), min(width, height) * 0.62)
    for place, opacity in GLOW_ON_DARK if is_dark else GLOW_ON_LIGHT:
        gold = QColor(colours["gold"])
        gold.setAlphaF(opacity)
        gradient.setColorAt(place, gold)

    def paint(painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        for brush in (colours["rail" if is_dark else "base"], gradient):
            painter.setBrush(brush)
            painter.drawRoundedRect(QRectF(0, 0, width, height).adjusted(2, 2, -2, -2), corner - 2, corner - 2)

    return new_pixmap(width, height, ratio, paint)
