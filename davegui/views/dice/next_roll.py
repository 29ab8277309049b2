"""The controls that set up the next roll and show its exact odds."""

from typing import Literal

from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.workspace import CharacterLocation
from davegui.rules.basics import odds
from davegui.rules.basics.dice import Pool, RollKey
from davegui.rules.character import figures
from davegui.rules.play import roll_setup
from davegui.views.binding.form import Form
from davegui.views.binding.panel import Panel
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click, on_toggle, show_checked
from davegui.views.widgets.heading import Heading
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.odds_chart import OddsChart
from davegui.views.widgets.pips import Pips

Opponent = Literal["number", "pool"] | CharacterLocation


class NextRollForm(Form):
    """The widgets that set up the next roll."""

    file = "dice/next_roll"

    heading: Heading
    what: Combo[RollKey]
    needs: NumberEdit
    scoring: QWidget
    count: Pips
    knack: QPushButton
    bane: QPushButton
    about_knack: QPushButton
    opposition: QWidget
    against: Combo[Opponent]
    their_number: NumberEdit
    their_pool: Combo[RollKey]
    their_knack: QPushButton
    chart: OddsChart
    chance: QLabel
    odds: QLabel
    roll: QPushButton
    contest: QPushButton


class NextRollPanel(Panel[NextRollForm]):
    """The part of the roller that sets the next roll's dice, Knack, Successes needed and opponent."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(NextRollForm, context)
        ui = self.ui
        self._next = next_roll = context.next_roll
        context.workspace.changed.connect(self.invalidate)
        next_roll.changed.connect(self.invalidate)
        ui.what.on_change(next_roll.choose)
        ui.count.on_change(next_roll.set_dice)
        ui.needs.on_change(next_roll.set_needs)
        ui.against.on_change(self._choose_opponent)
        ui.their_pool.on_change(lambda roll: next_roll.contest(next_roll.opponent_at, roll))
        ui.their_number.on_change(next_roll.contest_number)
        on_toggle(ui.knack, next_roll.set_knack)
        on_toggle(ui.bane, next_roll.set_bane)
        on_toggle(ui.their_knack, next_roll.set_their_knack)
        on_toggle(ui.contest, lambda on: self._choose_opponent("number") if on else next_roll.end_contest())
        on_click(ui.roll, next_roll.roll)

    def _choose_opponent(self, opponent: Opponent) -> None:
        if opponent == "number":
            self._next.contest_number(self.ui.their_number.value())
            self.ui.their_number.setFocus()
        else:
            self._next.contest(None if opponent == "pool" else opponent)

    def refresh(self) -> None:
        ui = self.ui
        pool, against, character = self._next.pool, self._next.against, self._next.character
        ui.heading.setText(f"Next roll for {character.title}" if character and character.seat else "Next roll")
        ui.what.offer(((each.key, each.label) for each in self._next.choices), pool.key)
        ui.scoring.setVisible(not pool.adds_faces)
        ui.count.show_value(pool.dice)
        ui.count.show_tone(pool.stat or "accent")
        show_checked(ui.knack, bool(pool.knack))
        show_checked(ui.bane, bool(pool.bane))
        ui.bane.setVisible(roll_setup.can_bane(pool))
        ui.needs.show_value(self._next.setup.mine.needs or self._next.rules.successes_to_pass)
        ui.needs.setVisible(against is None)
        show_checked(ui.contest, against is not None)
        ui.opposition.setVisible(against is not None)
        if against:
            self._show_opponent(against)
        needs = 0 if against or pool.adds_faces else pool.needs
        ui.chart.show_odds(odds.distribution(pool), needs, pool.stat or "accent")
        figure, explanation = roll_setup.odds_text(pool, against, character is None or figures.spark_max(character) > 0)
        ui.chance.setText(figure)
        ui.odds.setText(explanation)

    def _show_opponent(self, against: Pool) -> None:
        ui, workspace, subject = self.ui, self.context.workspace, self.context.subject
        myself = workspace.location_of(subject) if subject and subject.exists else None
        options: list[tuple[Opponent, str]] = [("number", "Against Successes"), ("pool", "Against dice")]
        options += [(at, character.title) for at, character in workspace.characters() if at != myself]
        ui.against.offer(options, (self._next.opponent_at or "pool") if against.dice else "number")
        ui.their_number.setVisible(not against.dice)
        for widget in (ui.their_pool, ui.their_knack):
            widget.setVisible(against.dice > 0)
        if against.dice:
            ui.their_pool.offer(((each.key, each.label) for each in self._next.their_choices), against.key)
            show_checked(ui.their_knack, bool(against.knack))
