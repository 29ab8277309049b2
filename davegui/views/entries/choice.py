"""The box that asks an entry's question, such as which enemy a Bane is against."""

from PySide6.QtWidgets import QLabel

from davegui.models.documents.document import Source
from davegui.models.session import Session
from davegui.rules.basics.entries import Entry
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.widgets.combo import TextCombo
from davegui.views.widgets.controls import say


class ChoiceForm(Form):
    """The widgets of the box that asks an entry's question."""

    file = "entries/choice"
    edits = (Entry,)

    prompt: QLabel
    answer: TextCombo
    advice: QLabel


class ChoiceBox(View[Entry, ChoiceForm]):
    """A box that shows the selected entry's question and stores the player's answer in the entry."""

    def __init__(self, doc: Source[Entry], session: Session) -> None:
        super().__init__(ChoiceForm, doc, session)

    def follow(self) -> None:
        """Show the box if the selected entry has a question, and hide it otherwise. Call this when the selection
        changes.
        """
        has_question = self.doc.exists and self.doc.value.question is not None
        if slot := self.parentWidget():
            slot.setVisible(has_question)
        self.invalidate()

    def refresh(self) -> None:
        if question := self.doc.value.question:
            self.ui.prompt.setText(str(question)[:40])
            placeholder = "Pick one" if question.closed else "Pick one, or type your own"
            self.ui.answer.lineEdit().setPlaceholderText(placeholder)
            self.ui.answer.suggest(question.options)
            say(self.ui.advice, question.advice)
