"""Combo boxes: one whose options are values with labels, and one that suggests text."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QWidget

T = TypeVar("T")


class Combo(QComboBox, Generic[T]):
    """A combo box whose options are values with labels."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._values: list[T] = []
        self._labels: list[str] = []

    @property
    def value(self) -> T | None:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None

    def on_change(self, slot: Callable[[T], object]) -> None:
        """Call `slot` when the user chooses an option. `offer` and `show_value` do not call it."""

        def changed(index: int) -> None:
            if index >= 0:
                slot(self._values[index])

        self.currentIndexChanged.connect(changed)

    def offer(self, options: Iterable[tuple[T, str]], current: T | None = None) -> None:
        """Set the options and select `current`, or else keep the present value.

        If that value is not among the options, show the placeholder, or the first option if there is no placeholder.
        """
        current = self.value if current is None else current
        pairs = list(options)
        self._values = [value for value, _ in pairs]
        labels = [label for _, label in pairs]
        if labels != self._labels:
            self._labels = labels
            with QSignalBlocker(self):
                self.clear()
                self.addItems(labels)
        if current not in self._values and self._values and not self.placeholderText():
            current = self._values[0]
        self.show_value(current)

    def show_value(self, value: T | None) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(self._values.index(value) if value is not None and value in self._values else -1)


class TextCombo(QComboBox):
    """An editable combo box, whose options are only suggestions."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._suggested: list[str] = []

    def on_change(self, slot: Callable[[str], object]) -> None:
        self.editTextChanged.connect(slot)

    def suggest(self, texts: Iterable[str]) -> None:
        if (texts := list(texts)) != self._suggested:
            self._suggested = texts
            typed = self.currentText()
            with QSignalBlocker(self):
                self.clear()
                self.addItems(texts)
                self.setCurrentIndex(-1)
                self.setEditText(typed)

    def show_value(self, text: str) -> None:
        if text != self.currentText():
            with QSignalBlocker(self):
                self.setCurrentIndex(self.findText(text))
                self.setEditText(text)
            if (line := self.lineEdit()) and not self.hasFocus():
                line.setCursorPosition(0)
