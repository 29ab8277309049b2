"""The panel on the Play page that lists the rolls of a character and its companions."""

from collections import Counter

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import companion_source
from davegui.models.documents.document import Source
from davegui.models.documents.journal_writer import journal_of
from davegui.models.item_models.play import MovesModel
from davegui.rules.character.character import Character
from davegui.rules.character.journal import Journal
from davegui.rules.play import repertoire
from davegui.rules.play.repertoire import Move
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.dice.result import ResultControls
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.dice_view import DiceView
from davegui.views.widgets.switch_rows import SwitchRows


class RollsForm(Form):
    """The widgets of the rolls panel."""

    file = "character/rolls"

    rolls: SwitchRows[Move]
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


class RollsPanel(View[Character, RollsForm]):
    """A panel that lists every roll that a character and its companions can make, and shows the latest result."""

    def __init__(self, doc: Source[Character], context: AppContext) -> None:
        super().__init__(RollsForm, doc, context)
        ui = self.ui
        self._used: Counter[tuple[str, str]] = Counter()
        self._moves = moves = MovesModel()
        self._result = ResultControls(ui, context, is_cramped=True)
        ui.rolls.attach(moves, buttons=True)
        ui.rolls.on_trigger(self._roll)
        ui.rolls.flipped.connect(lambda row, switch: moves.flip(moves.rows[row], switch))
        ui.rolls.stepped.connect(lambda row, step: moves.step(moves.rows[row], step))
        context.roller.rolled.connect(self._rolled)
        context.roller.changed.connect(self.invalidate)
        self.setFocusProxy(ui.rolls)

    def showEvent(self, event: QShowEvent) -> None:
        """The order is settled here, so that no row moves from under the pointer."""
        self._used = repertoire.uses(journal_of(self.doc.root.value) or Journal())
        self.context.show_results_in(self, True)  # which refreshes this too

    def hideEvent(self, event: QHideEvent) -> None:
        self.context.show_results_in(self, False)

    def refresh(self) -> None:
        character = self.doc.value
        self._moves.show(
            repertoire.moves(character, self._used, "" if character is self.doc.root.value else character.title)
        )
        self._show_result()

    def _show_result(self) -> None:
        """A roll from another tab, or another member's, is not this character's to act on."""
        character = self.doc.value
        ours = {each.identity for each in (character, *character.companions)}
        roll = self.context.roller.latest
        parties = [party for party in roll.parties if party and party.root is self.doc.root] if roll else []
        is_ours = any(party.is_same(self.doc) or (party.exists and party.value.identity in ours) for party in parties)
        self._result.show(roll if is_ours else None)

    def _rolled(self) -> None:
        if self.isVisible():
            was_typing = self.ui.faces.hasFocus()
            self._show_result()
            self._result.ask()
            if was_typing and not self.context.roller.request:
                self.ui.rolls.setFocus()

    def _roll(self, move: Move) -> None:
        who = companion_source(self.doc, move.companion) if move.companion else self.doc
        self.context.roller.roll(self._moves.way(move), who)
