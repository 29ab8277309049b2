"""The main window."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QMargins, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QMainWindow

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Document
from davegui.models.documents.workspace import title_of
from davegui.storage.formats import FileValue
from davegui.views.binding.tab_order import move_focus
from davegui.views.files import dialogs, open_and_save, portraits
from davegui.views.shell.appearance import Appearance
from davegui.views.shell.disk_notice import DiskNoticeSlot
from davegui.views.shell.menus import Menus
from davegui.views.shell.open_tabs import OpenTabs
from davegui.views.shell.screen_reader import Narrator
from davegui.views.shell.side_panel import SidePanel
from davegui.views.shell.toast import Toast
from davegui.views.shell.window_form import WindowForm
from davegui.views.theme import apply_theme, forget_styles, px
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.input_behaviour import commit_typing

# Qt's style caches are emptied after this many tabs have closed. Doing it for each tab would slow the next paint.
CLOSINGS_PER_CLEANUP = 10
DEEPEST_NESTING = 20  # of widgets inside each other
FRAME = QMargins(8, 40, 8, 8)  # room for a title bar and borders, whose size is not known until the window shows


def first_geometry(wanted: QSize, work_area: QRect) -> QRect:
    """Return the window's geometry for the first run: centred, and no larger than the work area."""
    room = work_area.marginsRemoved(FRAME)
    geometry = QRect(QPoint(), wanted.boundedTo(room.size()))
    geometry.moveCenter(room.center())
    return geometry


class MainWindow(QMainWindow):
    """The main window, which has a tab for each open file and a side panel for the sheet and the dice."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        apply_theme(context.preferences.theme, context.preferences.zoom)
        self.context = context
        self.ui = ui = WindowForm(self)
        self.reported: set[str] = set()  # the unexpected errors that have been shown
        self._painted = False
        self._closings = 0
        self.toast = Toast(self)
        Narrator(self, context)
        self.open_tabs = OpenTabs(ui.tabs, ui.stack, context, self.open_files)
        self.panels = SidePanel(self, ui, context)
        self.menus = Menus(self, ui, context, self.open_tabs, self.panels)
        self.disk_notice = DiskNoticeSlot(ui.notice_slot, context, self.open_tabs)
        on_click(ui.plus, self.show_start)
        self.open_tabs.turned.connect(self._show_title)
        context.workspace.changed.connect(self._show_title)
        context.workspace.closed.connect(self._closed)
        context.message.connect(self.toast.tell)
        context.page_turned.connect(self._follow_page)
        context.subject_changed.connect(self._subject_changed)
        self.appearance = Appearance(self, ui, context)
        if not self.restoreGeometry(context.preferences.geometry):
            self.setGeometry(
                first_geometry(QSize(px(self.width()), px(self.height())), self.screen().availableGeometry())
            )

    def start(self, paths: Sequence[Path] = ()) -> None:
        """Recover unsaved work after a crash, reopen the last run's tabs, open `paths`, and show the window."""
        recovered, errors = self.context.workspace.recover()
        lost = self.open_tabs.restore(self.context.preferences.tabs, show=not (paths or recovered))
        self.open_files(paths)
        if self.open_tabs.is_blank:
            self.show_start()
        self.show()
        if self.doc and (broken := self.context.installed_settings.broken):  # the start page lists them itself
            self.toast.tell(f"A Setting could not be read. {broken[0]}")
        if lost:
            self.toast.tell(f"A file that was open last time could not be opened. {lost[0]}")
        if recovered:
            names = [title_of(doc.value) for doc in recovered]
            dialogs.show_info(
                self, "Unsaved work from last time is open again. Save it to keep it, or close its tab.", names
            )
        if errors:
            dialogs.show_info(
                self, "Some unsaved work from last time could not be read, and was set aside.", list(map(str, errors))
            )

    @property
    def doc(self) -> Document[FileValue] | None:
        return self.open_tabs.doc

    def show_start(self) -> None:
        self.open_tabs.go_to(None)

    def open_files(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if doc := open_and_save.open_file(self, self.context, path):
                self.open_tabs.go_to(doc)

    def _subject_changed(self) -> None:
        self._follow_page()
        self.menus.refresh()

    def _follow_page(self) -> None:
        """Show the side panel that helps the open page."""
        editor = self.open_tabs.editor
        builder = editor.builder_on_show() if editor else None
        if shown := builder or editor:
            self.panels.follow(self.doc, builder is not None, shown.page_name(), shown.side_panel())
        else:
            self.panels.follow(None, False, "", None)

    def _closed(self) -> None:
        self._closings += 1
        if not self._closings % CLOSINGS_PER_CLEANUP:
            forget_styles()

    def _show_title(self) -> None:
        doc = self.doc
        title = title_of(doc.value)[:80].replace("[*]", "[*][*]") if doc else ""
        self.setWindowTitle(f"{title}[*] – davegui" if doc else "davegui[*]")
        self.setWindowModified(bool(doc and doc.unsaved))
        self.menus.refresh()

    def event(self, event: QEvent) -> bool:
        """Finish the layout before painting. Qt passes a new size up by one widget at a time, and paints in between."""
        if event.type() == QEvent.Type.UpdateRequest:
            for _ in range(DEEPEST_NESTING):
                QGuiApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.toast.place()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self.panels, self.panels.wake)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Handle Esc and Paste when the focused widget does not."""
        if event.key() == Qt.Key.Key_Escape:
            self.panels.close()
        elif event.matches(QKeySequence.StandardKey.Paste) and (doc := self.open_tabs.character_on_show):
            portraits.take(self, doc, QGuiApplication.clipboard().mimeData())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if portraits.local_files(event.mimeData()) or (
            event.mimeData().hasImage() and self.open_tabs.character_on_show
        ):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        commit_typing()
        paths = portraits.local_files(event.mimeData())
        editor = self.open_tabs.editor
        if (doc := self.open_tabs.character_on_show) and (not paths or portraits.is_picture(paths[0])):
            portraits.take(self, doc, event.mimeData())
        elif not (editor and editor.take_files(paths)):
            self.open_files(paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        commit_typing()
        front = self.doc
        for doc in list(self.context.workspace.documents):
            if doc.unsaved:
                self.open_tabs.go_to(doc)
            if not open_and_save.may_close(self, self.context, doc):
                event.ignore()
                return
        self.open_tabs.go_to(front)
        preferences = self.context.preferences
        preferences.geometry = bytes(self.saveGeometry().data())
        preferences.tabs = self.open_tabs.remembered()
        self.context.shut_down()
