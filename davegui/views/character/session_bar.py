"""Starting and ending a game session, for a character or a Table."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton

from davegui.models.documents.chronicler import Keeper
from davegui.models.documents.crowd import Crowd
from davegui.models.documents.document import Source, UndoGroup
from davegui.models.session import Session, today
from davegui.rules.basics.values import put_at
from davegui.rules.basics.words import count
from davegui.rules.character import figures, journal
from davegui.rules.character.character import Character
from davegui.rules.character.journal import Journal
from davegui.rules.play import clock, game_sessions
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.widgets.controls import on_click, say

T = TypeVar("T", bound=Keeper)


def in_journal(edit: Callable[[Journal], Journal]) -> Callable[[T], T]:
    return lambda value: put_at(value, ("journal",), edit(value.journal))


class SessionBarForm(Form):
    file = "character/session_bar"

    running: QLabel
    title: QLineEdit
    rest: QPushButton
    start: QPushButton
    end: QPushButton
    confirm: QPushButton
    cancel: QPushButton


class SessionBar(View[T, SessionBarForm]):
    asking = Signal(bool)  # for a title, which needs the room
    ended = Signal()

    def __init__(self, doc: Source[T], session: Session, players: Crowd) -> None:
        """The `players` are those who rest before a game session, and have XP for it."""
        super().__init__(SessionBarForm, doc, session)
        ui = self.ui
        self._players = players
        self._is_asking = False
        on_click(ui.rest, self._rest_and_start)
        on_click(ui.start, self._start)
        on_click(ui.end, lambda: self._ask(True))
        on_click(ui.cancel, lambda: self._ask(False))
        on_click(ui.confirm, self._end)
        ui.title.returnPressed.connect(self._end)

    @property
    def _cast(self) -> list[Character]:
        return self._players.characters()

    @property
    def _number(self) -> int:
        return game_sessions.next_number(self.doc.value.journal, self._cast)

    def refresh(self) -> None:
        ui = self.ui
        running = self.doc.value.journal.running
        if self._is_asking and not running:
            self._ask(False)
        asking = self._is_asking
        rest = None if running else game_sessions.rest_between(self._cast)
        say(ui.running, f"Session {running.session}" if running else "")
        ui.start.setVisible(not running)
        ui.rest.setVisible(rest is not None)
        ui.end.setVisible(running is not None and not asking)
        for widget in (ui.title, ui.confirm, ui.cancel):
            widget.setVisible(asking)
        if not running:
            ui.start.setText(f"Start session {self._number}")
        if rest:
            ui.rest.setToolTip(f"{count(rest.hours, 'hour')} of rest, which bring back Energy and Spark")
        if asking:
            owed = {
                figures.session_xp(character)
                for character in self._cast
                if game_sessions.is_owed_xp(character, self.doc.value.journal)
            }
            xp = f"{min(owed)} XP" if len(owed) == 1 else "XP"
            ui.confirm.setText(f"End, award {xp} and save" if owed else "End and save")

    def _rest_and_start(self) -> None:
        group = UndoGroup()
        if rest := game_sessions.rest_between(self._cast):
            with self.doc.root.batch("Rest between sessions", group):
                self._players.apply("", lambda character: clock.pass_time(character, rest))
        self._start(group)

    def _start(self, group: UndoGroup | None = None) -> None:
        number = self._number
        name = f"Start game session {number}"
        self.doc.apply(name, in_journal(lambda kept: journal.start(kept, number, today())), group)

    def _ask(self, asking: bool) -> None:
        self._is_asking = asking
        self.asking.emit(asking)
        self.invalidate()
        running = self.doc.value.journal.running
        if asking and running:
            self.ui.title.setText(running.title)
            self.ui.title.setFocus()
        elif running:
            self.ui.end.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._is_asking:
            self._ask(False)
        else:
            super().keyPressEvent(event)

    def _end(self) -> None:
        """The award comes first, so that its line is in the session."""
        title = self.ui.title.text()
        name = "End the game session"
        group = UndoGroup()
        with self.doc.root.batch(name, group):
            self._players.apply(name, lambda character: game_sessions.award(character, today(), self.doc.value.journal))
        if self.doc.apply(name, in_journal(lambda kept: journal.end(kept, title)), group):
            self.session.save_wanted.emit()
            self.ended.emit()
