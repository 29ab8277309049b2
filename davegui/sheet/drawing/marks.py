"""The marks that can be put on a page. A mark has no position, so it can be painted in many places."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QGlyphRun, QImage, QPainter, QPainterPath, QPen, QTransform

from davegui.pictures import PortraitReader
from davegui.sheet.art_drawing import draw_art
from davegui.sheet.die import draw_die
from davegui.sheet.drawing.colours import ACCENT, INK, RULE, WHITE, Inks

_MOST_PIXELS = 512  # the size at which the app stores portraits; a larger image would only make the PDF bigger


class Glyphs(NamedTuple):
    """One line of text that has been laid out."""

    runs: list[QGlyphRun]
    scale: float
    ink: str
    missing: str

    def paint(self, painter: QPainter, x: float, y: float, inks: Inks) -> None:
        painter.setPen(inks.pen(self.ink))
        page = painter.transform()
        painter.setTransform(QTransform(self.scale, 0, 0, self.scale, x, y), combine=True)
        for run in self.runs:
            painter.drawGlyphRun(QPointF(), run)
        painter.setTransform(page)


class Shape(NamedTuple):
    """A path with a fill colour and an outline colour, either of which may be empty."""

    path: QPainterPath
    fill: str = ""
    edge: str = ""
    weight: float = 0.6

    def paint(self, painter: QPainter, x: float, y: float, inks: Inks) -> None:
        edge = self.edge or (RULE if inks.saver else "")  # an outline stands in for the fill
        painter.setPen(QPen(inks.outline(edge), self.weight) if edge else Qt.PenStyle.NoPen)
        painter.setBrush(inks.fill(self.fill) if self.fill else Qt.BrushStyle.NoBrush)
        painter.drawPath(self.path.translated(x, y))


class Die(NamedTuple):
    """A square die that shows one face."""

    side: float
    face: int
    fill: str = WHITE
    ink: str = INK
    edge: str = INK

    def paint(self, painter: QPainter, x: float, y: float, inks: Inks) -> None:
        rect = QRectF(x, y, self.side, self.side)
        draw_die(painter, rect, self.face, inks.fill(self.fill), inks.pen(self.ink), inks.outline(self.edge))


class Picture(NamedTuple):
    """An image, with the size in points at which to draw it."""

    image: QImage
    width: float
    height: float

    def paint(self, painter: QPainter, x: float, y: float, inks: Inks) -> None:
        painter.drawImage(QRectF(x, y, self.width, self.height), self.image)


class Art(NamedTuple):
    """A shipped icon in one colour. An empty name draws nothing."""

    name: str
    side: float
    ink: str = ACCENT

    def paint(self, painter: QPainter, x: float, y: float, inks: Inks) -> None:
        draw_art(painter, QRectF(x, y, self.side, self.side), self.name, inks.pen(self.ink))


class RoundPicture(NamedTuple):
    """A square image that is cut to a circle."""

    image: QImage
    side: float

    def paint(self, painter: QPainter, x: float, y: float, inks: Inks) -> None:
        square, circle = QRectF(x, y, self.side, self.side), QPainterPath()
        circle.addEllipse(square)
        painter.save()
        painter.setClipPath(circle, Qt.ClipOperation.IntersectClip)
        painter.drawImage(square, self.image)
        painter.restore()


class WritingSlot(NamedTuple):
    """A place to write. A fillable sheet has a field there that holds `value`, and other sheets draw `shown`."""

    kind: Literal["number", "text", "line", "tick"]  # lines of one name are numbered in the order of the pages
    name: str
    label: str
    width: float
    height: float
    value: str = ""
    shown: Sequence["PlacedMark"] = ()


class Bookmark(NamedTuple):
    """An invisible mark that becomes an entry in a PDF's outline."""

    title: str


Drawing = Shape | Die | Picture | RoundPicture | Art
Mark = Glyphs | Drawing | WritingSlot | Bookmark
PlacedMark = tuple[float, float, Mark]


def moved(marks: Iterable[PlacedMark], across: float, down: float) -> list[PlacedMark]:
    return [(x + across, y + down, mark) for x, y, mark in marks]


def box(width: float, height: float, fill: str = "", edge: str = "", radius: float = 0, weight: float = 0.6) -> Shape:
    path = QPainterPath()
    path.addRoundedRect(QRectF(0, 0, width, height), radius, radius)
    return Shape(path, fill, edge, weight)


def line(across: float, down: float = 0, ink: str = RULE, weight: float = 0.5) -> Shape:
    path = QPainterPath()
    path.lineTo(across, down)
    return Shape(path, "", ink, weight)


def top_rounded_box(width: float, height: float, fill: str, radius: float) -> Shape:
    """Return a box whose top corners are rounded."""
    path = QPainterPath(QPointF(0, height))
    path.arcTo(0, 0, 2 * radius, 2 * radius, 180, -90)
    path.arcTo(width - 2 * radius, 0, 2 * radius, 2 * radius, 90, -90)
    path.lineTo(width, height)
    path.closeSubpath()
    return Shape(path, fill)


def polygon(corners: Iterable[tuple[float, float]], fill: str = "", edge: str = "", weight: float = 0.7) -> Shape:
    first, *others = corners
    path = QPainterPath(QPointF(*first))
    for corner in others:
        path.lineTo(*corner)
    path.closeSubpath()
    return Shape(path, fill, edge, weight)


def diamond(side: float, fill: str = "", edge: str = "") -> Shape:
    half = side / 2
    return polygon([(half, 0), (side, half), (half, side), (0, half)], fill, edge)


def picture(data: bytes, width: float, height: float) -> Picture | None:
    """Return the image scaled to fit that size, or None if `data` is not an image."""
    image = _decoded(data) if data else None
    if image is None:
        return None
    scale = min(width / image.width(), height / image.height())
    return Picture(image, image.width() * scale, image.height() * scale)


@lru_cache(maxsize=16)
def _decoded(data: bytes) -> QImage | None:
    reader = PortraitReader(data)
    size = reader.size()
    if size.isEmpty():
        return None
    scale = _MOST_PIXELS / max(size.width(), size.height())
    if scale < 1:
        reader.setScaledSize(QSize(max(1, round(size.width() * scale)), max(1, round(size.height() * scale))))
    image = reader.read()
    return None if image.isNull() else image
