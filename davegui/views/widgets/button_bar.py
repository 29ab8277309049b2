"""A grid of buttons that changes with the actions on offer."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QWidget

from davegui.views.theme import px
from davegui.views.widgets.announcements import set_tip
from davegui.views.widgets.controls import Command, escape_ampersands, on_click
from davegui.views.widgets.input_behaviour import press_on_enter

GAP = 4


class ButtonBar(QWidget):
    """A grid with a button for each action on offer. The form's "columns" property sets the number of columns."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(GAP)
        self._buttons: list[QPushButton] = []
        self._offers: Sequence[tuple[str, Command]] = ()

    def offer(self, offers: Sequence[tuple[str, Command]]) -> None:
        self._offers = offers
        while (number := len(self._buttons)) < len(offers):
            button = QPushButton(self)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            press_on_enter(button)
            on_click(button, partial(self._run_offer, number))
            self._grid.addWidget(button, *divmod(number, self.property("columns")))
            self._buttons.append(button)
        for number, button in enumerate(self._buttons):
            button.setVisible(number < len(offers))
        self._fit_labels()
        self.setVisible(bool(offers))

    def focus_first(self) -> None:
        if self._offers:
            self._buttons[0].setFocus()

    def _run_offer(self, number: int) -> None:
        _, command = self._offers[number]
        command()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_labels()

    def _fit_labels(self) -> None:
        """Size the columns and set the buttons' texts. A column with a long text takes the room that others spare."""
        columns = self.property("columns")
        padding = px(26)
        needs = [self.fontMetrics().horizontalAdvance(text) + padding for text, _ in self._offers]
        widest = [max(needs[column::columns], default=0) for column in range(columns)]
        even = max(1, self.width() // columns)
        spare = sum(max(0, even - need) for need in widest) - GAP * columns
        shares = [min(need, even + max(0, spare)) for need in widest]
        for column, share in enumerate(shares):
            self._grid.setColumnStretch(column, share)
        for number, (button, (text, _)) in enumerate(zip(self._buttons, self._offers, strict=False)):
            room = (self.width() - GAP * (columns - 1)) * shares[number % columns] // sum(shares) - padding
            button.setText(escape_ampersands(button.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)))
            button.setAccessibleName(text)
            set_tip(button, text)
