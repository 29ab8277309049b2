"""The card that edits one of a journal's people and places."""

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QPushButton

from davegui.models.documents.document import Source
from davegui.models.session import Session
from davegui.rules.character.journal import NAME_WORDS, Name, NameKind
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import Command, on_click


class NameCardForm(Form):
    """The widgets of the card for a person or a place."""

    file = "character/name_card"
    edits = (Name,)

    name: QLineEdit
    kind: Combo[NameKind]
    remove: QPushButton
    text: QPlainTextEdit


class NameCard(View[Name, NameCardForm]):
    """A card that edits the name, kind and notes of one person or place in a journal."""

    def __init__(self, doc: Source[Name], session: Session, remove: Command) -> None:
        super().__init__(NameCardForm, doc, session)
        self.ui.kind.offer(NAME_WORDS.items())
        on_click(self.ui.remove, remove)
