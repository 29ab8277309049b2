"""The Import page of the Setting editor, which reads whole lists of entries from spreadsheets and text."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial, reduce
from html import escape
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QHideEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QLabel, QPushButton, QSizePolicy, QWidget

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
from davegui.storage.importing import limits, sources
from davegui.storage.importing.listing import Found, Listing
from davegui.storage.importing.outline import Outline
from davegui.storage.importing.preview import Line, Place
from davegui.storage.importing.prose import with_outline
from davegui.storage.importing.questions import Reading
from davegui.views.binding.form import Form, embed
from davegui.views.binding.view import View
from davegui.views.entries.entry_html import entry_html, heading, paragraph
from davegui.views.files import dialogs, portraits
from davegui.views.files.progress import run_with_progress
from davegui.views.printing import setting_exports
from davegui.views.setting.import_outline import OutlinePanel
from davegui.views.theme import colours, px
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click, on_toggle, show_checked, show_message
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.prose_pane import ProsePane
from davegui.views.widgets.rows_view import RowsView

FILE_KINDS = f"Spreadsheets and text ({' '.join(f'*{suffix}' for suffix in sources.SUFFIXES)})"
READING = "Reading the list…"
_ROWS_SHOWN = 12  # of a list that a question is about
_LETTERS_SHOWN = 120  # of each of their cells
_TABLE = (
    ("Name", "Stat", "Needs", "Knack when", "Description"),
    ("Cloud Reader", "Smarts", "Smarts 3", "reading the sky", "You know tomorrow's weather."),
)
_PROSE = (("SMARTS BOONS",), ("Cloud Reader: You know tomorrow's weather. You gain Knack on rolls to read the sky.",))


def _example_html(rows: Sequence[Sequence[str]]) -> str:
    head, *body = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in rows)
    style = f"margin: 0 0 {px(14)}px {px(14)}px; color: {colours['muted'].name()}"
    lines = f'<tr style="font-weight: bold">{head}</tr>' + "".join(f"<tr>{row}</tr>" for row in body)
    ground = colours["hover"].name()
    return f'<table cellpadding="{px(5)}" cellspacing="0" bgcolor="{ground}" style="{style}">{lines}</table>'


def _first_rows_html(listing: Listing) -> str:
    rows = [listing.headings, *(row.cells for row in listing.rows[:_ROWS_SHOWN])]
    return _example_html([[cell[:_LETTERS_SHOWN] for cell in cells] for cells in rows])


def _intro_html() -> str:
    table = (
        "Copy the rows with their headings, or use the whole file. A list needs only "
        "a column of names. It can also have columns such as Description, Stat, Needs, Spark, Code and Price."
    )
    prose = (
        "Copy the text with its headings, such as VIGOR BOONS. An entry's name can be on a line of its own, or come "
        "before a colon. If the text plainly states an effect, davegui proposes that effect."
    )
    return (
        heading("What a list can look like")
        + paragraph(table, "From a spreadsheet.", "accent")
        + _example_html(_TABLE)
        + paragraph(prose, "From the book.", "accent")
        + _example_html(_PROSE)
        + paragraph("If a list can be read in two ways, davegui asks.")
        + paragraph(f"A list can have {limits.MAX_ROWS:,} rows and {limits.MAX_COLUMNS} columns.", tone="muted")
    )


class ImportForm(Form):
    """The widgets of the Import page."""

    file = "setting/importing"

    paste_another: QPushButton
    choose_others: QPushButton
    template: QPushButton
    trouble: QLabel
    start: QWidget
    choose: QPushButton
    paste: QPushButton
    intro: ProsePane
    found: QWidget
    asking: QFrame
    question: QLabel
    choices: Combo[Listing]
    worth: NumberEdit
    answer: QPushButton
    outline_slot: QWidget
    previewed: QWidget
    lines: RowsView[Line]
    detail: ProsePane
    reading: QWidget
    kind: Combo[Category]
    correct: QPushButton
    columns: RowsView[tuple[Reading, int]]
    propose: QCheckBox
    proposals: RowsView[tuple[Place, Effect]]
    summary: QLabel
    ask_again: QPushButton
    cancel: QPushButton
    take: QPushButton


class ImportPage(View[Setting, ImportForm]):
    """The page that reads a pasted or dropped list, previews what would change, and imports it as one undo step."""

    def __init__(self, doc: Source[Setting], context: AppContext, done: Callable[[Category], object]) -> None:
        """`done` is called with a list that has gained entries."""
        super().__init__(ImportForm, doc, context)
        ui = self.ui
        self.came_from: Category | None = None  # the list from whose page the user came here
        self._done = done
        self._pending = PendingImport(Found(), doc.value)
        self._lines = LinesModel(lambda: self._pending, self.invalidate)
        self._columns = ColumnsModel(self._assign_column)
        self._proposals = ProposalsModel(lambda: self._pending, self.invalidate)
        self._outline = embed(ui.outline_slot, OutlinePanel, context, self._accept_outline)
        ui.trouble.hide()
        ui.lines.attach(self._lines)
        ui.lines.double_click_acts = False
        ui.columns.attach(self._columns, keeps_one=False)
        ui.columns.set_widths((150,))
        ui.proposals.attach(self._proposals, keeps_one=False)
        ui.lines.on_pick(self._show_line)
        ui.kind.offer((category, CATEGORY_WORDS[category]) for category in LIST_CATEGORIES)
        ui.kind.on_change(self._change_kind)
        ui.choices.on_change(lambda _: ui.answer.setEnabled(True))
        ui.worth.on_enter(self._answer)
        on_click(ui.answer, self._answer)
        on_click(ui.ask_again, lambda: self._reread(self._pending.unanswered))
        on_click(ui.correct, ui.lines.with_current(self._reopen_outline))
        on_toggle(ui.propose, self._propose)
        on_click(ui.paste, self.paste)
        on_click(ui.paste_another, self.paste)
        on_click(ui.choose, self._choose)
        on_click(ui.choose_others, self._choose)
        on_click(ui.template, lambda: setting_exports.export_workbook(self, context, doc.value))
        on_click(ui.cancel, self._clear)
        on_click(ui.take, self._take)
        self.setAcceptDrops(True)
        self.setFocusProxy(ui.choose)

    def _choose(self) -> None:
        if paths := dialogs.ask_files(self, "Import", self.context.preferences.recent, FILE_KINDS):
            self.read_files(paths)

    def paste(self) -> None:
        self._read_data(QGuiApplication.clipboard().mimeData())

    def _read_data(self, data: QMimeData | None) -> None:
        if data and (paths := portraits.local_files(data)):
            self.read_files(paths)
        elif data and (text := data.text()).strip():
            self._read(lambda: sources.from_text(text))
        else:
            show_message(self.ui.trouble, "There is no text to paste. Copy some rows or some of the book first.")

    def read_files(self, paths: Sequence[Path]) -> None:
        self._read(lambda: reduce(Found.with_more, map(sources.from_file, paths)))

    def _read(self, find: Callable[[], Found]) -> None:
        setting = self.doc.value
        came_from, self.came_from = self.came_from, None
        try:
            with suppress(Cancelled):
                self._start(
                    run_with_progress(self, READING, lambda: PendingImport(find().pasted_on(came_from), setting))
                )
        except FileError as error:
            show_message(self.ui.trouble, f"{error.path.name} could not be read: {error.cause}.")
        except InvalidContent as error:
            show_message(self.ui.trouble, f"The text could not be read: {error}.")

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # The user may minimize the window to go and copy the list.
            self.came_from = None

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
        self._show_next_step()

    def _show_next_step(self) -> None:
        """Refresh the page, and focus the control that the Director needs next."""
        ui = self.ui
        self.refresh()
        if ui.outline_slot.isVisibleTo(self):
            self._outline.setFocus()
        elif self._pending.asking:
            (ui.choices if ui.worth.isHidden() else ui.worth).setFocus()
        elif self._pending.chosen:
            ui.take.setFocus()
        else:
            self.setFocus()

    def _reread(self, found: Found) -> None:
        """Preview the lists again after an answer or a correction, and stay on the list that was selected."""
        lines = self.ui.lines
        index = lines.current.at[0] if lines.current else -1
        with suppress(Cancelled):
            self._pending = run_with_progress(self, READING, partial(self._pending.again, found, self.doc.value))
        self._lines.show(self._pending.lines)
        if lines.current is None or lines.current.at[0] != index:
            lines.select(next((each.at for each in self._pending.lines if each.at[0] == index), None))
        self.invalidate()

    def _change_kind(self, category: Category) -> None:
        if line := self.ui.lines.current:
            self._reread(self._pending.with_kind(line.at[0], category))

    def _assign_column(self, column: int, field: str) -> None:
        if (line := self.ui.lines.current) and line.reading:
            self._reread(self._pending.with_column(line.at[0], line.reading.category, column, field))

    def _answer(self) -> None:
        line = self._pending.asking
        found = self._pending.found
        if line and line.question and line.question.coin:
            self.ui.worth.interpretText()
            self._reread(found._replace(coins={**found.coins, line.question.coin: self.ui.worth.value()}))
        elif line and (listing := self.ui.choices.value):
            self._reread(found.with_listing(line.at[0], listing))
        self.ui.worth.show_value(1)
        self.ui.lines.select_numbers([0])
        self._show_next_step()

    def _accept_outline(self, outline: Outline) -> None:
        if line := self._pending.asking:
            self._read_by_outline(line, outline)

    def _reopen_outline(self, line: Line) -> None:
        if line.reading and (outline := line.reading.listing.outline):
            self._read_by_outline(line, outline._replace(is_accepted=False))

    def _read_by_outline(self, line: Line, outline: Outline) -> None:
        self._reread(with_outline(self._pending.found, line.at[0], outline))
        self.ui.lines.select_numbers([0])
        self._show_next_step()

    def _show_question(self) -> None:
        ui = self.ui
        line = self._pending.asking
        outline = line.question.outline if line and line.question else None
        self._outline.ask_about(outline, line is not None and self._pending.found.listings[line.at[0]].is_prose)
        ui.outline_slot.setVisible(outline is not None)
        for widget in (ui.previewed, ui.take):
            widget.setVisible(outline is None)
        ui.asking.setVisible(line is not None and outline is None)
        if line and line.question:
            is_about_coin = bool(line.question.coin)
            ui.question.setText(line.question.text)
            ui.worth.setVisible(is_about_coin)
            ui.choices.setVisible(not is_about_coin)
            ui.choices.offer((choice.listing, choice.label) for choice in line.question.choices)
            ui.choices.setAccessibleDescription(line.says)
            ui.worth.setAccessibleDescription(line.says)
            ui.answer.setEnabled(is_about_coin or ui.choices.value is not None)

    def _propose(self, on: bool) -> None:
        self._pending.takes_proposals = on
        self.invalidate()

    def _preview_again(self) -> None:
        """Preview the import again for the changed Setting. If that is cancelled, the old preview cannot stay."""
        try:
            self._pending = run_with_progress(
                self, READING, partial(self._pending.again, self._pending.found, self.doc.value)
            )
        except Cancelled:
            self._pending = PendingImport(Found(), self.doc.value)

    def refresh(self) -> None:
        if self._pending.setting is not self.doc.value:
            self._preview_again()
        ui = self.ui
        pending = self._pending
        ui.start.setVisible(not pending.lines)
        ui.intro.show_html(_intro_html())
        for widget in (ui.found, ui.paste_another, ui.choose_others):
            widget.setVisible(bool(pending.lines))
        self.setFocusProxy(ui.paste_another if pending.lines else ui.choose)
        self._lines.show(pending.lines)
        chosen = len(pending.chosen)
        ui.summary.setText(pending.summary())
        ui.ask_again.setVisible(pending.found is not pending.unanswered)
        self._show_question()
        ui.take.setText(f"Import {chosen:,}" if chosen else "Import")
        ui.take.setEnabled(bool(chosen))
        show_checked(ui.propose, pending.takes_proposals)
        self._show_line()

    def _show_line(self) -> None:
        ui = self.ui
        line = ui.lines.current
        reading = line.reading if line else None
        has_columns = reading is not None and not reading.listing.is_prose
        has_proposals = line is not None and bool(line.proposals)
        ui.detail.show_html(self._line_html(line) if line else "")
        ui.reading.setVisible(reading is not None)
        height = QSizePolicy.Policy.Preferred if has_columns or has_proposals else QSizePolicy.Policy.Fixed
        ui.reading.setSizePolicy(QSizePolicy.Policy.Preferred, height)
        ui.kind.show_value(reading.category if reading else None)
        ui.columns.setVisible(has_columns)
        ui.correct.setVisible(reading is not None and reading.listing.outline is not None)
        ui.propose.setVisible(has_proposals)
        ui.proposals.setVisible(has_proposals)
        ui.proposals.setEnabled(self._pending.takes_proposals)
        self._columns.load(reading)
        self._proposals.load(line)

    def _line_html(self, line: Line) -> str:
        if line.question:
            listing = self._pending.found.listings[line.at[0]]
            return heading("How the list starts") + paragraph(listing.where, tone="muted") + _first_rows_html(listing)
        entry = self._pending.entry(line)
        if entry is None or line.arrival is None or line.category is None:
            return heading(line.name) + paragraph(line.says, tone="bad" if line.is_trouble else "text")
        setting = self.doc.value
        more = ""
        if isinstance(entry, Gear):
            price = entry.price_text(setting.rules.currency)
            more = paragraph(joined(" · ", equipment.summary(setting.rules, entry), price))
        html = entry_html(entry, more=more)
        if line.outcome == "replaces" and line.arrival.place is not None:
            old = getattr(setting, line.category)[line.arrival.place]
            html += paragraph(joined(": ", old.title, old.text), "It replaces", "accent")
        if self._pending.does_nothing(line):
            html += paragraph("It is only text, and will do nothing in play until you give it an effect.", tone="muted")
        says = joined(" · ", line.says, "Struck" if line.arrival.struck else "")
        return html + paragraph(says, tone="accent" if line.remark else "muted")

    def _take(self) -> None:
        """Import the chosen lines. What could not be read stays on show, to be answered or pasted again."""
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
        unread = faults - sum(line.question is not None for line in pending.lines)
        left = f"{with_count(unread, 'row')} could not be read." if unread else ""
        if pending.asking:
            left = joined(" ", left, "The rest is waiting for your answer.")
        self.context.message.emit(joined(" ", f"Imported {what}.", left, "Undo takes it back."))
        if not faults and (category := next((line.category for line in chosen if line.category), None)):
            self._done(category)
