"""Text for widgets that paint their own: wrapped, cut short with an ellipsis, and quick."""

from functools import cache, lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QStaticText, QTransform
from PySide6.QtWidgets import QAbstractItemView

from davegui.sheet.fonts import BODY
from davegui.views.theme import colours, px

MAX_CHARACTERS = 300  # letters; more than any cell can show
WORD = 3  # what wrapping may leave empty at the end of a line, in heights of the text

Box = tuple[int, int, int, int]


@cache
def _font(size: int, bold: bool) -> tuple[QFont, QFontMetrics]:
    font = QFont(BODY)
    font.setPixelSize(size)
    font.setBold(bold)
    return font, QFontMetrics(font)


@lru_cache(maxsize=1024)
def _laid_out(text: str, size: int, bold: bool, room: int, lines: int) -> tuple[QStaticText, int, int]:
    """With its width and height. Shaping text is most of the cost of painting a list, so it is done once."""
    font, metrics = _font(size, bold)
    most = room * lines - size * WORD * (lines - 1)
    while True:
        static = QStaticText(
            metrics.elidedText(" ".join(text[:MAX_CHARACTERS].split()), Qt.TextElideMode.ElideRight, most)
        )
        static.setTextFormat(Qt.TextFormat.PlainText)
        static.setTextWidth(room if lines > 1 else -1)
        static.prepare(QTransform(), font)
        if lines == 1 or most <= 0 or static.size().height() < metrics.height() * (lines + 0.5):
            return static, round(static.size().width()), round(static.size().height())
        most -= size  # a long word left more empty than that, and the text would run into what is below it


def draw_text(
    painter: QPainter, box: Box, text: str, tone: str, size: int, bold: bool, across: float = 0, lines: int = 1
) -> int:
    """`size` is before the zoom. `across` is 0 for the left edge and 1 for the right. Gives the text's width."""
    left, top, room, height = box
    size = px(size)
    static, width, tall = _laid_out(text, size, bold, room, lines)
    painter.setFont(_font(size, bold)[0])
    painter.setPen(colours[tone])
    drop = (height - tall) // 2 if lines == 1 else 0
    painter.drawStaticText(left + round((room - width) * across), top + drop, static)
    return width


def width_of(text: str, size: int, bold: bool) -> int:
    return _font(px(size), bold)[1].horizontalAdvance(text[:MAX_CHARACTERS])


def paint_if_empty(view: QAbstractItemView) -> None:
    """What its property "empty" says to do first."""
    if view.model() and not view.model().rowCount() and (text := view.property("empty")):
        with QPainter(view.viewport()) as painter:
            painter.setPen(colours["muted"])
            flags = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
            painter.drawText(view.viewport().rect().adjusted(24, 4, -24, -4), flags, text)
