"""The Sheet panel, which shows a live preview of the printed pages."""

from collections.abc import Callable, Iterator
from itertools import islice

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QLabel, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.background import BackgroundWork
from davegui.models.documents.document import Document
from davegui.sheet.documents import NO_CARDS, printable_part
from davegui.sheet.options import Layout, Paper, PrintOptions
from davegui.sheet.page import Page, Pages
from davegui.storage.formats import FileValue, default_setting
from davegui.views.binding.form import Form
from davegui.views.binding.panel import Panel
from davegui.views.files import dialogs
from davegui.views.printing.printouts import LAYING_OUT, Printout, PrintoutKind, options_of, printouts
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import Command, on_click, on_toggle, show_checked, show_message
from davegui.views.widgets.pages_view import PagesView

DELAY_MS = 250  # the pause after an edit, before the pages are redrawn
PROMPT_MS = 30  # the shorter pause after the user picks another printout or option
LONG_PRINTOUTS = ("cast", "players", "journal", "directors-evening", "players-evening")  # can have hundreds of pages
LONG_PREVIEW_PAGES = 2  # how many of their pages are previewed
PRIVATE_PRINTOUTS = ("journal", "directors-handbook", "directors-evening")
PAPER_WORDS: dict[Paper, str] = {"a4": "A4", "letter": "Letter"}
CARD_WORDS: dict[Layout, str] = {"cards": "Cards", "sleeves": "Cards for sleeves"}
LAYOUT_WORDS: dict[Layout, str] = {"full": "Full", "compact": "Compact", **CARD_WORDS}


class SheetPanelForm(Form):
    """The widgets of the Sheet panel."""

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


class SheetPanel(Panel[SheetPanelForm]):
    """The Sheet panel: a live preview of a printout, with its options and the Share, Print and Export buttons.

    After a burst of edits the panel redraws once, a moment later, so that typing never has to wait for it.
    """

    def __init__(self, context: AppContext, doc: Document[FileValue] | None, wanted: PrintoutKind | None) -> None:
        super().__init__(SheetPanelForm, context)
        ui = self.ui
        self._doc = doc
        self._wanted_kind = wanted
        self._last_inputs: object = None  # what the last character sheet was laid out from
        self._shown_printout: object = None  # which document and kind of printout the visible pages belong to
        self._layout_work = BackgroundWork(self)
        self._redraw_timer = QTimer(self)
        self._redraw_timer.setSingleShot(True)
        self._redraw_timer.timeout.connect(self._draw)
        options = options_of(context.preferences)
        ui.nothing.hide()
        ui.paper.offer(PAPER_WORDS.items(), options.paper)
        ui.sheet_layout.offer(LAYOUT_WORDS.items(), options.layout)
        for box, on in ((ui.ink_saver, options.ink_saver), (ui.notes, options.notes), (ui.current, options.current)):
            show_checked(box, on)
            on_toggle(box, lambda _: self._store_options())
        for combo in (ui.what, ui.paper):
            combo.on_change(lambda _: self._store_options())
        ui.sheet_layout.on_change(self._store_layout)
        on_click(ui.zoom, lambda: context.printout_wanted.emit(""))
        context.workspace.changed.connect(self.invalidate)
        context.subject_changed.connect(self.invalidate)
        on_click(ui.share, lambda: dialogs.pop_up_menu(ui.share, self.share_items()))
        on_click(ui.export, lambda: self.export(self._wanted_kind))
        on_click(ui.print, lambda: self.print(self._wanted_kind))

    def follow(self, doc: Document[FileValue] | None, wanted: PrintoutKind | None = None) -> None:
        """Preview another document, showing the `wanted` kind of printout if one is given."""
        self._doc = doc
        self._wanted_kind = wanted
        self.invalidate()
        if self.ui.pages.pages:
            self._redraw_timer.start(PROMPT_MS)

    def _printouts(self) -> dict[PrintoutKind, Printout]:
        """Return everything that can be printed from the current document."""
        return printouts(self.context, self._doc.value if self._doc else default_setting())

    def share_items(self) -> list[tuple[str, Command]]:
        """Return the items of the Share menu."""
        from davegui.views.printing import share_menu  # imported late, because it loads every export format

        return share_menu.menu_items(self, self.context, self._printouts())

    def export(self, wanted: PrintoutKind | None = None) -> None:
        """Export the `wanted` kind of printout as a PDF, or else the selected printout unless that is private."""
        from davegui.views.printing import export_and_print

        self._send(export_and_print.export, wanted or self._public_kind)

    def print(self, wanted: PrintoutKind | None = None) -> None:
        """Print the `wanted` kind of printout, or else the selected printout unless that is private."""
        from davegui.views.printing import export_and_print

        self._send(export_and_print.send_to_printer, wanted or self._public_kind)

    @property
    def _public_kind(self) -> PrintoutKind | None:
        """The printout for the File menu and its keys. Only the panel's own buttons send a private printout."""
        return None if self._wanted_kind in PRIVATE_PRINTOUTS else self._wanted_kind

    def _send(
        self, send: Callable[[QWidget, AppContext, Printout, PrintOptions], None], kind: PrintoutKind | None
    ) -> None:
        """Pass a printout to the function that exports or prints it, unless the printout has no pages."""
        choices, options = self._printouts(), options_of(self.context.preferences)
        if kind is None or kind not in choices:
            kind = next(iter(choices))
        printout = choices[kind]
        has_pages = any(True for _ in printout.pages(options))
        if has_pages:
            send(self, self.context, printout, options)
        else:
            self.context.message.emit(NO_CARDS)

    def _store_layout(self, layout: Layout) -> None:
        """Store a layout only when the user chooses it, because the list may show Cards in place of Full."""
        self.context.preferences.layout = layout
        self._store_options()

    def _store_options(self) -> None:
        """Copy the panel's options into the preferences, and schedule a redraw."""
        ui, preferences = self.ui, self.context.preferences
        self._wanted_kind = ui.what.value
        if ui.paper.value != options_of(preferences).paper:
            preferences.paper = ui.paper.value
        preferences.ink_saver = ui.ink_saver.isChecked()
        preferences.print_notes = ui.notes.isChecked()
        preferences.current_trackers = ui.current.isChecked()
        self._redraw_timer.start(PROMPT_MS)

    def refresh(self) -> None:
        """Schedule a redraw for when the edits pause."""
        redraws_soon = self._redraw_timer.isActive() and self._redraw_timer.interval() == PROMPT_MS
        if not redraws_soon:
            has_drawn_before = self.ui.what.count() > 0
            self._redraw_timer.start(DELAY_MS if has_drawn_before else 0)

    def _draw(self) -> None:
        """Update the list of printouts, and start laying out the selected printout if it may have changed."""
        if not self.isVisible():
            self.invalidate()
            return
        ui, choices = self.ui, self._printouts()
        ui.what.offer(((kind, each.label) for kind, each in choices.items()), self._wanted_kind or next(iter(choices)))
        kind = ui.what.value or "blank"
        page_limit = LONG_PREVIEW_PAGES if kind in LONG_PRINTOUTS else None
        options = options_of(self.context.preferences)
        ui.sheet_layout.offer((CARD_WORDS if kind == "companions" else LAYOUT_WORDS).items(), options.layout)
        ui.sheet_layout.setEnabled(kind in ("sheet", "companions", "players", "players-evening"))
        character = choices[kind].character
        inputs = None
        if character:
            setting = self.context.setting_of(character)
            inputs = printable_part(character, options), options, setting.look, setting.conditions
        # A roll or a journal entry changes nothing on a character's sheet, so the sheet is not laid out again.
        if inputs is None or inputs != self._last_inputs:
            self._last_inputs = inputs
            self._layout_work.start(self._lay_out(islice(choices[kind].pages(options), page_limit)))
            self._layout_work.run_slice()
        if self._layout_work.is_working and self._shown_printout != (id(self._doc), kind):
            ui.pages.show_pages([])
            show_message(ui.nothing, LAYING_OUT)
        self._shown_printout = id(self._doc), kind

    def _lay_out(self, steps: Pages) -> Iterator[None]:
        """Lay out a printout step by step. The old pages stay on show until all the new pages are ready."""
        pages: list[Page] = []
        for page in steps:
            if page:
                pages.append(page)
            else:
                yield
        self.ui.pages.show_pages(pages)
        show_message(self.ui.nothing, "" if pages else NO_CARDS)
