"""The row of numbers on which the Director enters the Successes that somebody rolled with their own dice."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from davegui.views.widgets.button_bar import ButtonBar, Offer

USUAL_MOST = 10  # what five dice can score without Bane
TWO_DIGIT_SECONDS = 1.0  # a digit that follows another within this time makes a number such as 10


class SuccessesBar(ButtonBar):
    """A button for each number of Successes. While the bar is in view, typing a number is the same as clicking it.

    The keys work anywhere in the window, so only one bar may be in view at a time.
    """

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setProperty("button_role", "number")
        self._enter: Callable[[int], object] = lambda _: None
        self._most = USUAL_MOST
        self._chosen: int | None = None
        self._typed_at = 0.0
        for digit in range(10):
            shortcut = QShortcut(QKeySequence(str(digit)), self, partial(self._type_digit, digit))
            shortcut.setAutoRepeat(False)

    def show_numbers(self, enter: Callable[[int], object], most: int, chosen: int | None = None) -> None:
        """Offer the numbers up to `most`, but at least up to 10. Mark `chosen` as the number that has been entered."""
        self._enter, self._most, self._chosen = enter, max(USUAL_MOST, most), chosen
        numbers = range(self._most + 1)
        self.offer([Offer(str(each), partial(enter, each), checked=each == chosen) for each in numbers])

    def _type_digit(self, digit: int) -> None:
        is_second_digit = self._chosen and monotonic() - self._typed_at < TWO_DIGIT_SECONDS
        both = (self._chosen or 0) * 10 + digit
        self._typed_at = monotonic()
        self._enter(both if is_second_digit and both <= self._most else digit)
