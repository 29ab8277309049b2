"""The list of an editor's pages, in groups under small headings."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QRect
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from davegui.models.item_models.rows import Index
from davegui.rules.basics.values import clamp
from davegui.views.theme import colours, px
from davegui.views.widgets.rows_view import RowsView
from davegui.views.widgets.text_painting import draw_text

ROW_HEIGHT = 30
LEAST_ROW_HEIGHT = 24  # in a window that is too low for the usual height
HEADING_HEIGHT = 28
LEAST_WIDTH_FOR_HEADINGS = 80


class PageList(RowsView[str]):
    """A list with a row for each page.

    A heading is painted in the top of its group's first row, so the arrow keys never stop on a heading.
    """

    def __init__(self, parent: QWidget | None = None) -> None:
        self._headings: Mapping[str, str] = {}
        super().__init__(parent)
        self._heading_delegate = _HeadingDelegate(self)

    def show_headings(self, headings: Mapping[str, str]) -> None:
        """Put a heading above each page that is a key of `headings`."""
        self._headings = headings
        row_height = clamp(self.height() // max(1, len(self.rows.rows)), px(LEAST_ROW_HEIGHT), px(ROW_HEIGHT))
        for number, name in enumerate(self.rows.rows):
            has_heading = bool(headings.get(name)) and self._has_room_for_headings()
            self.setRowHeight(number, row_height + px(HEADING_HEIGHT * has_heading))
            self.setItemDelegateForRow(number, self._heading_delegate if has_heading else self.itemDelegate())

    def _has_room_for_headings(self) -> bool:
        headings = sum(map(bool, self._headings.values()))
        return self.height() >= px(ROW_HEIGHT * len(self.rows.rows) + HEADING_HEIGHT * headings)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._headings:
            self.show_headings(self._headings)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._headings:  # The zoom may have changed.
            self.show_headings(self._headings)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.width() < px(LEAST_WIDTH_FOR_HEADINGS) or not self._has_room_for_headings():
            return
        with QPainter(self.viewport()) as painter:
            for number, name in enumerate(self.rows.rows):
                if heading := self._headings.get(name):
                    box = px(8), self.rowViewportPosition(number) + px(8), self.width(), px(HEADING_HEIGHT - 10)
                    draw_text(painter, box, heading.upper(), "muted", 11, True)


class _HeadingDelegate(QStyledItemDelegate):
    """A delegate that paints a group's first row below the space for its heading."""

    def __init__(self, view: PageList) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        lowered = QStyleOptionViewItem(option)
        rect: QRect = option.rect  # type: ignore[attr-defined]
        lowered.rect = rect.adjusted(0, px(HEADING_HEIGHT), 0, 0)  # type: ignore[attr-defined]
        painter.fillRect(rect.x(), rect.y(), rect.width(), px(HEADING_HEIGHT), colours["rail"])  # hides the selection
        self._view.itemDelegate().paint(painter, lowered, index)
