"""One of a Setting's lists: add, copy, edit and strike its entries, one at a time or many at once."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QPushButton, QWidget

from davegui.models.documents.document import Source
from davegui.models.documents.part import part_at
from davegui.models.items.setting import ShelfModel
from davegui.models.session import Session
from davegui.rules.basics.entries import CREDIT_WORDS, Entry
from davegui.rules.basics.stats import STAT_WORDS, Stat
from davegui.rules.basics.values import put_at
from davegui.rules.basics.words import count, joined
from davegui.rules.setting import bulk, editing
from davegui.rules.setting.setting import LISTS, SHELF_WORDS, Setting, Shelf, struck
from davegui.storage.formats import default_setting
from davegui.views.binding.form import Form, embed
from davegui.views.binding.searching import Searching
from davegui.views.binding.view import View
from davegui.views.entries.editor import EntryEditor
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click, on_toggle, show_checked
from davegui.views.widgets.rows_view import RowsView


class ShelfForm(Form):
    file = "setting/shelf"

    title: QLabel
    count: QLabel
    bring_in: QPushButton
    search: QLineEdit
    list: RowsView[int]
    add: QPushButton
    copy: QPushButton
    strike: QPushButton
    reset: QPushButton
    delete: QPushButton
    source: QLabel
    directors_only: QCheckBox
    editor_slot: QWidget
    many: QWidget
    many_heading: QLabel
    tags: QLineEdit
    add_tags: QPushButton
    remove_tags: QPushButton
    stat: Combo[Stat]


class ShelfPage(View[Setting, ShelfForm]):
    import_wanted = Signal()
    build_wanted = Signal(str)  # the id of a creature

    def __init__(self, doc: Source[Setting], session: Session, shelf: Shelf) -> None:
        super().__init__(ShelfForm, doc, session)
        ui = self.ui
        self._shelf = shelf
        self._current: int | None = None  # the list works this out from thousands of selected rows, so it is kept
        self.model = ShelfModel(doc, shelf)
        self._entry = part_at(doc, Entry, lambda: None if self._current is None else (shelf, self._current), self._put)
        self.editor = embed(ui.editor_slot, self._make_editor)
        ui.title.setText(SHELF_WORDS[shelf])
        ui.bring_in.setVisible(shelf in LISTS)
        ui.list.setAccessibleName(SHELF_WORDS[shelf])
        ui.list.attach(self.model)
        ui.list.on_pick(self._show_entry)
        ui.stat.setVisible(shelf == "boons")
        ui.stat.offer(STAT_WORDS.items())
        ui.stat.on_change(self._move_to)
        ui.tags.returnPressed.connect(lambda: self._retag(True))
        Searching(ui.search, ui.list, self._search, enter=False)
        on_click(ui.bring_in, self.import_wanted.emit)
        on_click(ui.add, lambda: self._add(editing.blank_entry(doc.value, shelf, session.new_id())))
        on_click(ui.copy, lambda: self._add(replace(self._entry.value, source="own", id=session.new_id())))
        on_click(ui.strike, self._strike)
        on_click(ui.reset, self._reset)
        on_click(ui.delete, self._delete)
        on_click(ui.add_tags, lambda: self._retag(True))
        on_click(ui.remove_tags, lambda: self._retag(False))
        on_toggle(ui.directors_only, self._hide)
        self.setFocusProxy(ui.search)

    def _make_editor(self) -> View[Entry, Form]:
        if self._shelf in LISTS:
            return EntryEditor(self._entry, self.session, lambda: self.doc.value)
        from davegui.views.setting.creature import CreatureCard  # which brings the character pages

        return CreatureCard(self._entry, self.session, lambda: self.doc.value, self._build)

    def _build(self) -> None:
        self.build_wanted.emit(self._entry.value.identity)

    def _put(self, setting: Setting, new: Entry) -> Setting:
        return editing.revise_entry(setting, default_setting(), self._shelf, self._current or 0, new)

    def _search(self) -> None:
        self.model.load(self.ui.search.text())
        self._show_entry()

    def refresh(self) -> None:
        self.model.load(self.ui.search.text(), self.ui.list.current)
        out = len(struck(self.doc.value, self._shelf))
        self.ui.count.setText(joined(", ", f"{len(self.model.entries):,} listed", f"{out:,} struck" if out else ""))
        self._show_entry()

    def _show_entry(self) -> None:
        ui = self.ui
        model = self.model
        rows = ui.list.selected
        self._current = rows[0] if len(rows) == 1 else None
        single = self._entry.exists
        inherited = [row for row in rows[: len(getattr(default_setting(), self._shelf))] if model.original(row)]
        ui.copy.setEnabled(single)
        ui.strike.setEnabled(bool(rows))
        ui.strike.setText("Restore" if self._all_struck(rows) else "Strike")
        ui.delete.setVisible(len(inherited) < len(rows))
        ui.reset.setVisible(bool(inherited))
        ui.reset.setEnabled(any(model.entry(row) != model.original(row) for row in inherited))
        ui.directors_only.setVisible(bool(rows))
        show_checked(ui.directors_only, all(model.entry(row).directors_only for row in rows))
        ui.editor_slot.setVisible(single)
        ui.many.setVisible(len(rows) > 1)
        ui.many_heading.setText(f"{len(rows):,} selected")
        source = CREDIT_WORDS[self._entry.value.source] if single else ""
        if isinstance(self.editor, EntryEditor):
            self.editor.ui.name.setReadOnly(bool(inherited))
            if single and inherited:
                source += " · It comes from the default Setting: copy it to give it another name."
        ui.source.setText(source)
        self.editor.invalidate()

    def _all_struck(self, rows: list[int]) -> bool:
        return bool(rows) and all(map(self.model.is_struck, rows))

    def _chosen(self) -> tuple[list[int], str]:
        """The selected rows, and what an undo step calls them."""
        rows = self.ui.list.selected
        return rows, self.model.entry(rows[0]).name if len(rows) == 1 else count(len(rows), "entry", "entries")

    def _add(self, entry: Entry) -> None:
        self.ui.search.clear()
        self.doc.apply(f"Add {entry.name}", lambda s: editing.add_entry(s, self._shelf, entry))
        self.ui.list.select(len(self.model.entries) - 1)
        if isinstance(self.editor, EntryEditor):
            self.editor.start_typing()
        else:
            self._build()

    def _strike(self) -> None:
        rows, what = self._chosen()
        out = not self._all_struck(rows)
        self.doc.apply(f"{'Strike' if out else 'Restore'} {what}", lambda s: bulk.strike(s, self._shelf, rows, out))

    def _reset(self) -> None:
        rows, what = self._chosen()
        self.discard(f"Reset {what}", lambda s: bulk.reset(s, default_setting(), self._shelf, rows))

    def _delete(self) -> None:
        """The entries that move up into the deleted ones' rows must not be left selected."""
        rows, what = self._chosen()
        self.ui.list.select(rows[0])
        self.discard(f"Delete {what}", lambda s: bulk.delete(s, default_setting(), self._shelf, rows))

    def _change(self, verb: str, edit: Callable[[Entry], Entry]) -> None:
        rows, what = self._chosen()
        self.doc.apply(f"{verb} {what}", lambda s: bulk.change(s, self._shelf, rows, edit))

    def _hide(self, on: bool) -> None:
        self._change("Hide" if on else "Show", lambda entry: replace(entry, directors_only=on))

    def _retag(self, on: bool) -> None:
        if tags := [tag.strip() for tag in self.ui.tags.text().split(",") if tag.strip()]:
            self._change("Retag", lambda entry: bulk.tagged(entry, tags, on))
            self.session.told.emit(f"{'Added' if on else 'Removed'} {count(len(tags), 'tag')}: {self._chosen()[1]}.")

    def _move_to(self, stat: Stat) -> None:
        def moved(boon: Entry) -> Entry:
            new = put_at(boon, ("stat",), stat)
            return boon if new == boon else replace(new, source="own")

        self._change("Move", moved)
        self.ui.stat.show_value(None)
