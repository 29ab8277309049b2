"""Paints a card: its picture or emblem, its title, and a few lines."""

from functools import lru_cache
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QCursor, QPainter, QPainterPath, QPen, QPixmap
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem

from davegui.models.item_models.cards import CardContent
from davegui.models.item_models.rows import CELL_ROLE, Index
from davegui.pictures import PortraitReader
from davegui.rules.basics.stats import STATS
from davegui.views.theme import ICON_SIZE, colours, glyph_pixmap, px
from davegui.views.widgets.text_painting import draw_text

PATIENCE = 0.008  # seconds
GAP = 4  # round each card
PAD = 10
LINE = 16
CORNER = 28  # the square that opens a card's menu


@lru_cache(maxsize=128)
def _thumbnail(file: str, side: int) -> QPixmap:
    """The top square of the picture, which is where a face is."""
    try:
        reader = PortraitReader(Path(file).read_bytes())
    except OSError:
        return QPixmap()
    size = reader.size().scaled(QSize(side, side), Qt.AspectRatioMode.KeepAspectRatioByExpanding)
    reader.setScaledSize(size)
    reader.setScaledClipRect(QRect((size.width() - side) // 2, 0, side, side))
    return QPixmap.fromImage(reader.read())


def corner_of(cell: QRect) -> QRect:
    return QRect(cell.right() - px(GAP + CORNER), cell.top() + px(GAP), px(CORNER), px(CORNER))


class CardDelegate(QStyledItemDelegate):
    """The delegate that paints each card of a CardsView."""

    def __init__(self, view: QAbstractItemView) -> None:
        super().__init__(view)
        self._view = view
        self.has_menu = False
        self.beside = False  # the picture is as tall as the card, with all the text beside it
        self.spent = 0.0  # on working out faces, since the view began to paint
        self.put_off: list[QRect] = []  # the cards that there was no time for

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell: QRect = option.rect  # type: ignore[attr-defined]
        if self.spent > PATIENCE:
            self.put_off.append(QRect(cell))
            return
        asked = perf_counter()
        face: CardContent | None = index.data(CELL_ROLE)
        self.spent += perf_counter() - asked
        if face is None:
            draw_text(
                painter,
                (cell.x() + px(GAP + 2), cell.y() + px(4), cell.width() - px(12), cell.height() - px(4)),
                index.data() or "",
                "muted",
                13,
                True,
            )
            return
        card = cell.adjusted(px(GAP), px(GAP), -px(GAP), -px(GAP))
        # Not from the option's state, which would load QStyle's hundreds of constants as the window starts.
        view = self._view
        focused = view.hasFocus() and index == view.currentIndex()
        hovered = view.underMouse() and cell.contains(view.viewport().mapFromGlobal(QCursor.pos()))
        ground = "hover" if hovered else "base"
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setPen(QPen(colours["accent" if focused else "gold" if face.chosen else "line"], 2 if focused else 1))
        painter.setBrush(colours["chosen" if face.chosen else ground])
        painter.drawRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), px(10), px(10))
        inner = card.adjusted(px(PAD), px(PAD), -px(PAD), -px(PAD))
        side = inner.height() if self.beside else px(26)
        self._paint_picture(painter, QRect(inner.x(), inner.y(), side, side), face)
        left = inner.x() + side + px(PAD)
        room = inner.right() - left - (px(CORNER - PAD) if self.has_menu else 0)
        title_height = px(20) if self.beside else side
        draw_text(painter, (left, inner.y(), room, title_height), face.title, "text", 14, True)
        if self.has_menu:
            painter.drawPixmap(corner_of(cell).topLeft() + QPoint(px(3), px(8)), glyph_pixmap("ellipsis", "muted"))
        if self.beside:
            self._paint_passages(painter, QRect(left, inner.y() + title_height, inner.right() - left, 0), face)
        else:
            self._paint_passages(painter, QRect(inner.x(), inner.y() + side + px(6), inner.width(), 0), face)

    def _paint_picture(self, painter: QPainter, square: QRect, face: CardContent) -> None:
        picture = _thumbnail(face.picture, 2 * square.width()) if face.picture else QPixmap()
        if picture.isNull():
            wash = QColor(colours[face.tone])
            wash.setAlpha(36)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(wash)
            painter.drawRoundedRect(square, px(7), px(7))
            side = max(px(ICON_SIZE), square.width() // 2)
            margin = (square.width() - side) // 2
            painter.drawPixmap(square.x() + margin, square.y() + margin, glyph_pixmap(face.emblem, face.tone, side))
        else:
            outline = QPainterPath()
            outline.addRoundedRect(QRectF(square), px(7), px(7))
            painter.save()
            painter.setClipPath(outline)
            painter.drawPixmap(square, picture)
            painter.restore()

    def _paint_passages(self, painter: QPainter, start: QRect, face: CardContent) -> None:
        top = start.y()
        for number, passage in enumerate(face.passages):
            draw_text(
                painter,
                (start.x(), top, start.width(), px(LINE)),
                passage.text,
                passage.tone,
                12,
                False,
                lines=passage.lines,
            )
            top += px(LINE) * passage.lines
            if number == 0 and face.stats:
                left = start.x()
                for stat in STATS:
                    box = left, top + px(2), start.right() - left, px(LINE)
                    left += px(8) + draw_text(painter, box, f"{stat.title()} {face.stats[stat]}", stat, 12, True)
                top += px(LINE + 6)
