"""The dice tray: the roll on show with its offers, real dice, and the log."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QPushButton, QWidget

from davegui.models.rolling.log import LogLine, line_of
from davegui.models.session import Session
from davegui.rules.basics import dice, words
from davegui.rules.basics.dice import RollKey
from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.basics.values import Refused
from davegui.rules.character.traits import traits
from davegui.rules.play import pools, results
from davegui.views.binding.form import Form
from davegui.views.binding.view import Panel
from davegui.views.dice.setup import Opponent, SetupControls
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click, on_toggle, say, show_checked
from davegui.views.widgets.dice_view import DiceView
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.odds_chart import OddsChart
from davegui.views.widgets.pips import Pips
from davegui.views.widgets.rows_view import RowsView


class TrayForm(Form):
    file = "dice/tray"

    who: ElidedLabel
    stat_row: QWidget
    vigor: QPushButton
    agility: QPushButton
    smarts: QPushButton
    presence: QPushButton
    pool_row: QWidget
    pool_1: QPushButton
    pool_2: QPushButton
    pool_3: QPushButton
    pool_4: QPushButton
    pool_5: QPushButton
    what: Combo[RollKey]
    roll: QPushButton
    scoring: QWidget
    count: Pips
    knack: QCheckBox
    about_knack: QPushButton
    about_success: QPushButton
    bane: QCheckBox
    needs: NumberEdit
    against: Combo[Opponent]
    their_number: NumberEdit
    their_pool: Combo[RollKey]
    their_knack: QCheckBox
    chart: OddsChart
    odds: QLabel
    dice: DiceView
    headline: QLabel
    copy_result: QPushButton
    reasons: QLabel
    offers: ButtonBar
    asking: QWidget
    asking_text: QLabel
    faces: QLineEdit
    score: QPushButton
    cancel: QPushButton
    log: RowsView[LogLine]
    real: QCheckBox
    copy: QPushButton
    restore: QPushButton
    clear: QPushButton


class Tray(Panel[TrayForm]):
    def __init__(self, session: Session) -> None:
        super().__init__(TrayForm, session)
        ui = self.ui
        self._roller = roller = session.roller
        self._setup = SetupControls(ui, session)
        self._stat_buttons = dict(zip(STATS, (ui.vigor, ui.agility, ui.smarts, ui.presence), strict=True))
        ui.log.attach(roller.log, keeps_one=False)
        ui.faces.returnPressed.connect(self._score)
        for signal in (session.workspace.changed, session.next_roll.changed, roller.changed):
            signal.connect(self.invalidate)
        for stat, button in self._stat_buttons.items():
            on_click(button, partial(self._roll_stat, stat))
        for count, button in enumerate((ui.pool_1, ui.pool_2, ui.pool_3, ui.pool_4, ui.pool_5), 1):
            on_click(button, partial(session.next_roll.roll_any, count))
        on_toggle(ui.real, session.set_real_dice)
        on_click(ui.roll, session.next_roll.roll)
        on_click(ui.score, self._score)
        on_click(ui.cancel, lambda: roller.answer(None))
        on_click(ui.copy_result, self._copy_result)
        on_click(ui.copy, self.copy_log)
        on_click(ui.clear, lambda: self._change_log(roller.log.clear))
        on_click(ui.restore, lambda: self._change_log(roller.log.restore))

    def _roll_stat(self, stat: Stat) -> None:
        if c := self.session.character:
            self.session.next_roll.roll_afresh(pools.stat_pool(c, stat).key)

    def show_roll(self) -> None:
        self.invalidate()
        if self._roller.request:
            self.ui.faces.clear()
            self.ui.faces.setFocus()

    def copy_log(self) -> None:
        QGuiApplication.clipboard().setText(self._roller.log.text())
        self.session.told.emit("The log is on the clipboard.")

    def _copy_result(self) -> None:
        if roll := self._roller.latest:
            QGuiApplication.clipboard().setText(line_of(roll).text)
            self.session.told.emit("The result is on the clipboard.")

    def _change_log(self, change: Callable[[], None]) -> None:
        change()
        self.invalidate()

    def refresh(self) -> None:
        ui = self.ui
        c = self.session.character
        say(ui.who, f"Rolling for {c.title}" if c and c.seat else "")
        ui.stat_row.setVisible(c is not None)
        ui.pool_row.setVisible(c is None)
        if c:
            for stat, button in self._stat_buttons.items():
                button.setText(f"{stat.title()} {traits(c).stats[stat]}")
        show_checked(ui.real, self.session.preferences.real_dice)
        ui.restore.setVisible(self._roller.log.cleared > 0)
        self._setup.refresh()
        self._show_result()

    def _show_result(self) -> None:
        ui = self.ui
        request = self._roller.request
        roll = None if request else self._roller.latest
        ui.asking.setVisible(request is not None)
        ui.dice.setVisible(request is None)
        ui.dice.show_throws(roll.result.throws if roll else (), self.session.preferences.tumble)
        if request:
            ui.faces.setPlaceholderText(" ".join("64153"[: request.dice]))
            ui.asking_text.setText(f"{request.label}: roll {words.dice(request.dice)} and type the faces.")
        offers = []
        if roll:
            aside = [f"Set aside: {' '.join(map(str, t.set_aside))}" for t in roll.result.throws if t.set_aside]
            throw = roll.result.throw
            aside += [throw.pool.note, roll.leech_line]
            say(ui.reasons, words.joined("\n", roll.title[:120], "; ".join(throw.reasons()), *aside))
            offers = self._roller.offer_buttons(roll)
            for claim in roll.knacks():
                offers.append((f"{claim.knack}: {claim.note}", partial(self._roller.claim_knack, roll, claim)))
        else:
            say(ui.reasons, "" if request else dice.scoring(self.session.next_roll.rules))
        say(ui.headline, results.headline(roll.result) if roll else "")
        ui.copy_result.setVisible(roll is not None)
        ui.offers.offer(offers)

    def _score(self) -> None:
        if request := self._roller.request:
            try:
                faces = dice.read_faces(self.ui.faces.text(), request.dice)
            except Refused as reason:
                self.session.told.emit(str(reason))
            else:
                self._roller.answer(faces)
