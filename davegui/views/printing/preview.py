"""The printed page, live. It follows a burst of edits once, a moment later, so that typing never waits for it."""

from collections.abc import Callable, Iterator
from itertools import islice
from time import perf_counter

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QLabel, QPushButton, QWidget

from davegui.models.documents.document import Document
from davegui.models.session import Session
from davegui.sheet.documents import NO_CARDS, shown
from davegui.sheet.options import Layout, Options, Paper
from davegui.sheet.page import Page
from davegui.storage.formats import Saved, default_setting
from davegui.views.binding.form import Form
from davegui.views.binding.view import Panel
from davegui.views.files import dialogs
from davegui.views.printing.printouts import LAYING_OUT, Printout, PrintoutKind, options_of, printouts
from davegui.views.theme import px
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import Command, on_click, on_toggle, say, show_checked
from davegui.views.widgets.pages_view import PagesView

DELAY_MS = 250
PROMPT_MS = 30  # when another page is asked for, and no burst is coming
SLICE = 0.005  # seconds of work between two events
TABLE_PAGES = 2  # of a Table's printouts, which can run to hundreds
READING_WIDTH = 820
PAPER_WORDS: dict[Paper, str] = {"a4": "A4", "letter": "Letter"}
LAYOUT_WORDS: dict[Layout, str] = {"full": "Full", "compact": "Compact", "cards": "Cards"}


class PreviewForm(Form):
    file = "printing/preview"

    what: Combo[PrintoutKind]
    sheet_layout: Combo[Layout]
    zoom: QPushButton
    nothing: QLabel
    pages: PagesView
    ink_saver: QCheckBox
    notes: QCheckBox
    current: QCheckBox
    paper: Combo[Paper]
    share: QPushButton
    print: QPushButton
    export: QPushButton


class Preview(Panel[PreviewForm]):
    def __init__(self, session: Session, doc: Document[Saved] | None, wanted: PrintoutKind | None) -> None:
        super().__init__(PreviewForm, session)
        ui = self.ui
        self._doc = doc
        self._wanted = wanted
        self._drawn: object = None
        self._coming: Iterator[Page | None] = iter(())
        self._ready: list[Page] = []
        self._is_of: object = None  # the document and the kind of printout that the pages on show are of
        self._working = QTimer(self)
        self._working.setSingleShot(True)
        self._working.timeout.connect(self._lay_out)
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._draw)
        options = options_of(session.preferences)
        ui.nothing.hide()
        ui.paper.offer(PAPER_WORDS.items(), options.paper)
        ui.sheet_layout.offer(LAYOUT_WORDS.items(), options.layout)
        for box, on in ((ui.ink_saver, options.ink_saver), (ui.notes, options.notes), (ui.current, options.current)):
            show_checked(box, on)
            on_toggle(box, lambda _: self._chosen())
        for combo in (ui.what, ui.sheet_layout, ui.paper):
            combo.on_change(lambda _: self._chosen())
        on_toggle(ui.zoom, lambda on: ui.pages.setMinimumWidth(px(READING_WIDTH) if on else 0))
        session.workspace.changed.connect(self.invalidate)
        session.subject_changed.connect(self.invalidate)
        on_click(ui.share, lambda: dialogs.drop_menu(ui.share, self.share_items()))
        on_click(ui.export, self.export)
        on_click(ui.print, self.print)

    def follow(self, doc: Document[Saved] | None, wanted: PrintoutKind | None = None) -> None:
        self._doc = doc
        self._wanted = wanted
        self.invalidate()
        if self.ui.pages.pages:
            self._timer.start(PROMPT_MS)

    def _choices(self) -> dict[PrintoutKind, Printout]:
        return printouts(self.session, self._doc.value if self._doc else default_setting())

    def share_items(self) -> list[tuple[str, Command]]:
        from davegui.views.printing import sharing  # these two bring every format with them

        return sharing.menu_items(self, self.session, self._choices())

    def export(self, wanted: PrintoutKind | None = None) -> None:
        from davegui.views.printing import sending

        self._send(sending.export, wanted or self._wanted)

    def print(self) -> None:
        from davegui.views.printing import sending

        self._send(sending.print_out, self._wanted)

    def _send(self, send: Callable[[QWidget, Session, Printout, Options], None], kind: PrintoutKind | None) -> None:
        choices, options = self._choices(), options_of(self.session.preferences)
        printout = choices[kind] if kind and kind in choices else next(iter(choices.values()))
        if any(True for _ in printout.pages(options)):
            send(self, self.session, printout, options)
        else:
            self.session.told.emit(NO_CARDS)

    def _chosen(self) -> None:
        ui, preferences = self.ui, self.session.preferences
        self._wanted = ui.what.value
        if ui.paper.value != options_of(preferences).paper:
            preferences.paper = ui.paper.value
        preferences.layout = ui.sheet_layout.value or preferences.layout
        preferences.ink_saver = ui.ink_saver.isChecked()
        preferences.print_notes = ui.notes.isChecked()
        preferences.current_trackers = ui.current.isChecked()
        self._timer.start(PROMPT_MS)

    def refresh(self) -> None:
        if not (self._timer.isActive() and self._timer.interval() == PROMPT_MS):  # another page is on its way
            self._timer.start(DELAY_MS if self.ui.what.count() else 0)

    def _draw(self) -> None:
        if not self.isVisible():
            self.invalidate()
            return
        ui, choices = self.ui, self._choices()
        ui.what.offer(((kind, each.label) for kind, each in choices.items()), self._wanted or next(iter(choices)))
        kind = ui.what.value or "blank"
        ui.sheet_layout.setEnabled(kind in ("sheet", "players"))
        most = TABLE_PAGES if kind in ("cast", "players", "journal") else None
        options = options_of(self.session.preferences)
        character = choices[kind].character
        drawn = (shown(character, options), options, self.session.setting_of(character).look) if character else None
        if drawn is None or drawn != self._drawn:  # a roll or an entry in the journal changes nothing here
            self._drawn = drawn
            self._coming, self._ready = islice(choices[kind].pages(options), most), []
            self._lay_out()
        if self._working.isActive() and self._is_of != (id(self._doc), kind):
            ui.pages.show_pages([])
            say(ui.nothing, LAYING_OUT)
        self._is_of = id(self._doc), kind

    def _lay_out(self) -> None:
        """A handbook is done between the window's events. The old pages stay until it is."""
        stop = perf_counter() + SLICE
        for page in self._coming:
            if page:
                self._ready.append(page)
            elif perf_counter() > stop:
                self._working.start(0)
                return
        self._working.stop()
        self.ui.pages.show_pages(self._ready)
        say(self.ui.nothing, "" if self._ready else NO_CARDS)
