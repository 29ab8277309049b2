"""The window: a tab for each open file, beside the sheet and the dice."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from PySide6.QtCore import QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPaintEvent,
)
from PySide6.QtWidgets import QMainWindow, QWidget

from davegui.models.documents.document import Document
from davegui.models.documents.workspace import title_of
from davegui.models.items.rows import tooltip
from davegui.models.session import Session
from davegui.rules.basics.stats import Rank
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.setting.setting import Setting
from davegui.views.binding import controls
from davegui.views.binding.focus import move_focus
from davegui.views.binding.form import caption, load_form
from davegui.views.character.builder import Builder
from davegui.views.files import dialogs, files, portraits
from davegui.views.shell.menus import Menus
from davegui.views.shell.side_panel import SidePanel
from davegui.views.shell.toast import Toast
from davegui.views.theme import apply_theme


class Window(QMainWindow):
    def __init__(self, session: Session) -> None:
        super().__init__()
        apply_theme(session.preferences.theme)
        self.session, self.ui = session, load_form("shell/window", self)
        ui, workspace = self.ui, session.workspace
        self._tabs: list[Document[Any] | None] = []  # None is the start page
        self._views: dict[Document[Any] | None, Any] = {}
        self.reported: set[str] = set()
        self.toast = Toast(self)
        self.side = SidePanel(self, ui, session)
        self._painted = False
        self.menus = Menus(self)
        ui.tabs.currentChanged.connect(self._show_tab)
        ui.tabs.tabCloseRequested.connect(self.close_tab)
        ui.plus.clicked.connect(self.show_start)
        workspace.opened.connect(self._add_tab)
        workspace.changed.connect(self._show_titles)
        session.told.connect(self.toast.tell)
        session.subject_changed.connect(self._subject_changed)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self._restore_layout()

    def _restore_layout(self) -> None:
        ui, preferences = self.ui, self.session.preferences
        if not self.restoreGeometry(preferences.geometry):
            self.resize(self.size().boundedTo(self.screen().availableSize()))
        ui.splitter.setStretchFactor(0, 1)
        if not ui.splitter.restoreState(preferences.splitter):
            ui.splitter.setSizes([self.width() - 380, 380])

    def start(self, paths: Iterable[Path] = ()) -> None:
        """Offer back what a crash left, and open the files that were asked for."""
        recovered, errors = self.session.workspace.recover()
        self.open_files(paths)
        if not self._tabs:
            self.show_start()
        self.show()
        if self.doc and (broken := self.session.library.broken):  # the start page lists them itself
            self.toast.tell(f"A Setting could not be read. {broken[0]}")
        if recovered:
            names = [title_of(doc.value) for doc in recovered]
            dialogs.tell(
                self, "Unsaved work from last time is open again. Save it to keep it, or close its tab.", names
            )
        if errors:
            dialogs.tell(
                self, "Some unsaved work from last time could not be read, and was set aside.", list(map(str, errors))
            )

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
            from davegui.views.table.editor import TableView

            return TableView(doc, self.session)
        from davegui.views.setting.editor import SettingEditor

        return SettingEditor(doc, self.session)

    def _make_start_page(self) -> QWidget:
        from davegui.views.shell.start import StartPage

        page = StartPage(self.session)
        names = ("new_character", "surprise", "new_table", "new_setting", "open")
        page.on_click(**{name: getattr(self.ui, name).trigger for name in names})
        page.wants_file.connect(lambda path: self.open_files([path]))
        return page

    def _add_tab(self, doc: Document[Any] | None) -> None:
        from_start = bool(self._tabs) and self.doc is None
        self._tabs.append(doc)
        self.ui.tabs.setCurrentIndex(self.ui.tabs.addTab(""))
        if from_start:
            self._remove_tab(self._tabs.index(None))
        self.view.setFocus()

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
        self._show_titles()

    def _subject_changed(self) -> None:
        self.side.follow(self.doc, self.builder is not None)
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

    def campaign(self) -> tuple[Setting, Rank]:
        """What a new document starts from: the start page's choice, or else the Setting of the tab in front."""
        if self.doc is None:
            return self.view.chosen, controls.read(self.view.ui.rank)
        value = self.doc.value
        return self.session.setting(value.name if isinstance(value, Setting) else value.setting), "star"

    def open_files(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if doc := files.open_file(self, self.session, path):
                self.ui.tabs.setCurrentIndex(self._tabs.index(doc))

    def set_theme(self, theme: Literal["system", "light", "dark"]) -> None:
        self.session.preferences.theme = theme
        self.session.preferences.save()
        apply_theme(theme)
        self.session.changed.emit()

    def _follow_system(self) -> None:
        self.set_theme(self.session.preferences.theme)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self.side, self.side.wake)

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
        preferences.save()
        self.session.workspace.shut_down()
