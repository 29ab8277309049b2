"""The game clock and what moves it, for one character or for the selected members of a Table."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from davegui.models.documents.crowd import Crowd
from davegui.models.documents.document import Source
from davegui.models.rolling.actions import Actions
from davegui.models.session import Session
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.play import changes, clock
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.number_edit import NumberEdit

T = TypeVar("T", bound=Character | Table)


class TimeForm(Form):
    file = "character/time"

    clock: QLabel
    rest: QPushButton
    rest_amount: NumberEdit
    travel: QPushButton
    travel_amount: NumberEdit
    expose_row: QWidget
    expose: QPushButton
    expose_amount: NumberEdit
    safe_zone: QPushButton
    recover_row: QWidget
    recover: QPushButton
    recover_amount: NumberEdit


class TimePanel(View[T, TimeForm]):
    def __init__(self, doc: Source[T], session: Session, crowd: Crowd, actions: Actions) -> None:
        super().__init__(TimeForm, doc, session)
        ui = self.ui
        self._crowd = crowd
        self._actions = actions
        ui.rest_amount.show_value(doc.value.rules.rest_hours)
        on_click(ui.rest, lambda: self._pass("Rest", clock.rest, ui.rest_amount.value()))
        on_click(ui.travel, lambda: self._pass("Travel", clock.travel, ui.travel_amount.value() * clock.DAY))
        on_click(ui.expose, lambda: self._pass("Exposure", clock.expose, ui.expose_amount.value()))
        on_click(ui.recover, lambda: self._pass("Recover", clock.recover, ui.recover_amount.value() * clock.DAY))
        on_click(ui.safe_zone, lambda: actions.act(crowd, "Reach a Safe Zone", clock.safe_zone, changes.describe))

    def _pass(self, name: str, action: Callable[[Character, int], Character], hours: int) -> None:
        tell = changes.after_rest if action in (clock.rest, clock.recover) else changes.describe
        self._actions.act(self._crowd, name, lambda c: action(c, hours), tell)

    def refresh(self) -> None:
        value: Character | Table = self.doc.value
        self.ui.clock.setText(clock.time_of(value.play.hours if isinstance(value, Character) else value.hours))
        self.ui.expose_row.setVisible(value.rules.contamination)
        self.ui.safe_zone.setVisible(value.rules.contamination)
        self.ui.recover_row.setVisible(value.rules.survival)
