"""Draws wrapped and elided text for widgets that paint themselves."""

from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QStaticText, QTextOption, QTransform
from PySide6.QtWidgets import QAbstractItemView

from davegui.sheet.fonts import BODY, DISPLAY
from davegui.views.theme import art_pixmap, colours, px

MAX_CHARACTERS = 300  # more than any cell can show
MAX_WRAPPED_CHARACTERS = 900  # more than any shipped text, and less than would fill the window

Box = tuple[int, int, int, int]


@cache
def _font(size: int, bold: bool, display: bool = False) -> tuple[QFont, QFontMetrics]:
    font = QFont(DISPLAY if display else BODY)
    font.setPixelSize(size)
    font.setBold(bold)
    return font, QFontMetrics(font)


@lru_cache(maxsize=1024)
def _laid_out(text: str, size: int, bold: bool, room: int) -> tuple[QStaticText, int, int]:
    """Return the shaped text with its width and height. It is cached, because shaping is most of a list's painting."""
    font, metrics = _font(size, bold)
    static = QStaticText(metrics.elidedText(" ".join(text[:MAX_CHARACTERS].split()), Qt.TextElideMode.ElideRight, room))
    static.setTextFormat(Qt.TextFormat.PlainText)
    static.prepare(QTransform(), font)
    return static, round(static.size().width()), round(static.size().height())


def draw_text(painter: QPainter, box: Box, text: str, tone: str, size: int, bold: bool, align: float = 0) -> int:
    """Draw one line of text in a box, and return its width.

    `size` is before the zoom, and `align` is 0 for left, 0.5 for centred and 1 for right.
    """
    left, top, room, height = box
    size = px(size)
    static, text_width, text_height = _laid_out(text, size, bold, room)
    painter.setFont(_font(size, bold)[0])
    painter.setPen(colours[tone])
    painter.drawStaticText(left + round((room - text_width) * align), top + (height - text_height) // 2, static)
    return text_width


class Paragraph(NamedTuple):
    """Text that wraps to as many lines as it needs. `size` is before the zoom, and `display` is the heading font."""

    text: str
    tone: str = "muted"
    size: int = 12
    bold: bool = False
    display: bool = False
    centred: bool = False

    def _wrapped(self, width: int) -> QStaticText:
        return _wrapped(self.text, px(self.size), self.bold, self.display, self.centred, width)

    def elided(self, width: int) -> "Paragraph":
        """Return the paragraph cut to one line."""
        return self._replace(text=_elided(self.text, px(self.size), self.bold, self.display, width))

    def height(self, width: int) -> int:
        return round(self._wrapped(width).size().height()) if self.text else 0

    def draw(self, painter: QPainter, left: int, top: int, width: int) -> int:
        """Draw the paragraph, and return its height."""
        if self.text:
            painter.setFont(_font(px(self.size), self.bold, self.display)[0])
            painter.setPen(colours[self.tone])
            painter.drawStaticText(left, top, self._wrapped(width))
        return self.height(width)


@lru_cache(maxsize=1024)
def _wrapped(text: str, size: int, bold: bool, display: bool, centred: bool, width: int) -> QStaticText:
    cut = text if len(text) <= MAX_WRAPPED_CHARACTERS else text[:MAX_WRAPPED_CHARACTERS] + "…"
    static = QStaticText(" ".join(cut.split()))
    static.setTextFormat(Qt.TextFormat.PlainText)
    option = QTextOption(Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    static.setTextOption(option)
    static.setTextWidth(max(size, width))
    static.prepare(QTransform(), _font(size, bold, display)[0])
    return static


@lru_cache(maxsize=1024)
def _elided(text: str, size: int, bold: bool, display: bool, width: int) -> str:
    line = " ".join(text[:MAX_CHARACTERS].split())
    return _font(size, bold, display)[1].elidedText(line, Qt.TextElideMode.ElideRight, width - 2)


def width_of(text: str, size: int, bold: bool) -> int:
    return _font(px(size), bold)[1].horizontalAdvance(text[:MAX_CHARACTERS])


def paint_if_empty(view: QAbstractItemView) -> None:
    """Paint the hint in the view's "empty" property if the view has no rows, under any "empty_art"."""
    if view.model() and not view.model().rowCount() and (text := view.property("empty")):
        with QPainter(view.viewport()) as painter:
            painter.setPen(colours["muted"])
            flags = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
            room = view.viewport().rect().adjusted(24, 4, -24, -4)
            if art := view.property("empty_art"):
                side = min(px(160), room.height() // 2)
                room.setTop(room.top() + side)
                top = painter.boundingRect(room, flags, text).top() - side - px(16)
                painter.drawPixmap(room.center().x() - side // 2, top, art_pixmap(art, "border", side))
            painter.drawText(room, flags, text)
