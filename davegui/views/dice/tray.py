"""The dice tray: the roll on show with its offers, real dice, and the log."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication

from davegui.models.session import Session
from davegui.rules.basics import dice, words
from davegui.rules.basics.stats import BEST, STATS
from davegui.rules.basics.values import Refused
from davegui.rules.character.traits import traits
from davegui.rules.play import results
from davegui.views.binding import controls
from davegui.views.binding.form import say
from davegui.views.binding.view import Panel
from davegui.views.dice.setup import ANY_POOL, RollSetup


class Tray(Panel):
    form = "dice/tray"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        ui, self.roller = self.ui, session.roller
        self.setup = RollSetup(ui, session)
        ui.log.attach(self.roller.log, keeps_one=False)
        ui.faces.returnPressed.connect(self._score)
        ui.real.toggled.connect(session.set_real_dice)
        for signal in (session.workspace.changed, session.subject_changed, self.roller.changed):
            signal.connect(self.invalidate)
        session.subject_changed.connect(self._new_subject)
        self.on_click(**{stat: partial(self.roll, stat.title()) for stat in STATS})
        self.on_click(**{f"pool_{number}": partial(self.roll, ANY_POOL, number) for number in range(1, BEST + 1)})
        self.on_click(
            roll=self.roll,
            score=self._score,
            cancel=lambda: self.roller.answer(None),
            copy=self.copy_log,
            clear=self.roller.clear_log,
        )

    def roll(self, label: str = "", number: int = 0) -> None:
        """Roll what is set up, after choosing `label` if there is one."""
        setup, subject = self.setup, self.session.subject
        setup.choose(label)
        if number:
            self.ui.count.setValue(number)
        elif label:
            needs = self.ui.needs.value()  # the Director's call for this roll, so it stays
            setup.reset()
            self.ui.needs.setValue(needs)
        self.roller.roll(
            setup.pool,
            subject if self.session.character else None,
            setup.against,
            setup.opponent if setup.against else None,
        )

    def rolled(self) -> None:
        self.invalidate()
        if self.roller.request:
            self.ui.faces.clear()
            self.ui.faces.setFocus()
        elif bout := self.roller.bout:
            if bout.characters[0] is self.session.character:
                self.setup.choose(bout.result.throw.pool.label)
            if len(bout.result.throws) == 1 and not bout.result.throw.pool.adds_faces:
                self.setup.end_contest()

    def _new_subject(self) -> None:
        self.setup.end_contest()
        self.setup.reset()

    def copy_log(self) -> None:
        QGuiApplication.clipboard().setText(self.roller.log_text())
        self.session.told.emit("The log is on the clipboard.")

    def refresh(self) -> None:
        ui, c = self.ui, self.session.character
        say(ui.who, f"Rolling for {c.title}" if c and c.seat else "")
        ui.stat_row.setVisible(c is not None)
        ui.pool_row.setVisible(c is None)
        if c:
            for stat in STATS:
                getattr(ui, stat).setText(f"{stat.title()} {traits(c).stats[stat]}")
        controls.write(ui.real, self.session.preferences.real_dice)
        self.setup.refresh()
        self._show_result()

    def _show_result(self) -> None:
        ui, request = self.ui, self.roller.request
        bout = None if request else self.roller.bout
        ui.asking.setVisible(request is not None)
        ui.dice.show_throws(bout.result.throws if bout else (), self.session.preferences.tumble)
        offers: list[tuple[str, Callable[[], object]]] = []
        ui.dice.setVisible(request is None)
        if request:
            ui.faces.setPlaceholderText(" ".join("64153"[: request.dice]))
            ui.asking_text.setText(f"{request.label}: roll {words.dice(request.dice)} and type the faces.")
        if bout:
            throw = bout.result.throw
            aside = [f"Set aside: {' '.join(map(str, t.set_aside))}" for t in bout.result.throws if t.set_aside]
            say(ui.reasons, "\n".join([bout.title[:120], *filter(None, ["; ".join(throw.reasons())]), *aside]))
            offers += [(bout.label(offer), partial(self.roller.take, bout, offer)) for offer in bout.offers()]
            offers += [(f"Knack: {name}", partial(self.roller.claim_knack, bout, name)) for name in bout.knacks()]
        else:
            say(ui.reasons, "" if request else "A 5 is one Success and a 6 is two. With Knack, a 4 counts too.")
        say(ui.headline, results.headline(bout.result) if bout else "")
        ui.offers.offer(offers)

    def _score(self) -> None:
        if request := self.roller.request:
            try:
                faces = dice.read_faces(self.ui.faces.text(), request.dice)
            except Refused as reason:
                self.session.told.emit(str(reason))
            else:
                self.roller.answer(faces)
