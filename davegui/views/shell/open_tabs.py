"""Manages a tab for each open document and one for the start page."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Document, Source, holds
from davegui.models.documents.workspace import title_of
from davegui.models.item_models.rows import tooltip
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.setting.setting import Setting
from davegui.storage.errors import FileError
from davegui.storage.formats import FileValue, default_setting
from davegui.storage.preferences import OpenTab
from davegui.views.binding.form import Form, built_inside
from davegui.views.files import install_setting, open_and_save
from davegui.views.widgets.controls import escape_ampersands
from davegui.views.widgets.input_behaviour import commit_typing
from davegui.views.widgets.page_stack import PageStack
from davegui.views.widgets.tabs import Tabs

if TYPE_CHECKING:
    from davegui.views.binding.view import Editor
    from davegui.views.character.editor import CharacterEditor
    from davegui.views.shell.start_page import StartPage

AnyEditor: TypeAlias = "Editor[Any, Form]"


def _editor_for(doc: Document[FileValue], context: AppContext, close: Callable[[], object]) -> AnyEditor:
    """Return a new editor for the document. Each kind is imported only when needed, which keeps the start fast."""
    if holds(doc, Character):
        from davegui.views.character.editor import CharacterEditor

        return CharacterEditor(doc, context)
    if holds(doc, Table):
        from davegui.views.table.editor import TableEditor

        return TableEditor(doc, context)
    from davegui.views.setting.editor import SettingEditor

    assert holds(doc, Setting)
    editor = SettingEditor(doc, context)
    editor.close_wanted.connect(close)
    return editor


def _are_same_setting(doc: Document[FileValue] | None, other: Document[FileValue] | None) -> bool:
    if doc is None or other is None or doc is other:
        return False
    return holds(doc, Setting) and holds(other, Setting) and doc.value.identity == other.value.identity


def _tab_text(doc: Document[FileValue] | None, docs: list[Document[FileValue] | None]) -> str:
    if doc is None:
        return "Start"
    text = escape_ampersands(title_of(doc.value), 32)
    if doc.path and any(_are_same_setting(doc, other) for other in docs) and not install_setting.is_installed(doc.path):
        text = escape_ampersands(doc.path.name, 32)
    return f"{text} •" if doc.unsaved else text


def _tab_tip(doc: Document[FileValue]) -> str:
    """Return a tab's tooltip.

    It is escaped only if it could be taken for markup, since a screen reader reads it raw.
    """
    tip = str(doc.path or "Not saved yet")
    return tooltip(tip) if "<" in tip or "&" in tip else tip


class OpenTabs(QObject):
    """The controller of the window's tabs. It builds each tab's editor when the tab is first shown."""

    turned = Signal()  # another tab is in front

    def __init__(
        self, bar: Tabs, stack: PageStack, context: AppContext, open_files: Callable[[list[Path]], None]
    ) -> None:
        super().__init__(bar)
        self._bar = bar
        self._stack = stack
        self._context = context
        self.open_files = open_files
        self._docs: list[Document[FileValue] | None] = []  # None is the start page
        self._editors: dict[Document[FileValue], AnyEditor] = {}
        self._start: StartPage | None = None
        self._pages: dict[Document[FileValue], str] = {}  # for restored tabs that have not been looked at yet
        self._restoring = False
        bar.currentChanged.connect(self._show)
        bar.tabCloseRequested.connect(self.close)
        context.workspace.opened.connect(self._add)
        context.workspace.changed.connect(self._show_titles)

    @property
    def is_blank(self) -> bool:
        """Return whether the window has yet to show any tab."""
        return self._stack.page is None

    @property
    def doc(self) -> Document[FileValue] | None:
        return self._docs[self._bar.currentIndex()] if self._docs else None

    @property
    def character_on_show(self) -> Source[Character] | None:
        """Return the character whose own pages are open, if there is one."""
        return self.builder.doc if self.builder else None

    @property
    def builder(self) -> "CharacterEditor | None":
        """The editor of the character whose own pages are open, if there is one."""
        return cast("CharacterEditor | None", self.editor and self.editor.builder_on_show())

    @property
    def editor(self) -> "AnyEditor | None":
        return self._editors.get(self.doc) if self.doc else None

    def with_doc(self, slot: Callable[[Document[FileValue]], object]) -> Callable[[], object]:
        """Return a command that calls `slot` with the current document, if there is one."""
        return lambda: self.doc and slot(self.doc)

    def setting_in_front(self) -> Setting:
        """Return the Setting for a new document, from the current tab or from the start page."""
        if self.doc is None:
            return self._start_page().focused_setting()
        value = self.doc.value
        if isinstance(value, Setting):
            return self._context.installed_settings.get(value.name) or default_setting()
        return self._context.setting_of(value)

    def remembered(self) -> list[OpenTab]:
        """Return the tabs to reopen at the next start."""
        tabs = []
        for doc in self._docs:
            if doc is None:
                tabs.append(OpenTab(in_front=self.doc is None))
            elif doc.path:
                tabs.append(OpenTab(os.fsencode(doc.path), self._page_of(doc), doc is self.doc))
        return tabs

    def restore(self, tabs: list[OpenTab], show: bool) -> list[FileError]:
        """Reopen the tabs, and return the errors of files that could not be opened.

        Only the front tab's editor is built, and only if `show` is set.
        """
        errors = []
        front: Document[FileValue] | None = None
        self._restoring = True
        for tab in (tab for tab in tabs if tab.file):
            try:
                doc = self._context.workspace.open(Path(os.fsdecode(tab.file)))
            except FileError as error:
                errors.append(error)
            else:
                self._pages[doc] = tab.page
                front = doc if tab.in_front or front is None else front
        self._restoring = False
        if show and self._docs:
            start_page_in_front = any(tab.in_front and not tab.file for tab in tabs)
            self.go_to(None if start_page_in_front else front or self._docs[0])
        return errors

    def go_to(self, doc: Document[FileValue] | None) -> None:
        if doc in self._docs:
            self._turn_to(self._docs.index(doc))
        else:
            self._add(doc)

    def turn(self, step: int) -> None:
        self._bar.setCurrentIndex((self._bar.currentIndex() + step) % len(self._docs))

    def close(self, index: int | None = None) -> None:
        """Close the tab at `index`, or the current tab, asking first about unsaved work."""
        commit_typing()
        doc = self.doc if index is None else self._docs[index]
        if doc is None or open_and_save.may_close(self._stack, self._context, doc):
            self._remove(doc)

    def _turn_to(self, index: int) -> None:
        with QSignalBlocker(self._bar):
            self._bar.setCurrentIndex(index)
        self._show()

    def _start_page(self) -> "StartPage":
        from davegui.views.shell.start_page import StartPage

        if self._start is None:
            self._start = built_inside(self._stack, lambda: StartPage(self._context, self.open_files))
        return self._start

    def _view_of(self, doc: Document[FileValue] | None) -> QWidget:
        if doc is None:
            return self._start_page()
        if doc not in self._editors:
            make = partial(_editor_for, doc, self._context, lambda: self.close(self._docs.index(doc)))
            self._editors[doc] = built_inside(self._stack, make)
            self._editors[doc].open_page(self._pages.pop(doc, ""))
        return self._editors[doc]

    def _add(self, doc: Document[FileValue] | None) -> None:
        from_start = bool(self._docs) and self.doc is None
        self._docs.append(doc)
        with QSignalBlocker(self._bar):
            index = self._bar.addTab("")
        if self._restoring:
            return
        self._turn_to(index)
        if from_start:
            self._remove(None)
        for other in [other for other in self._docs if other and _are_same_setting(doc, other)]:
            if not (other.unsaved or self._page_of(other)):  # an earlier copy that was only looked at
                self._remove(other)
        self._view_of(self.doc).setFocus()

    def _page_of(self, doc: Document[FileValue]) -> str:
        return self._editors[doc].page_name() if doc in self._editors else self._pages.get(doc, "")

    def _remove(self, doc: Document[FileValue] | None) -> None:
        view = self._editors.pop(doc, None) if doc else self._start
        if doc is None:
            self._start = None
        index = self._docs.index(doc)
        del self._docs[index]
        with QSignalBlocker(self._bar):
            self._bar.removeTab(index)
        if self._docs:
            self._show()
        else:
            self._add(None)
        # Left to Qt, the focus would land on whatever is last in the window, where a key could do harm.
        self._view_of(self.doc).setFocus()
        if view:
            view.deleteLater()
        if doc:
            self._pages.pop(doc, None)
            self._context.workspace.close(doc)

    def _show(self) -> None:
        commit_typing()
        self._stack.show_page(self._view_of(self.doc))
        editor = self.editor
        self._context.set_subject(editor.subject() if editor else None)
        self._show_titles()
        self.turned.emit()

    def _show_titles(self) -> None:
        for index, doc in enumerate(self._docs):
            if (text := _tab_text(doc, self._docs)) != self._bar.tabText(index):
                self._bar.setTabText(index, text)
                self._bar.name_close_button(index, f"Close {title_of(doc.value) if doc else 'the start page'}")
            self._bar.setTabToolTip(index, _tab_tip(doc) if doc else "")
