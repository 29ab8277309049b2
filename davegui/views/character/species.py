"""The Species page, which shows each Species of the Setting as a card."""

from PySide6.QtWidgets import QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.documents.part import part_at
from davegui.models.item_models.cards import CardsModel
from davegui.models.item_models.choice_cards import species_card, species_groups
from davegui.rules.basics.entries import Entry, Species
from davegui.rules.building import creation
from davegui.rules.character.character import Character
from davegui.rules.setting.hidden_entries import as_offered_to
from davegui.rules.setting.setting import original_of
from davegui.views.binding.form import Form, embed
from davegui.views.binding.view import View
from davegui.views.entries.choice import ChoiceBox, entry_options
from davegui.views.widgets.cards_view import CardsView


class SpeciesForm(Form):
    """The widgets of the Species page."""

    file = "character/species"

    species: CardsView[Species]
    choice_slot: QWidget


class SpeciesPage(View[Character, SpeciesForm]):
    """The page where the player chooses the character's Species."""

    def __init__(self, doc: Source[Character], context: AppContext) -> None:
        super().__init__(SpeciesForm, doc, context)
        ui = self.ui
        self.choice = embed(ui.choice_slot, ChoiceBox, part_at(doc, Entry, lambda: ("build", "species")), context)
        self._cards: CardsModel[Species] = CardsModel(lambda species: species_card(doc.value, species))
        ui.species.attach(self._cards, self._choose)
        self.setFocusProxy(ui.species)

    def refresh(self) -> None:
        character = self.doc.value
        self.ui.species.chosen = character.build.species
        options = entry_options(as_offered_to(character, self.setting()), Species, character.build.species)
        self._cards.show(species_groups(options))
        self.choice.follow()

    def _choose(self, species: Species) -> None:
        """Change the Species. Tell the player if that discards a typed answer or a Species that the Setting lacks."""
        setting = self.setting()
        previous = self.doc.value.build.species
        if species == previous:
            return
        loses_writing = previous and (previous.choice.strip() or original_of(setting, previous) is None)
        apply = self.apply_removal if loses_writing else self.doc.apply
        apply(
            f"Change the Species to {species.name}",
            lambda character: creation.choose_species(character, setting, species),
        )
