"""The controls that show a roll's result, or ask for the faces of real dice. The Dice panel and the Play page use
them.
"""

from functools import partial
from typing import Protocol

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.rolling.live_roll import LiveRoll
from davegui.models.rolling.log import line_of
from davegui.models.rolling.roller import Button
from davegui.rules.basics import dice, words
from davegui.rules.basics.values import Refused
from davegui.rules.play import roll_results
from davegui.views.files import dialogs
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.controls import on_click, show_message
from davegui.views.widgets.dice_view import DiceView


class ResultWidgets(Protocol):
    """The widgets that a form must have in order to show a roll's result."""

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


class ResultControls:
    """A controller that shows a roll with its Spark and Knack buttons, or asks the player what their real dice show."""

    def __init__(self, ui: ResultWidgets, context: AppContext, is_cramped: bool = False) -> None:
        """Where it is cramped, the Knacks to claim are in a menu."""
        self._ui = ui
        self._is_cramped = is_cramped
        self._context = context
        self._roller = context.roller
        ui.faces.returnPressed.connect(self._score)
        on_click(ui.score, self._score)
        on_click(ui.cancel, lambda: self._roller.supply_faces(None))
        on_click(ui.copy_result, self._copy)

    def ask(self) -> None:
        """For the faces, if any are wanted."""
        if self._roller.request:
            self._ui.faces.clear()
            self._ui.faces.setFocus()

    def show(self, roll: LiveRoll | None) -> None:
        ui = self._ui
        request = self._roller.request
        roll = None if request else roll
        ui.asking.setVisible(request is not None)
        ui.dice.setVisible(request is None)
        ui.dice.show_dice(roll.result.sides if roll else (), self._context.preferences.tumble)
        if request:
            ui.faces.setPlaceholderText(" ".join("64153"[: request.dice]))
            ui.asking_text.setText(f"{request.label}: roll {words.dice(request.dice)} and type the faces.")
        offers = []
        if roll:
            aside = [
                f"Set aside: {' '.join(map(str, table.set_aside))}" for table in roll.result.sides if table.set_aside
            ]
            aside += [roll.result.note, roll.leech_line]
            show_message(ui.reasons, words.joined("\n", roll.title[:120], " ".join(roll.result.dice.reasons()), *aside))
            offers = [*self._roller.offer_buttons(roll), *self._claims(roll)]
        else:
            show_message(ui.reasons, "" if request else dice.scoring_text(self._context.next_roll.rules))
        show_message(ui.headline, roll_results.headline(roll.result) if roll else "")
        ui.copy_result.setVisible(roll is not None)
        ui.offers.offer(offers)

    def _claims(self, roll: LiveRoll) -> list[Button]:
        claims: list[Button] = [
            (f"{claim.knack}: {claim.note}", partial(self._roller.claim_knack, roll, claim)) for claim in roll.knacks()
        ]
        if claims and self._is_cramped:
            return [("Claim a Knack…", partial(dialogs.pop_up_menu, self._ui.offers, claims))]
        return claims

    def _copy(self) -> None:
        if roll := self._roller.latest:
            QGuiApplication.clipboard().setText(line_of(roll).text)
            self._context.told.emit("The result is on the clipboard.")

    def _score(self) -> None:
        if request := self._roller.request:
            try:
                faces = dice.read_faces(self._ui.faces.text(), request.dice)
            except Refused as reason:
                self._context.told.emit(str(reason))
            else:
                self._roller.supply_faces(faces)
