"""An evening at the table: the trackers, every roll and ability, hits, time and hazards."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QLabel, QPushButton, QTabWidget, QWidget

from davegui.models.documents.crowd import alone
from davegui.models.documents.document import Source
from davegui.models.items.play import PoolsModel, action_cell
from davegui.models.items.rows import Cell, RowsModel
from davegui.models.items.trackers import GUARDING, TRACKERS
from davegui.models.rolling import aiming
from davegui.models.rolling.actions import actions_of
from davegui.models.rolling.aiming import Aim
from davegui.models.rolling.live_roll import Party
from davegui.models.session import Session
from davegui.rules.basics.dice import Pool
from davegui.rules.character import condition, figures
from davegui.rules.character.character import Character
from davegui.rules.play import abilities, changes, clock, combat, pools, scene, trackers
from davegui.rules.play.abilities import Action
from davegui.views.binding.form import Form, embed
from davegui.views.binding.view import View, on_first_visit
from davegui.views.character.conditions import ConditionsPanel
from davegui.views.character.hazards import HazardsPanel
from davegui.views.character.hit import HitPanel
from davegui.views.character.report import ReportPanel
from davegui.views.character.time import TimePanel
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click, say
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.pips import Pips
from davegui.views.widgets.rows_view import RowsView


class PlayForm(Form):
    file = "character/play"
    edits = (Character,)

    status: QLabel
    afflictions: QLabel
    guarding: QCheckBox
    facts: QLabel
    energy_card: QFrame
    energy: NumberEdit
    energy_pips: Pips
    breather: QPushButton
    healing: NumberEdit
    heal: QPushButton
    wounds_card: QFrame
    wounds: NumberEdit
    wounds_pips: Pips
    medic: QPushButton
    spark_card: QFrame
    spark: NumberEdit
    spark_pips: Pips
    refill: QLabel
    tabs: QTabWidget
    rolls: RowsView[Pool]
    abilities: RowsView[Action]
    aim_row: QWidget
    aim: Combo[Aim]
    conditions_slot: QWidget
    hit_slot: QWidget
    time_tab: QWidget
    time_slot: QWidget
    hazards_slot: QWidget
    report_slot: QWidget


class PlayPage(View[Character, PlayForm]):
    def __init__(self, doc: Source[Character], session: Session) -> None:
        super().__init__(PlayForm, doc, session, TRACKERS | GUARDING)
        ui = self.ui
        self._rolls = PoolsModel(doc)
        self._actions: RowsModel[Action] = RowsModel(self._action_cell)
        self._has_company = False
        self.conditions = embed(ui.conditions_slot, ConditionsPanel(doc, session, alone(doc)))
        ui.rolls.attach(self._rolls, buttons=True)
        ui.abilities.attach(self._actions, buttons=True)
        ui.rolls.on_trigger(lambda pool: session.roller.roll(pool, doc))
        ui.abilities.on_trigger(self._use)
        on_first_visit(ui.tabs, {ui.hit_slot: self._make_hit, ui.time_tab: self._make_time})
        on_click(ui.breather, self._breather)
        ui.aim.on_change(lambda _: self.invalidate())
        session.subject_changed.connect(self.invalidate)  # who else is open may have changed
        on_click(ui.heal, lambda: doc.apply("Heal", lambda c: trackers.gain_energy(c, ui.healing.value())))
        on_click(ui.medic, lambda: doc.apply("Medical attention", trackers.mend))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if clock.is_behind(self.doc.value):
            self.ui.tabs.setCurrentWidget(self.ui.time_tab)

    def _make_hit(self) -> None:
        self.hit = embed(self.ui.hit_slot, HitPanel(self.doc, self.session))

    def _make_time(self) -> None:
        ui = self.ui
        doc = self.doc
        crowd = alone(doc)
        actions = actions_of(doc.root, self.session.roller, f"seat {doc.value.seat}")
        self.report = embed(ui.report_slot, ReportPanel(doc, self.session, actions, crowd))
        self.time = embed(ui.time_slot, TimePanel(doc, self.session, crowd, actions))
        self.hazards = embed(ui.hazards_slot, HazardsPanel(doc, self.session))

    def refresh(self) -> None:
        ui = self.ui
        c = self.doc.value
        for card, number, pips, most in (
            (ui.energy_card, ui.energy, ui.energy_pips, figures.energy_max(c)),
            (ui.wounds_card, ui.wounds, ui.wounds_pips, figures.wound_limit(c)),
            (ui.spark_card, ui.spark, ui.spark_pips, figures.spark_max(c)),
        ):
            if number.maximum() != most or not number.suffix():
                number.set_limits(0, most)
                number.setSuffix(f" of {most}")
                pips.set_limits(0, most)
                card.setVisible(most > 0)
        say(ui.status, condition.status(c))
        say(ui.afflictions, scene.conditions_line(c)[:80])
        speed = figures.speed(c)
        ui.facts.setText(f"Armor Rating {figures.armor_rating(c)[0]} · Move {speed} or {speed * c.rules.full_move} ft")
        ui.guarding.setVisible(combat.can_guard(c))
        ui.medic.setEnabled(c.play.wounds > 0)
        wait = clock.refill_wait(c)
        ui.refill.setText(f"No refill for {wait} more h" if wait else f"{c.rules.rest_hours} hours of rest refill it")
        actions = abilities.actions(c)
        aimed = any(action.ability.is_aimed for action in actions)
        others = aiming.others(self.session.workspace, self.doc) if aimed else []
        self._has_company = bool(others)
        ui.aim.offer([("myself", "Myself"), *others, aiming.STRANGER])
        ui.aim_row.setVisible(aimed)
        self._rolls.show(pools.every_pool(c))
        self._actions.show(actions)

    def _target(self, action: Action) -> Party:
        aim = self.ui.aim.value
        if aim == "myself" and action.ability.target == "other" and not self._has_company:
            aim = "stranger"  # there is nobody else whom it could be for
        return aiming.party_at(self.session.workspace, self.doc, aim)

    def _action_cell(self, action: Action) -> Cell:
        target = self._target(action)
        return action_cell(self.doc.value, action, target.value if target else None)

    def _use(self, action: Action) -> None:
        if text := aiming.use_ability(self.doc, action, self._target(action)):
            self.session.told.emit(text)

    def _breather(self) -> None:
        before = self.doc.value
        self.doc.apply("Take a breather", scene.breather)
        self.session.told.emit(f"The scene is over. {changes.after_breather(before, self.doc.value)}.")
