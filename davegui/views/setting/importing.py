"""The Import page of the Setting editor, which reads whole lists of entries from spreadsheets and text."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial, reduce
from html import escape
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QCheckBox, QLabel, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.item_models.importing import ColumnsModel, LinesModel, PendingImport, ProposalsModel
from davegui.rules.basics.effects import Effect
from davegui.rules.basics.entries import Gear
from davegui.rules.basics.words import joined, with_count
from davegui.rules.building import equipment
from davegui.rules.setting.setting import CATEGORY_WORDS, LIST_CATEGORIES, Category, Setting
from davegui.runner import Cancelled
from davegui.storage.errors import FileError, InvalidContent
from davegui.storage.importing import sources
from davegui.storage.importing.listing import Found, Listing
from davegui.storage.importing.preview import Line, summary
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.entries.entry_html import entry_html, heading, paragraph
from davegui.views.files import dialogs, portraits
from davegui.views.files.progress import run_with_progress
from davegui.views.printing import setting_exports
from davegui.views.theme import colours, px
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click, on_toggle, show_checked, show_message
from davegui.views.widgets.prose_pane import ProsePane
from davegui.views.widgets.rows_view import RowsView

FILE_KINDS = f"Spreadsheets and text ({' '.join(f'*{suffix}' for suffix in sources.SUFFIXES)})"
READING = "Reading the list…"
_TABLE = (
    ("Name", "Stat", "Needs", "Knack when", "Description"),
    ("Cloud Reader", "Smarts", "Smarts 3", "reading the sky", "You know tomorrow's weather."),
)
_PROSE = (("SMARTS BOONS",), ("Cloud Reader: You know tomorrow's weather. You gain Knack on rolls to read the sky.",))


def _example_html(rows: Sequence[Sequence[str]]) -> str:
    head, *body = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in rows)
    style = f"margin: 0 0 {px(14)}px {px(14)}px; color: {colours['muted'].name()}"
    lines = f'<tr style="font-weight: bold">{head}</tr>' + "".join(f"<tr>{row}</tr>" for row in body)
    ground = colours["window"].name()
    return f'<table cellpadding="{px(5)}" cellspacing="0" bgcolor="{ground}" style="{style}">{lines}</table>'


def _intro_html() -> str:
    table = (
        "Copy the rows with their headings, or drop a CSV, TSV, .xlsx or .ods file here. Only a column headed Name is "
        "needed. Others may be Stat, Needs, Knack when, Spark, Description, Code, Armor Rating, Price and so on."
    )
    prose = (
        "Copy its text: a name on its own line with paragraphs under it, or “Name: text”, under headings such as "
        "VIGOR BOONS. Where the text plainly states an effect, it is proposed."
    )
    return (
        heading("Paste or drop a list")
        + paragraph(table, "From a spreadsheet.", "accent")
        + _example_html(_TABLE)
        + paragraph(prose, "From the book.", "accent")
        + _example_html(_PROSE)
        + paragraph("You see what would change before anything does, and one Undo takes it all back.")
        + paragraph(f"Up to {sources.MAX_ROWS:,} rows and {sources.MAX_COLUMNS} columns at once.", tone="muted")
    )


class ImportForm(Form):
    """The widgets of the Import page."""

    file = "setting/importing"

    paste: QPushButton
    choose: QPushButton
    template: QPushButton
    trouble: QLabel
    intro: ProsePane
    found: QWidget
    lines: RowsView[Line]
    detail: ProsePane
    reading: QWidget
    kind: Combo[Category]
    columns: RowsView[tuple[Listing, int]]
    propose: QCheckBox
    proposals: RowsView[tuple[tuple[int, int], Effect]]
    summary: QLabel
    cancel: QPushButton
    take: QPushButton


class ImportPage(View[Setting, ImportForm]):
    """The page that reads a pasted or dropped list, previews what would change, and imports it as one undo step."""

    def __init__(self, doc: Source[Setting], context: AppContext, done: Callable[[Category], object]) -> None:
        """`done` is told of a list that has gained something."""
        super().__init__(ImportForm, doc, context)
        ui = self.ui
        self.usual: Category = "boons"  # what a list is of, if nothing about it says
        self._done = done
        self._pending = PendingImport(Found(), doc.value)
        self._lines = LinesModel(lambda: self._pending, self.invalidate)
        self._columns = ColumnsModel(lambda column, field: self._reread(lambda each: each.assigned(column, field)))
        self._proposals = ProposalsModel(lambda: self._pending, self.invalidate)
        ui.trouble.hide()
        ui.lines.attach(self._lines)
        ui.columns.attach(self._columns, keeps_one=False)
        ui.columns.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        ui.columns.set_widths((150,))
        ui.proposals.attach(self._proposals, keeps_one=False)
        ui.lines.on_pick(self._show_line)
        ui.kind.offer((category, CATEGORY_WORDS[category]) for category in LIST_CATEGORIES)
        ui.kind.on_change(lambda category: self._reread(lambda each: each.read_as(category)))
        on_toggle(ui.propose, self._propose)
        on_click(ui.paste, self.paste)
        on_click(ui.choose, self._choose)
        on_click(ui.template, lambda: setting_exports.export_workbook(self, context, doc.value))
        on_click(ui.cancel, self._clear)
        on_click(ui.take, self._take)
        self.setAcceptDrops(True)
        self.setFocusProxy(ui.paste)

    def _choose(self) -> None:
        if paths := dialogs.ask_files(self, "Import", self.context.preferences.recent, FILE_KINDS):
            self.read_files(paths)

    def paste(self) -> None:
        self._read_data(QGuiApplication.clipboard().mimeData())

    def _read_data(self, data: QMimeData | None) -> None:
        if data and (paths := portraits.local_files(data)):
            self.read_files(paths)
        elif data and (text := data.text()).strip():
            self._read(lambda: sources.from_text(text, self.usual))
        else:
            show_message(self.ui.trouble, "There is no text to paste. Copy some rows or some of the book first.")

    def read_files(self, paths: Sequence[Path]) -> None:
        self._read(lambda: reduce(Found.with_more, (sources.from_file(path, self.usual) for path in paths)))

    def _read(self, find: Callable[[], Found]) -> None:
        setting = self.doc.value
        try:
            with suppress(Cancelled):
                self._start(run_with_progress(self, READING, lambda: PendingImport(find(), setting)))
        except FileError as error:
            show_message(self.ui.trouble, f"{error.path.name} could not be read: {error.cause}.")
        except InvalidContent as error:
            show_message(self.ui.trouble, f"The text could not be read: {error}.")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasText() and not event.mimeData().hasUrls():  # files are the window's to hand out
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._read_data(event.mimeData())

    def _clear(self) -> None:
        self._start(PendingImport(Found(), self.doc.value))

    def _start(self, pending: PendingImport) -> None:
        self._lines.show([])
        self._proposals.show([])
        self._pending = pending
        self.ui.trouble.hide()
        self.invalidate()
        (self.ui.take if self._pending.chosen else self.ui.paste).setFocus()

    def _reread(self, change: Callable[[Listing], Listing]) -> None:
        line = self.ui.lines.current
        if line and (listing := self._pending.listing(line)):
            with suppress(Cancelled):
                self._pending = run_with_progress(
                    self, READING, partial(self._pending.reread, line.at[0], change(listing))
                )
            self._lines.show(self._pending.lines)
            current = self.ui.lines.current
            if current is None or current.at[0] != line.at[0]:  # the Director is not done with this list yet
                self.ui.lines.select(next((each.at for each in self._pending.lines if each.at[0] == line.at[0]), None))
            self.invalidate()

    def _propose(self, on: bool) -> None:
        self._pending.takes_proposals = on
        self.invalidate()

    def _follow(self) -> None:
        """A preview is of one Setting, so it cannot stay if it is not made again for the changed one."""
        try:
            self._pending = run_with_progress(
                self, READING, partial(self._pending.again, self._pending.found, self.doc.value)
            )
        except Cancelled:
            self._pending = PendingImport(Found(), self.doc.value)

    def refresh(self) -> None:
        if self._pending.setting is not self.doc.value:
            self._follow()
        ui = self.ui
        pending = self._pending
        ui.intro.setVisible(not pending.lines)
        ui.intro.show_html(_intro_html())
        ui.found.setVisible(bool(pending.lines))
        self._lines.show(pending.lines)
        chosen = len(pending.chosen)
        ui.summary.setText(summary(pending.lines))
        ui.take.setText(f"Import {chosen:,}" if chosen else "Import")
        ui.take.setEnabled(bool(chosen))
        show_checked(ui.propose, pending.takes_proposals)
        self._show_line()

    def _show_line(self) -> None:
        ui = self.ui
        line = ui.lines.current
        listing = self._pending.listing(line)
        is_prose = listing is not None and listing.is_prose
        ui.detail.show_html(self._html(line) if line else "")
        ui.reading.setVisible(listing is not None)
        ui.kind.show_value(listing.shelf if listing else None)
        ui.columns.setVisible(not is_prose)
        ui.propose.setVisible(is_prose)
        ui.proposals.setVisible(is_prose)
        ui.proposals.setEnabled(self._pending.takes_proposals)
        self._columns.load(listing)
        self._proposals.load(line)

    def _html(self, line: Line) -> str:
        entry = self._pending.entry(line)
        if entry is None or line.arrival is None or line.shelf is None:
            return heading(line.name) + paragraph(line.says, tone="bad" if line.is_trouble else "text")
        setting = self.doc.value
        more = ""
        if isinstance(entry, Gear):
            price = entry.price_text(setting.rules.currency)
            more = paragraph(joined(" · ", equipment.summary(setting.rules, entry), price))
        html = entry_html(entry, more=more)
        if line.outcome == "replaces" and line.arrival.place is not None:
            old = getattr(setting, line.shelf)[line.arrival.place]
            html += paragraph(joined(": ", old.title, old.text), "It replaces", "accent")
        return html + paragraph(joined(" · ", line.says, "Struck" if line.arrival.struck else ""), tone="muted")

    def _take(self) -> None:
        """What could not be read stays on show, so that it can be mended and pasted again."""
        pending = self._pending
        chosen = pending.chosen
        what = with_count(len(chosen), "entry", "entries")
        try:
            after = run_with_progress(self, "Importing…", pending.applied)
        except Cancelled:
            return
        faults = sum(line.is_trouble for line in pending.lines)
        if not faults:
            self._clear()  # first, or all of it would be previewed once more
        self.doc.apply(f"Import {what}", lambda _: after)
        left = f"{with_count(faults, 'row')} could not be read." if faults else ""
        self.context.told.emit(joined(" ", f"Imported {what}.", left, "Undo takes it back."))
        if not faults and (category := next((line.shelf for line in chosen if line.shelf), None)):
            self._done(category)
