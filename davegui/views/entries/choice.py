"""Asks an entry's question, such as the enemy of a Bane."""

from msgspec.structs import replace

from davegui.models.documents.document import Source
from davegui.models.session import Session
from davegui.rules.basics.entries import Entry
from davegui.views.binding import controls
from davegui.views.binding.form import say
from davegui.views.binding.view import View


class ChoiceBox(View[Entry]):
    form = "entries/choice"

    def __init__(self, doc: Source[Entry], session: Session) -> None:
        super().__init__(doc, session)
        controls.listen(self.ui.answer, self._answered)

    def follow(self) -> None:
        """Call when another entry may be selected. The box shows itself only for one that asks something."""
        asks = self.doc.exists and self.doc.value.question is not None
        if slot := self.parentWidget():
            slot.setVisible(asks)
        self.invalidate()

    def refresh(self) -> None:
        entry = self.doc.value
        if question := entry.question:
            self.ui.prompt.setText(str(question)[:40])
            self.ui.answer.lineEdit().setPlaceholderText(
                "Pick one" if question.closed else "Pick one, or type your own"
            )
            controls.fill(self.ui.answer, ((option, option) for option in question.options), entry.choice)
            say(self.ui.advice, question.advice)

    def _answered(self) -> None:
        answer = controls.read(self.ui.answer)
        self.doc.apply(f"Choose for {self.doc.value.name}", lambda entry: replace(entry, choice=answer), "choice")
