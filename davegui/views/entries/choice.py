"""Asks an entry's question, such as the enemy of a Bane."""

from PySide6.QtWidgets import QLabel

from davegui.models.documents.document import Source
from davegui.models.session import Session
from davegui.rules.basics.entries import Entry
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.widgets.combo import TextCombo
from davegui.views.widgets.controls import say


class ChoiceForm(Form):
    file = "entries/choice"
    edits = (Entry,)

    prompt: QLabel
    answer: TextCombo
    advice: QLabel


class ChoiceBox(View[Entry, ChoiceForm]):
    def __init__(self, doc: Source[Entry], session: Session) -> None:
        super().__init__(ChoiceForm, doc, session)

    def follow(self) -> None:
        """Call when another entry may be selected. The box shows itself only for one that asks something."""
        asks = self.doc.exists and self.doc.value.question is not None
        if slot := self.parentWidget():
            slot.setVisible(asks)
        self.invalidate()

    def refresh(self) -> None:
        if question := self.doc.value.question:
            self.ui.prompt.setText(str(question)[:40])
            self.ui.answer.lineEdit().setPlaceholderText(
                "Pick one" if question.closed else "Pick one, or type your own"
            )
            self.ui.answer.suggest(question.options)
            say(self.ui.advice, question.advice)
