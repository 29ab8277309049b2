"""The conditions of one character or of several: one row to add one, and a button to end each."""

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
    file = "character/conditions"

    name: TextCombo
    rounds: NumberEdit
    add: QPushButton
    held: ButtonBar


class ConditionsPanel(View[T, ConditionsForm]):
    def __init__(self, doc: Source[T], session: Session, crowd: Crowd) -> None:
        super().__init__(ConditionsForm, doc, session)
        ui = self.ui
        self._crowd = crowd
        self._edit = ui.name.lineEdit()
        self._edit.returnPressed.connect(self._add)
        ui.name.on_change(self._named)
        on_click(ui.add, self._add)
        ui.rounds.hide()

    def _setting(self) -> Setting:
        return self.session.setting_of(self.doc.value)

    def _named(self, name: str) -> None:
        self.ui.rounds.show_value(scene.condition_named(self._setting(), name).rounds)
        self.ui.rounds.setVisible(bool(name))

    def refresh(self) -> None:
        cast = self._crowd.characters()
        self.setEnabled(bool(cast))
        self._edit.setPlaceholderText(f"Condition on {cast[0].title}" if len(cast) == 1 else "Condition")
        listed = in_play if isinstance(self.doc.root.value, Table) else offered  # the Director has more to choose from
        self.ui.name.suggest(each.name for each in listed(self._setting(), "conditions").values())
        held = {key(each.name): each for character in cast for each in character.play.conditions}
        buttons: list[tuple[str, Callable[[], object]]] = [
            (f"End {scene.describe_condition(each)}", partial(self._end, each)) for each in held.values()
        ]
        # At a Table, the fight's turns count the rounds.
        if any(scene.counts_rounds(character) and not character.seat for character in cast):
            buttons.append(("My turn is over", lambda: self._crowd.apply("End the turn", scene.end_turn)))
        self.ui.held.offer(buttons)

    def _add(self) -> None:
        new = scene.condition_named(self._setting(), self.ui.name.currentText())
        new = replace(new, rounds=self.ui.rounds.value())
        if self._crowd.apply(f"Add {new.name}", lambda character: scene.add_condition(character, new)):
            self.ui.name.show_value("")
            self._named("")
            self.session.told.emit(scene.describe_condition(new))

    def _end(self, held: Condition) -> None:
        self._crowd.apply(f"End {held.name}", lambda character: scene.remove_condition(character, held))
