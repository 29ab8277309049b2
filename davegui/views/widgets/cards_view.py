"""The view of a CardsModel. It is a table, so that only the cards in view are laid out."""

from collections.abc import Callable
from itertools import islice
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QModelIndex, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QMoveEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from davegui.models.item_models.cards import CardsModel
from davegui.models.item_models.rows import CELL_ROLE
from davegui.views.theme import px
from davegui.views.widgets.card_delegate import FOOTER_HEIGHT, GAP, CardDelegate, corner_of
from davegui.views.widgets.input_behaviour import ENTER_KEYS
from davegui.views.widgets.row_heights import RowHeights
from davegui.views.widgets.text_painting import paint_if_empty

R = TypeVar("R")

HEADING_HEIGHT = 34
USUAL_HEIGHT = 140  # of a row that has not been measured yet


class CardsView(QTableView, Generic[R]):
    """A grid of cards, in which one click or Enter takes a card.

    Each row is as tall as its text needs, unless the "card_height" property fixes the height. The other properties are
    "card_width" (the minimum), "art_size", "title_size", "centred" (to put the art above the text), "rows_shown" (to
    make the view as tall as that many rows), "least_columns" (to let a few cards widen until there are only that many
    columns) and "empty" (the hint for an empty grid).
    """

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.cards: CardsModel[R] | None = None
        self.chosen: R | None = None  # the card that stays in view when the view is resized
        self._delegate = CardDelegate(self)
        self._take: Callable[[R], object] = lambda _: None
        self._menu: Callable[[R, QPoint], object] | None = None
        self._footer: QWidget | None = None
        self._pressed = QModelIndex()
        self._heights = RowHeights(self, self._height_of)
        self.setItemDelegate(self._delegate)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def attach(
        self, cards: CardsModel[R], take: Callable[[R], object], menu: Callable[[R, QPoint], object] | None = None
    ) -> None:
        """Show this model. `menu` opens a card's menu, and is given the card and a place on the screen."""
        self.cards = cards
        self._take = take
        self._menu = menu
        self._delegate.has_menu = menu is not None
        cards.setParent(self)
        self.setModel(cards)
        cards.modelReset.connect(self._size_rows)
        cards.shown.connect(self._fit)
        cards.dataChanged.connect(self.fit_heights)
        self._size_rows()

    def set_footer(self, footer: QWidget) -> None:
        """Take a sibling widget out of its layout, and keep it at the foot of the `chosen` card.

        It stays a sibling, because screen readers do not find the widgets inside a table.
        """
        self._footer = footer
        if layout := self.parentWidget().layout():
            layout.removeWidget(footer)
        self.verticalScrollBar().valueChanged.connect(self._place_footer)

    def _place_footer(self) -> None:
        if self._footer and self.cards and self.chosen is not None:
            index, width = self.cards.index_of(self.chosen), self.viewport().width() // self.cards.columnCount()
            bottom = self.y() + sum(map(self._height_of, range(index.row() + 1))) - self.verticalOffset() - px(2 * GAP)
            height = px(FOOTER_HEIGHT)
            self._footer.setGeometry(self.x() + index.column() * width, bottom - height, width, height)

    def _size_rows(self) -> None:
        self.verticalHeader().setDefaultSectionSize(px(self.property("card_height") or USUAL_HEIGHT))
        self.verticalScrollBar().setSingleStep(px(HEADING_HEIGHT))
        self.clearSpans()
        for row in self.cards.headings() if self.cards else ():
            self.setRowHeight(row, px(HEADING_HEIGHT))
            if (columns := self.model().columnCount()) > 1:
                self.setSpan(row, 0, 1, columns)
        self.executeDelayedItemsLayout()  # left to its timer, it would have every card painted again
        self.fit_heights()

    def _height_of(self, row: int) -> int:
        cards = [self.model().index(row, column).data(CELL_ROLE) for column in range(self.model().columnCount())]
        if cards[0] is None:
            return px(HEADING_HEIGHT)
        if fixed := self.property("card_height"):
            return px(fixed)
        width = self.viewport().width() // len(cards)
        footer = px(FOOTER_HEIGHT) if self._footer and any(card and card.art for card in cards) else 0
        return max(self._delegate.height_of(card, width) for card in cards if card) + footer

    def fit_heights(self) -> None:
        """Give each row its height, and the view the height of its "rows_shown"."""
        if self.cards and (rows_shown := self.property("rows_shown")):
            headings = self.cards.headings()
            card_rows = (row for row in range(self.cards.rowCount()) if row not in headings)
            last = max(islice(card_rows, rows_shown), default=-1)
            self.setFixedHeight(sum(map(self._height_of, range(last + 1))))
        self._heights.fit()
        self._place_footer()

    def _fit(self) -> None:
        if self.cards:
            # The scroll bar's width is always left out, or the bar could come and go as the columns change.
            columns = (self.width() - px(12)) // px(self.property("card_width"))
            if least := self.property("least_columns"):
                columns = min(columns, max(least, self.cards.count))
            self.cards.set_columns(max(1, columns))

    def take_current(self) -> None:
        """Take the card that has the focus, or else the first card."""
        if self.cards and (card := self.cards.card(self.currentIndex()) or self.cards.card(self.cards.first())):
            self._take(card)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)
        self.fit_heights()
        if self.cards and self.chosen is not None and (index := self.cards.index_of(self.chosen)).isValid():
            self._heights.fit_above(index.row())
            self.scrollTo(index)

    def moveEvent(self, event: QMoveEvent) -> None:
        self._place_footer()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.model():  # the zoom may have changed
            self._fit()
            self._size_rows()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.cards and not self.currentIndex().isValid() and event.reason() != Qt.FocusReason.MouseFocusReason:
            chosen = self.cards.index_of(self.chosen) if self.chosen is not None else QModelIndex()
            self.setCurrentIndex(chosen if chosen.isValid() else self.cards.first())
        super().focusInEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self.indexAt(event.position().toPoint())
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._pressed = QModelIndex()  # the first click has taken the card already

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        spot = event.position().toPoint()
        index = self.indexAt(spot)
        card = self.cards.card(index) if self.cards and index == self._pressed else None
        if card is not None and event.button() == Qt.MouseButton.LeftButton:
            if self._menu and corner_of(self.visualRect(index)).contains(spot):
                self._menu(card, event.globalPosition().toPoint())
            else:
                self._take(card)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        index = self.indexAt(event.pos()) if by_mouse else self.currentIndex()
        if self._menu and self.cards and (card := self.cards.card(index)):
            self._menu(
                card, event.globalPos() if by_mouse else self.viewport().mapToGlobal(self.visualRect(index).center())
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, *ENTER_KEYS):
            self.take_current()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Do nothing, because Qt's search would compute the content of every card."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        paint_if_empty(self)
