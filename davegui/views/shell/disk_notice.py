"""Says when the file of the tab in front is no longer what the tab opened or saved."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from davegui.models.documents.disk import Trouble, TroubleKind
from davegui.models.documents.document import Document, holds
from davegui.models.session import Session
from davegui.rules.setting.setting import Setting
from davegui.storage.formats import Saved
from davegui.views.binding.form import Form, embed
from davegui.views.binding.view import Panel
from davegui.views.files import files, installing
from davegui.views.shell.open_tabs import OpenTabs
from davegui.views.widgets.controls import on_click

ADVICE: dict[TroubleKind, str] = {
    "changed": "Reload takes that version, and Undo then brings yours back.",
    "unreadable": "This tab still has all that it held.",
    "gone": "If you moved it, open it where it is now and this tab follows.",
}


class DiskNoticeForm(Form):
    file = "shell/disk_notice"

    headline: QLabel
    save_as: QPushButton
    reload: QPushButton


class DiskNotice(Panel[DiskNoticeForm]):
    def __init__(self, session: Session, tabs: OpenTabs) -> None:
        super().__init__(DiskNoticeForm, session)
        on_click(self.ui.reload, tabs.with_doc(session.workspace.disk.reload))
        on_click(self.ui.save_as, tabs.with_doc(lambda doc: files.save(self, session, doc, elsewhere=True)))

    def show_trouble(self, trouble: Trouble) -> None:
        self.ui.headline.setText(f"{trouble.text} {ADVICE[trouble.kind]}")
        self.ui.reload.setVisible(trouble.kind == "changed")


class DiskNoticeSlot(QObject):
    """Most files never need the notice, so it is built when one first does."""

    def __init__(self, slot: QWidget, session: Session, tabs: OpenTabs) -> None:
        super().__init__(slot)
        self._slot = slot
        self._session = session
        self._tabs = tabs
        self.notice: DiskNotice | None = None
        slot.hide()
        tabs.turned.connect(self._refresh)
        session.workspace.disk.checked.connect(self._refresh)
        session.workspace.disk.reloaded.connect(self._reloaded)
        # Not every file system tells of a change, and coming back to the window is when it matters.
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.applicationStateChanged.connect(session.workspace.disk.check_soon)

    def _refresh(self) -> None:
        trouble = self._session.workspace.disk.trouble(self._tabs.doc) if self._tabs.doc else None
        if trouble:
            self.notice = self.notice or embed(self._slot, DiskNotice, self._session, self._tabs)
            self.notice.show_trouble(trouble)
        self._slot.setVisible(trouble is not None)

    def _reloaded(self, doc: Document[Saved], before: Saved) -> None:
        if doc.path and holds(doc, Setting):
            installing.install(self._slot, self._session, doc.value, doc.path, before)
