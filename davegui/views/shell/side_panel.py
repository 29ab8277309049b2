"""The sheet and the dice, beside the pages. Neither is built until the window has been painted."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from davegui.models.documents.document import Document
from davegui.models.session import Session
from davegui.rules.setting.setting import Setting
from davegui.views.binding.form import embed

if TYPE_CHECKING:
    from davegui.views.dice.tray import Tray
    from davegui.views.printing.preview import Preview


class SidePanel(QObject):
    def __init__(self, window: QWidget, ui: Any, session: Session) -> None:
        super().__init__(window)
        self.ui, self.session = ui, session
        self._following: tuple[Document[Any] | None, str | None] = (None, None)
        ui.side_panel.setChecked(session.preferences.side_panel)
        session.roller.rolled.connect(self._rolled)

    def wake(self) -> None:
        self.ui.side.currentChanged.connect(self._fill)
        self._fill()

    def _fill(self) -> QWidget:
        return self.tray if self.ui.side.currentWidget() is self.ui.dice_slot else self.preview

    @cached_property
    def preview(self) -> "Preview":
        from davegui.views.printing.preview import Preview

        preview = Preview(self.session)
        preview.follow(*self._following)
        embed(self.ui.sheet_slot, preview)
        return preview

    @cached_property
    def tray(self) -> "Tray":
        from davegui.views.dice.tray import Tray

        tray = Tray(self.session)
        embed(self.ui.dice_slot, tray)
        return tray

    def follow(self, doc: Document[Any] | None, in_builder: bool) -> None:
        """Show what suits the tab in front. The Setting editor needs the room itself."""
        before, self._following = self._following, (doc, "sheet" if in_builder else None)
        if before != self._following and "preview" in vars(self):
            self.preview.follow(*self._following)
        if doc is None:
            self.ui.side.setCurrentWidget(self.ui.dice_slot)
        elif doc is not before[0] and not self.session.roller.bout:
            self.ui.side.setCurrentWidget(self.ui.sheet_slot)
        self.ui.side.setVisible(self.ui.side_panel.isChecked() and not (doc and isinstance(doc.value, Setting)))

    def show(self, shown: bool, page: QWidget | None = None) -> None:
        self.session.preferences.side_panel = shown
        self.ui.side_panel.setChecked(shown)
        self.ui.side.setVisible(shown)
        if page:
            self.ui.side.setCurrentWidget(page)

    def show_tray(self) -> "Tray":
        self.show(True, self.ui.dice_slot)
        return self.tray

    def _rolled(self) -> None:
        self.show_tray().rolled()
