"""The panel that shows the game clock and passes time, for one character or for the selected members of a Table."""

from contextlib import suppress
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QPushButton

from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import CharacterGroup
from davegui.models.documents.document import Source
from davegui.models.rolling.group_actions import GroupActions
from davegui.rules.character.character import HOURS_PER_DAY, Character, Pace, Place, TimeSpan
from davegui.rules.directing.table import Table
from davegui.rules.play import clock, hazard_text, outcomes
from davegui.runner import Cancelled
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.files.progress import progress_steps
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.number_edit import NumberEdit

T = TypeVar("T", bound=Character | Table)

# Passing up to this many hours, added up over all the characters, is too quick to need a progress dialog.
MAX_QUICK_HOURS = 1000 * HOURS_PER_DAY


class TimeForm(Form):
    """The widgets of the game clock panel."""

    file = "character/game_clock"

    clock: QLabel
    amount: NumberEdit
    unit: Combo[int]
    place: Combo[Place]
    pace: Combo[Pace]
    go: QPushButton
    costs: QLabel


class TimePanel(View[T, TimeForm]):
    """A panel that shows the time in the game, and passes a number of hours or days at a chosen place and pace."""

    passed = Signal()

    def __init__(self, doc: Source[T], context: AppContext, group: CharacterGroup, actions: GroupActions) -> None:
        super().__init__(TimeForm, doc, context)
        ui = self.ui
        self._group = group
        self._actions = actions
        ui.unit.offer(((1, "hours"), (HOURS_PER_DAY, "days")), HOURS_PER_DAY)
        ui.place.offer(clock.PLACE_WORDS.items())
        ui.pace.offer(clock.PACE_WORDS.items())
        for combo in (ui.unit, ui.place, ui.pace):
            combo.on_change(lambda _: self.invalidate())
        on_click(ui.go, self._pass_time)

    @property
    def _span(self) -> TimeSpan:
        """The length of time, the place and the pace that are entered in the form."""
        ui = self.ui
        return TimeSpan(
            ui.amount.value() * (ui.unit.value or 1), ui.place.value or "settlement", ui.pace.value or "usual"
        )

    def _pass_time(self) -> None:
        span = self._span
        name = f"Pass {clock.duration_text(span.hours)}"
        run = partial(
            self._actions.act,
            self._group,
            name,
            lambda character: clock.pass_time(character, span),
            outcomes.after_time,
        )
        if len(self._group.characters()) * span.hours <= MAX_QUICK_HOURS:
            run()
        else:
            with suppress(Cancelled), progress_steps(self, f"{name}…") as step:
                run(lambda _: step())
        self.passed.emit()

    def refresh(self) -> None:
        value: Character | Table = self.doc.value
        hours = value.play.hours if isinstance(value, Character) else value.hours
        self.ui.clock.setText(clock.time_text(hours))
        self.ui.place.setVisible(value.rules.survival or value.rules.contamination)
        self.ui.costs.setText(hazard_text.span_text(value.rules, self._span))
