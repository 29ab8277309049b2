"""A fight at the Table: the order, whose turn it is, and attacks and contests between any two."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QLabel, QPushButton, QStackedWidget, QWidget

from davegui.models.documents.crowd import chosen_member, member, seated
from davegui.models.documents.document import Source
from davegui.models.items.cast import PLIGHT_ICONS
from davegui.models.items.rows import Cell, RowsModel
from davegui.models.items.trackers import GUARDING
from davegui.models.rolling.actions import actions_of
from davegui.models.rolling.live_roll import AppliedHit, LiveRoll
from davegui.models.session import Session
from davegui.rules.basics.dice import RollKey
from davegui.rules.basics.words import joined
from davegui.rules.character import condition
from davegui.rules.character.character import Character
from davegui.rules.directing import fight, table
from davegui.rules.directing.table import Table, Turn
from davegui.rules.play import combat, pools, results, scene
from davegui.rules.play import setup as setups
from davegui.rules.play.results import Result
from davegui.views.binding.form import Form, embed
from davegui.views.binding.view import View
from davegui.views.character.conditions import ConditionsPanel
from davegui.views.character.hit import HitPanel
from davegui.views.character.report import ReportPanel
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.reflow import Reflow
from davegui.views.widgets.rows_view import RowsView


class FightForm(Form):
    file = "table/fight"
    edits = (Character,)

    columns: Reflow
    round: QLabel
    end: QPushButton
    order: RowsView[Turn]
    initiative: QPushButton
    next: QPushButton
    attacker: Combo[int]
    weapon: Combo[RollKey]
    target: Combo[int]
    resists: Combo[RollKey]
    attack: QPushButton
    contest: QPushButton
    guarding: QCheckBox
    conditions_slot: QWidget
    outcome: QStackedWidget
    report_slot: QWidget
    attack_page: QWidget
    attack_text: ElidedLabel
    offers: ButtonBar
    hit_slot: QWidget


class FightPage(View[Table, FightForm]):
    def __init__(self, doc: Source[Table], session: Session, select: Callable[[int], None]) -> None:
        """`select` makes a member the one whom the Dice panel is for."""
        attacker = chosen_member(doc, lambda: self.ui.attacker.value or 0)
        super().__init__(FightForm, doc, session, GUARDING, fields_of=attacker)
        ui = self.ui
        self._select = select
        self._attacker = attacker
        self._target = chosen_member(doc, lambda: ui.target.value or 0)
        self._turns: RowsModel[Turn] = RowsModel(self._turn_cell, lambda turn: turn.seat)
        self._attack: LiveRoll | None = None
        self._struck = 0  # the seat of the last attack's target
        self._armed = 0  # the seat whose weapons are listed
        self._turn_shown = (0, 0)  # a seat and a round
        self._actions = actions_of(doc.root, session.roller, "fight")
        self.report = embed(ui.report_slot, ReportPanel(doc, session, self._actions))
        self.report.ui.lines.setProperty("empty", "Initiative rolls and the outcome of each attack show here.")
        self.hit = embed(ui.hit_slot, HitPanel(chosen_member(doc, lambda: self._struck), session, self._landed))
        self.hit.applied.connect(self.invalidate)
        target = seated(doc, lambda: [ui.target.value or 0])
        self.conditions = embed(ui.conditions_slot, ConditionsPanel(doc, session, target))
        ui.order.attach(self._turns, buttons=True)
        ui.order.on_trigger(lambda turn: self._aim(turn.seat))
        ui.attacker.on_change(lambda _: self._new_attacker())
        ui.target.on_change(self._aim)
        ui.weapon.on_change(lambda _: self._new_weapon())
        session.roller.rolled.connect(self.invalidate)
        on_click(ui.initiative, self._roll_initiative)
        on_click(ui.next, self._next_turn)
        on_click(ui.end, self._end)
        on_click(ui.attack, self._roll_attack)
        on_click(ui.contest, self._roll_contest)

    def _turn_cell(self, turn: Turn) -> Cell:
        c = table.member(self.doc.value, turn.seat)
        if c is None:
            return Cell()
        if (plight := condition.plight(c)) and condition.is_down(c):
            return Cell(c.title, "", condition.status(c), "bad", PLIGHT_ICONS[plight], dim=True)
        name = joined(" · ", c.title, scene.conditions_line(c))
        tip = f"{name}\nClick to make this the target"
        if c is fight.acting(self.doc.value):
            return Cell(name, "", f"Now · {turn.initiative}", "accent", "arrow-right", tip=tip)
        return Cell(name, "", str(turn.initiative), "muted", "circle", tip=tip)

    def refresh(self) -> None:
        ui = self.ui
        t = self.doc.value
        self._turns.show(t.fight.order)
        ui.round.setText(f"Round {t.fight.round}" if t.fight.order else "No fight")
        ui.next.setEnabled(bool(t.fight.order))
        ui.end.setEnabled(bool(t.fight.order))
        ui.initiative.setEnabled(bool(fight.latecomers(t)))
        names = [(c.seat, c.title) for c in t.cast]
        ui.attacker.offer(names)
        ui.target.offer(names)
        if (acting := fight.acting(t)) and self._turn_shown != (acting.seat, t.fight.round):
            self._turn_shown = acting.seat, t.fight.round
            ui.attacker.show_value(acting.seat)
            ui.order.scrollTo(self._turns.index(t.fight.turn, 0))
            self._new_attacker()
        elif ui.target.value == ui.attacker.value:
            self._find_foe()
        else:
            self._show_sides()
        self._show_attack()

    def _new_attacker(self) -> None:
        self._find_foe()
        self._set_up()

    def _new_weapon(self) -> None:
        self._show_sides()
        self._set_up()

    def _set_up(self) -> None:
        """The Dice panel goes to this attacker and weapon. Dice or Knack that are changed there then count here."""
        if self._attacker.exists and (weapon := self.ui.weapon.value):
            self._select(self._attacker.value.seat)
            self.session.next_roll.choose(weapon)

    def _find_foe(self) -> None:
        """Keep the target if it is standing and on the other side, or else take the first who is."""
        if self._attacker.exists:
            foes = fight.foes(self.doc.value, self._attacker.value)
            if foes and self.ui.target.value not in foes:
                self.ui.target.show_value(foes[0])
        self._show_sides()

    def _next_turn(self) -> None:
        self._actions.close()  # the order holds once somebody has acted
        self.doc.apply("Next turn", fight.next_turn)

    def _end(self) -> None:
        self._actions.close()
        self._attack = None
        self._turn_shown = (0, 0)
        self.discard("End the fight", fight.end)

    def _aim(self, seat: int) -> None:
        self.ui.target.show_value(seat)
        self._show_sides()

    def _show_sides(self) -> None:
        ui = self.ui
        weapon = None
        if self._attacker.exists:
            c = self._attacker.value
            attacks_first = sorted(pools.contest_pools(c), key=lambda pool: not pool.per_success)
            # Another attacker starts from their own first weapon.
            weapon = setups.chosen(attacks_first, (ui.weapon.value or ()) if self._armed == c.seat else ())
            self._armed = c.seat
            ui.weapon.offer(((pool.key, pool.label) for pool in attacks_first), weapon.key)
            ui.resists.offer((pool.key, pool.label) for pool in pools.contest_pools(self._target.value))
            self.binder.sync()
        ready = weapon is not None and ui.attacker.value != ui.target.value
        ui.guarding.setVisible(self._attacker.exists and combat.can_guard(self._attacker.value))
        ui.attack.setEnabled(ready and weapon is not None and weapon.per_success > 0)
        ui.contest.setEnabled(ready)
        self.conditions.invalidate()

    def _roll_initiative(self) -> None:
        def enter(rolls: list[LiveRoll]) -> None:
            totals = {who.value.seat: roll.result.throw.total for roll in rolls if (who := roll.parties[0])}
            self.doc.apply("Initiative", lambda t: fight.enter(t, totals))

        seats = fight.latecomers(self.doc.value)
        self._attack = None
        self._actions.roll(seated(self.doc, lambda: seats), "Roll Initiative", pools.initiative_pool, enter)

    def _roll_attack(self) -> None:
        seat = self._target.value.seat  # as it is now, whatever is chosen later
        attacker = member(self.doc, self._attacker.value.seat)

        def lands(roll: LiveRoll, before: Result | None) -> None:
            if before is None or roll is self._attack:
                self._attack = roll
                self._struck = seat
                self.hit.show_attack(roll.result.throw, attacker, rerolled=before is not None)

        self._set_up()
        self.session.next_roll.attack(member(self.doc, seat), lands)

    def _roll_contest(self) -> None:
        self._set_up()
        self.session.next_roll.contest(self.session.workspace.whereabouts(self._target), self.ui.resists.value or ())
        self.session.next_roll.roll()

    def _show_attack(self) -> None:
        if self._attack and not self._attack.is_open:
            self._attack = None
        ui = self.ui
        roll = self._attack
        ui.outcome.setCurrentWidget(ui.attack_page if roll else ui.report_slot)
        if roll:
            ui.attack_text.setText(joined(" · ", results.headline(roll.result), roll.leech_line, roll.title))
            ui.offers.offer(self.session.roller.offer_buttons(roll))
            ui.hit_slot.setVisible(self.hit.is_reflected or (roll.dealt is None and roll.result.choosing is None))

    def _landed(self, hit: AppliedHit) -> None:
        if self._attack:
            self.session.roller.hit_landed(self._attack, hit)
