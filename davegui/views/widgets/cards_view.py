"""The view of a CardsModel. One click, or Enter, takes a card. It is a table so that only what shows is laid out."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QModelIndex, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from davegui.models.item_models.cards import CardsModel
from davegui.views.theme import px
from davegui.views.widgets.card_delegate import CardDelegate, corner_of
from davegui.views.widgets.input_behaviour import ENTER_KEYS
from davegui.views.widgets.text_painting import paint_if_empty

R = TypeVar("R")

HEADING = 28


class CardsView(QTableView, Generic[R]):
    """A grid of cards.

    Its properties are "card_width" (the minimum), "card_height", "beside" (to put a tall picture beside the text) and
    "empty" (the hint to show when there are no cards).
    """

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.cards: CardsModel[R] | None = None
        self.chosen: R | None = None  # the card that a new size keeps in sight
        self._delegate = CardDelegate(self)
        self._take: Callable[[R], object] = lambda _: None
        self._menu: Callable[[R, QPoint], object] | None = None
        self._pressed = QModelIndex()
        self.setItemDelegate(self._delegate)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def attach(
        self, cards: CardsModel[R], take: Callable[[R], object], menu: Callable[[R, QPoint], object] | None = None
    ) -> None:
        """`menu` is given a card and a place on the screen."""
        self.cards = cards
        self._take = take
        self._menu = menu
        self._delegate.has_menu = menu is not None
        self._delegate.beside = bool(self.property("beside"))
        cards.setParent(self)
        self.setModel(cards)
        cards.modelReset.connect(self._size_rows)
        self._size_rows()

    def _size_rows(self) -> None:
        self.verticalHeader().setDefaultSectionSize(px(self.property("card_height")))
        self.verticalScrollBar().setSingleStep(px(HEADING))
        self.clearSpans()
        for row in self.cards.headings() if self.cards else ():
            self.setRowHeight(row, px(HEADING))
            if (columns := self.model().columnCount()) > 1:
                self.setSpan(row, 0, 1, columns)
        self.executeDelayedItemsLayout()  # left to its timer, it would have every card painted again

    def _fit(self) -> None:
        if self.cards:
            # By the whole width, or a scroll bar that came with fewer columns could go again with more.
            self.cards.set_columns(max(1, (self.width() - px(12)) // px(self.property("card_width"))))

    def take_current(self) -> None:
        """The card that has the keys' focus, or else the first."""
        if self.cards and (card := self.cards.card(self.currentIndex()) or self.cards.card(self.cards.first())):
            self._take(card)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)
        if self.cards and self.chosen is not None:
            self.scrollTo(self.cards.index_of(self.chosen))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.model():  # which a new zoom brings
            self._fit()
            self._size_rows()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.cards and not self.currentIndex().isValid() and event.reason() != Qt.FocusReason.MouseFocusReason:
            self.setCurrentIndex(self.cards.first())
        super().focusInEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self.indexAt(event.position().toPoint())
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._pressed = QModelIndex()  # its first click has taken the card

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
        """Qt's would make every card's face."""

    def paintEvent(self, event: QPaintEvent) -> None:
        """A card whose face is slow to work out, as an archetype's is, leaves the rest for the next frame."""
        self._delegate.spent = 0
        super().paintEvent(event)
        paint_if_empty(self)
        while self._delegate.put_off:
            self.viewport().update(self._delegate.put_off.pop())
