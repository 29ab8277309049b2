"""The button that starts and ends a game session, for a character or a Table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QPushButton

from davegui.models.app_context import AppContext, today
from davegui.models.documents.character_sources import CharacterGroup
from davegui.models.documents.document import Source, UndoGroup
from davegui.models.documents.journal_writer import JournalOwner, in_journal
from davegui.rules.basics.words import with_count
from davegui.rules.character import figures, journal
from davegui.rules.character.character import TimeSpan
from davegui.rules.directing.table import Table
from davegui.rules.play import clock, game_sessions
from davegui.views.binding.form import Form, embed
from davegui.views.binding.view import View
from davegui.views.files.dialogs import pop_up_menu
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.popover import Popover

T = TypeVar("T", bound=JournalOwner)


class SessionButtonForm(Form):
    """The form that holds the game session's button."""

    file = "character/session_button"

    button: QPushButton


class SessionButton(View[T, SessionButtonForm]):
    """A button that starts a game session or, while one is running, opens the form that ends it."""

    ended = Signal()

    def __init__(self, doc: Source[T], context: AppContext, players: CharacterGroup) -> None:
        """`players` are the characters who rest before a game session and are awarded XP after it."""
        super().__init__(SessionButtonForm, doc, context)
        self._players = players
        on_click(self.ui.button, self._clicked)

    @property
    def _next_number(self) -> int:
        return game_sessions.next_number(self.doc.value.journal, self._players.characters())

    def refresh(self) -> None:
        running = self.doc.value.journal.running
        self.ui.button.setText(f"End session {running.session}" if running else f"Start session {self._next_number}")

    def _clicked(self) -> None:
        if self.doc.value.journal.running:
            popover = Popover(self.ui.button)
            popover.open(embed(popover, EndSession, self.doc, self.context, self._players, self.ended.emit).ui.title)
        elif isinstance(self.doc.value, Table) and self._players.characters():
            from davegui.views.character.who_is_here import WhoIsHere  # A player's start does not need this.

            popover = Popover(self.ui.button)
            popover.open(embed(popover, WhoIsHere, self.context, self._players.characters(), self.start).ui.start)
        elif rest := game_sessions.rest_between(self._players.characters()):
            rested = f"Rest for {with_count(rest.hours, 'hour')} to get Energy and Spark back, then start"
            pop_up_menu(self.ui.button, [("Start now", self.start), (rested, lambda: self.start(rest))])
        else:
            self.start()

    def start(self, rest: TimeSpan | None = None, absent: Sequence[int] = ()) -> None:
        """Start the next game session as one undo step, after a rest if one is given. `absent` are a Table's seats."""
        number, undo_group = self._next_number, UndoGroup()
        if rest:
            with self.doc.root.batch("Rest between sessions", undo_group):
                self._players.apply("", lambda character: clock.pass_time(character, rest))
        edit: Callable[[T], T] = in_journal(lambda old: journal.start_session(old, number, today()))
        self.doc.apply(f"Start game session {number}", edit, undo_group)
        for seat in absent:
            from davegui.rules.directing import attendance  # A player's start does not need this.

            self.doc.root.apply("", partial(attendance.set_present, seat=seat, present=False), undo_group)


class EndSessionForm(Form):
    """The widgets that end a game session."""

    file = "character/end_session"

    title: QLineEdit
    bonus: NumberEdit
    end: QPushButton


class EndSession(View[T, EndSessionForm]):
    """A form that asks for the game session's title and any bonus XP, and then awards the XP and saves."""

    def __init__(self, doc: Source[T], context: AppContext, players: CharacterGroup, then: Callable[[], None]) -> None:
        super().__init__(EndSessionForm, doc, context)
        ui = self.ui
        self._players = players
        self._then = then
        ui.title.setText(doc.value.journal.chapters[-1].title)
        ui.title.returnPressed.connect(self._end)
        ui.bonus.on_change(lambda _: self.invalidate())
        ui.bonus.on_enter(self._end)
        on_click(ui.end, self._end)

    def refresh(self) -> None:
        whole_journal, bonus = self.doc.value.journal, self.ui.bonus.value()
        amounts = {
            bonus + (figures.session_xp(character) if game_sessions.is_owed_xp(character, whole_journal) else 0)
            for character in self._players.characters()
        }
        xp = f"{min(amounts)} XP" if len(amounts) == 1 else "the XP"
        self.ui.end.setText(f"End the session, award {xp} and save" if any(amounts) else "End the session and save")

    def _end(self) -> None:
        """Award XP, end the game session and save. The XP comes first, so that the journal has it in this session."""
        title, bonus = self.ui.title.text(), self.ui.bonus.value()
        name, undo_group, whole_journal = "End the game session", UndoGroup(), self.doc.value.journal
        self.window().close()
        with self.doc.root.batch(name, undo_group):
            self._players.apply(name, lambda character: game_sessions.award(character, today(), whole_journal, bonus))
        if self.doc.apply(name, in_journal(lambda old: journal.end_session(old, title)), undo_group):
            self._then()
            self.context.save_wanted.emit()
