"""The Energy, Wounds and Spark of the Play page, with the field for taking a hit."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.item_models.shared_fields import TRACKERS
from davegui.models.rolling.notice import Notice
from davegui.models.rolling.taken_hit import TakenHit
from davegui.rules.basics.typed_numbers import read_number
from davegui.rules.basics.values import MAX_NUMBER, Between, Refused, clamp
from davegui.rules.basics.words import sentence, with_count
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.play import abilities, clock, incoming_hit, outcomes, trackers
from davegui.views.binding.form import Form, embed
from davegui.views.binding.view import View
from davegui.views.files.dialogs import pop_up_menu
from davegui.views.play.talents import Talents
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.pips import Pips
from davegui.views.widgets.popover import Popover
from davegui.views.widgets.reflow import Reflow
from davegui.views.widgets.tinted_frame import TintedFrame


def _open_hit_details(window: QWidget, context: AppContext, hit: TakenHit) -> None:
    """Open the hit's form under the widget that has the focus. The page that took the hit may have closed by now."""
    from davegui.views.dice.hit_details import HitDetails

    popover = Popover(window.focusWidget() or window)
    fields = embed(popover, HitDetails, context, hit).ui
    was_typed_as_damage = hit.incoming.hit.damage and not hit.incoming.hit.successes
    popover.open(fields.damage if was_typed_as_damage else fields.successes)


class TrackersForm(Form):
    """The widgets of the trackers."""

    file = "play/trackers"
    edits = (Character,)

    card: TintedFrame
    columns: Reflow
    energy_heading: QLabel
    energy_pips: Pips
    energy: NumberEdit
    amount: QLineEdit
    take: QPushButton
    heal: QPushButton
    wounds: NumberEdit
    wounds_pips: Pips
    heal_wound: QPushButton
    spark_box: QWidget
    spark: NumberEdit
    spark_pips: Pips
    spend_spark: QPushButton


class Trackers(View[Character, TrackersForm]):
    """The trackers, which can be clicked or typed in. Damage that is typed applies on Enter, and never later."""

    def __init__(self, doc: Source[Character], context: AppContext, talents: Talents) -> None:
        super().__init__(TrackersForm, doc, context, TRACKERS)
        ui = self.ui
        self._talents = talents
        ui.amount.returnPressed.connect(self._take_damage)
        on_click(ui.take, self._take_damage)
        on_click(ui.heal, self._heal)
        on_click(ui.heal_wound, lambda: doc.apply("Heal a Wound", trackers.heal_wounds))
        on_click(ui.spend_spark, self._show_spark_menu)

    def refresh(self) -> None:
        ui, character = self.ui, self.doc.value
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
        for widget in (ui.energy, ui.energy_pips, ui.heal):
            widget.setVisible(has_energy)
        ui.spark_box.setVisible(figures.spark_max(character) > 0)
        ui.heal_wound.setEnabled(character.play.wounds > 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.ui.amount.text():
            self.ui.amount.clear()
        else:
            super().keyPressEvent(event)

    def _take_amount(self) -> int | None:
        """Return the typed number, or 0 if nothing is typed, and empty the field. Return None for any other text."""
        try:
            amount = read_number(self.ui.amount.text().strip() or "0", 0, Between(-MAX_NUMBER, MAX_NUMBER), ",")
        except Refused as reason:
            self.context.message.emit(str(reason))
            return None
        self.ui.amount.clear()
        return clamp(abs(amount))

    def _take_damage(self) -> None:
        """Take the typed damage at once. With nothing typed, ask for the attack's Successes and Damage Code."""
        if self.ui.amount.text().strip().startswith("+"):
            self.context.message.emit("To get Energy back, press Heal. To take damage, type it without the plus sign.")
            return
        describe = partial(_open_hit_details, self.window(), self.context)
        hit = TakenHit(self.context.roller, self.context.workspace, self.doc, describe)
        if damage := self._take_amount():
            hit.apply(incoming_hit.with_damage(hit.incoming, damage))
        elif damage == 0:
            describe(hit)

    def _heal(self) -> None:
        before = self.doc.value
        if not (amount := self._take_amount()):
            self.context.message.emit("Type how much Energy to heal, and then press Heal.")
            self.ui.amount.setFocus()
        elif self.doc.apply("Heal", lambda character: trackers.gain_energy(character, amount)):
            outcome = sentence(outcomes.describe(before, self.doc.value))
            self.context.roller.report(Notice(self.doc, f"Healed {amount:,}", outcome, art="healing", tone="good"))

    def _show_spark_menu(self) -> None:
        character = self.doc.value
        uses = [
            (f"{each.name} ({each.ability.price}): {each.ability.text}", partial(self._talents.use, each, "", self.doc))
            for each in abilities.common_abilities(character)
        ]
        wait = clock.hours_until_refill(character)
        refill = f"Spark refills after {with_count(character.rules.rest_hours, 'hour')} of rest"
        refill += f", but not for another {with_count(wait, 'hour')}." if wait else "."
        offered = "Re-rolls and negating a Wound are offered with each result."
        pop_up_menu(self.ui.spend_spark, uses, about=f"{refill} {offered}")
