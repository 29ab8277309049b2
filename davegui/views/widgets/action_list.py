"""A list of clickable rows that is as tall as its rows, so that it scrolls with its page."""

from collections.abc import Iterable
from itertools import islice

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from davegui.rules.basics.values import clamp
from davegui.views.theme import px
from davegui.views.widgets.action_row import ActionRow, Row, RowLook

ROWS_AT_A_TIME = 40
MOST_COLUMNS = 3


class ActionList(QWidget):
    """Rows in one or more columns. A very long list starts with its first rows, and a row that shows more.

    Its properties are "art_size", "button_role" and, for several columns, their least "column_width". The list sets
    its own height whenever its width changes. With Qt's `heightForWidth`, every text would be wrapped at five widths.
    """

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._spare: list[ActionRow] = []
        self.rows: list[ActionRow] = []
        self._limit = ROWS_AT_A_TIME
        self._spacing = 0
        self.setFixedHeight(0)

    def set_spacing(self, spacing: int) -> None:
        """Leave this much space under each line of rows."""
        if spacing != self._spacing:
            self._spacing = spacing
            self._arrange()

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
            self._arrange()

    def _arrange(self) -> None:
        columns = clamp(self.width() // px(self.property("column_width") or self.width() + 1), 1, MOST_COLUMNS)
        width, top = self.width() // columns, 0
        for start in range(0, len(self.rows), columns):
            line = self.rows[start : start + columns]
            height = max(row.wrap_to(width) for row in line)
            for place, row in enumerate(line):
                row.setGeometry(place * width, top, width, height)
            top += height + self._spacing
        self.setFixedHeight(top)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:  # The theme or the zoom has changed, and the buttons follow.
            QTimer.singleShot(0, self, self._arrange)
