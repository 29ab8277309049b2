"""A row of buttons or chips that changes with the actions on offer."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from davegui.models.rolling.notice import Offer
from davegui.views.theme import px
from davegui.views.widgets.announcements import set_tip
from davegui.views.widgets.controls import Command, escape_ampersands, on_click, set_tone
from davegui.views.widgets.input_behaviour import press_on_enter

__all__ = ["ButtonBar", "Offer"]

GAP = 6


class ButtonBar(QWidget):
    """A button for each action on offer, in a row that wraps. The bar is hidden while nothing is on offer.

    The buttons take the bar's "button_role" property as their role, such as "chip". "centred" centres each line.
    With "leaves_focus", a click leaves the focus where it is.
    """

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self._buttons: list[QPushButton] = []
        self._offers: list[Offer] = []
        self._sizes: list[QSize] = []
        self._layouts: dict[int, list[list[QRect]]] = {}  # by width, because Qt asks for each many times

    def offer(self, offers: Sequence[Offer | tuple[str, Command]]) -> None:
        before, self._offers = self._offers, [Offer(*offer) for offer in offers]
        if any(button.hasFocus() for button in self._buttons[len(offers) :]):
            # Qt would give the focus of a hidden button to a distant widget, and scroll there.
            (self._buttons[0] if offers else self.parentWidget()).setFocus()
        self.reserve(len(offers))
        for number, (button, offer) in enumerate(zip(self._buttons, self._offers, strict=False)):
            if number < len(before) and offer._replace(command=before[number].command) == before[number]:
                button.setChecked(bool(offer.checked))  # A click may have toggled it.
                continue
            button.setText(escape_ampersands(offer.text))
            button.setAccessibleName(offer.text)
            set_tip(button, offer.tip)
            button.setCheckable(True)  # A button that is no longer checkable is not repainted when it is unchecked.
            button.setChecked(bool(offer.checked))
            button.setCheckable(offer.checked is not None)
            set_tone(button, offer.tone)
        if [offer.text for offer in before] != [offer.text for offer in self._offers]:
            for number, button in enumerate(self._buttons):
                button.setVisible(number < len(offers))
            self.follow_sizes()
        self.setVisible(bool(offers))

    def reserve(self, number: int) -> None:
        """Create and style buttons until the bar has this many, which takes too long to do during a click."""
        while len(self._buttons) < number:
            self._add_button()

    def _add_button(self) -> None:
        button = QPushButton(self)
        button.setProperty("role", self.property("button_role"))
        if self.property("leaves_focus"):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        press_on_enter(button)
        on_click(button, partial(self._run_offer, len(self._buttons)))
        button.hide()
        button.ensurePolished()
        self._buttons.append(button)

    def focus_first(self) -> None:
        if self._offers:
            self._buttons[0].setFocus()

    def button(self, text: str) -> QWidget:
        """Return the button with this text, for a menu to open beside. If there is none, return the bar."""
        return next((button for button in self._buttons if button.accessibleName() == text), self)

    def _run_offer(self, number: int) -> None:
        if number < len(self._offers):  # The click first stores what is being typed, which can withdraw the offer.
            self._offers[number].command()

    def follow_sizes(self) -> None:
        """Lay the bar out again if the size of any button has changed."""
        sizes = [button.sizeHint() for button in self._buttons[: len(self._offers)]]
        if sizes != self._sizes:
            self._sizes = sizes
            self._layouts.clear()
            self._arrange()
            self.updateGeometry()

    def _lines(self, width: int) -> list[list[QRect]]:
        """Return where each button goes in a bar of this width, line by line."""
        if width in self._layouts:
            return self._layouts[width]
        lines = self._layouts[width] = []
        for hint in self._sizes:
            size = QSize(min(width, hint.width()), hint.height())
            last = lines[-1][-1] if lines else None
            if last and last.right() + px(GAP) + size.width() < width:
                lines[-1].append(QRect(last.right() + 1 + px(GAP), last.y(), size.width(), size.height()))
            else:
                lines.append([QRect(0, last.bottom() + px(GAP) if last else 0, size.width(), size.height())])
        return lines

    def _arrange(self) -> None:
        buttons = iter(self._buttons)
        for line in self._lines(self.width()):
            indent = (self.width() - line[-1].right()) // 2 if self.property("centred") else 0
            for place in line:
                next(buttons).setGeometry(place.translated(indent, 0))

    def heightForWidth(self, width: int) -> int:
        lines = self._lines(width)
        return lines[-1][0].bottom() + 1 if lines else 0

    def sizeHint(self) -> QSize:
        lines = self._lines(self.maximumWidth())
        return QSize(lines[0][-1].right() + 2, lines[0][0].height()) if lines else QSize(0, 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):  # A zoom may have resized the buttons.
            self.follow_sizes()
        return super().event(event)
