"""One of a Setting's lists: add, copy, edit and strike its entries."""

from msgspec.structs import replace

from davegui.models.documents.document import Source, part_at
from davegui.models.items.setting import ShelfModel
from davegui.models.session import Session
from davegui.rules.basics.entries import CREDIT_WORDS, Boon, Entry, Secret
from davegui.rules.basics.values import Address, put_at
from davegui.rules.setting import editing
from davegui.rules.setting.setting import SHELVES, Setting, Shelf
from davegui.storage.formats import default_setting
from davegui.views.binding.searching import Searching
from davegui.views.binding.view import View
from davegui.views.entries.editor import EntryEditor


class ShelfPage(View[Setting]):
    form = "setting/shelf"

    def __init__(self, doc: Source[Setting], session: Session, shelf: Shelf, title: str) -> None:
        super().__init__(doc, session)
        ui, self.shelf, self.model = self.ui, shelf, ShelfModel(doc, shelf)
        self._entry = part_at(doc, lambda: None if ui.list.current is None else (shelf, ui.list.current), self._put)
        self.editor = self.put(ui.editor_slot, EntryEditor(self._entry, session, lambda: doc.value))
        ui.title.setText(title)
        ui.list.setAccessibleName(title)
        ui.list.attach(self.model)
        ui.list.picked.connect(self._show_entry)
        Searching(ui.search, ui.list, self._search, enter=False)
        self.on_click(
            add=self._add_new,
            copy=lambda: self._add(replace(self._entry.value, source="own")),
            strike=lambda: self.model.edit(ui.list.current, 0, self.model.is_struck(ui.list.current)),
            reset=self._reset,
            delete=self._delete,
        )
        self.setFocusProxy(ui.search)

    def _put(self, setting: Setting, address: Address, new: Entry) -> Setting:
        return editing.revise_entry(setting, default_setting(), self.shelf, self.ui.list.current, new)

    def _search(self) -> None:
        self.model.load(self.ui.search.text())
        self._show_entry()

    def refresh(self) -> None:
        self.model.load(self.ui.search.text(), self.ui.list.current)
        struck = len(getattr(self.doc.value.struck, self.shelf))
        self.ui.count.setText(
            f"{len(getattr(self.doc.value, self.shelf)):,} listed" + f", {struck} struck" * bool(struck)
        )
        self._show_entry()

    def _show_entry(self) -> None:
        ui, row, exists = self.ui, self.ui.list.current, self._entry.exists
        original = self.model.original(row) if exists else None
        for widget in (ui.copy, ui.strike):
            widget.setEnabled(exists)
        ui.editor_slot.setVisible(exists)
        ui.strike.setText("Allow" if exists and self.model.is_struck(row) else "Strike")
        ui.delete.setVisible(exists and original is None)
        ui.reset.setVisible(original is not None)
        ui.reset.setEnabled(exists and self._entry.value != original)
        inherited = " · It comes from the default Setting: copy it to give it another name." * (original is not None)
        ui.source.setText(CREDIT_WORDS[self._entry.value.source] + inherited if exists else "")
        self.editor.ui.name.setReadOnly(original is not None)
        self.editor.invalidate()

    def _add_new(self) -> None:
        kind = SHELVES[self.shelf]
        entry = kind(f"New {kind.__name__}")
        if isinstance(entry, Boon):
            entry = replace(entry, stat="vigor")
        elif isinstance(entry, Secret) and self.doc.value.crafts:
            entry = replace(entry, craft=self.doc.value.crafts[-1].name)
        self._add(entry)

    def _add(self, entry: Entry) -> None:
        self.ui.search.clear()
        self.doc.apply(f"Add {entry.name}", lambda s: editing.add_entry(s, self.shelf, entry))
        self.ui.list.select(len(getattr(self.doc.value, self.shelf)) - 1)
        self.editor.start_typing()

    def _reset(self) -> None:
        row = self.ui.list.current
        self.doc.apply(
            f"Reset {self._entry.value.name}", lambda s: put_at(s, (self.shelf, row), self.model.original(row))
        )

    def _delete(self) -> None:
        row = self.ui.list.current
        self.doc.apply(f"Delete {self._entry.value.name}", lambda s: editing.delete_entry(s, self.shelf, row))
