"""A line of text that can be refused, such as a name that clashes, and so is stored only once it is entered."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from davegui.views.widgets.input_behaviour import ENTER_KEYS, DeferredInput


def show_text(edit: QLineEdit, text: str) -> None:
    """Only when it differs: writing to a focused field moves its cursor."""
    if text != edit.text():
        edit.setMaxLength(max(edit.maxLength(), 2 * len(text)))  # or the next key would cut it short
        edit.setText(text)
        edit.setCursorPosition(len(text) if edit.hasFocus() else 0)


class PendingEdit(QLineEdit, DeferredInput):
    entered = Signal()
    cancelled = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._stored = ""

    def show_value(self, stored: str, typed: str | None = None) -> None:
        """`typed` is text that has not been stored yet."""
        self._stored = stored
        show_text(self, stored if typed is None else typed)

    def mark(self, reason: str) -> None:
        self.setAccessibleDescription(reason)
        if bool(self.property("refused")) != bool(reason):
            self.setProperty("refused", bool(reason))
            self.style().polish(self)

    @property
    def is_typing(self) -> bool:
        return self.text() != self._stored

    def commit(self) -> None:
        if self.is_typing:
            self.entered.emit()

    def cancel(self) -> None:
        show_text(self, self._stored)
        self.cancelled.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.commit()
        if event.key() == Qt.Key.Key_Escape and self.is_typing:
            self.cancel()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.commit()
        super().focusOutEvent(event)
