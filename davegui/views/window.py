"""The window: a tab for each open file, beside the sheet and the dice."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from msgspec.structs import replace
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QWidget

from davegui.models.document import Document
from davegui.models.rows import tooltip
from davegui.models.session import Session
from davegui.models.workspace import title_of
from davegui.rules import campaign, creation, generate
from davegui.rules.character import Character
from davegui.rules.setting import Setting, new_setting
from davegui.rules.table import Table
from davegui.rules.values import Refused, key, unused_name
from davegui.storage.formats import default_setting
from davegui.views import controls, dialogs, files, portraits
from davegui.views.builder import Builder
from davegui.views.focus import move_focus
from davegui.views.form import caption, embed, load_form
from davegui.views.menus import Menus
from davegui.views.pages.start import StartPage
from davegui.views.preview import Preview
from davegui.views.theme import apply_theme
from davegui.views.toast import Toast

if TYPE_CHECKING:
    from davegui.views.tray import Tray


class Window(QMainWindow):
    def __init__(self, session: Session) -> None:
        super().__init__()
        apply_theme(session.preferences.theme)
        self.session, self.ui = session, load_form("window", self)
        ui, workspace = self.ui, session.workspace
        self._tabs: list[Document[Any] | None] = []  # None is the start page
        self._views: dict[Document[Any] | None, Any] = {}
        self.reported: set[str] = set()
        self.toast = Toast(self)
        self.preview = Preview(session)
        embed(ui.sheet_slot, self.preview)
        self.menus = Menus(self)
        ui.tabs.currentChanged.connect(self._show_tab)
        ui.tabs.tabCloseRequested.connect(self.close_tab)
        ui.plus.clicked.connect(self.show_start)
        ui.side.currentChanged.connect(lambda _: ui.side.currentWidget() is ui.dice_slot and self.tray)
        workspace.opened.connect(self._add_tab)
        workspace.changed.connect(self._show_titles)
        session.told.connect(self.toast.tell)
        session.subject_changed.connect(self._subject_changed)
        session.roller.rolled.connect(self._rolled)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self._restore_layout()

    def _restore_layout(self) -> None:
        ui, preferences = self.ui, self.session.preferences
        if not self.restoreGeometry(preferences.geometry):
            self.resize(self.size().boundedTo(self.screen().availableSize()))
        ui.splitter.setStretchFactor(0, 1)
        if not ui.splitter.restoreState(preferences.splitter):
            ui.splitter.setSizes([self.width() - 380, 380])
        ui.side_panel.setChecked(preferences.side_panel)

    def start(self, paths: Iterable[Path] = ()) -> None:
        """Offer back what a crash left, and open the files that were asked for."""
        recovered, errors = self.session.workspace.recover()
        self.open_files(paths)
        if not self._tabs:
            self.show_start()
        self.show()
        if recovered:
            names = [title_of(doc.value) for doc in recovered]
            dialogs.tell(
                self, "Unsaved work from last time is open again. Save it to keep it, or close its tab.", names
            )
        if errors:
            dialogs.tell(
                self, "Some unsaved work from last time could not be read, and was set aside.", list(map(str, errors))
            )

    # Tabs

    @property
    def doc(self) -> Document[Any] | None:
        return self._tabs[self.ui.tabs.currentIndex()] if self._tabs else None

    @property
    def view(self) -> Any:
        return self._views.get(self.doc)

    @property
    def builder(self) -> Builder | None:
        return self.view if isinstance(self.view, Builder) else getattr(self.view, "builder", None)

    def _make_view(self, doc: Document[Any] | None) -> QWidget:
        if doc is None:
            return self._make_start_page()
        if isinstance(doc.value, Character):
            return Builder(doc, self.session)
        # Imported here, so that a player's start does not wait for the Director's screens.
        if isinstance(doc.value, Table):
            from davegui.views.table_view import TableView

            return TableView(doc, self.session)
        from davegui.views.setting_editor import SettingEditor

        return SettingEditor(doc, self.session)

    def _make_start_page(self) -> StartPage:
        page, ui = StartPage(self.session), self.ui
        names = ("new_character", "surprise", "new_table", "new_setting", "open")
        page.on_click(**{name: getattr(ui, name).trigger for name in names}, edit_setting=self.edit_setting)
        page.wants_file.connect(lambda path: self.open_files([path]))
        return page

    def _add_tab(self, doc: Document[Any] | None) -> None:
        from_start = bool(self._tabs) and self.doc is None
        self._tabs.append(doc)
        self.ui.tabs.setCurrentIndex(self.ui.tabs.addTab(""))
        if from_start:
            self._remove_tab(self._tabs.index(None))

    def _remove_tab(self, index: int) -> None:
        doc = self._tabs.pop(index)
        view = self._views.pop(doc, None)
        self.ui.tabs.blockSignals(True)
        self.ui.tabs.removeTab(index)
        self.ui.tabs.blockSignals(False)
        if view:
            self.ui.stack.removeWidget(view)
            view.deleteLater()
        if self._tabs:
            self._show_tab()
        else:
            self.show_start()
        if doc:
            self.session.workspace.close(doc)

    def close_tab(self, index: int) -> None:
        doc = self._tabs[index]
        if doc is None or files.may_close(self, self.session, doc):
            self._remove_tab(index)

    def show_start(self) -> None:
        if None in self._tabs:
            self.ui.tabs.setCurrentIndex(self._tabs.index(None))
        else:
            self._add_tab(None)

    def _show_tab(self) -> None:
        doc = self.doc
        if doc not in self._views:
            self._views[doc] = self._make_view(doc)
            self.ui.stack.addWidget(self.view)
        self.ui.stack.setCurrentWidget(self.view)
        self.session.set_subject(doc if isinstance(self.view, Builder) else getattr(self.view, "subject", None))
        self.ui.side.setVisible(self.ui.side_panel.isChecked() and not (doc and isinstance(doc.value, Setting)))
        if doc is None:
            self.ui.side.setCurrentWidget(self.ui.dice_slot)
        elif not self.session.roller.bout:
            self.ui.side.setCurrentWidget(self.ui.sheet_slot)
        self._show_titles()

    def _subject_changed(self) -> None:
        self.preview.follow(self.doc, "sheet" if self.builder else None)
        self.menus.refresh()

    def _show_titles(self) -> None:
        tabs = self.ui.tabs
        for index, doc in enumerate(self._tabs):
            text = caption(title_of(doc.value), 32) + " •" * doc.unsaved if doc else "Start"
            if text != tabs.tabText(index):
                tabs.setTabText(index, text)
            tabs.setTabToolTip(index, tooltip(str(doc.path or "Not saved yet")) if doc else "")
        doc = self.doc
        self.setWindowTitle(
            f"{title_of(doc.value)[:80].replace('[*]', '[*][*]')}[*] – davegui" if doc else "davegui[*]"
        )
        self.setWindowModified(bool(doc and doc.unsaved))
        self.menus.refresh()

    def turn_tab(self, step: int) -> None:
        self.ui.tabs.setCurrentIndex((self.ui.tabs.currentIndex() + step) % len(self._tabs))

    def turn_page(self, step: int) -> None:
        if pager := getattr(self.builder or self.view, "pager", None):
            pager.turn(step)

    # New and opened documents

    def _setting_for_new(self) -> Setting:
        if isinstance(self.view, StartPage):
            return self.view.setting
        value = self.doc.value if self.doc else default_setting()
        return self.session.setting(value.name if isinstance(value, Setting) else value.setting)

    def _rank_for_new(self) -> Any:
        return controls.read(self.view.ui.rank) if isinstance(self.view, StartPage) else "star"

    def new_character(self) -> None:
        self.session.workspace.add(replace(creation.new_character(self._setting_for_new()), rank=self._rank_for_new()))
        self.view.pager.go("concept").setFocus()

    def surprise(self) -> None:
        try:
            c = generate.surprise(self._setting_for_new(), self._rank_for_new(), self.session.rng)
        except Refused as reason:
            self.toast.tell(str(reason))
            return
        self.new_character()
        self.view.doc.apply("Surprise me", lambda _: c)

    def new_table(self) -> None:
        self.session.workspace.add(campaign.new_table(self._setting_for_new()))

    def new_setting(self, like: Setting | None = None) -> None:
        name = unused_name(f"My {like.name}" if like else "My Setting", self.session.library.names())
        base = like if like and like.builds_on_default else new_setting(default_setting())
        self.session.workspace.add(replace(base, name=name))

    def edit_setting(self) -> None:
        """An installed Setting is opened; a shipped one is copied."""
        setting = self._setting_for_new()
        if installed := self.session.library.installed.get(key(setting.name)):
            self.open_files([installed.path])
        else:
            self.new_setting(setting)

    def open_files(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if doc := files.open_file(self, self.session, path):
                self.ui.tabs.setCurrentIndex(self._tabs.index(doc))

    # The side panel and the theme

    @cached_property
    def tray(self) -> "Tray":
        from davegui.views.tray import Tray

        tray = Tray(self.session)
        embed(self.ui.dice_slot, tray)
        return tray

    def show_side(self, shown: bool, page: QWidget | None = None) -> None:
        self.ui.side_panel.setChecked(shown)
        self.ui.side.setVisible(shown)
        if page:
            self.ui.side.setCurrentWidget(page)

    def show_tray(self) -> "Tray":
        self.show_side(True, self.ui.dice_slot)
        return self.tray

    def _rolled(self) -> None:
        self.show_tray().rolled()

    def set_theme(self, theme: Literal["system", "light", "dark"]) -> None:
        self.session.preferences.theme = theme
        self.session.preferences.save()
        apply_theme(theme)
        self.session.changed.emit()

    def _follow_system(self) -> None:
        self.set_theme(self.session.preferences.theme)

    # Events

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste) and self.builder:
            portraits.take(self, self.builder.doc, QGuiApplication.clipboard().mimeData())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if portraits.local_files(event.mimeData()) or (event.mimeData().hasImage() and self.builder):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = portraits.local_files(event.mimeData())
        if self.builder and (not paths or portraits.is_picture(paths[0])):
            portraits.take(self, self.builder.doc, event.mimeData())
        elif self.doc and isinstance(self.doc.value, Table) and not self.builder:
            self.view.bring_in(paths)
        else:
            self.open_files(paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        for index, doc in enumerate(self._tabs):
            if doc and doc.unsaved:
                self.ui.tabs.setCurrentIndex(index)
            if doc and doc in self.session.workspace.documents and not files.may_close(self, self.session, doc):
                event.ignore()
                return
        preferences = self.session.preferences
        preferences.geometry = bytes(self.saveGeometry().data())
        preferences.splitter = bytes(self.ui.splitter.saveState().data())
        preferences.side_panel = self.ui.side_panel.isChecked()
        preferences.save()
        self.session.workspace.shut_down()
