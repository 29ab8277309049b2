"""The bar that starts and ends a game session, for a character or a Table."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton

from davegui.models.app_context import AppContext, today
from davegui.models.documents.character_sources import CharacterGroup
from davegui.models.documents.document import Source, UndoGroup
from davegui.models.documents.journal_writer import JournalOwner
from davegui.rules.basics.values import put_at
from davegui.rules.basics.words import with_count
from davegui.rules.character import figures, journal
from davegui.rules.character.character import Character
from davegui.rules.character.journal import Journal
from davegui.rules.play import clock, game_sessions
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.widgets.controls import on_click, show_message

T = TypeVar("T", bound=JournalOwner)


def in_journal(edit: Callable[[Journal], Journal]) -> Callable[[T], T]:
    """Turn an edit of a journal into an edit of the character or Table that holds the journal."""
    return lambda value: put_at(value, ("journal",), edit(value.journal))


class SessionBarForm(Form):
    """The widgets of the game session bar."""

    file = "character/session_bar"

    running: QLabel
    title: QLineEdit
    rest: QPushButton
    start: QPushButton
    end: QPushButton
    confirm: QPushButton
    cancel: QPushButton


class SessionBar(View[T, SessionBarForm]):
    """A row of buttons that starts a game session, or ends it by asking for a title, awarding XP and saving."""

    asking = Signal(bool)  # True while the bar asks for a title and needs more room
    ended = Signal()

    def __init__(self, doc: Source[T], context: AppContext, players: CharacterGroup) -> None:
        """`players` are the characters who rest before a game session and are awarded XP after it."""
        super().__init__(SessionBarForm, doc, context)
        ui = self.ui
        self._players = players
        self._is_asking_for_title = False
        on_click(ui.rest, self._rest_and_start)
        on_click(ui.start, self._start)
        on_click(ui.end, lambda: self._set_asking_for_title(True))
        on_click(ui.cancel, lambda: self._set_asking_for_title(False))
        on_click(ui.confirm, self._end)
        ui.title.returnPressed.connect(self._end)

    @property
    def _characters(self) -> list[Character]:
        return self._players.characters()

    @property
    def _next_session_number(self) -> int:
        return game_sessions.next_number(self.doc.value.journal, self._characters)

    def refresh(self) -> None:
        ui = self.ui
        running = self.doc.value.journal.running
        if self._is_asking_for_title and not running:
            self._set_asking_for_title(False)
        is_asking = self._is_asking_for_title
        rest = None if running else game_sessions.rest_between(self._characters)
        show_message(ui.running, f"Session {running.session}" if running else "")
        ui.start.setVisible(not running)
        ui.rest.setVisible(rest is not None)
        ui.end.setVisible(running is not None and not is_asking)
        for widget in (ui.title, ui.confirm, ui.cancel):
            widget.setVisible(is_asking)
        if not running:
            ui.start.setText(f"Start session {self._next_session_number}")
        if rest:
            ui.rest.setToolTip(f"{with_count(rest.hours, 'hour')} of rest, which bring back Energy and Spark")
        if is_asking:
            xp_amounts = {
                figures.session_xp(character)
                for character in self._characters
                if game_sessions.is_owed_xp(character, self.doc.value.journal)
            }
            xp = f"{min(xp_amounts)} XP" if len(xp_amounts) == 1 else "XP"
            ui.confirm.setText(f"End, award {xp} and save" if xp_amounts else "End and save")

    def _rest_and_start(self) -> None:
        """Let the players' characters rest and then start the game session, as one undo step."""
        undo_group = UndoGroup()
        if rest := game_sessions.rest_between(self._characters):
            with self.doc.root.batch("Rest between sessions", undo_group):
                self._players.apply("", lambda character: clock.pass_time(character, rest))
        self._start(undo_group)

    def _start(self, undo_group: UndoGroup | None = None) -> None:
        number = self._next_session_number
        undo_name = f"Start game session {number}"
        self.doc.apply(
            undo_name, in_journal(lambda old_journal: journal.start_session(old_journal, number, today())), undo_group
        )

    def _set_asking_for_title(self, is_asking: bool) -> None:
        """Show or hide the title field and the buttons that confirm or cancel ending the game session."""
        self._is_asking_for_title = is_asking
        self.asking.emit(is_asking)
        self.invalidate()
        running = self.doc.value.journal.running
        if is_asking and running:
            self.ui.title.setText(running.title)
            self.ui.title.setFocus()
        elif running:
            self.ui.end.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._is_asking_for_title:
            self._set_asking_for_title(False)
        else:
            super().keyPressEvent(event)

    def _end(self) -> None:
        """Award XP, end the game session and save. The award comes first so that the journal lists it in this
        session.
        """
        title = self.ui.title.text()
        undo_name = "End the game session"
        undo_group = UndoGroup()
        with self.doc.root.batch(undo_name, undo_group):
            self._players.apply(
                undo_name, lambda character: game_sessions.award(character, today(), self.doc.value.journal)
            )
        if self.doc.apply(
            undo_name, in_journal(lambda old_journal: journal.end_session(old_journal, title)), undo_group
        ):
            self.context.save_wanted.emit()
            self.ended.emit()
