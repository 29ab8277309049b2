"""Paints a card: its picture, its title and its text."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QCursor, QPainter, QPen
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem

from davegui.models.item_models.cards import CardContent
from davegui.models.item_models.rows import CELL_ROLE, Index
from davegui.rules.basics.stats import STATS, Stats
from davegui.views.theme import art_pixmap, colours, glyph_pixmap, px
from davegui.views.widgets.emblem import Picture, paint_emblem
from davegui.views.widgets.text_painting import Paragraph, draw_text
from davegui.views.widgets.tinted_frame import paint_tinted

GAP = 5  # around each card
PAD = 12
SPACING = 3  # between two paragraphs
BELOW_PICTURE = 8
STATS_HEIGHT = 30
CORNER = 28  # the square that opens a card's menu
FOOTER_HEIGHT = 26  # the room for buttons at the foot of a card
MARK = 13  # the size of an icon that says who wrote an entry
MARKS = {"book": ("book-open",), "book-name": ("book-open", "pencil"), "own": ("pencil",), "ours": ()}


@lru_cache(maxsize=64)
def _photo(file: str) -> bytes:
    try:
        return Path(file).read_bytes() if file else b""
    except OSError:
        return b""


def corner_of(cell: QRect) -> QRect:
    return QRect(cell.right() - px(GAP + CORNER), cell.top() + px(GAP), px(CORNER), px(CORNER))


def _height(paragraphs: list[Paragraph], width: int) -> int:
    return sum(paragraph.height(width) + px(SPACING) for paragraph in paragraphs) - px(SPACING)


def _draw(painter: QPainter, paragraphs: list[Paragraph], left: int, top: int, width: int) -> None:
    for paragraph in paragraphs:
        top += paragraph.draw(painter, left, top, width) + px(SPACING)


def _paint_stats(painter: QPainter, strip: QRect, stats: Stats) -> None:
    width = (strip.width() + px(4)) // len(STATS)
    for number, stat in enumerate(STATS):
        box = strip.x() + number * width, strip.y(), width - px(4), strip.height()
        wash = colours[stat].toRgb()
        wash.setAlpha(34)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(wash)
        painter.drawRoundedRect(QRect(*box), px(6), px(6))
        draw_text(painter, box, f"{stat.title()} {stats[stat]}", stat, 11, True, 0.5)


class CardDelegate(QStyledItemDelegate):
    """The delegate that measures and paints each card of a CardsView.

    The title and the text stand beside the picture. On a card that has Stats, those and all but the first passage go
    below the picture. The mark of who wrote the entry is just under the picture.
    """

    def __init__(self, view: QAbstractItemView) -> None:
        super().__init__(view)
        self._view = view
        self.has_menu = False

    def _picture_side(self) -> int:
        return px(self._view.property("art_size") or 56)

    def _split(self, card: CardContent) -> tuple[list[Paragraph], list[Paragraph]]:
        """Return the paragraphs beside the picture, and those below it."""
        centred, size = bool(self._view.property("centred")), self._view.property("title_size") or 17
        paragraphs = [Paragraph(card.title[:100], "muted" if card.dim else "text", size, True, True, centred)]
        paragraphs += [Paragraph(each.text, each.tone, centred=centred) for each in card.passages if each.text]
        if centred:
            return [], paragraphs
        return (paragraphs[:2], paragraphs[2:]) if card.stats else (paragraphs, [])

    def _inner(self, cell: QRect) -> QRect:
        """Return the part of a cell that the picture and the text fill. A small card has a smaller margin."""
        margin = px(GAP + (PAD // 2 if self._view.property("title_size") else PAD))
        sides = px(GAP + PAD) if self._view.property("centred") else margin
        return cell.adjusted(sides, margin, -sides, -margin)

    def height_of(self, card: CardContent, cell_width: int) -> int:
        """Return the height of the cell that shows all of the card's text."""
        inner, side = self._inner(QRect(0, 0, cell_width, 0)), self._picture_side()
        beside, below = self._split(card)
        height = max(side + px(GAP + MARK) * bool(card.credit), _height(beside, inner.width() - side - px(PAD)))
        if below:
            height += px(BELOW_PICTURE) + _height(below, inner.width())
        return height + px(STATS_HEIGHT) * (card.stats is not None) + 2 * inner.y()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell: QRect = option.rect  # type: ignore[attr-defined]
        card: CardContent | None = index.data(CELL_ROLE)
        if card is None:
            self._paint_heading(painter, cell, index.data() or "")
            return
        frame = cell.adjusted(px(GAP), px(GAP), -px(GAP), -px(GAP))
        self._paint_background(painter, frame, card, index)
        cell_width = self._view.viewport().width() // index.model().columnCount()  # The width that was measured.
        inner = self._inner(QRect(cell.x(), cell.y(), cell_width, cell.height()))
        self._paint_picture(painter, inner, card)
        if self.has_menu:
            painter.drawPixmap(corner_of(cell).topLeft() + QPoint(px(3), px(6)), glyph_pixmap("ellipsis", "muted"))
        self._paint_text(painter, inner, card)

    def _paint_picture(self, painter: QPainter, inner: QRect, card: CardContent) -> None:
        side = self._picture_side()
        left = inner.center().x() - side // 2 if self._view.property("centred") else inner.x()
        square = QRect(left, inner.y(), side, side)
        if not card.art:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colours["faint"], 1.5, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(square.adjusted(1, 1, -1, -1))
        elif card.has_disc:
            paint_emblem(painter, square, Picture(card.art, card.tone, _photo(card.photo), card.framing))
        else:
            painter.drawPixmap(square.topLeft(), art_pixmap(card.art, "faint" if card.dim else card.tone, side))
        marks, step = MARKS[card.source], px(MARK + 2)
        for number, mark in enumerate(marks):
            mark_left = left + (side - step * len(marks)) // 2 + step * number
            painter.drawPixmap(mark_left, square.bottom() + px(GAP + 2), glyph_pixmap(mark, "muted", px(MARK)))

    def _paint_text(self, painter: QPainter, inner: QRect, card: CardContent) -> None:
        side = self._picture_side()
        left, room = inner.x() + side + px(PAD), inner.width() - side - px(PAD)
        beside, below = self._split(card)
        if self._view.property("card_height"):  # The height is fixed, so each paragraph gets one line.
            beside = [beside[0].elided(room - px(PAD) * self.has_menu), *(each.elided(room) for each in beside[1:])]
        height = _height(beside, room)
        _draw(painter, beside, left, inner.y() + max(0, side - height) // 2, room)
        top = inner.y() + max(side, height) + px(BELOW_PICTURE)
        if card.stats:
            _paint_stats(painter, QRect(inner.x(), top, inner.width(), px(STATS_HEIGHT - BELOW_PICTURE)), card.stats)
            top += px(STATS_HEIGHT)
        _draw(painter, below, inner.x(), top, inner.width())

    def _paint_heading(self, painter: QPainter, cell: QRect, text: str) -> None:
        if text:
            heading = Paragraph(text, "accent", 17, True, True).elided(cell.width() - 2 * px(GAP))
            heading.draw(painter, cell.x() + px(GAP), cell.y() + px(8), cell.width())
            start = px(GAP + 10) + painter.fontMetrics().horizontalAdvance(heading.text)
            painter.fillRect(start, cell.y() + px(20), max(0, cell.width() - start - px(GAP)), 1, colours["line"])

    def _paint_background(self, painter: QPainter, frame: QRect, card: CardContent, index: Index) -> None:
        # The view is asked, because reading the option's state would load QStyle's hundreds of constants at startup.
        view = self._view
        focused = view.hasFocus() and index == view.currentIndex()
        hovered = view.underMouse() and frame.contains(view.viewport().mapFromGlobal(QCursor.pos()))
        rect = QRectF(frame).adjusted(1, 1, -1, -1)
        if not (card.dim or view.property("centred")):
            paint_tinted(painter, rect, card.tone if card.stats else "", strength=0.6)
        chosen = card.chosen and not view.property("centred")
        if focused or hovered or card.chosen:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            line = Qt.PenStyle.DotLine if focused and not chosen else Qt.PenStyle.SolidLine
            painter.setPen(QPen(colours["accent" if focused or chosen else "border"], 2.5 if focused else 1.2, line))
            painter.setBrush(colours["chosen"] if chosen else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(rect, px(10), px(10))
