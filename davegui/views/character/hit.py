"""Taking a hit: the outcome is shown first, with each defence that applies, and lands only when asked."""

from typing import get_args

from PySide6.QtCore import Signal

from davegui.models.documents.document import Cause, Source
from davegui.models.session import Session
from davegui.rules.basics.stats import CODES
from davegui.rules.character.character import Character
from davegui.rules.play import combat
from davegui.rules.play.combat import Defence, Hit
from davegui.views.binding.controls import listen, read, write
from davegui.views.binding.form import caption
from davegui.views.binding.view import View


class HitPanel(View[Character]):
    form = "character/hit"
    landed = Signal(object, int)  # its Cause, and the damage that got through

    def __init__(self, doc: Source[Character], session: Session) -> None:
        super().__init__(doc, session)
        ui = self.ui
        self._decided: dict[Defence, bool] = {}
        write(ui.code, "yellow")
        listen(ui.damage, self._damage_typed)
        for widget in (ui.successes, ui.code):
            listen(widget, self._attack_typed)
        for widget in (ui.kind, ui.contaminates):
            listen(widget, self.invalidate)
        for defence in get_args(Defence):
            listen(getattr(ui, defence), lambda defence=defence: self._decide(defence))  # type: ignore[misc]
        self.on_click(apply=self._land)

    @property
    def _per_success(self) -> int:
        return self.doc.value.rules.damage(read(self.ui.code))

    def _damage_typed(self) -> None:
        write(self.ui.successes, -(-read(self.ui.damage) // max(1, self._per_success)))
        self.invalidate()

    def _attack_typed(self) -> None:
        write(self.ui.damage, read(self.ui.successes) * self._per_success)
        self.invalidate()

    def _decide(self, defence: Defence) -> None:
        self._decided[defence] = read(getattr(self.ui, defence))
        self.invalidate()

    def set_hit(self, hit: Hit, fresh: bool) -> None:
        ui, rules = self.ui, self.doc.value.rules
        write(ui.code, next((code for code in CODES if rules.damage(code) == hit.per_success), CODES[0]))
        for name in ("damage", "successes", "contaminates", *(("kind",) if fresh else ())):
            write(getattr(ui, name), getattr(hit, name))
        self._decided = {} if fresh else self._decided
        self.invalidate()

    def _outcome(self, c: Character) -> combat.Outcome:
        ui = self.ui
        hit = Hit(read(ui.damage), read(ui.kind), read(ui.successes), self._per_success, read(ui.contaminates))
        decided = dict.fromkeys(combat.usual_defences(c), True) | self._decided
        return combat.resolve(c, hit, frozenset(defence for defence, wanted in decided.items() if wanted))

    def refresh(self) -> None:
        outcome = self._outcome(self.doc.value)
        options = {option.defence: option for option in outcome.options}
        self.ui.outcome.setText(outcome.text)
        self.ui.contaminates.setVisible(self.doc.value.rules.contamination)
        for defence in get_args(Defence):
            box = getattr(self.ui, defence)
            box.setVisible(defence in options)
            if option := options.get(defence):
                box.setText(caption(option.label, 24) + f" ({option.spark} Spark)" * bool(option.spark))
                write(box, defence in outcome.taken)

    def _land(self) -> None:
        if self.doc.exists:
            outcome, self._decided = self._outcome(self.doc.value), {}
            with self.doc.root.batch("Take a hit", cause := Cause()):
                self.doc.apply("", lambda _: outcome.after)
            self.session.told.emit(f"{self.doc.value.title} — {outcome.text}.")
            self.invalidate()
            self.landed.emit(cause, outcome.dealt)
