"""The panel that adds and ends conditions, on one character or on several at once."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtWidgets import QPushButton

from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import CharacterGroup
from davegui.models.documents.document import Source
from davegui.rules.basics.entries import Condition
from davegui.rules.basics.values import name_key
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.play import conditions
from davegui.rules.setting.setting import Setting, allowed_entries, offered_entries
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.combo import TextCombo
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.number_edit import NumberEdit

T = TypeVar("T", bound=Character | Table)


class ConditionsForm(Form):
    """The widgets of the conditions panel."""

    file = "character/conditions"

    name: TextCombo
    rounds: NumberEdit
    add: QPushButton
    held: ButtonBar


class ConditionsPanel(View[T, ConditionsForm]):
    """A panel with a row for adding a condition to a group of characters, and a button to end each active condition."""

    def __init__(self, doc: Source[T], context: AppContext, group: CharacterGroup) -> None:
        super().__init__(ConditionsForm, doc, context)
        ui = self.ui
        self._group = group
        self._name_edit = ui.name.lineEdit()
        self._name_edit.returnPressed.connect(self._add)
        ui.name.on_change(self._show_default_rounds)
        on_click(ui.add, self._add)
        ui.rounds.hide()

    def _setting(self) -> Setting:
        return self.context.setting_of(self.doc.value)

    def _show_default_rounds(self, name: str) -> None:
        """Show how many rounds the named condition usually lasts, or hide that field if `name` is empty."""
        self.ui.rounds.show_value(conditions.condition_named(self._setting(), name).rounds)
        self.ui.rounds.setVisible(bool(name))

    def refresh(self) -> None:
        characters = self._group.characters()
        self.setEnabled(bool(characters))
        self._name_edit.setPlaceholderText(
            f"Condition on {characters[0].title}" if len(characters) == 1 else "Condition"
        )
        # At a Table, the conditions that are only for the Director are suggested too.
        available_entries = allowed_entries if isinstance(self.doc.root.value, Table) else offered_entries
        self.ui.name.suggest(condition.name for condition in available_entries(self._setting(), "conditions").values())
        active = {
            name_key(condition.name): condition for character in characters for condition in character.play.conditions
        }
        buttons: list[tuple[str, Callable[[], object]]] = [
            (f"End {conditions.describe_condition(condition)}", partial(self._end, condition))
            for condition in active.values()
        ]
        # Members of a Table need no such button, because the fight counts their rounds.
        if any(conditions.counts_rounds(character) and not character.seat for character in characters):
            buttons.append(("Next round", lambda: self._group.apply("Next round", conditions.next_round)))
        self.ui.held.offer(buttons)

    def _add(self) -> None:
        condition = conditions.condition_named(self._setting(), self.ui.name.currentText())
        condition = replace(condition, rounds=self.ui.rounds.value())
        if self._group.apply(f"Add {condition.name}", lambda character: conditions.add_condition(character, condition)):
            self.ui.name.show_value("")
            self._show_default_rounds("")
            self.context.told.emit(conditions.describe_condition(condition))

    def _end(self, condition: Condition) -> None:
        self._group.apply(f"End {condition.name}", lambda character: conditions.remove_condition(character, condition))
