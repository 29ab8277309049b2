"""The form in which a player says more about a hit than its damage."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLabel, QPushButton

from davegui.models.app_context import AppContext
from davegui.models.rolling.taken_hit import TakenHit
from davegui.rules.basics.stats import CODE_WORDS, DAMAGE_WORDS, RANGE_WORDS, DamageCode, DamageKind, Range
from davegui.rules.basics.values import put_at
from davegui.rules.basics.words import capitalized, joined
from davegui.rules.character import figures
from davegui.rules.play import combat, incoming_hit
from davegui.rules.play.incoming_hit import IncomingHit
from davegui.views.binding.form import Form
from davegui.views.binding.panel import Panel
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click, on_toggle, show_checked
from davegui.views.widgets.number_edit import NumberEdit


class HitDetailsForm(Form):
    """The widgets that describe a hit."""

    file = "dice/hit_details"

    rows: QFormLayout
    successes: NumberEdit
    code: Combo[DamageCode]
    damage: NumberEdit
    kind: Combo[DamageKind]
    range: Combo[Range]
    pierces: QCheckBox
    contaminates: QCheckBox
    outcome: QLabel
    take: QPushButton


class HitDetails(Panel[HitDetailsForm]):
    """A form for a hit's Successes, Damage Code and kind. Nothing changes until its button is pressed."""

    def __init__(self, context: AppContext, hit: TakenHit) -> None:
        super().__init__(HitDetailsForm, context)
        ui, rules = self.ui, hit.before.rules
        self._taken_hit = hit
        self._incoming = hit.incoming
        ui.code.offer((code, f"{word}: {rules.damage(code)} damage per Success") for code, word in CODE_WORDS.items())
        ui.kind.offer(DAMAGE_WORDS.items())
        ui.range.offer(RANGE_WORDS.items())
        ui.rows.setRowVisible(ui.range, combat.depends_on_range(hit.before))
        ui.rows.setRowVisible(ui.pierces, figures.armor_rating(hit.before)[0] > 0)
        ui.rows.setRowVisible(ui.contaminates, rules.contamination)
        ui.code.on_change(lambda code: self._set(self._with_attack(self._incoming.hit.successes, code)))
        self._connect_number(ui.successes, lambda successes: self._with_attack(successes, self._incoming.code))
        self._connect_number(ui.damage, lambda damage: incoming_hit.with_damage(self._incoming, damage))
        ui.kind.on_change(lambda kind: self._set(replace(self._with("kind", kind), kind_is_assumed=False)))
        ui.range.on_change(lambda reach: self._set(self._with("range", reach)))
        on_toggle(ui.contaminates, lambda on: self._set(self._with("contaminates", on)))
        on_toggle(ui.pierces, lambda on: self._set(incoming_hit.ignoring_armor(self._incoming, on)))
        on_click(ui.take, self._take)

    def _connect_number(self, field: NumberEdit, hit_with: Callable[[int], IncomingHit]) -> None:
        """Show what a number would do while it is being typed, and take the hit on Enter."""
        field.on_typing(lambda number: self._show_outcome(self._incoming if number is None else hit_with(number)))
        field.on_change(lambda number: self._set(hit_with(number)))
        field.on_enter(self._take)

    def _with(self, field: str, value: object) -> IncomingHit:
        return put_at(self._incoming, ("hit", field), value)

    def _with_attack(self, successes: int, code: DamageCode | None) -> IncomingHit:
        return incoming_hit.with_attack(self._incoming, self._taken_hit.before.rules, successes, code)

    def _set(self, incoming: IncomingHit) -> None:
        self._incoming = incoming
        self.invalidate()

    def refresh(self) -> None:
        ui, hit = self.ui, self._incoming.hit
        ui.successes.show_value(hit.successes)
        ui.code.show_value(self._incoming.code)
        ui.damage.show_value(hit.damage)
        ui.kind.show_value(hit.kind)
        ui.range.show_value(hit.range)
        show_checked(ui.pierces, hit.pierce > 0)
        show_checked(ui.contaminates, hit.contaminates)
        self._show_outcome(self._incoming)

    def _show_outcome(self, incoming: IncomingHit) -> None:
        outcome = incoming_hit.outcome(self._taken_hit.before, incoming)
        text = joined(". ", capitalized(outcome.text), outcome.unknown)
        prompt = "Give the Successes and the Damage Code, or type the damage"
        self.ui.outcome.setText(f"{text if incoming.hit.damage else prompt}.")

    def _take(self) -> None:
        if self._incoming.hit.damage:
            self.window().close()
            self._taken_hit.apply(self._incoming)
        else:
            self.ui.code.setFocus()
