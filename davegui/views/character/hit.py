"""Taking a hit: the outcome is shown first, with each defence that applies, and lands only when asked."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QLabel, QPushButton

from davegui.models.documents.document import Source, UndoGroup
from davegui.models.rolling.live_roll import AppliedHit
from davegui.models.session import Session
from davegui.rules.basics.dice import Throw
from davegui.rules.basics.stats import CODE_WORDS, Code
from davegui.rules.basics.values import put_at
from davegui.rules.character.character import Character
from davegui.rules.play import incoming as incomings
from davegui.rules.play.combat import DAMAGE_WORDS, DamageKind, Defence
from davegui.rules.play.incoming import Incoming
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import caption, on_click, on_toggle, show_checked
from davegui.views.widgets.number_edit import NumberEdit


class HitForm(Form):
    file = "character/hit"

    damage: NumberEdit
    kind: Combo[DamageKind]
    contaminates: QCheckBox
    successes: NumberEdit
    code: Combo[Code]
    outcome: QLabel
    apply: QPushButton
    guard: QCheckBox
    absorb: QCheckBox
    bulwark: QCheckBox
    reflect: QCheckBox
    negate: QCheckBox


class HitPanel(View[Character, HitForm]):
    def __init__(
        self, doc: Source[Character], session: Session, landed: Callable[[AppliedHit], None] = lambda _: None
    ) -> None:
        super().__init__(HitForm, doc, session)
        ui = self.ui
        self._landed = landed
        self._entered: Incoming | None = None
        self._boxes: dict[Defence, QCheckBox] = {
            "guard": ui.guard,
            "absorb": ui.absorb,
            "bulwark": ui.bulwark,
            "reflect": ui.reflect,
            "negate": ui.negate,
        }
        ui.kind.offer(DAMAGE_WORDS.items())
        ui.code.offer(CODE_WORDS.items())
        ui.damage.on_change(lambda damage: self._enter(incomings.with_damage(self.incoming, damage)))
        ui.successes.on_change(lambda successes: self._enter_attack(successes, self.incoming.code))
        ui.code.on_change(lambda code: self._enter_attack(self.incoming.hit.successes, code))
        ui.kind.on_change(lambda kind: self._enter(put_at(self.incoming, ("hit", "kind"), kind)))
        on_toggle(ui.contaminates, lambda on: self._enter(put_at(self.incoming, ("hit", "contaminates"), on)))
        for defence, box in self._boxes.items():
            on_toggle(box, partial(self._decide, defence))
        on_click(ui.apply, self._land)

    @property
    def incoming(self) -> Incoming:
        return self._entered or incomings.blank(self.doc.value.rules)

    def _enter(self, incoming: Incoming) -> None:
        self._entered = incoming
        self.invalidate()

    def _enter_attack(self, successes: int, code: Code) -> None:
        self._enter(incomings.with_attack(self.incoming, self.doc.value.rules, successes, code))

    def _decide(self, defence: Defence, wanted: bool) -> None:
        self._enter(incomings.decide(self.incoming, defence, wanted))

    def show_attack(self, attack: Throw, rerolled: bool) -> None:
        self._enter(incomings.of_attack(attack, self._entered if rerolled else None))

    def refresh(self) -> None:
        ui = self.ui
        c = self.doc.value
        hit = self.incoming.hit
        ui.damage.show_value(hit.damage)
        ui.successes.show_value(hit.successes)
        ui.code.show_value(self.incoming.code)
        ui.kind.show_value(hit.kind)
        show_checked(ui.contaminates, hit.contaminates)
        ui.contaminates.setVisible(c.rules.contamination)
        outcome = incomings.outcome(c, self.incoming)
        ui.outcome.setText(outcome.text)
        options = {option.defence: option for option in outcome.options}
        for defence, box in self._boxes.items():
            box.setVisible(defence in options)
            if option := options.get(defence):
                label = caption(option.label, 24)
                box.setText(f"{label} ({option.spark} Spark)" if option.spark else label)
                show_checked(box, defence in outcome.taken)

    def _land(self) -> None:
        if self.doc.exists:
            outcome = incomings.outcome(self.doc.value, self.incoming)
            group = UndoGroup()
            with self.doc.root.batch("Take a hit", group):
                self.doc.apply("", lambda _: outcome.after)
            self.session.told.emit(f"{self.doc.value.title} — {outcome.text}.")
            self._enter(incomings.undecided(self.incoming))
            self._landed(AppliedHit(group, outcome.dealt))
