"""A text field for a value that can be refused, such as a name that is already taken."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from davegui.views.widgets.input_behaviour import ENTER_KEYS, DeferredInput


def show_text(edit: QLineEdit, text: str) -> None:
    """Set a field's text only if it differs, because setting the text moves the cursor."""
    if text != edit.text():
        edit.setMaxLength(max(edit.maxLength(), 2 * len(text)))  # otherwise the next key would truncate it
        edit.setText(text)
        edit.setCursorPosition(len(text) if edit.hasFocus() else 0)


class PendingEdit(QLineEdit, DeferredInput):
    """A text field whose text is stored only when it is entered. Esc brings back the stored text."""

    entered = Signal()
    cancelled = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._stored = ""

    def show_value(self, stored: str, typed: str | None = None) -> None:
        """Show the stored text, or `typed` if there is text that has not been stored yet."""
        self._stored = stored
        show_text(self, stored if typed is None else typed)

    def mark(self, reason: str) -> None:
        """Mark the field as refused for this reason, or clear the mark if the reason is empty."""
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
