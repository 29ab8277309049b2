"""Buttons that come and go with what is on offer, in as many columns as the form's "columns" says."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QGridLayout, QPushButton, QSizePolicy, QWidget

from davegui.models.rows import tooltip
from davegui.views.form import caption


class ButtonBar(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)
        self._buttons: list[QPushButton] = []
        self._slots: list[Callable[[], object]] = []

    def offer(self, offers: Sequence[tuple[str, Callable[[], object]]]) -> None:
        self._slots = [slot for _, slot in offers]
        while (number := len(self._buttons)) < len(offers):
            button = QPushButton(self)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            button.clicked.connect(lambda _=False, number=number: self._slots[number]())
            self._grid.addWidget(button, *divmod(number, self.property("columns")))
            self._buttons.append(button)
        for number, button in enumerate(self._buttons):
            button.setVisible(number < len(offers))
            if number < len(offers):
                button.setText(caption(offers[number][0], 32))
                button.setToolTip(tooltip(offers[number][0]))
        self.setVisible(bool(offers))
