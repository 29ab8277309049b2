"""The printed page, live. It follows a burst of edits once, a moment later, so that typing never waits for it."""

from itertools import islice

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QPushButton

from davegui.models.documents.document import Document
from davegui.models.session import Session
from davegui.sheet.page import Paper
from davegui.storage.formats import Saved
from davegui.views.binding.form import Form
from davegui.views.binding.view import Panel
from davegui.views.printing import output as printing
from davegui.views.printing.output import PrintoutKind
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click, on_toggle, show_checked
from davegui.views.widgets.pages_view import PagesView

DELAY_MS = 250
PROMPT_MS = 30  # when another page is asked for, and no burst is coming
TABLE_PAGES = 2  # of a Table's printouts, which can run to hundreds
READING_WIDTH = 820
PAPER_WORDS: dict[Paper, str] = {"a4": "A4", "letter": "Letter"}


class PreviewForm(Form):
    file = "printing/preview"

    what: Combo[PrintoutKind]
    paper: Combo[Paper]
    zoom: QPushButton
    pages: PagesView
    current: QCheckBox
    print: QPushButton
    export: QPushButton


class Preview(Panel[PreviewForm]):
    def __init__(self, session: Session) -> None:
        super().__init__(PreviewForm, session)
        ui = self.ui
        self._doc: Document[Saved] | None = None
        self._wanted: PrintoutKind | None = None
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._draw)
        ui.paper.offer(PAPER_WORDS.items(), printing.paper_of(session))
        show_checked(ui.current, session.preferences.current_trackers)
        ui.what.on_change(lambda _: self._chosen())
        ui.paper.on_change(lambda _: self._chosen())
        on_toggle(ui.current, lambda _: self._chosen())
        on_toggle(ui.zoom, lambda on: ui.pages.setMinimumWidth(READING_WIDTH if on else 0))
        session.workspace.changed.connect(self.invalidate)
        session.subject_changed.connect(self.invalidate)
        on_click(ui.export, self.export)
        on_click(ui.print, self.print)

    def follow(self, doc: Document[Saved] | None, wanted: PrintoutKind | None = None) -> None:
        self._doc, self._wanted = doc, wanted
        self.invalidate()
        if self.ui.pages.pages:
            self._timer.start(PROMPT_MS)

    def printout(self, wanted: PrintoutKind | None = None) -> printing.Printout:
        choices = printing.printouts(self.session, self._doc)
        kind = wanted or self._wanted
        return choices[kind] if kind and kind in choices else next(iter(choices.values()))

    def export(self, wanted: PrintoutKind | None = None) -> None:
        printing.export(self, self.session, self.printout(wanted))

    def print(self) -> None:
        printing.print_out(self, self.session, self.printout())

    def _chosen(self) -> None:
        preferences = self.session.preferences
        self._wanted = self.ui.what.value
        if (paper := self.ui.paper.value) != printing.paper_of(self.session):
            preferences.paper = paper
        preferences.current_trackers = self.ui.current.isChecked()
        self._timer.start(PROMPT_MS)

    def refresh(self) -> None:
        if not (self._timer.isActive() and self._timer.interval() == PROMPT_MS):  # another page is on its way
            self._timer.start(DELAY_MS if self.ui.pages.pages else 0)

    def _draw(self) -> None:
        if self.isVisible():
            choices = printing.printouts(self.session, self._doc)
            self.ui.what.offer(((name, each.label) for name, each in choices.items()), self._wanted)
            most = TABLE_PAGES if self.ui.what.value in ("cast", "stars") else None
            self.ui.pages.show_pages(list(islice(self.printout().pages(), most)))
        else:
            self.invalidate()
