"""The form that asks which players are there when a Table starts a game session."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QPushButton

from davegui.models.app_context import AppContext
from davegui.models.item_models.rows import Cell, EditableRows
from davegui.rules.basics.words import with_count
from davegui.rules.character.character import Character, TimeSpan
from davegui.rules.play import game_sessions
from davegui.views.binding.form import Form
from davegui.views.binding.panel import Panel
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.rows_view import RowsView


class _PlayersModel(EditableRows[Character]):
    """The list of the Player Characters, with a tick for each whose player is here."""

    def __init__(self) -> None:
        super().__init__(key=lambda character: character.seat)
        self.absent: set[int] = set()

    def cells(self, row: Character) -> Cell:
        return Cell(row.title, badge=row.player, tone="muted", check=row.seat not in self.absent)

    def tick(self, row: Character, on: bool) -> bool:
        self.absent = self.absent - {row.seat} if on else self.absent | {row.seat}
        self.show(self.rows)
        return True


class WhoIsHereForm(Form):
    """The widgets that start a Table's game session."""

    file = "character/who_is_here"

    players: RowsView[Character]
    rest: QCheckBox
    start: QPushButton


class WhoIsHere(Panel[WhoIsHereForm]):
    """A form on which the Director unticks the absent players, and chooses whether the party rests first."""

    def __init__(
        self, context: AppContext, players: Sequence[Character], start: Callable[[TimeSpan | None, list[int]], None]
    ) -> None:
        super().__init__(WhoIsHereForm, context)
        ui = self.ui
        self._start = start
        self._model = _PlayersModel()
        self._rest = rest = game_sessions.rest_between(players)
        ui.players.attach(self._model, buttons=True)
        self._model.show(players)
        ui.rest.setVisible(rest is not None)
        if rest:
            ui.rest.setText(f"Rest for {with_count(rest.hours, 'hour')} first")
        on_click(ui.start, self._finish)

    def _finish(self) -> None:
        self.window().close()
        self._start(self._rest if self.ui.rest.isChecked() else None, sorted(self._model.absent))
