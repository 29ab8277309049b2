"""A list whose rows can have switches."""

from typing import TypeVar

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from davegui.views.theme import px
from davegui.views.widgets.cell_delegate import cell_at, switch_rects
from davegui.views.widgets.rows_view import RowsView

R = TypeVar("R")

_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class SwitchRows(RowsView[R]):
    """A list whose rows can have switches. A click flips a switch, and Left and Right step through the settings."""

    flipped = Signal(int, int)  # the numbers of a row and of its switch
    stepped = Signal(int, int)  # a row's number, and 1 or -1

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._pressed_switch: int | None = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        index = self.indexAt(at)
        rects = switch_rects(self.visualRect(index), cell_at(index)) if index.isValid() else []
        slack = px(2)  # a click just beside a switch must not trigger the row
        hits = (number for number, rect in enumerate(rects) if rect.adjusted(-slack, -slack, slack, slack).contains(at))
        self._pressed_switch = next(hits, None)
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._pressed_switch is None:
            super().mouseDoubleClickEvent(event)
        else:
            self.mousePressEvent(event)  # a quick second click may be meant for the row, or to flip it back

    def trigger(self, index: QModelIndex | None = None) -> None:
        """Flip the switch that was clicked, or else trigger the row. `index` is None for a key press."""
        if index is None or self._pressed_switch is None:
            super().trigger(index)
        else:
            self.flipped.emit(index.row(), self._pressed_switch)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS and self.currentIndex().isValid():
            self.stepped.emit(self.currentIndex().row(), _STEPS[event.key()])
        else:
            super().keyPressEvent(event)
