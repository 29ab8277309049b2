"""The printed page, live. It follows a burst of edits once, a moment later, so that typing never waits for it."""

from itertools import islice
from typing import Any

from PySide6.QtCore import QTimer

from davegui.models.documents.document import Document
from davegui.models.session import Session
from davegui.views.binding import controls
from davegui.views.binding.view import Panel
from davegui.views.printing import output as printing

DELAY_MS = 250
PROMPT_MS = 30  # when another page is asked for, and no burst is coming
TABLE_PAGES = 2  # of a Table's printouts, which can run to hundreds
READING_WIDTH = 820


class Preview(Panel):
    form = "printing/preview"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        ui = self.ui
        self._doc: Document[Any] | None = None
        self._wanted: str | None = None
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._draw)
        controls.write(ui.paper, printing.paper_of(session))
        controls.write(ui.current, session.preferences.current_trackers)
        for widget in (ui.what, ui.paper, ui.current):
            controls.listen(widget, self._chosen)
        ui.zoom.toggled.connect(lambda on: ui.pages.setMinimumWidth(READING_WIDTH * on))
        session.workspace.changed.connect(self.invalidate)
        session.subject_changed.connect(self.invalidate)
        self.on_click(export=self.export, print=self.print)

    def follow(self, doc: Document[Any] | None, wanted: str | None = None) -> None:
        self._doc, self._wanted = doc, wanted
        self.invalidate()
        if self.ui.pages.pages:
            self._timer.start(PROMPT_MS)

    def printout(self, wanted: str | None = None) -> printing.Printout:
        choices = printing.printouts(self.session, self._doc)
        return choices.get(wanted or self._wanted or "") or next(iter(choices.values()))

    def export(self, wanted: str | None = None) -> None:
        printing.export(self, self.session, self.printout(wanted))

    def print(self) -> None:
        printing.print_out(self, self.session, self.printout())

    def _chosen(self) -> None:
        preferences, self._wanted = self.session.preferences, controls.read(self.ui.what)
        if (paper := controls.read(self.ui.paper)) != printing.paper_of(self.session):
            preferences.paper = paper
        preferences.current_trackers = controls.read(self.ui.current)
        self._timer.start(PROMPT_MS)

    def refresh(self) -> None:
        if not (self._timer.isActive() and self._timer.interval() == PROMPT_MS):  # another page is on its way
            self._timer.start(DELAY_MS if self.ui.pages.pages else 0)

    def _draw(self) -> None:
        if self.isVisible():
            choices = printing.printouts(self.session, self._doc)
            controls.fill(self.ui.what, ((name, each.label) for name, each in choices.items()), self._wanted)
            most = TABLE_PAGES if controls.read(self.ui.what) in ("cast", "stars") else None
            self.ui.pages.show_pages(list(islice(self.printout().pages(), most)))
        else:
            self.invalidate()
