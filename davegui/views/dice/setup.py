"""The controls in the Dice panel that set up the next roll and show its exact odds."""

from davegui.models.app_context import AppContext
from davegui.rules.basics import odds
from davegui.rules.basics.dice import Pool
from davegui.rules.character import figures
from davegui.rules.play import roll_setup as setups
from davegui.views.dice.panel_form import DicePanelForm, Opponent
from davegui.views.widgets.controls import on_toggle, show_checked


class SetupControls:
    """A controller for the next roll's dice, Knack and opponent, and for the chart of its odds."""

    def __init__(self, ui: DicePanelForm, context: AppContext) -> None:
        self._ui = ui
        self._context = context
        self._next = next_roll = context.next_roll
        ui.what.on_change(next_roll.choose)
        ui.count.on_change(next_roll.set_dice)
        ui.needs.on_change(next_roll.set_needs)
        ui.against.on_change(self._choose_opponent)
        ui.their_pool.on_change(lambda roll: next_roll.contest(next_roll.opponent_at, roll))
        ui.their_number.on_change(next_roll.contest_number)
        on_toggle(ui.knack, next_roll.set_knack)
        on_toggle(ui.bane, next_roll.set_bane)
        on_toggle(ui.their_knack, next_roll.set_their_knack)

    def _choose_opponent(self, opponent: Opponent) -> None:
        if opponent == "none":
            self._next.end_contest()
        elif opponent == "number":
            self._next.contest_number(self._ui.their_number.value())
            self._ui.their_number.setFocus()
            self._ui.their_number.selectAll()
        else:
            self._next.contest(None if opponent == "pool" else opponent)

    def refresh(self) -> None:
        ui = self._ui
        pool = self._next.pool
        against = self._next.against
        ui.what.offer(((each.key, each.label) for each in self._next.choices), pool.key)
        ui.scoring.setVisible(not pool.adds_faces)
        ui.count.show_value(pool.dice)
        ui.count.setProperty("tone", pool.stat or "accent")
        ui.count.update()
        show_checked(ui.knack, bool(pool.knack))
        show_checked(ui.bane, bool(pool.bane))
        ui.bane.setVisible(setups.can_bane(pool))
        ui.needs.show_value(pool.needs)
        ui.needs.setVisible(against is None)
        ui.about_success.setVisible(against is None)
        self._show_opponent(against)
        character = self._next.character
        needs = 0 if against or pool.adds_faces else pool.needs
        ui.chart.show_odds(odds.distribution(pool), needs, pool.stat or "accent")
        ui.odds.setText(
            "\n".join(setups.odds_lines(pool, against, character is None or figures.spark_max(character) > 0))
        )

    def _show_opponent(self, against: Pool | None) -> None:
        ui = self._ui
        workspace = self._context.workspace
        subject = self._context.subject
        myself = workspace.location_of(subject) if subject and subject.exists else None
        options: list[tuple[Opponent, str]] = [
            ("none", "No contest"),
            ("number", "Against a number"),
            ("pool", "Against a pool"),
        ]
        options += [(at, character.title) for at, character in workspace.characters() if at != myself]
        opponent: Opponent = "none"
        if against:
            opponent = (self._next.opponent_at or "pool") if against.dice else "number"
        ui.against.offer(options, opponent)
        ui.their_number.setVisible(opponent == "number")
        for widget in (ui.their_pool, ui.their_knack):
            widget.setVisible(opponent not in ("none", "number"))
        if against and against.dice:
            ui.their_pool.offer(((each.key, each.label) for each in self._next.their_choices), against.key)
            show_checked(ui.their_knack, bool(against.knack))
