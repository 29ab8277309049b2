"""Buttons that come and go with what is on offer, in as many columns as the form's "columns" says."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QWidget

from davegui.models.items.rows import tooltip
from davegui.views.theme import px
from davegui.views.widgets.controls import Command, caption, on_click
from davegui.views.widgets.typing import press_on_enter


class ButtonBar(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)
        self._buttons: list[QPushButton] = []
        self._offers: Sequence[tuple[str, Command]] = ()

    def offer(self, offers: Sequence[tuple[str, Command]]) -> None:
        self._offers = offers
        while (number := len(self._buttons)) < len(offers):
            button = QPushButton(self)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            press_on_enter(button)
            on_click(button, partial(self._take, number))
            self._grid.addWidget(button, *divmod(number, self.property("columns")))
            self._buttons.append(button)
        for number, button in enumerate(self._buttons):
            button.setVisible(number < len(offers))
        self._label()
        self.setVisible(bool(offers))

    def _take(self, number: int) -> None:
        _, command = self._offers[number]
        command()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._label()

    def _label(self) -> None:
        room = self.width() // max(1, min(len(self._offers), self.property("columns"))) - px(30)
        for button, (text, _) in zip(self._buttons, self._offers, strict=False):
            button.setText(caption(button.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)))
            button.setToolTip(tooltip(text))
            button.setAccessibleName(text)
