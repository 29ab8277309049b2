"""The quickest start: a name, and one of the Setting's concepts as a whole character."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QPushButton

from davegui.models.documents.document import Source
from davegui.models.items.cards import CardsModel
from davegui.models.items.choices import archetype_face, archetype_groups
from davegui.models.session import Session
from davegui.rules.basics.entries import Concept
from davegui.rules.building import archetypes, finishing, homemade
from davegui.rules.character.character import Character
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.character.naming import NameSuggester
from davegui.views.widgets.cards_view import CardsView
from davegui.views.widgets.controls import on_click


class ArchetypeForm(Form):
    file = "character/archetype"
    edits = (Character,)

    scratch: QPushButton
    name: QLineEdit
    random_name: QPushButton
    cards: CardsView[Concept]


class ArchetypePage(View[Character, ArchetypeForm]):
    def __init__(self, doc: Source[Character], session: Session, skip: Callable[[], object]) -> None:
        super().__init__(ArchetypeForm, doc, session)
        ui = self.ui
        self._cards: CardsModel[Concept] = CardsModel(
            lambda concept: archetype_face(doc.value, self.its_setting(), concept)
        )
        self._shown_for: object = None
        self._taken: Character | None = None  # an archetype as it came, which is nobody's work
        ui.cards.attach(self._cards, self._take)
        on_click(ui.random_name, NameSuggester(self))
        on_click(ui.scratch, skip)
        self.setFocusProxy(ui.name)

    def refresh(self) -> None:
        if self._shown_for != (wanted := (replace(self.doc.value, name=""), self.its_setting())):
            self._shown_for = wanted
            self._cards.show(archetype_groups(self.its_setting()))

    def _take(self, concept: Concept) -> None:
        character = self.doc.value
        setting = self.its_setting()
        apply = (
            self.doc.apply
            if finishing.is_untouched(character) or replace(character, name="") == self._taken
            else self.discard
        )
        apply(
            f"Start as {concept.name}",
            homemade.keeping_spares(setting, lambda character: archetypes.take(character, setting, concept)),
        )
        self._taken = replace(self.doc.value, name="")
        if not character.name.strip():
            self.ui.name.setFocus()
