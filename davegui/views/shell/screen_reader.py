"""Announces rolls, edits and the contents of lists to a screen reader."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QAbstractItemView, QApplication, QTextBrowser, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Document
from davegui.models.documents.journal_writer import journal_of
from davegui.rules.basics import words
from davegui.rules.character import journal
from davegui.rules.play import roll_results
from davegui.storage.formats import FileValue
from davegui.views.widgets import announcements
from davegui.views.widgets.announcements import announce


def _journal_text(doc: Document[FileValue], name: str) -> str:
    """Return what the journal has just recorded about the named edit, or ""."""
    kept = journal_of(doc.value)
    line = journal.line_at(kept, (-1, -1)) if kept else None
    return line.text if line and line.kind == "event" and line.title == name else ""


class Narrator(QObject):
    """The listener that tells a screen reader what happens beyond the control that has the focus."""

    def __init__(self, window: QWidget, context: AppContext) -> None:
        super().__init__(window)
        self._window = window
        self._context = context
        context.roller.rolled.connect(self._rolled)
        context.workspace.opened.connect(self._follow)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._focused)

    def _follow(self, doc: Document[FileValue]) -> None:
        doc.stepped.connect(self._stepped)

    def _stepped(self, doc: Document[FileValue], name: str, undone: bool) -> None:
        focused = QApplication.focusWidget()
        if undone:
            announce(self._window, f"Undone: {name}", "edit")
        elif not (focused and focused.property("field")):  # a screen reader already reads a field's change
            announce(self._window, words.joined(". ", name, _journal_text(doc, name)), "edit")

    def _rolled(self) -> None:
        roller = self._context.roller
        if request := roller.request:
            announce(self._window, f"{request.label}: roll {words.dice(request.dice)}", "roll")
        elif notice := roller.notice:
            offers = words.english_list(offer.text for offer in notice.offers())
            announce(
                self._window, words.joined(". ", notice.outcome.rstrip("."), offers and f"On offer: {offers}"), "edit"
            )
        elif roll := roller.latest:
            offers = words.english_list(map(roll.label, roll.offers()))
            said = (
                roll.title,
                roll_results.headline(roll.result),
                f"Faces {roll.faces}",
                offers and f"On offer: {offers}",
            )
            announce(self._window, words.joined(". ", *said), "roll")

    def _focused(self, _: QWidget | None, now: QWidget | None) -> None:
        """Announce a text pane's text, or the row of a list with no selection, since only their names are read."""
        if now is None or not announcements.is_screen_reader_on():
            return
        if isinstance(now, QTextBrowser):
            announce(now, now.toPlainText(), "row")
        elif isinstance(now, QAbstractItemView) and now.model() and not now.selectionModel().hasSelection():
            index = now.currentIndex() if now.currentIndex().isValid() else now.model().index(0, 0)
            announce(now, index.data(Qt.ItemDataRole.AccessibleTextRole) or now.property("empty") or "", "row")
