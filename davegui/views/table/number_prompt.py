"""A small form under a button that asks for one number."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.views.binding.form import Form, embed
from davegui.views.binding.panel import Panel
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.popover import Popover


class LetterFilter(QObject):
    """An event filter that keeps letters out of a number's field, so that they still work as the page's shortcuts."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        return event.text().isalpha() and not event.modifiers() & Qt.KeyboardModifier.ControlModifier


class NumberPromptForm(Form):
    """The widgets that ask for a number."""

    file = "table/number_prompt"

    question: QLabel
    number: NumberEdit
    done: QPushButton


class NumberPrompt(Panel[NumberPromptForm]):
    """A question, a field for the number, and a button that passes the number on."""

    def __init__(self, context: AppContext, question: str, number: int, then: Callable[[int], object]) -> None:
        super().__init__(NumberPromptForm, context)
        ui = self.ui
        self._then = then
        ui.question.setText(question)
        ui.number.setAccessibleName(question)
        ui.number.show_value(number)
        ui.number.installEventFilter(LetterFilter(self))
        ui.number.on_enter(self._answer)
        on_click(ui.done, self._answer)

    def _answer(self) -> None:
        self.window().close()
        self._then(self.ui.number.value())


def ask_number(anchor: QWidget, context: AppContext, question: str, number: int, then: Callable[[int], object]) -> None:
    """Ask for a number under `anchor`, starting from `number`, and pass the answer to `then`."""
    popover = Popover(anchor)
    popover.open(embed(popover, NumberPrompt, context, question, number, then).ui.number)
