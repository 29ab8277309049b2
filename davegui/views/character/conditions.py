"""The panel that adds and ends conditions, on one character or on several at once."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtWidgets import QPushButton

from davegui.models.documents.crowd import Crowd
from davegui.models.documents.document import Source
from davegui.models.session import Session
from davegui.rules.basics.entries import Condition
from davegui.rules.basics.values import key
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.play import scene
from davegui.rules.setting.setting import Setting, in_play, offered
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

    def __init__(self, doc: Source[T], session: Session, group: Crowd) -> None:
        super().__init__(ConditionsForm, doc, session)
        ui = self.ui
        self._group = group
        self._name_edit = ui.name.lineEdit()
        self._name_edit.returnPressed.connect(self._add)
        ui.name.on_change(self._show_default_rounds)
        on_click(ui.add, self._add)
        ui.rounds.hide()

    def _setting(self) -> Setting:
        return self.session.setting_of(self.doc.value)

    def _show_default_rounds(self, name: str) -> None:
        """Show how many rounds the named condition usually lasts, or hide that field if `name` is empty."""
        self.ui.rounds.show_value(scene.condition_named(self._setting(), name).rounds)
        self.ui.rounds.setVisible(bool(name))

    def refresh(self) -> None:
        characters = self._group.characters()
        self.setEnabled(bool(characters))
        self._name_edit.setPlaceholderText(
            f"Condition on {characters[0].title}" if len(characters) == 1 else "Condition"
        )
        # At a Table, the conditions that are only for the Director are suggested too.
        available_entries = in_play if isinstance(self.doc.root.value, Table) else offered
        self.ui.name.suggest(condition.name for condition in available_entries(self._setting(), "conditions").values())
        active = {key(condition.name): condition for character in characters for condition in character.play.conditions}
        buttons: list[tuple[str, Callable[[], object]]] = [
            (f"End {scene.describe_condition(condition)}", partial(self._end, condition))
            for condition in active.values()
        ]
        # Members of a Table need no such button, because the fight counts their rounds.
        if any(scene.counts_rounds(character) and not character.seat for character in characters):
            buttons.append(("My turn is over", lambda: self._group.apply("End the turn", scene.end_turn)))
        self.ui.held.offer(buttons)

    def _add(self) -> None:
        condition = scene.condition_named(self._setting(), self.ui.name.currentText())
        condition = replace(condition, rounds=self.ui.rounds.value())
        if self._group.apply(f"Add {condition.name}", lambda character: scene.add_condition(character, condition)):
            self.ui.name.show_value("")
            self._show_default_rounds("")
            self.session.told.emit(scene.describe_condition(condition))

    def _end(self, condition: Condition) -> None:
        self._group.apply(f"End {condition.name}", lambda character: scene.remove_condition(character, condition))
