"""A rolled die in the theme's colours: filled if it scores, and hollow if not."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from davegui.rules.basics.dice import Pool
from davegui.sheet.die import draw_die
from davegui.views.theme import colours


def _inks(pool: Pool, face: int) -> tuple[QColor, QColor, QColor]:
    tone = colours[pool.stat or "accent"]
    if pool.scores[face - 1]:
        return tone, colours["base"], tone
    return colours["base"], colours["muted"], colours["border"]


def paint_face(painter: QPainter, rect: QRectF, pool: Pool, face: int) -> None:
    draw_die(painter, rect, face, *_inks(pool, face))


def stamp_face(painter: QPainter, left: int, top: int, side: int, pool: Pool, face: int) -> None:
    """The same from a picture, for a list, which has dozens."""
    inks = (ink.rgba() for ink in _inks(pool, face))
    painter.drawPixmap(left, top, _picture(side, painter.device().devicePixelRatioF(), face, *inks))


@lru_cache(maxsize=128)
def _picture(side: int, ratio: float, face: int, *inks: int) -> QPixmap:
    picture = QPixmap(round(side * ratio), round(side * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        draw_die(painter, QRectF(0, 0, side, side), face, *map(QColor.fromRgba, inks))
    return picture
