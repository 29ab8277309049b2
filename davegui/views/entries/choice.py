"""The box that asks an entry's question, such as which enemy a Bane is against."""

from PySide6.QtWidgets import QLabel

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.rules.basics.entries import Entry
from davegui.rules.setting.setting import E, Setting, offered_of_type, original_of
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.widgets.combo import TextCombo
from davegui.views.widgets.controls import show_message


class ChoiceForm(Form):
    """The widgets of the box that asks an entry's question."""

    file = "entries/choice"
    edits = (Entry,)

    prompt: QLabel
    answer: TextCombo
    advice: QLabel


class ChoiceBox(View[Entry, ChoiceForm]):
    """A box that shows the selected entry's question and stores the player's answer in the entry."""

    def __init__(self, doc: Source[Entry], context: AppContext) -> None:
        super().__init__(ChoiceForm, doc, context)

    def follow(self) -> None:
        """Show the box only if the selected entry has a question. Call this when the selection changes."""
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
            show_message(self.ui.advice, question.advice)


def entry_options(setting: Setting, kind: type[E], owned: E | None) -> list[E]:
    """Return the Setting's entries of one kind for a player to choose from, including the entry that they own.

    The `owned` entry replaces the Setting's copy of it, and is listed last if the Setting does not offer it.
    """
    entries = list(offered_of_type(setting, kind).values())
    if owned is None:
        return entries
    settings_copy = original_of(setting, owned)
    entries = [owned if entry is settings_copy else entry for entry in entries]
    if owned not in entries:
        entries.append(owned)
    return entries
