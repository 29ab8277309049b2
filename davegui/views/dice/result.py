"""The card that shows the latest result with what can still change it, or asks what the player's real dice show."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPushButton, QWidget

from davegui.models.app_context import AppContext, today
from davegui.models.documents.journal_writer import in_journal
from davegui.models.rolling.live_roll import LiveRoll
from davegui.models.rolling.log import line_of
from davegui.models.rolling.notice import Notice, Offer
from davegui.rules.basics import dice, words
from davegui.rules.basics.values import Refused
from davegui.rules.character import journal
from davegui.rules.play import game_sessions, roll_results
from davegui.views.binding.form import Form
from davegui.views.binding.panel import Panel
from davegui.views.theme import art_pixmap, px
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.controls import on_click, show_message
from davegui.views.widgets.dice_view import DiceView
from davegui.views.widgets.reflow import Reflow
from davegui.views.widgets.tinted_frame import TintedFrame

ART_SIZE = 56
LONGEST_TITLE = 90


class ResultForm(Form):
    """The widgets of the result card."""

    file = "dice/result"

    card: TintedFrame
    title: QLabel
    body: Reflow
    dice: DiceView
    art: QLabel
    headline: QLabel
    reasons: QLabel
    asking: QWidget
    faces: QLineEdit
    score: QPushButton
    cancel: QPushButton
    offers: ButtonBar


class ResultCard(Panel[ResultForm]):
    """The one place where a result shows: a roll, a hit, an ability that was used, or a rest."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(ResultForm, context)
        ui = self.ui
        self._roller = roller = context.roller
        self._focus_before_asking: QWidget | None = None
        roller.rolled.connect(self.show_latest)
        for signal in (roller.changed, context.workspace.changed, context.subject_changed):
            signal.connect(self.invalidate)
        ui.faces.returnPressed.connect(self._score)
        on_click(ui.score, self._score)
        on_click(ui.cancel, lambda: roller.supply_faces(None))

    def show_latest(self) -> None:
        """Show the new result. If real dice are being asked for, take the keys."""
        self.invalidate()
        if self._roller.request and self.isVisible():
            if not self.isAncestorOf(QApplication.focusWidget()):
                self._focus_before_asking = QApplication.focusWidget()
            self.ui.faces.clear()
            self.ui.faces.setFocus()

    def refresh(self) -> None:
        ui, request = self.ui, self._roller.request
        notice = None if request else self._roller.notice
        roll = None if request or notice else self._roller.latest
        if not request and ui.asking.isVisible() and self._focus_before_asking in QApplication.allWidgets():
            self._focus_before_asking.setFocus()
        ui.asking.setVisible(request is not None)
        ui.dice.setVisible(not (request or notice))
        ui.dice.show_dice(roll.result.sides if roll else (), self.context.preferences.tumble)
        ui.art.setVisible(bool(notice and notice.art))
        if request:
            ui.faces.setPlaceholderText(" ".join("64153"[: request.dice]))
            self._show(request.label, "", f"Roll {words.dice(request.dice)}, and type the faces.", "accent", [])
        elif notice:
            self._show_notice(notice)
        elif roll:
            self._show_roll(roll)
        else:
            self._show("Ready to roll", "", dice.scoring_text(self.context.next_roll.rules), "", [])

    def _show(self, title: str, headline: str, reasons: str, tone: str, offers: list[Offer]) -> None:
        ui = self.ui
        ui.card.show_tone(tone)
        ui.title.setText(title[:LONGEST_TITLE])
        show_message(ui.headline, headline)
        show_message(ui.reasons, reasons)
        ui.offers.offer(offers)

    def _show_notice(self, notice: Notice) -> None:
        self.ui.art.setPixmap(art_pixmap(notice.art, notice.tone, px(ART_SIZE)))
        is_own = notice.who.is_same(self.context.subject) or not notice.who.exists
        title = notice.title if is_own else f"{notice.who.value.title}: {notice.title}"
        self._show(title, notice.headline, notice.outcome, notice.tone, notice.offers())

    def _show_roll(self, roll: LiveRoll) -> None:
        result, subject = roll.result, self.context.subject
        score, outcome = roll_results.verdict(result)
        set_aside = [f"Set aside: {' '.join(map(str, side.set_aside))}" for side in result.sides if side.set_aside]
        sentences = (score, *result.dice.reasons(), *set_aside, result.note, roll.leech_line, roll.consequence())
        is_own = subject is not None and subject.is_same(roll.parties[0]) and not roll.names[1]
        offers = [*self._roller.offer_buttons(roll), *self._knack_offers(roll), *self._session_offer(roll)]
        self._show(
            result.label if is_own else roll.title,
            words.capitalized(outcome),
            " ".join(f"{words.capitalized(each).rstrip('.')}." for each in sentences if each),
            result.dice.stat or "accent",
            [*offers, Offer("Copy", partial(self._copy, roll), "Copy the result as one line, for a chat")],
        )

    def _knack_offers(self, roll: LiveRoll) -> list[Offer]:
        """Return a button for each Knack that the player can still claim, if a Knack would count any of the dice."""
        claims = roll.knacks() if dice.KNACK_FACE in roll.result.dice.faces else []
        return [
            Offer(f"Knack from {claim.knack}", partial(self._roller.claim_knack, roll, claim), claim.note)
            for claim in claims
        ]

    def _session_offer(self, roll: LiveRoll) -> list[Offer]:
        """Return a button that starts a game session, if this is a player's first roll of the day."""
        doc = roll.parties[0].root if roll.parties[0] else None
        if doc is None or not game_sessions.is_first_roll_of_day(doc.value, today()):
            return []
        number = game_sessions.next_number(doc.value.journal, [doc.value])
        name, start = f"Start session {number}", partial(journal.start_session, number=number, date=today())
        return [Offer(name, partial(doc.apply, name, in_journal(start)))]

    def _copy(self, roll: LiveRoll) -> None:
        QGuiApplication.clipboard().setText(line_of(roll).text)
        self.context.message.emit("The result is on the clipboard.")

    def _score(self) -> None:
        if request := self._roller.request:
            try:
                faces = dice.read_faces(self.ui.faces.text(), request.dice)
            except Refused as reason:
                self.context.message.emit(str(reason))
            else:
                self._roller.supply_faces(faces)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._roller.request:
            self._roller.supply_faces(None)
        else:
            super().keyPressEvent(event)
