"""The game clock and what moves it, for one character or for the selected members of a Table."""

from collections.abc import Callable
from typing import Any

from davegui.models.documents.crowd import Crowd
from davegui.models.documents.document import Source
from davegui.models.rolling.report import SummaryModel
from davegui.models.session import Session
from davegui.rules.character.character import Character
from davegui.rules.play import changes, clock
from davegui.views.binding.controls import read, write
from davegui.views.binding.view import View


class TimePanel(View[Any]):
    form = "character/time"

    def __init__(self, doc: Source[Any], session: Session, crowd: Crowd, summary: SummaryModel) -> None:
        super().__init__(doc, session)
        ui, self._crowd, self._summary = self.ui, crowd, summary
        write(ui.rest_amount, doc.value.rules.rest_hours)
        self.on_click(
            rest=lambda: self._pass("Rest", clock.rest, read(ui.rest_amount)),
            travel=lambda: self._pass("Travel", clock.travel, read(ui.travel_amount) * clock.DAY),
            expose=lambda: self._pass("Exposure", clock.expose, read(ui.expose_amount)),
            recover=lambda: self._pass("Recover", clock.recover, read(ui.recover_amount) * clock.DAY),
            safe_zone=lambda: summary.act(crowd, "Reach a Safe Zone", clock.safe_zone, changes.describe),
        )

    def _pass(self, name: str, action: Callable[[Character, int], Character], hours: int) -> None:
        tell = changes.after_rest if action in (clock.rest, clock.recover) else changes.describe
        self._summary.act(self._crowd, name, lambda c: action(c, hours), tell)

    def refresh(self) -> None:
        value = self.doc.value
        self.ui.clock.setText(clock.time_of(value.play.hours if isinstance(value, Character) else value.hours))
        self.ui.expose_row.setVisible(value.rules.contamination)
        self.ui.safe_zone.setVisible(value.rules.contamination)
        self.ui.recover_row.setVisible(value.rules.survival)
