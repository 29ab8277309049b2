"""One of a Setting's lists: add, copy, edit and strike its entries."""

from msgspec.structs import replace
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QWidget

from davegui.models.documents.document import Source
from davegui.models.documents.part import part_at
from davegui.models.items.setting import ShelfModel
from davegui.models.session import Session
from davegui.rules.basics.entries import CREDIT_WORDS, Entry
from davegui.rules.basics.values import put_at
from davegui.rules.basics.words import joined
from davegui.rules.setting import editing
from davegui.rules.setting.setting import Setting, Shelf, struck
from davegui.storage.formats import default_setting
from davegui.views.binding.form import Form, embed
from davegui.views.binding.searching import Searching
from davegui.views.binding.view import View
from davegui.views.entries.editor import EntryEditor
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.rows_view import RowsView


class ShelfForm(Form):
    file = "setting/shelf"

    title: QLabel
    count: QLabel
    search: QLineEdit
    list: RowsView[int]
    add: QPushButton
    copy: QPushButton
    strike: QPushButton
    reset: QPushButton
    delete: QPushButton
    source: QLabel
    editor_slot: QWidget


class ShelfPage(View[Setting, ShelfForm]):
    def __init__(self, doc: Source[Setting], session: Session, shelf: Shelf, title: str) -> None:
        super().__init__(ShelfForm, doc, session)
        ui = self.ui
        self._shelf = shelf
        self.model = ShelfModel(doc, shelf)
        self._entry = part_at(
            doc, Entry, lambda: None if ui.list.current is None else (shelf, ui.list.current), self._put
        )
        self.editor = embed(ui.editor_slot, EntryEditor(self._entry, session, lambda: doc.value))
        ui.title.setText(title)
        ui.list.setAccessibleName(title)
        ui.list.attach(self.model)
        ui.list.on_pick(self._show_entry)
        Searching(ui.search, ui.list, self._search, enter=False)
        on_click(ui.add, lambda: self._add(editing.blank_entry(doc.value, shelf, session.new_id())))
        on_click(ui.copy, lambda: self._add(replace(self._entry.value, source="own", id=session.new_id())))
        on_click(ui.strike, ui.list.with_current(lambda row: self.model.tick(row, self.model.is_struck(row))))
        on_click(ui.reset, ui.list.with_current(self._reset))
        on_click(ui.delete, ui.list.with_current(self._delete))
        self.setFocusProxy(ui.search)

    def _put(self, setting: Setting, new: Entry) -> Setting:
        return editing.revise_entry(setting, default_setting(), self._shelf, self.ui.list.current or 0, new)

    def _search(self) -> None:
        self.model.load(self.ui.search.text())
        self._show_entry()

    def refresh(self) -> None:
        self.model.load(self.ui.search.text(), self.ui.list.current)
        out = len(struck(self.doc.value, self._shelf))
        self.ui.count.setText(joined(", ", f"{len(self.model.entries):,} listed", f"{out} struck" if out else ""))
        self._show_entry()

    def _show_entry(self) -> None:
        ui = self.ui
        row = ui.list.current if self._entry.exists else None
        original = None if row is None else self.model.original(row)
        ui.copy.setEnabled(row is not None)
        ui.strike.setEnabled(row is not None)
        ui.editor_slot.setVisible(row is not None)
        ui.strike.setText("Allow" if row is not None and self.model.is_struck(row) else "Strike")
        ui.delete.setVisible(row is not None and original is None)
        ui.reset.setVisible(original is not None)
        ui.reset.setEnabled(row is not None and self._entry.value != original)
        credit = "" if row is None else CREDIT_WORDS[self._entry.value.source]
        inherited = "It comes from the default Setting: copy it to give it another name." if original else ""
        ui.source.setText(joined(" · ", credit, inherited))
        self.editor.ui.name.setReadOnly(original is not None)
        self.editor.invalidate()

    def _add(self, entry: Entry) -> None:
        self.ui.search.clear()
        self.doc.apply(f"Add {entry.name}", lambda s: editing.add_entry(s, self._shelf, entry))
        self.ui.list.select(len(self.model.entries) - 1)
        self.editor.start_typing()

    def _reset(self, row: int) -> None:
        original = self.model.original(row)
        self.discard(f"Reset {self._entry.value.name}", lambda s: put_at(s, (self._shelf, row), original))

    def _delete(self, row: int) -> None:
        self.discard(f"Delete {self._entry.value.name}", lambda s: editing.delete_entry(s, self._shelf, row))
