"""The Companions page, which lists a character's Co-Stars, animals and mounts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from davegui.art import art_of
from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.item_models.cards import CardsModel
from davegui.models.item_models.choice_cards import animal_card
from davegui.models.item_models.rows import Cell, RowsModel
from davegui.rules.basics.stats import RANK_WORDS
from davegui.rules.basics.words import joined, with_count
from davegui.rules.building import companions, creation_lock
from davegui.rules.character import health
from davegui.rules.character.character import Character
from davegui.rules.play import conditions
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.setting import Setting
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.entries.entry_html import companion_html
from davegui.views.widgets.cards_view import CardsView
from davegui.views.widgets.controls import on_click, show_message
from davegui.views.widgets.prose_pane import ProsePane
from davegui.views.widgets.rows_view import RowsView


def _companion_cell(companion: Character) -> Cell:
    """Return a companion's row, which says if the companion is hurt or still has to be built."""
    wounds = with_count(companion.play.wounds, "Wound") if companion.play.wounds else ""
    state = health.status_text(companion) or wounds
    return Cell(
        companion.title,
        joined(" · ", companion.concept.strip(), RANK_WORDS[companion.rank], conditions.conditions_line(companion)),
        state,
        "bad" if state else "accent",
        reason="Click Edit to build this companion." if creation_lock.is_untouched(companion) else "",
        art=art_of(companion),
    )


class CompanionsForm(Form):
    """The widgets of the Companions page."""

    file = "character/companions"

    add_co_star: QPushButton
    promised: QLabel
    companions: RowsView[Character]
    chosen: QWidget
    text: ProsePane
    open: QPushButton
    cards: QPushButton
    remove: QPushButton
    animals: CardsView[Creature]


class CompanionsPage(View[Character, CompanionsForm]):
    """The page where the player adds, opens and removes a character's companions."""

    def __init__(self, doc: Source[Character], context: AppContext, open_companion: Callable[[str], None]) -> None:
        """`open_companion` is called with a companion's id to open that companion's editor."""
        super().__init__(CompanionsForm, doc, context)
        ui = self.ui
        self._open_companion = open_companion
        self._rows: RowsModel[Character] = RowsModel(_companion_cell, lambda companion: companion.identity)
        ui.companions.attach(self._rows)
        ui.companions.on_pick(self._show_selected)
        ui.companions.on_trigger(self._open)
        on_click(ui.add_co_star, lambda: self._add("Add a Co-Star", companions.add_co_star))
        self._animals: CardsModel[Creature] = CardsModel(animal_card)
        ui.animals.attach(self._animals, self._add_animal)
        on_click(ui.open, ui.companions.with_current(self._open))
        on_click(ui.cards, lambda: context.printout_wanted.emit("companions"))
        on_click(ui.remove, ui.companions.with_current(self._remove))

    def refresh(self) -> None:
        character = self.doc.value
        unbuilt_name = companions.unbuilt_companion(character)
        reminder = f"“{unbuilt_name[:80]}” has not been added yet. Add a person or an animal." if unbuilt_name else ""
        show_message(self.ui.promised, reminder)
        self._animals.show([("Click an animal or a mount to add it", companions.animals(self.setting()))])
        self._rows.show(character.companions)
        self._show_selected()

    def _show_selected(self) -> None:
        selected = self.ui.companions.current
        self.ui.chosen.setVisible(selected is not None)
        if selected:
            self.ui.text.show_html(companion_html(selected))

    def _add_animal(self, animal: Creature) -> None:
        self._add(f"Add {animal.title}", partial(companions.add_animal, creature=animal))

    def _add(self, undo_name: str, add: Callable[[Character, Setting, str], Character]) -> None:
        """Create a companion with the function `add`, and select the new companion."""
        identity = self.context.new_id()
        if self.doc.apply(undo_name, lambda character: add(character, self.setting(), identity)):
            self.ui.companions.select(identity)

    def _open(self, companion: Character) -> None:
        self._open_companion(companion.identity)

    def _remove(self, companion: Character) -> None:
        self.apply_removal(
            f"Remove {companion.title}", lambda character: companions.remove(character, companion.identity)
        )
