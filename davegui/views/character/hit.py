"""The panels in which a player enters a hit on their character, chooses defences, and applies the outcome."""

from functools import partial
from typing import Literal, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLabel, QPushButton

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source, UndoGroup
from davegui.models.rolling import ability_targets
from davegui.models.rolling.ability_targets import TargetChoice
from davegui.rules.basics.stats import CODE_WORDS, CODES, DAMAGE_WORDS, RANGE_WORDS, DamageCode, DamageKind, Range
from davegui.rules.basics.values import put_at
from davegui.rules.basics.words import joined
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.play import combat
from davegui.rules.play import incoming_hit as incomings
from davegui.rules.play.combat import Defence
from davegui.rules.play.incoming_hit import IncomingHit
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import escape_ampersands, on_click, on_toggle, show_checked
from davegui.views.widgets.number_edit import NumberEdit

CodeChoice = DamageCode | Literal["unknown"]
CODE_CHOICES: dict[CodeChoice, str] = {"unknown": "Not given", **{code: CODE_WORDS[code] for code in CODES}}


class HitForm(Form):
    """The widgets of the incoming hit panel."""

    file = "character/hit"

    damage: NumberEdit
    kind: Combo[DamageKind]
    range: Combo[Range]
    successes: NumberEdit
    code: Combo[CodeChoice]
    contaminates: QCheckBox
    pierces: QCheckBox
    outcome: QLabel
    apply: QPushButton
    guard: QCheckBox
    cover: QCheckBox
    absorb: QCheckBox
    evade: QCheckBox
    bulwark: QCheckBox
    reflect: QCheckBox
    opponent: Combo[TargetChoice]
    negate: QCheckBox
    negated: NumberEdit


class Reflected(NamedTuple):
    """A hit that was reflected onto an opponent, and waits for that opponent to choose defences."""

    on: Source[Character]
    group: UndoGroup


class HitPanel(View[Character, HitForm]):
    """A panel that previews a hit's outcome and offers each defence that applies. Nothing changes until the hit is
    applied.
    """

    applied = Signal()

    def __init__(self, doc: Source[Character], context: AppContext) -> None:
        super().__init__(HitForm, doc, context)
        ui = self.ui
        self._incoming = IncomingHit()
        self._reflected: Reflected | None = None
        self._aim: TargetChoice = "stranger"
        self._boxes: dict[Defence, QCheckBox] = {
            "guard": ui.guard,
            "cover": ui.cover,
            "absorb": ui.absorb,
            "evade": ui.evade,
            "bulwark": ui.bulwark,
            "reflect": ui.reflect,
            "negate": ui.negate,
        }
        ui.kind.offer(DAMAGE_WORDS.items())
        ui.range.offer(RANGE_WORDS.items())
        ui.code.offer(CODE_CHOICES.items())
        ui.damage.on_change(lambda damage: self._enter(incomings.with_damage(self._incoming, damage)))
        ui.successes.on_change(lambda successes: self._enter_attack(successes, self._incoming.code))
        ui.code.on_change(
            lambda code: self._enter_attack(self._incoming.hit.successes, None if code == "unknown" else code)
        )
        ui.kind.on_change(partial(self._describe, "kind"))
        ui.range.on_change(partial(self._describe, "range"))
        ui.negated.on_change(lambda most: self._enter(replace(self._incoming, most_negated=most)))
        ui.opponent.on_change(self._aim_at)
        on_toggle(ui.contaminates, partial(self._describe, "contaminates"))
        on_toggle(ui.pierces, lambda on: self._enter(incomings.ignoring_armor(self._incoming, on)))
        for defence, box in self._boxes.items():
            on_toggle(box, partial(self._decide, defence))
        on_click(ui.apply, self._land)
        context.subject_changed.connect(self.invalidate)  # an opponent in another tab may have changed or gone

    @property
    def is_reflected(self) -> bool:
        reflected = self._reflected
        if reflected is None or reflected.group.undone or not reflected.on.exists:
            return False
        return reflected.on.root in self.context.workspace.documents

    @property
    def _target(self) -> Source[Character]:
        return self._reflected.on if self._reflected and self.is_reflected else self.doc

    def _enter(self, incoming: IncomingHit) -> None:
        self._incoming = incoming
        self.invalidate()

    def _describe(self, field: str, value: object) -> None:
        self._enter(put_at(self._incoming, ("hit", field), value))

    def _enter_attack(self, successes: int, code: DamageCode | None) -> None:
        self._enter(incomings.with_attack(self._incoming, self.doc.value.rules, successes, code))

    def _decide(self, defence: Defence, wanted: bool) -> None:
        self._enter(incomings.decide(self._incoming, defence, wanted))

    def _aim_at(self, aim: TargetChoice) -> None:
        self._aim = aim

    def refresh(self) -> None:
        ui = self.ui
        character = self._target.value
        hit = self._incoming.hit
        ui.damage.show_value(hit.damage)
        ui.successes.show_value(hit.successes)
        ui.code.show_value(self._incoming.code or "unknown")
        ui.kind.show_value(hit.kind)
        ui.range.show_value(hit.range)
        ui.range.setVisible(combat.depends_on_range(character))
        show_checked(ui.contaminates, hit.contaminates)
        ui.contaminates.setVisible(character.rules.contamination)
        armor = figures.armor_rating(character)[0]
        show_checked(ui.pierces, hit.pierce >= armor)
        ui.pierces.setVisible(armor > 0)
        outcome = incomings.outcome(character, self._incoming)
        whose = f"Reflected on {character.title}" if self.is_reflected else ""
        ui.outcome.setText(joined(". ", whose, outcome.unknown or outcome.text))
        ui.apply.setEnabled(not outcome.unknown)
        self._show_defences(outcome)

    def _show_defences(self, outcome: combat.HitOutcome) -> None:
        ui = self.ui
        options = {option.defence: option for option in outcome.options}
        for defence, box in self._boxes.items():
            box.setVisible(defence in options)
            if option := options.get(defence):
                label = escape_ampersands(option.label, 24)
                box.setText(f"{label} ({option.spark} Spark)" if option.spark else label)
                show_checked(box, defence in outcome.taken)
        ui.negated.setVisible("negate" in outcome.taken and outcome.negatable > 1)
        ui.negated.set_limits(1, max(1, outcome.negatable))
        ui.negated.show_value(min(outcome.negatable, self._incoming.most_negated))
        ui.opponent.setVisible("reflect" in outcome.taken)
        if "reflect" in outcome.taken:
            ui.opponent.offer(
                [
                    ability_targets.UNLISTED_TARGET,
                    *ability_targets.possible_targets(self.context.workspace, self._target),
                ],
                self._aim,
            )

    def _land(self) -> None:
        target = self._target
        if not target.exists or (outcome := incomings.outcome(target.value, self._incoming)).unknown:
            return
        workspace = self.context.workspace
        reflected = self._reflected if self.is_reflected else None
        group = reflected.group if reflected else UndoGroup()
        told = f"{target.value.title} — {outcome.text}."
        opponent = (
            ability_targets.target_source(workspace, target, self.ui.opponent.value)
            if "reflect" in outcome.taken
            else None
        )
        self._reflected = None
        self._incoming = incomings.undecided(self._incoming)
        with target.root.batch("Take a hit", group):
            target.apply("", lambda _: outcome.after)
            if opponent:
                self._aim = workspace.location_of(target)
                told = joined(" ", told, self._pass_on(opponent, group))
        self.context.told.emit(told)
        self.invalidate()
        self.applied.emit()

    def _pass_on(self, opponent: Source[Character], group: UndoGroup) -> str:
        """It lands at once, unless the opponent has Spark to think about."""
        outcome = incomings.outcome(opponent.value, self._incoming)
        if outcome.unknown or any(option.spark for option in outcome.options):
            self._reflected = Reflected(opponent, group)
            return ""
        opponent.apply("Take a Reflected hit", lambda _: outcome.after)
        return f"{opponent.value.title} — {outcome.text}."
