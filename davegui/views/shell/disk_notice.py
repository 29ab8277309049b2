"""Shows a notice when the current tab's file has changed on disk, become unreadable or gone."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Document, holds
from davegui.models.documents.file_watcher import FileProblem, FileProblemKind
from davegui.rules.setting.setting import Setting
from davegui.storage.formats import FileValue
from davegui.views.binding.form import Form, embed
from davegui.views.binding.panel import Panel
from davegui.views.files import install_setting, open_and_save
from davegui.views.shell.open_tabs import OpenTabs
from davegui.views.widgets.controls import on_click

ADVICE: dict[FileProblemKind, str] = {
    "changed": "Reload opens that version. Undo then brings your version back.",
    "unreadable": "Nothing is lost: this tab still has its contents.",
    "gone": "If you moved the file, open it from its new place, and this tab will save there.",
}


class DiskNoticeForm(Form):
    """The form of the notice about a file on disk."""

    file = "shell/disk_notice"

    headline: QLabel
    save_as: QPushButton
    reload: QPushButton


class DiskNotice(Panel[DiskNoticeForm]):
    """The banner that says what happened to the file, with buttons to reload it or to save elsewhere."""

    def __init__(self, context: AppContext, tabs: OpenTabs) -> None:
        super().__init__(DiskNoticeForm, context)
        on_click(self.ui.reload, tabs.with_doc(context.workspace.disk.reload))
        on_click(self.ui.save_as, tabs.with_doc(lambda doc: open_and_save.save(self, context, doc, elsewhere=True)))

    def show_problem(self, problem: FileProblem) -> None:
        self.ui.headline.setText(f"{problem.text} {ADVICE[problem.kind]}")
        self.ui.reload.setVisible(problem.kind == "changed")


class DiskNoticeSlot(QObject):
    """The place for a DiskNotice. Most files never need the notice, so it is built on first use."""

    def __init__(self, slot: QWidget, context: AppContext, tabs: OpenTabs) -> None:
        super().__init__(slot)
        self._slot = slot
        self._context = context
        self._tabs = tabs
        self.notice: DiskNotice | None = None
        slot.hide()
        tabs.turned.connect(self._refresh)
        context.workspace.disk.checked.connect(self._refresh)
        context.workspace.disk.reloaded.connect(self._reloaded)
        # Some file systems do not report changes, so also check when the user returns to the window.
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.applicationStateChanged.connect(context.workspace.disk.check_soon)

    def _refresh(self) -> None:
        problem = self._context.workspace.disk.problem_of(self._tabs.doc) if self._tabs.doc else None
        if problem:
            self.notice = self.notice or embed(self._slot, DiskNotice, self._context, self._tabs)
            self.notice.show_problem(problem)
        self._slot.setVisible(problem is not None)

    def _reloaded(self, doc: Document[FileValue], before: FileValue) -> None:
        if doc.path and holds(doc, Setting):
            install_setting.install(self._slot, self._context, doc.value, doc.path, before)
