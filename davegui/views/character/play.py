"""An evening at the table: the trackers, every roll and ability, hits, time and hazards."""

from PySide6.QtGui import QShowEvent

from davegui.models.documents.crowd import alone
from davegui.models.documents.document import Source
from davegui.models.items.gear import pool_cell
from davegui.models.items.rows import Cell, RowsModel
from davegui.models.items.trackers import GUARDING, TRACKERS
from davegui.models.session import Session
from davegui.rules.basics.dice import Pool
from davegui.rules.character import condition, figures
from davegui.rules.character.character import Character
from davegui.rules.play import clock, combat, pools, trackers
from davegui.rules.play.trackers import Action
from davegui.views.binding.controls import read, set_range
from davegui.views.binding.form import say
from davegui.views.binding.view import View
from davegui.views.character.hazards import HazardsPanel
from davegui.views.character.hit import HitPanel
from davegui.views.character.report import SummaryPanel
from davegui.views.character.time import TimePanel


class PlayPage(View[Character]):
    form = "character/play"

    def __init__(self, doc: Source[Character], session: Session) -> None:
        super().__init__(doc, session, TRACKERS | GUARDING)
        ui = self.ui
        self._rolls: RowsModel[Pool] = RowsModel(pool_cell, lambda pool: pool.label)
        self._actions: RowsModel[Action] = RowsModel(self._action_cell)
        ui.rolls.attach(self._rolls, buttons=True)
        ui.abilities.attach(self._actions, buttons=True)
        ui.rolls.triggered.connect(lambda pool, _: session.roller.roll(pool, doc))
        ui.abilities.triggered.connect(lambda action, _: self._use(action))
        self.on_first_visit(ui.tabs, {ui.hit_slot: self._make_hit, ui.time_tab: self._make_time})
        self.on_click(
            breather=lambda: doc.apply("Take a breather", trackers.breather),
            heal=lambda: doc.apply("Heal", lambda c: trackers.gain_energy(c, read(ui.healing))),
            medic=lambda: doc.apply("Medical attention", trackers.mend),
        )

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if condition.rolls_due(self.doc.value):
            self.ui.tabs.setCurrentWidget(self.ui.time_tab)

    def _make_hit(self) -> None:
        self.hit = self.put(self.ui.hit_slot, HitPanel(self.doc, self.session))

    def _make_time(self) -> None:
        ui, doc, session, crowd = self.ui, self.doc, self.session, alone(self.doc)
        self.summary = self.put(ui.summary_slot, SummaryPanel(doc, session, f"seat {doc.value.seat}", crowd))
        self.time = self.put(ui.time_slot, TimePanel(doc, session, crowd, self.summary.model))
        self.hazards = self.put(ui.hazards_slot, HazardsPanel(doc, session))

    def prepare(self) -> None:
        c = self.doc.value
        for name, most in (
            ("energy", figures.energy_max(c)),
            ("wounds", figures.wound_limit(c)),
            ("spark", figures.spark_max(c)),
        ):
            spin = getattr(self.ui, name)
            if spin.maximum() != most or not spin.suffix():
                set_range(spin, 0, most)
                set_range(getattr(self.ui, f"{name}_pips"), 0, most)
                spin.setSuffix(f" of {most}")
                getattr(self.ui, f"{name}_card").setVisible(most > 0)

    def refresh(self) -> None:
        ui, c = self.ui, self.doc.value
        say(ui.status, condition.status(c))
        speed = figures.speed(c)
        ui.facts.setText(f"Armor Rating {figures.armor_rating(c)[0]} · Move {speed} or {speed * c.rules.full_move} ft")
        ui.guarding.setVisible(combat.can_guard(c))
        ui.medic.setEnabled(c.play.wounds > 0)
        wait = clock.refill_wait(c)
        ui.refill.setText(f"No refill for {wait} more h" if wait else f"{c.rules.rest_hours} hours of rest refill it")
        actions = trackers.actions(c)
        self._rolls.show(pools.every_pool(c))
        self._actions.show(actions)
        ui.for_others.setVisible(any(action.heals for action in actions))

    def _action_cell(self, action: Action) -> Cell:
        c, ability = self.doc.value, action.ability
        reason = trackers.why_not_pay(c, ability.spark, ability.energy)
        price = ability.price if action.item is None else f"× {c.gear[action.item].quantity}"
        text, icon = str(ability).partition(": ")[2], "heart-pulse" if action.heals else "sparkles"
        tip = f"{action.name}\n{ability}"
        return Cell(action.name, reason or text[:1].upper() + text[1:], price, "accent", icon, bool(reason), tip=tip)

    def _use(self, action: Action) -> None:
        on_self = not read(self.ui.for_others)
        if self.doc.apply(f"Use {action.name}", lambda c: trackers.use(c, action, on_self)):
            self.session.told.emit(f"{action.name} — {action.ability}")
