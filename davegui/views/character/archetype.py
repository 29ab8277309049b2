"""The Archetype page, which is the quickest way to make a character: type a name and pick a ready-made concept."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QPushButton

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.item_models.cards import CardsModel
from davegui.models.item_models.choice_cards import archetype_card, archetype_groups
from davegui.rules.basics.entries import Concept
from davegui.rules.building import archetypes, creation_lock, homemade
from davegui.rules.character.character import Character
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.character.name_suggester import NameSuggester
from davegui.views.widgets.cards_view import CardsView
from davegui.views.widgets.controls import on_click


class ArchetypeForm(Form):
    """The widgets of the Archetype page."""

    file = "character/archetype"
    edits = (Character,)

    scratch: QPushButton
    name: QLineEdit
    random_name: QPushButton
    cards: CardsView[Concept]


class ArchetypePage(View[Character, ArchetypeForm]):
    """The page that shows each of the Setting's archetypes as a card, and builds a character from the chosen one."""

    def __init__(self, doc: Source[Character], context: AppContext, skip: Callable[[], object]) -> None:
        super().__init__(ArchetypeForm, doc, context)
        ui = self.ui
        self._cards: CardsModel[Concept] = CardsModel(
            lambda concept: archetype_card(doc.value, self.setting(), concept)
        )
        self._card_inputs: object = None
        self._unedited_archetype: Character | None = None  # the last archetype as it was applied, before any edits
        ui.cards.attach(self._cards, self._apply_archetype)
        on_click(ui.random_name, NameSuggester(self))
        on_click(ui.scratch, skip)
        self.setFocusProxy(ui.name)

    def refresh(self) -> None:
        inputs = (replace(self.doc.value, name=""), self.setting())
        if inputs != self._card_inputs:
            self._card_inputs = inputs
            self._cards.show(archetype_groups(self.setting()))

    def _apply_archetype(self, concept: Concept) -> None:
        """Rebuild the character from `concept`, and tell the player if that discards choices of their own."""
        character = self.doc.value
        setting = self.setting()
        loses_nothing = creation_lock.is_untouched(character) or replace(character, name="") == self._unedited_archetype
        apply = self.doc.apply if loses_nothing else self.apply_removal
        apply(
            f"Start as {concept.name}",
            homemade.keeping_spares(setting, lambda character: archetypes.take(character, setting, concept)),
        )
        if self.doc.value != character:  # A refused archetype leaves the player's own choices in place.
            self._unedited_archetype = replace(self.doc.value, name="")
        if not character.name.strip():
            self.ui.name.setFocus()
