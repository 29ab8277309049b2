"""A list of clickable rows that is as tall as its rows, so that it scrolls with its page."""

from collections.abc import Iterable
from itertools import islice

from PySide6.QtCore import QEvent, QRect, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from davegui.views.theme import px
from davegui.views.widgets.action_row import ActionRow, Row, RowLook

ROWS_AT_A_TIME = 40


class ActionList(QWidget):
    """Rows in one or more columns. A very long list starts with its first rows, and a row that shows more.

    Its properties are "art_size", "button_role" and, for several columns, their least "column_width".
    """

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self._spare: list[ActionRow] = []
        self.rows: list[ActionRow] = []
        self._limit = ROWS_AT_A_TIME
        self._places: dict[int, list[QRect]] = {}  # where the rows go, for each width that has been asked about

    def show_rows(self, rows: Iterable[Row]) -> None:
        """Show the rows. Those past the limit are not taken from `rows` until the user asks for them."""
        remaining = iter(rows)
        shown = list(islice(remaining, self._limit))
        if following := next(remaining, None):

            def show_more(_: QWidget) -> None:
                self._limit += ROWS_AT_A_TIME
                self.show_rows([*shown[:-1], following, *remaining])

            shown.append(Row(RowLook("Show more"), show_more))
        has_changed = len(shown) != len(self.rows)
        while len(self.rows) > len(shown):
            self._spare.append(self.rows.pop())
            self._spare[-1].hide()
        while len(self.rows) < len(shown):
            self.rows.append(self._spare.pop() if self._spare else ActionRow(self))
            self.rows[-1].show()
        resized = [widget.show_row(row) for widget, row in zip(self.rows, shown, strict=True)]
        if has_changed or any(resized):
            self._measure_again()

    def _measure_again(self) -> None:
        old_height = max((place.bottom() + 1 for place in self._places.get(self.width(), ())), default=None)
        self._places.clear()
        self._arrange()
        if self.heightForWidth(self.width()) != old_height:
            self.updateGeometry()

    def _places_at(self, width: int) -> list[QRect]:
        if width not in self._places:
            columns = max(1, width // px(self.property("column_width") or width + 1))
            column_width, top, places = width // columns, 0, []
            for start in range(0, len(self.rows), columns):
                line = self.rows[start : start + columns]
                height = max(row.heightForWidth(column_width) for row in line)
                places += [QRect(place * column_width, top, column_width, height) for place in range(len(line))]
                top += height
            self._places[width] = places
        return self._places[width]

    def _arrange(self) -> None:
        for row, place in zip(self.rows, self._places_at(self.width()), strict=True):
            row.setGeometry(place)

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for place in self._places_at(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(px(240), 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:  # the zoom may have changed
            self._places.clear()
            self.updateGeometry()
