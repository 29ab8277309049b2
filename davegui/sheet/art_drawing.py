"""Draws a shipped icon or a framed photo with a QPainter, for the window and for paper alike."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QTransform
from PySide6.QtSvg import QSvgRenderer

from davegui.art import ART_FOLDER, art_names
from davegui.rules.character.framing import Framing


def draw_art(painter: QPainter, square: QRectF, name: str, colour: QColor) -> None:
    """Draw a shipped icon in one colour, as vectors. A name that is not a shipped icon's draws nothing."""
    if name in art_names():
        svg = (ART_FOLDER / f"{name}.svg").read_bytes()
        QSvgRenderer(svg.replace(b"currentColor", colour.name().encode())).render(painter, square)


def framed_photo(photo: QImage, framing: Framing) -> QImage:
    """Return the square part of the photo that shows in its frame."""
    left, top, side = framing.square(photo.width(), photo.height())
    return photo.copy(int(left), int(top), max(1, int(side)), max(1, int(side)))


def draw_round_photo(painter: QPainter, circle: QRectF, photo: QImage, framing: Framing) -> None:
    """Fill a circle with the framed part of the photo. A brush gives it a smooth edge, which clipping would not."""
    side = max(1, round(circle.width() * painter.device().devicePixelRatioF()))
    square = framed_photo(photo, framing).scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)
    brush, scale = QBrush(square), circle.width() / side
    brush.setTransform(QTransform(scale, 0, 0, scale, circle.x(), circle.y()))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(brush)
    painter.drawEllipse(circle)
