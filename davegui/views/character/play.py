"""The Play page, which holds everything that a player needs during a game session."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QLabel, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import group_of_one
from davegui.models.documents.document import Source
from davegui.models.item_models.fields import Field
from davegui.models.item_models.shared_fields import GUARDING, TRACKERS
from davegui.rules.building import equipment
from davegui.rules.character import figures, health
from davegui.rules.character.character import Character
from davegui.rules.play import clock, combat, conditions, outcomes, trackers
from davegui.views.binding.form import Form, embed
from davegui.views.binding.view import View
from davegui.views.character.conditions import ConditionsPanel
from davegui.views.character.kit import KitPanel
from davegui.views.character.rolls import RollsPanel
from davegui.views.character.session_bar import SessionBar
from davegui.views.widgets.controls import Command, on_click, on_toggle, show_message
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.pips import Pips

if TYPE_CHECKING:
    from davegui.views.character.quick_hit import QuickHit

MONEY: dict[str, Field[Character, int]] = {"money": Field(figures.money, equipment.set_money)}


class PlayForm(Form):
    """The widgets of the Play page."""

    file = "character/play"
    edits = (Character,)

    scene: QWidget
    breather: QPushButton
    clock: QPushButton
    facts: ElidedLabel
    status: QLabel
    session_slot: QWidget
    energy: NumberEdit
    energy_heading: QLabel
    energy_pips: Pips
    damage: NumberEdit
    take: QPushButton
    healing: NumberEdit
    heal: QPushButton
    wounds: NumberEdit
    wounds_pips: Pips
    medic: QPushButton
    spark_card: QFrame
    spark: NumberEdit
    spark_pips: Pips
    refill: QLabel
    hit_row: QWidget
    hit_slot: QWidget
    miss: QPushButton
    money_box: QWidget
    money: NumberEdit
    amount: NumberEdit
    spend: QPushButton
    gain: QPushButton
    guarding: QCheckBox
    conditions_slot: QWidget
    lists: QWidget
    rolls_slot: QWidget
    kit_slot: QWidget
    time_side: QWidget
    time_slot: QWidget
    hazards_slot: QWidget
    report_slot: QWidget


class PlayPage(View[Character, PlayForm]):
    """The page with a character's trackers, money, hits and game time, above the lists of rolls, abilities and gear."""

    def __init__(
        self, doc: Source[Character], context: AppContext, visit: Callable[[str], None], recap: Command
    ) -> None:
        """`visit` opens the pages of the companion with that id, and `recap` shows the session that has ended."""
        super().__init__(PlayForm, doc, context, TRACKERS | GUARDING | MONEY)
        ui = self.ui
        ui.hit_row.hide()
        ui.time_side.hide()
        self._has_time = False
        self.conditions = embed(ui.conditions_slot, ConditionsPanel, doc, context, group_of_one(doc))
        self.rolling = embed(ui.rolls_slot, RollsPanel, doc, context)
        self.kit = embed(ui.kit_slot, KitPanel, doc, context, visit)
        if doc.value is doc.root.value:  # a member's game sessions are its Table's, and a companion's its owner's
            self.bar = embed(ui.session_slot, SessionBar, doc, context, group_of_one(doc))
            self.bar.asking.connect(self._make_room)
            self.bar.ended.connect(recap)
        ui.damage.lineEdit().textEdited.connect(self._typed_damage)
        ui.damage.on_change(self._show_hit)
        ui.damage.on_enter(ui.take.setFocus)
        ui.amount.on_enter(ui.spend.setFocus)
        ui.healing.on_enter(ui.heal.setFocus)
        on_click(ui.take, self._take_hit)
        on_click(ui.miss, self._close_hit)
        on_click(
            ui.heal, lambda: doc.apply("Heal", lambda character: trackers.gain_energy(character, ui.healing.value()))
        )
        on_click(ui.medic, lambda: doc.apply("Medical attention", trackers.heal_wounds))
        on_click(ui.spend, lambda: self._move_money("Spend", equipment.spend))
        on_click(ui.gain, lambda: self._move_money("Gain", equipment.earn))
        on_click(ui.breather, self._breather)
        on_toggle(ui.clock, self._show_time)
        self.setFocusProxy(self.rolling)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if clock.is_behind(self.doc.value):
            self.ui.clock.setChecked(True)

    def focus_to_do(self) -> None:
        self.ui.clock.setChecked(True)

    def refresh(self) -> None:
        ui = self.ui
        character = self.doc.value
        for number, pips, most in (
            (ui.energy, ui.energy_pips, figures.energy_max(character)),
            (ui.wounds, ui.wounds_pips, figures.wound_limit(character)),
            (ui.spark, ui.spark_pips, figures.spark_max(character)),
        ):
            if number.maximum() != most or not number.suffix():
                number.set_limits(0, most)
                number.setSuffix(f" of {most}")
                pips.set_limits(0, most)
        has_energy = figures.energy_max(character) > 0
        ui.energy_heading.setText("Energy" if has_energy else "Damage")
        for widget in (ui.energy, ui.energy_pips, ui.healing, ui.heal):
            widget.setVisible(has_energy)
        ui.spark_card.setVisible(figures.spark_max(character) > 0)
        show_message(ui.status, health.status_text(character))
        armor, speed = figures.armor_rating(character)[0], figures.speed(character)
        move = f"Move {speed} or {speed * character.rules.full_move} ft"
        ui.facts.setText(f"Armor {armor} · {move}")
        ui.facts.setToolTip(f"Armor Rating {armor} · {move}")
        ui.clock.setText(clock.time_text(character.play.hours))
        if ui.money.suffix() != (suffix := f" {character.rules.currency[:20]}"):
            ui.money.setSuffix(suffix)
        ui.guarding.setVisible(combat.can_guard(character))
        ui.medic.setEnabled(character.play.wounds > 0)
        wait = clock.hours_until_refill(character)
        ui.refill.setText(
            f"No refill for {wait} more h" if wait else f"{character.rules.rest_hours} hours of rest refill it"
        )

    def _make_room(self, asking: bool) -> None:
        self.ui.scene.setVisible(not asking)

    @cached_property
    def hit(self) -> "QuickHit":
        from davegui.views.character.quick_hit import QuickHit

        hit = embed(self.ui.hit_slot, QuickHit, self.doc, self.context, self.ui.damage)
        hit.applied.connect(self._hit_applied)
        return hit

    def _typed_damage(self, text: str) -> None:
        """The outcome and the defences are there to see before the number is entered."""
        if text.isdecimal():
            self._show_hit(min(int(text[:9]), self.ui.damage.maximum()))

    def _show_hit(self, damage: int) -> None:
        self.ui.money_box.hide()
        self.ui.hit_row.show()
        self.hit.set_damage(damage)

    def _take_hit(self) -> None:
        if self.ui.hit_row.isVisible() and not self.hit.is_blank:
            self.hit.take()
        else:
            self._show_hit(0)
            self.ui.damage.setFocus()

    def _hit_applied(self) -> None:
        if not self.hit.is_reflected:
            self._close_hit()

    def _close_hit(self) -> None:
        self.ui.take.setFocus()
        self.hit.clear()
        self.ui.hit_row.hide()
        self.ui.money_box.show()

    def _move_money(self, verb: str, edit: Callable[[Character, int], Character]) -> None:
        amount = self.ui.amount.value()
        if not amount:
            self.ui.amount.setFocus()
        elif self.doc.apply(
            f"{verb} {amount:,} {self.doc.value.rules.currency}", lambda character: edit(character, amount)
        ):
            self.ui.amount.show_value(0)

    def _breather(self) -> None:
        before = self.doc.value
        self.doc.apply("Take a breather", conditions.take_breather)
        self.context.told.emit(f"The scene is over. {outcomes.after_breather(before, self.doc.value)}.")

    def _show_time(self, shown: bool) -> None:
        """It takes the place of the lists."""
        if not self._has_time:
            self._has_time = True
            self._make_time()
        self.ui.lists.setVisible(not shown)
        self.ui.time_side.setVisible(shown)

    def _make_time(self) -> None:
        from davegui.models.rolling.group_actions import actions_of
        from davegui.views.character.game_clock import TimePanel
        from davegui.views.character.hazards import HazardsPanel
        from davegui.views.character.report import ReportPanel

        ui = self.ui
        doc = self.doc
        crowd = group_of_one(doc)
        actions = actions_of(doc.root, self.context.roller, f"place {doc.place}")
        self.report = embed(ui.report_slot, ReportPanel, doc, self.context, actions, crowd)
        self.time = embed(ui.time_slot, TimePanel, doc, self.context, crowd, actions)
        self.hazards = embed(ui.hazards_slot, HazardsPanel, doc, self.context)
