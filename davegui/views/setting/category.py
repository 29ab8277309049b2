"""The page of the Setting editor for one list of entries, such as the Boons or the bestiary."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.documents.part import part_at
from davegui.models.item_models.entry_cells import credit_of
from davegui.models.item_models.setting import CategoryModel
from davegui.rules.basics.entries import Entry
from davegui.rules.basics.stats import STAT_WORDS, Stat
from davegui.rules.basics.values import Address, put_at
from davegui.rules.basics.words import joined, with_count
from davegui.rules.setting import bulk_edits, editing
from davegui.rules.setting.setting import CATEGORY_WORDS, LIST_CATEGORIES, Category, Setting, struck_keys
from davegui.storage.formats import default_setting
from davegui.views.binding.form import Form, embed
from davegui.views.binding.search_box import SearchBox
from davegui.views.binding.view import View
from davegui.views.entries.editor import EntryEditor
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click, on_toggle, show_checked
from davegui.views.widgets.rows_view import RowsView


class CategoryForm(Form):
    """The widgets of the page for one of a Setting's lists."""

    file = "setting/category"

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


class CategoryPage(View[Setting, CategoryForm]):
    """The page that adds, copies, edits, strikes and deletes the entries of one list, singly or many at once."""

    def __init__(
        self,
        doc: Source[Setting],
        context: AppContext,
        list_name: Category,
        go_to_import: Callable[[], object],
        build_creature: Callable[[str], object],
    ) -> None:
        """`build_creature` opens the creature with a given id in the character editor."""
        self._build_creature = build_creature
        super().__init__(CategoryForm, doc, context)
        ui = self.ui
        self._list_name = list_name
        # The selected row, if exactly one is. It is stored because the list is slow to ask with thousands selected.
        self._selected_row: int | None = None
        self.model = CategoryModel(doc, list_name)
        self._entry = part_at(doc, Entry, self._entry_address, self._put_entry)
        self.editor = embed(ui.editor_slot, self._make_editor)
        ui.title.setText(CATEGORY_WORDS[list_name])
        ui.bring_in.setVisible(list_name in LIST_CATEGORIES)
        ui.list.setAccessibleName(CATEGORY_WORDS[list_name])
        ui.list.attach(self.model)
        ui.list.on_pick(self._show_entry)
        ui.stat.setVisible(list_name == "boons")
        ui.stat.offer(STAT_WORDS.items())
        ui.stat.on_change(self._move_to_stat)
        ui.tags.returnPressed.connect(lambda: self._change_tags(add=True))
        SearchBox(ui.search, ui.list, self._search, enter=False)
        on_click(ui.bring_in, go_to_import)
        on_click(ui.add, lambda: self._add(editing.blank_entry(doc.value, list_name, context.new_id())))
        on_click(ui.copy, lambda: self._add(replace(self._entry.value, source="own", id=context.new_id())))
        on_click(ui.strike, self._strike_or_restore)
        on_click(ui.reset, self._reset)
        on_click(ui.delete, self._delete)
        on_click(ui.add_tags, lambda: self._change_tags(add=True))
        on_click(ui.remove_tags, lambda: self._change_tags(add=False))
        on_toggle(ui.directors_only, self._set_directors_only)
        self.setFocusProxy(ui.search)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():  # A window that was only minimized comes back as it was.
            self.model.move_struck_last()
            self._stale = True
        super().showEvent(event)

    def _entry_address(self) -> Address | None:
        return None if self._selected_row is None else (self._list_name, self._selected_row)

    def _make_editor(self) -> View[Entry, Form]:
        """Create the view for the selected entry: a creature's card in the bestiary, and an entry editor elsewhere."""
        if self._list_name in LIST_CATEGORIES:
            return EntryEditor(self._entry, self.context, lambda: self.doc.value)
        from davegui.views.setting.creature import CreatureCard  # imported late: it loads the character editor

        return CreatureCard(self._entry, self.context, lambda: self.doc.value, self._request_creature_editor)

    def _request_creature_editor(self) -> None:
        self._build_creature(self._entry.value.identity)

    def _put_entry(self, setting: Setting, edited: Entry) -> Setting:
        """Return the Setting with the selected entry replaced by `edited`."""
        return editing.revise_entry(setting, default_setting(), self._list_name, self._selected_row or 0, edited)

    def _search(self) -> None:
        self.model.load(self.ui.search.text())
        self._show_entry()

    def refresh(self) -> None:
        self.model.load(self.ui.search.text(), self.ui.list.current)
        struck_count = len(struck_keys(self.doc.value, self._list_name))
        struck_text = f"{struck_count:,} struck" if struck_count else ""
        self.ui.count.setText(joined(", ", f"{len(self.model.entries):,} listed", struck_text))
        self._show_entry()

    def _show_entry(self) -> None:
        """Update the buttons for the selection, and show the editor for one entry or the tools for several."""
        ui = self.ui
        model = self.model
        rows = ui.list.selected
        self._selected_row = rows[0] if len(rows) == 1 else None
        is_single = self._entry.exists
        default_count = len(getattr(default_setting(), self._list_name))
        inherited = [row for row in sorted(rows)[:default_count] if model.original(row)]
        ui.copy.setEnabled(is_single)
        ui.strike.setEnabled(bool(rows))
        ui.strike.setText("Restore" if self._all_struck(rows) else "Strike")
        ui.delete.setVisible(len(inherited) < len(rows))
        ui.reset.setVisible(bool(inherited))
        ui.reset.setEnabled(any(model.entry(row) != model.original(row) for row in inherited))
        ui.directors_only.setVisible(bool(rows))
        show_checked(ui.directors_only, all(model.entry(row).directors_only for row in rows))
        ui.editor_slot.setVisible(is_single)
        ui.many.setVisible(len(rows) > 1)
        ui.many_heading.setText(f"{len(rows):,} selected")
        source = credit_of(self._entry.value.source) if is_single else ""
        if isinstance(self.editor, EntryEditor):
            self.editor.ui.name.setReadOnly(bool(inherited))
            if is_single and inherited:
                source = joined(". ", source, "To rename an entry of the default Setting, make a copy of it.")
        ui.source.setText(source)
        self.editor.invalidate()

    def _all_struck(self, rows: list[int]) -> bool:
        return bool(rows) and all(map(self.model.is_struck, rows))

    def _selection(self) -> tuple[list[int], str]:
        """Return the selected rows, and a description of them for the name of an undo step."""
        rows = self.ui.list.selected
        if len(rows) == 1:
            return rows, self.model.entry(rows[0]).name
        return rows, with_count(len(rows), "entry", "entries")

    def _add(self, entry: Entry) -> None:
        """Add `entry` to the list, select it and start editing it."""
        self.ui.search.clear()
        self.doc.apply(f"Add {entry.name}", lambda setting: editing.add_entry(setting, self._list_name, entry))
        self.ui.list.select(len(self.model.entries) - 1)
        if isinstance(self.editor, EntryEditor):
            self.editor.start_typing()
        else:
            self._request_creature_editor()

    def _strike_or_restore(self) -> None:
        rows, description = self._selection()
        should_strike = not self._all_struck(rows)
        verb = "Strike" if should_strike else "Restore"
        self.doc.apply(
            f"{verb} {description}", lambda setting: bulk_edits.strike(setting, self._list_name, rows, should_strike)
        )

    def _reset(self) -> None:
        """Put the selected entries back as they are in the default Setting."""
        rows, description = self._selection()
        self.apply_removal(
            f"Reset {description}", lambda setting: bulk_edits.reset(setting, default_setting(), self._list_name, rows)
        )

    def _delete(self) -> None:
        """Delete the selected entries.

        The selection is first cut to one row, so that the entries that move up into the deleted rows are not left
        selected.
        """
        rows, description = self._selection()
        self.ui.list.select(rows[0])
        self.apply_removal(
            f"Delete {description}",
            lambda setting: bulk_edits.delete(setting, default_setting(), self._list_name, rows),
        )

    def _change_selected(self, verb: str, edit: Callable[[Entry], Entry]) -> None:
        rows, description = self._selection()
        self.doc.apply(
            f"{verb} {description}", lambda setting: bulk_edits.edit_each(setting, self._list_name, rows, edit)
        )

    def _set_directors_only(self, directors_only: bool) -> None:
        self._change_selected(
            "Hide" if directors_only else "Show", lambda entry: replace(entry, directors_only=directors_only)
        )

    def _change_tags(self, add: bool) -> None:
        """Add the comma-separated tags in the Tags field to the selected entries, or remove those tags."""
        if tags := [tag.strip() for tag in self.ui.tags.text().split(",") if tag.strip()]:
            self._change_selected("Retag", lambda entry: bulk_edits.with_tags(entry, tags, add))
            verb = "Added" if add else "Removed"
            _, description = self._selection()
            self.context.message.emit(f"{verb} {with_count(len(tags), 'tag')}: {description}.")

    def _move_to_stat(self, stat: Stat) -> None:
        """Move the selected Boons to `stat`. A Boon that changes is then marked as homemade."""

        def moved(boon: Entry) -> Entry:
            new = put_at(boon, ("stat",), stat)
            return boon if new == boon else replace(new, source="own")

        self._change_selected("Move", moved)
        self.ui.stat.show_value(None)
