"""Shows the round picture that stands for a character, a creature, a Table or a Setting."""

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPen, QPixmap, QRadialGradient
from PySide6.QtWidgets import QAbstractButton, QWidget

from davegui.art import art_of
from davegui.pictures import PortraitReader
from davegui.rules.basics.values import Value
from davegui.rules.character.character import Character
from davegui.rules.character.framing import Framing
from davegui.sheet.art_drawing import draw_art, draw_round_photo
from davegui.views.theme import colours, is_high_contrast, new_pixmap, px, shade_of

ART_SHARE = 0.64  # how much of the circle's width the art fills


class Picture(Value, frozen=True):
    """What an emblem shows: the photo if there is one, and otherwise the art on a disc in the theme colour `tone`."""

    art: str = ""
    tone: str = "setting_gold"
    photo: bytes = b""
    framing: Framing = Framing()


def picture_of(character: Character, tone: str) -> Picture:
    return Picture(art_of(character), tone, character.portrait, character.framing)


def paint_emblem(painter: QPainter, square: QRect, picture: Picture) -> None:
    """Paint the picture as a circle that fills the square."""
    ratio = painter.device().devicePixelRatioF()
    painter.drawPixmap(square.topLeft(), _emblem_pixmap(picture, square.width(), ratio, colours["base"].rgba()))


@lru_cache(maxsize=2)
def decoded_photo(photo: bytes) -> QImage:
    """Return a portrait's image. It is cached, so that dragging a photo in its frame does not decode it again."""
    return PortraitReader(photo).read()


@lru_cache(maxsize=96)
def _emblem_pixmap(picture: Picture, side: int, ratio: float, _theme: int) -> QPixmap:
    """Return the painted emblem. It is cached for each theme, because decoding a photo takes several frames."""
    return new_pixmap(side, side, ratio, lambda painter: _paint(painter, QRectF(1, 1, side - 2, side - 2), picture))


def _paint(painter: QPainter, circle: QRectF, picture: Picture) -> None:
    if picture.photo and not (photo := decoded_photo(picture.photo)).isNull():
        draw_round_photo(painter, circle, photo, picture.framing)
    else:
        _paint_disc(painter, circle, picture)
    painter.setPen(QPen(colours[picture.tone], 1.5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(circle)


def _paint_disc(painter: QPainter, circle: QRectF, picture: Picture) -> None:
    if not is_high_contrast():
        glow = QRadialGradient(circle.center(), circle.width() / 2)
        for place, brightness in ((0, 0.56), (1, 0.27)):
            glow.setColorAt(place, shade_of(picture.tone, 0.72, brightness))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(glow)
        painter.drawEllipse(circle)
    margin = circle.width() * (1 - ART_SHARE) / 2
    draw_art(painter, circle.adjusted(margin, margin, -margin, -margin), picture.art, colours["on_art"])


class Emblem(QAbstractButton):
    """A round picture in a form. It is a button, so that a page can let a click change the picture."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.picture = Picture()

    def show_picture(self, picture: Picture) -> None:
        if picture != self.picture:
            self.picture = picture
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(self.width(), self.height())
        square = QRect((self.width() - side) // 2, (self.height() - side) // 2, side, side)
        with QPainter(self) as painter:
            paint_emblem(painter, square, self.picture)
            if self.hasFocus():
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(colours["accent"], px(3)))
                painter.drawEllipse(square.adjusted(px(2), px(2), -px(2), -px(2)))
