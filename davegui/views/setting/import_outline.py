"""The part of the Import page that asks whether the right entries were found."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QLabel, QPlainTextEdit, QPushButton

from davegui.models.app_context import AppContext
from davegui.models.item_models.import_outline import OutlineModel, OutlineRow
from davegui.rules.basics.words import joined, sentence, with_count
from davegui.storage.errors import InvalidContent
from davegui.storage.importing.listing import place_of
from davegui.storage.importing.outline import Outline, Role
from davegui.storage.importing.shapes import rewritten
from davegui.views.binding.form import Form
from davegui.views.binding.panel import Panel
from davegui.views.entries.entry_html import heading, paragraph
from davegui.views.widgets.controls import on_click, on_toggle
from davegui.views.widgets.prose_pane import ProsePane
from davegui.views.widgets.rows_view import RowsView


class OutlineForm(Form):
    """The widgets of the question about which lines are entries."""

    file = "setting/import_outline"

    advice: QLabel
    accept: QPushButton
    lines: RowsView[OutlineRow]
    passage: ProsePane
    as_entry: QPushButton
    as_text: QPushButton
    leave_out: QPushButton
    select_alike: QPushButton
    every_line: QCheckBox
    text: QPlainTextEdit
    edit_text: QPushButton


class OutlinePanel(Panel[OutlineForm]):
    """The names that were found in a text, with the buttons that correct them and the button that accepts them."""

    def __init__(self, context: AppContext, accept: Callable[[Outline], None]) -> None:
        super().__init__(OutlineForm, context)
        ui = self.ui
        self._asked: Outline | None = None
        self._outline = Outline("", (), {})  # with the corrections so far
        self._rows = OutlineModel()
        self._buttons: dict[Role, QPushButton] = {"entry": ui.as_entry, "text": ui.as_text, "out": ui.leave_out}
        ui.lines.attach(self._rows)
        ui.lines.on_pick(self._show_selection)
        for role, button in self._buttons.items():
            on_click(button, partial(self._correct, role))
        on_click(ui.select_alike, self._select_alike)
        on_click(ui.accept, lambda: accept(self._outline._replace(is_accepted=True)))
        on_toggle(ui.every_line, lambda _: self._show_outline())
        on_toggle(ui.every_line, lambda _: ui.lines.setFocus())
        on_toggle(ui.edit_text, self._edit_text)
        self.setFocusProxy(ui.lines)

    def ask_about(self, outline: Outline | None, is_prose: bool) -> None:
        """Show this outline, starting at its first doubt. Corrections stay until another outline is shown."""
        if outline is self._asked:
            return
        self._asked = outline
        self.ui.edit_text.setChecked(False)
        self.ui.edit_text.setVisible(is_prose)
        self._outline = outline or Outline("", (), {})
        self._rows.show([])
        self._show_outline()
        self.ui.lines.select(next(iter(self._outline.open_doubts), None))

    def _correct(self, role: Role) -> None:
        self.ui.lines.setFocus()
        self._outline = self._outline.corrected((row.line.number for row in self.ui.lines.selected), role)
        self._show_outline()

    def _edit_text(self, is_editing: bool) -> None:
        """Show the text for editing or, when that is over, look for its entries again if it has changed."""
        ui, text = self.ui, "\n".join(line.text for line in self._outline.lines)
        ui.text.setVisible(is_editing)
        ui.lines.setVisible(not is_editing)
        ui.edit_text.setText("Find the entries a&gain" if is_editing else "Edit the te&xt")
        for widget in (ui.accept, ui.select_alike, ui.every_line, *self._buttons.values()):
            widget.setEnabled(not is_editing)
        (ui.text if is_editing else ui.lines).setFocus()
        if is_editing:
            ui.text.setPlainText(text)
            return
        if ui.text.document().isModified():
            try:
                self._outline = rewritten(self._outline, ui.text.toPlainText())
            except InvalidContent as reason:
                self.context.message.emit(sentence(str(reason)))
        self._show_outline()

    def _select_alike(self) -> None:
        shapes = self._outline.shapes
        wanted = {shapes.get(row.line.number) for row in self.ui.lines.selected}
        self.ui.lines.select(*(number for number, shape in shapes.items() if shape in wanted))
        self.ui.lines.setFocus()

    def _show_outline(self) -> None:
        ui = self.ui
        self._rows.load(self._outline, ui.every_line.isChecked())
        entries = sum(row.role == "entry" for row in self._rows.rows)
        found = with_count(entries, "entry", "entries")
        advice = "If a line is wrong, select it and say what it is." if entries else "Select a line that starts one."
        ui.advice.setText(joined(": ", self._outline.where, f"{found} found. {advice}"))
        ui.accept.setEnabled(bool(entries))
        self._show_selection()

    def _show_selection(self) -> None:
        ui = self.ui
        selected = ui.lines.selected
        first_entry = next((row.line.number for row in self._rows.rows if row.role == "entry"), None)
        for role, button in self._buttons.items():
            button.setEnabled(any(row.role != role or row.doubt for row in selected))
        if not any(first_entry is not None and row.line.number > first_entry for row in selected):
            ui.as_text.setEnabled(False)  # There is no entry above.
        ui.select_alike.setEnabled(any(row.line.number in self._outline.shapes for row in selected))
        ui.passage.show_html(_html(row) if (row := ui.lines.current) else "")


def _html(row: OutlineRow) -> str:
    passage = row.passage
    doubt = paragraph(f"{place_of('', 'line', row.line.number)} {row.doubt}.", tone="accent") if row.doubt else ""
    if passage.role == "entry":
        return heading(passage.name) + doubt + paragraph(passage.text)
    text = "\n".join(line.text for line in (passage.first, *passage.rest))
    return heading("Left out", "muted") + doubt + paragraph(text.strip())
