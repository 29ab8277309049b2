"""The sheet and the dice, beside the pages. Neither is built until the window has been painted."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Document
from davegui.rules.setting.setting import Setting
from davegui.storage.formats import FileValue
from davegui.views.binding.form import embed
from davegui.views.shell.dock import Dock
from davegui.views.shell.window_form import WindowForm

if TYPE_CHECKING:
    from davegui.views.dice.panel import DicePanel
    from davegui.views.printing.preview import SheetPanel
    from davegui.views.printing.printouts import PrintoutKind


class SidePanel(QObject):
    """The controller of the side panel, which holds the sheet preview and the dice."""

    def __init__(self, window: QWidget, ui: WindowForm, context: AppContext) -> None:
        super().__init__(window)
        self.ui = ui
        self.context = context
        self._preview: SheetPanel | None = None
        self._following: tuple[Document[FileValue] | None, PrintoutKind | None] = (None, None)
        self.dock = Dock(ui, context.preferences)
        context.roller.rolled.connect(self._rolled)
        context.printout_wanted.connect(self._show_printout)

    def wake(self) -> None:
        self.ui.side.currentChanged.connect(self._fill)
        self._fill()

    def _fill(self) -> QWidget:
        return self.tray if self.ui.side.currentWidget() is self.ui.dice_slot else self.preview

    @property
    def preview(self) -> "SheetPanel":
        if self._preview is None:
            from davegui.views.printing.preview import SheetPanel

            self._preview = embed(self.ui.sheet_slot, SheetPanel, self.context, *self._following)
        return self._preview

    @cached_property
    def tray(self) -> "DicePanel":
        from davegui.views.dice.panel import DicePanel

        return embed(self.ui.dice_slot, DicePanel, self.context)

    def follow(self, doc: Document[FileValue] | None, in_builder: bool, is_playing: bool) -> None:
        """Show what suits the tab in front. The Setting editor needs the room itself."""
        before = self._following
        self._following = doc, "sheet" if in_builder else None
        if before != self._following and self._preview:
            self._preview.follow(*self._following)
        if doc is None or (doc is not before[0] and is_playing):
            self.ui.side.setCurrentWidget(self.ui.dice_slot)
        elif doc is not before[0] and not self.context.roller.latest:
            self.ui.side.setCurrentWidget(self.ui.sheet_slot)
        self.dock.follow(not (doc and isinstance(doc.value, Setting)), another_tab=doc is not before[0])

    def show_tray(self) -> "DicePanel":
        self.dock.show(True, self.ui.dice_slot)
        return self.tray

    def _rolled(self) -> None:
        """A page that has the dice in it is left uncovered, and a side panel as it is."""
        if not self.context.shows_results:
            self.show_tray().show_roll()
        elif self.dock.is_drawer:
            self.dock.close_drawer()
        elif self.ui.dice_slot.isVisible():
            self.tray.invalidate()

    def _show_printout(self, kind: "PrintoutKind") -> None:
        self.dock.show(True, self.ui.sheet_slot)
        self.preview.follow(self._following[0], kind)
