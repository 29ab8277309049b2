"""Paints the cards of a fight's turn order, in the Director's list and on the players' screen."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QEvent, QModelIndex, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from davegui.models.item_models.rows import Index
from davegui.models.item_models.turn_order import ACTING, TurnCard, TurnOrderModel
from davegui.rules.basics.values import clamp
from davegui.rules.directing.table import Turn
from davegui.views.theme import colours, is_high_contrast, px
from davegui.views.widgets.emblem import paint_emblem, picture_of
from davegui.views.widgets.rows_view import RowsView
from davegui.views.widgets.text_painting import draw_text, width_of

CARD_HEIGHT = 74  # with the gap below the card
LEAST_HEIGHT = 50  # the cards shrink as far as this, so that a long order fits
GAP = 6
INITIATIVE_WIDTH = 34
NARROW_TEXT = 220  # with less width for its text, a card has its mark beside the health instead of the name
BOARD_CARD_WIDTH = 340  # the least width of a card on the players' screen, before it is enlarged


class _CardPainter:
    """Paints one card. `zoom` enlarges its text and spacing, for a screen that is read from across the room."""

    def __init__(self, painter: QPainter, rect: QRect, card: TurnCard, zoom: float = 1) -> None:
        self._painter = painter
        self._rect = rect
        self._card = card
        self._zoom = zoom

    def _px(self, length: float) -> int:
        return px(length * self._zoom)

    def _size(self, size: int) -> int:
        return round(size * self._zoom)

    def _pill(self, rect: QRectF, tone: str) -> None:
        self._painter.setPen(colours["line"] if is_high_contrast() else Qt.PenStyle.NoPen)
        self._painter.setBrush(colours[tone])
        self._painter.drawRoundedRect(rect, rect.height() / 2, rect.height() / 2)

    def paint(self, is_selected: bool = False, has_focus: bool = False) -> None:
        painter, rect, card = self._painter, self._rect, self._card
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(colours["chosen" if card.mark == ACTING else "base"])
        if is_selected:
            painter.setPen(QPen(colours[card.tone], 3 if has_focus else 2))
        else:
            painter.setPen(colours["gold" if card.mark == ACTING else "line"])
        painter.drawRoundedRect(QRectF(rect).adjusted(1.5, 1.5, -1.5, -1.5), self._px(10), self._px(10))
        left = rect.x() + self._px(INITIATIVE_WIDTH if card.initiative else 10)
        box = (rect.x() + self._px(3), rect.y(), self._px(INITIATIVE_WIDTH - 3), rect.height())
        draw_text(painter, box, card.initiative, "muted", self._size(15), True, 0.5)
        side = min(rect.height() - self._px(12), rect.width() // 6)
        painter.setOpacity(0.4 if card.is_down else 1)
        paint_emblem(
            painter, QRect(left, rect.center().y() - side // 2 + 1, side, side), picture_of(card.leader, card.tone)
        )
        painter.setOpacity(1)
        line = self._px(20)
        text = QRect(left + side + self._px(10), rect.center().y() - line // 2, 0, line)
        text.setRight(rect.right() - self._px(12))
        if card.gauge is None:
            self._paint_name(self._paint_mark(text))
            return
        apart = min(self._px(13), rect.height() // 5 + 1)
        upper, lower = text.translated(0, -apart), text.translated(0, apart)
        is_narrow = text.width() < self._px(NARROW_TEXT)
        self._paint_name(upper if is_narrow else self._paint_mark(upper))
        self._paint_health(self._paint_mark(lower) if is_narrow else lower, card.gauge)

    def _paint_mark(self, line: QRect) -> QRect:
        """Paint any mark, such as "Acting", at the far end of the line. Return the rest of the line."""
        card = self._card
        if not card.mark:
            return line
        tone, box = "accent" if card.mark == ACTING else card.tone, (line.x(), line.y(), line.width(), line.height())
        width = draw_text(self._painter, box, card.mark, tone, self._size(12), True, 1)
        return line.adjusted(0, 0, -width - self._px(8), 0)

    def _paint_name(self, line: QRect) -> None:
        """Paint the name, and the conditions after it. High contrast has no red, so there a chip marks a foe."""
        painter, card = self._painter, self._card
        if is_high_contrast() and card.tone == "bad":
            card = card._replace(conditions=("Foe", *card.conditions))
        left, top, room, height = line.x(), line.y(), line.width(), line.height()
        name_room = room * 3 // 5 if card.conditions else room
        tone = "faint" if card.is_down else "text"
        used = draw_text(painter, (left, top, name_room, height), card.title, tone, self._size(14), True)
        for place, name in enumerate(card.conditions):
            used += self._px(6)
            width = width_of(name, self._size(12), False) + self._px(16)
            is_last = place == len(card.conditions) - 1
            fits = used + width + (0 if is_last else self._px(38)) <= room
            chip = QRect(left + used, top, width if fits else self._px(32), height)
            self._pill(QRectF(chip), "chip")
            label = name if fits else f"+{len(card.conditions) - place}"
            draw_text(painter, (chip.x(), top, chip.width(), height), label, "accent", self._size(12), False, 0.5)
            used += width
            if not fits:
                break

    def _paint_health(self, line: QRect, share: float) -> None:
        card = self._card
        words = width_of(card.state, self._size(12), False) + self._px(12)
        width = clamp(line.width() - words, line.width() // 5, line.width() * 11 // 20)
        bar = QRectF(line.x(), line.center().y() - self._px(3), width, self._px(8))
        self._pill(bar, "rail")
        if share > 0:
            self._pill(QRectF(bar.x(), bar.y(), max(bar.height(), width * min(1, share)), bar.height()), card.tone)
        start = width + self._px(10)
        box = (line.x() + start, line.y(), line.width() - start, line.height())
        draw_text(self._painter, box, card.state, "muted", self._size(12), False)


class _CardDelegate(QStyledItemDelegate):
    """The delegate that paints each row of a TurnOrderView as a card."""

    def __init__(self, view: "TurnOrderView", order: TurnOrderModel) -> None:
        super().__init__(view)
        self._view = view
        self._order = order

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self._view
        rect = view.visualRect(index).adjusted(0, 0, 0, -px(GAP - 2))
        is_selected = view.selectionModel().isSelected(index)
        _CardPainter(painter, rect, self._order.card(index.row())).paint(is_selected, view.hasFocus())


class TurnOrderView(RowsView[Turn]):
    """The Director's list of turns. Its cards shrink, down to a limit, so that the whole order is in view."""

    initiative_clicked = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def show_model(self, order: TurnOrderModel) -> None:
        self.attach(order)
        self.setItemDelegate(_CardDelegate(self, order))
        order.arrived.connect(self._fit_cards)

    def _fit_cards(self) -> None:
        share = self.viewport().height() // max(1, len(self.rows.rows))
        height = clamp(share, px(LEAST_HEIGHT), px(CARD_HEIGHT))
        if height != self.verticalHeader().defaultSectionSize():  # Setting it repaints every card.
            self.verticalHeader().setDefaultSectionSize(height)

    def below_current(self) -> QPoint:
        """Return the point on the screen at which a menu for the selected card opens."""
        rect = self.visualRect(self.currentIndex())
        return self.viewport().mapToGlobal(QPoint(rect.x() + px(INITIATIVE_WIDTH), rect.bottom()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_cards()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._fit_cards()

    def moveCursor(self, action: RowsView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Move as a list does, where Home and End go to the first and the last row. A table needs Ctrl for that."""
        return super().moveCursor(action, modifiers | Qt.KeyboardModifier.ControlModifier)

    def keyboardSearch(self, search: str) -> None:
        """Ignore typed letters, which are the Fight page's shortcuts."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        if (
            event.button() == Qt.MouseButton.LeftButton
            and self.indexAt(point).isValid()
            and point.x() < px(INITIATIVE_WIDTH)
        ):
            self.initiative_clicked.emit()


class TurnBoard(QWidget):
    """The turn order on the players' screen, with the cards as large as the screen allows."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.cards: Sequence[TurnCard] = ()

    def show_cards(self, cards: Sequence[TurnCard]) -> None:
        self.cards = cards
        lines = (", ".join(filter(None, (card.title, card.mark, *card.conditions, card.state))) for card in cards)
        self.setAccessibleDescription(". ".join(lines))
        self.update()

    def _zoom_in(self, columns: int) -> float:
        """Return how much the cards can be enlarged if they are set in this many columns."""
        rows = max(4, ceil(len(self.cards) / columns))
        return min(self.height() / rows / px(LEAST_HEIGHT + GAP), self.width() / columns / px(BOARD_CARD_WIDTH))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.cards:
            return
        columns = max(range(1, 7), key=self._zoom_in)
        zoom, rows = self._zoom_in(columns), ceil(len(self.cards) / columns)
        width, height = self.width() // columns, min(self.height() // rows, px(CARD_HEIGHT * zoom))
        top, gap = (self.height() - rows * height) // 2, px(GAP * zoom)
        with QPainter(self) as painter:
            for place, card in enumerate(self.cards):
                rect = QRect(place // rows * width, top + place % rows * height, width - gap, height - gap)
                _CardPainter(painter, rect, card, zoom).paint()
