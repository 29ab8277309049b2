"""The dice roller, which every page feeds: the latest result, the next roll, and the earlier results."""

from functools import partial

from PySide6.QtGui import QGuiApplication, QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.entry_writer import EntryWriter
from davegui.models.documents.journal_writer import journal_of
from davegui.models.rolling.log import LogLine
from davegui.models.rolling.notice import Offer
from davegui.rules.basics.stats import HIGHEST_RATING, STATS
from davegui.rules.basics.words import dice
from davegui.rules.play import dice_pools
from davegui.views.binding.form import Form, embed
from davegui.views.binding.panel import Panel
from davegui.views.dice.next_roll import NextRollPanel
from davegui.views.dice.result import ResultCard
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.controls import on_toggle, show_checked
from davegui.views.widgets.heading import Heading
from davegui.views.widgets.rows_view import RowsView


class DicePanelForm(Form):
    """The widgets of the dice roller."""

    file = "dice/panel"

    quick_rolls: ButtonBar
    result_slot: QWidget
    next_roll_slot: QWidget
    earlier: Heading
    real: QPushButton
    log: RowsView[LogLine]
    entry: QLineEdit


class DicePanel(Panel[DicePanelForm]):
    """The side panel that holds the dice roller, with a line for writing in the journal below it."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(DicePanelForm, context)
        ui = self.ui
        self._writer: EntryWriter | None = None
        self.result = embed(ui.result_slot, ResultCard, context)
        self.next_roll = embed(ui.next_roll_slot, NextRollPanel, context)
        ui.log.attach(context.roller.log, keeps_one=False)
        context.roller.changed.connect(self.invalidate)
        context.subject_changed.connect(self.invalidate)
        context.workspace.changed.connect(self.invalidate)
        on_toggle(ui.real, context.set_real_dice)
        QShortcut(QKeySequence("Ctrl+J"), self, ui.entry.setFocus)
        ui.entry.textEdited.connect(self._write)
        ui.entry.returnPressed.connect(self._finish_entry)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.context.set_roller_open(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.context.set_roller_open(False)

    def take_focus(self) -> None:
        """Give the keys to the first button under the latest result or, if it has none, to the Roll button."""
        self.next_roll.ui.roll.setFocus()
        self.result.ui.offers.focus_first()

    def show_roll(self) -> None:
        self.result.show_latest()

    def copy_log(self) -> None:
        QGuiApplication.clipboard().setText(self.context.roller.log.text())
        self.context.message.emit("The results are on the clipboard.")

    def refresh(self) -> None:
        ui, subject = self.ui, self.context.subject
        ui.quick_rolls.offer([] if self.context.shows_results else self._quick_rolls())
        show_checked(ui.real, self.context.preferences.real_dice)
        ui.entry.setVisible(subject is not None and journal_of(subject.root.value) is not None)
        if self._writer and not (subject and self._writer.is_writing_in(subject.root)):
            self._writer = None
            ui.entry.clear()

    def _quick_rolls(self) -> list[Offer]:
        """Return one-click rolls for a page that has none: the four Stats or, with no character, one to five dice."""
        next_roll, character = self.context.next_roll, self.context.character
        if character is None:
            return [Offer(dice(count), partial(next_roll.roll_any, count)) for count in range(1, HIGHEST_RATING + 1)]
        pools = [dice_pools.stat_pool(character, stat) for stat in STATS]
        return [Offer(pool.label, partial(next_roll.roll_key, pool.key), tone=pool.stat or "") for pool in pools]

    def _write(self, text: str) -> None:
        if subject := self.context.subject:
            writer, self._writer = self._writer, None
            if not (writer and writer.is_writing_in(subject.root)):
                writer = EntryWriter(subject.root)
            writer.write(text)
            self._writer = writer

    def _finish_entry(self) -> None:
        if self._writer:
            self.context.message.emit("That is in the journal.")
        self._writer = None
        self.ui.entry.clear()
