"""The editor for every number, in forms and in grids."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QValidator
from PySide6.QtWidgets import QApplication, QLineEdit, QSpinBox, QWidget

from davegui.rules.basics.typed_numbers import read_number
from davegui.rules.basics.values import Between, Refused, clamp
from davegui.views.widgets.input_behaviour import ENTER_KEYS, DeferredInput


class _NumberField(QLineEdit):
    """The text field inside a NumberEdit. A click selects the whole number, and a drag selects part of it."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._pressed_at = QPointF()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        editor = self.parent()
        dragged = (event.position() - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
        if isinstance(editor, NumberEdit) and not editor.is_typing and not (dragged and self.hasSelectedText()):
            editor.selectAll()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position()
        super().mouseDoubleClickEvent(event)


class NumberEdit(QSpinBox, DeferredInput):
    """A spin box that stores typing on Enter, on losing the focus or on saving.

    Esc cancels the typing, and the arrows take effect at once.
    """

    input_corrected = Signal(str)  # why the number is not the one that was typed
    _entered = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setLineEdit(_NumberField(self))
        self.setKeyboardTracking(False)

    def on_change(self, slot: Callable[[int], object]) -> None:
        self.valueChanged.connect(slot)

    def on_enter(self, slot: Callable[[], object]) -> None:
        """Call `slot` when Enter is pressed, after the number has been stored."""
        self._entered.connect(slot)

    def on_typing(self, slot: Callable[[int | None], object]) -> None:
        """Call `slot` with the plain number that is being typed and is not stored yet, or else with None."""

        def typed(_: str) -> None:
            digits = self.cleanText()
            # Ten digits are past every limit, and Python refuses to read thousands.
            slot(min(int(digits[:10]), self.maximum()) if self.is_typing and digits.isdecimal() else None)

        self.lineEdit().textChanged.connect(typed)

    def show_value(self, value: int) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(clamp(value, self.minimum(), self.maximum()))

    def set_limits(self, low: int, high: int) -> None:
        if (low, high) != (self.minimum(), self.maximum()):
            with QSignalBlocker(self):
                self.setRange(low, high)

    @property
    def is_typing(self) -> bool:
        return self.cleanText() != self.textFromValue(self.value())

    def cancel(self) -> None:
        self.lineEdit().setText(self.prefix() + self.textFromValue(self.value()) + self.suffix())
        self.selectAll()

    def commit(self) -> None:
        if self.is_typing:
            self.interpretText()
            self.selectAll()

    def validate(self, text: str, position: int) -> object:
        return QValidator.State.Acceptable, text, position  # Qt's validator drops signs and extra digits

    def valueFromText(self, text: str) -> int:
        """Return the typed number, kept within the limits. Qt calls this once for each commit."""
        if not (self.is_typing and self.cleanText()):
            return self.value()
        limits = Between(self.minimum(), self.maximum())
        try:
            wanted = read_number(self.cleanText(), self.value(), limits, self.locale().groupSeparator() or ",")
        except Refused as reason:
            self.input_corrected.emit(str(reason))
            return self.value()
        number = clamp(wanted, *limits)
        if number != wanted:
            side = "above" if wanted > number else "below"
            self.input_corrected.emit(f"{self.accessibleName()} cannot go {side} {number:,}, so it is set to that.")
        return number

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.is_typing:
            self.cancel()
        else:
            super().keyPressEvent(event)
        if event.key() in ENTER_KEYS:
            self._entered.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.selectAll()
