"""What can be put on paper. A mark is made once, has no place of its own, and is painted any number of times."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QGlyphRun, QImage, QImageReader, QPainter, QPainterPath, QPen

from davegui.sheet.die import draw_die
from davegui.sheet.letters import ZOOM

INK = "#211d24"
MUTED = "#5b5560"
RULE = "#a9a2a0"
TINT = "#f6f2ea"
WHITE = "#ffffff"
GOLD = "#8a6410"
ALERT = "#a3261c"


@cache
def _colour(name: str) -> QColor:
    return QColor(name)


class Glyphs(NamedTuple):
    """One line of set type. It is painted under a scale of 1 / ZOOM."""

    runs: list[QGlyphRun]
    ink: str
    missing: str

    def paint(self, painter: QPainter, x: float, y: float) -> None:
        painter.setPen(_colour(self.ink))
        for run in self.runs:
            painter.drawGlyphRun(QPointF(x * ZOOM, y * ZOOM), run)


class Shape(NamedTuple):
    path: QPainterPath
    fill: str = ""
    edge: str = ""
    weight: float = 0.6

    def paint(self, painter: QPainter, x: float, y: float) -> None:
        pen = QPen(_colour(self.edge), self.weight) if self.edge else QPen(Qt.PenStyle.NoPen)
        painter.setPen(pen)
        painter.setBrush(_colour(self.fill) if self.fill else Qt.BrushStyle.NoBrush)
        painter.drawPath(self.path.translated(x, y))


class Die(NamedTuple):
    side: float
    face: int
    fill: str = WHITE
    ink: str = INK
    edge: str = INK

    def paint(self, painter: QPainter, x: float, y: float) -> None:
        rect = QRectF(x, y, self.side, self.side)
        draw_die(painter, rect, self.face, _colour(self.fill), _colour(self.ink), _colour(self.edge))


class Picture(NamedTuple):
    image: QImage
    width: float
    height: float

    def paint(self, painter: QPainter, x: float, y: float) -> None:
        painter.drawImage(QRectF(x, y, self.width, self.height), self.image)


Mark = Glyphs | Shape | Die | Picture
Placed = tuple[float, float, Mark]


def moved(marks: Iterable[Placed], across: float, down: float) -> list[Placed]:
    return [(x + across, y + down, mark) for x, y, mark in marks]


@lru_cache(maxsize=512)
def box(width: float, height: float, fill: str = "", edge: str = "", radius: float = 0, weight: float = 0.6) -> Shape:
    path = QPainterPath()
    path.addRoundedRect(QRectF(0, 0, width, height), radius, radius)
    return Shape(path, fill, edge, weight)


@lru_cache(maxsize=512)
def line(across: float, down: float = 0, ink: str = RULE, weight: float = 0.5) -> Shape:
    path = QPainterPath()
    path.lineTo(across, down)
    return Shape(path, "", ink, weight)


def polygon(corners: Iterable[tuple[float, float]], fill: str = "", edge: str = "", weight: float = 0.7) -> Shape:
    first, *others = corners
    path = QPainterPath(QPointF(*first))
    for corner in others:
        path.lineTo(*corner)
    path.closeSubpath()
    return Shape(path, fill, edge, weight)


@lru_cache(maxsize=32)
def diamond(side: float, fill: str = "", edge: str = "") -> Shape:
    half = side / 2
    return polygon([(half, 0), (side, half), (half, side), (0, half)], fill, edge)


@lru_cache(maxsize=16)
def picture(data: bytes, width: float, height: float) -> Picture | None:
    """The whole picture, as large as fits. None if `data` is not one."""
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer)
    size = reader.size()
    if size.isEmpty():
        return None
    scale = min(width / size.width(), height / size.height())
    dots = scale * 300 / 72  # a printer shows no more, and the PDF stays small
    if dots < 1:
        reader.setScaledSize(QSize(max(1, round(size.width() * dots)), max(1, round(size.height() * dots))))
    image = reader.read()
    return None if image.isNull() else Picture(image, size.width() * scale, size.height() * scale)
