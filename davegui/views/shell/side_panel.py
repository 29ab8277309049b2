"""The side panel, which shows the sheet's preview or the dice roller beside the pages that they help."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Document, holds
from davegui.rules.character.character import Character
from davegui.storage.formats import FileValue
from davegui.views.binding.form import embed
from davegui.views.binding.panel import ROOMY, SidePanelKind
from davegui.views.shell.window_form import WindowForm
from davegui.views.theme import px
from davegui.views.widgets.controls import on_click, set_tone

if TYPE_CHECKING:
    from davegui.views.dice.panel import DicePanel
    from davegui.views.printing.preview import SheetPanel
    from davegui.views.printing.printouts import PrintoutKind

DICE_WIDTH = 312
PREVIEW_WIDTH = 368  # up to a laptop's screen
LAPTOP = 1366
PREVIEW_GROWTH = 0.5  # the preview's share of all the width beyond that
READING_WIDTH = 880  # a sheet is then at its printed size, or more


class SidePanel(QObject):
    """The controller that fills, shows and places the side panel.

    The panel shows what the user has asked for, until the page turns, and otherwise what helps the open page. It is a
    drawer over the page if the window is narrow, or if the user has asked to read the sheet.
    """

    def __init__(self, window: QWidget, ui: WindowForm, context: AppContext) -> None:
        super().__init__(window)
        self.ui = ui
        self.context = context
        self._preview: SheetPanel | None = None
        self._following: tuple[Document[FileValue] | None, PrintoutKind | None] = (None, None)
        self._page: object = None
        self._helpful: SidePanelKind | None = None
        self._requested: SidePanelKind | None = None
        self._is_awake = False
        ui.side.raise_()
        ui.body.installEventFilter(self)
        context.roller.rolled.connect(self._rolled)
        context.printout_wanted.connect(self.show_printout)
        context.dice_wanted.connect(self.focus_dice)
        context.changed.connect(self.place)
        on_click(ui.open_sheet, self.show_printout)
        on_click(ui.close_side, self.close)

    def wake(self) -> None:
        """Let the panel's contents be built. They wait until the window has been painted, to keep startup fast."""
        self._is_awake = True
        self.place()

    @property
    def preview(self) -> "SheetPanel":
        if self._preview is None:
            from davegui.views.printing.preview import SheetPanel

            self._preview = embed(self.ui.sheet_slot, SheetPanel, self.context, *self._following)
        return self._preview

    @cached_property
    def dice_panel(self) -> "DicePanel":
        from davegui.views.dice.panel import DicePanel

        return embed(self.ui.dice_slot, DicePanel, self.context)

    @property
    def _is_narrow(self) -> bool:
        return self.ui.body.window().width() < px(ROOMY)

    @property
    def _docked(self) -> SidePanelKind | None:
        """The panel that stands beside the page, if any does."""
        if self._is_narrow:
            return None
        if self._requested == "dice":
            return "dice"
        return self._helpful if self._helpful == "dice" or self.context.preferences.side_panel else None

    @property
    def shown(self) -> SidePanelKind | None:
        return self._requested or self._docked

    @property
    def is_drawer(self) -> bool:
        """Whether the panel is open over the page."""
        return self._requested == "sheet" or (self._requested is not None and self._is_narrow)

    def follow(
        self, doc: Document[FileValue] | None, in_builder: bool, page: str, helpful: SidePanelKind | None
    ) -> None:
        """Show the `helpful` panel beside the open page. What the user had asked for closes when the page turns."""
        before = self._following
        self._following = doc, "sheet" if in_builder else None
        if before != self._following and self._preview:
            self._preview.follow(*self._following)
        if self._page != (id(doc), in_builder, page):
            self._page = id(doc), in_builder, page
            self._requested = None
        self._helpful = helpful
        self.place()

    def show_dice_panel(self) -> "DicePanel":
        self._requested = None if self._helpful == "dice" and not self._is_narrow else "dice"
        self.place()
        return self.dice_panel

    def focus_dice(self) -> None:
        self.show_dice_panel().take_focus()

    def show_printout(self, kind: "PrintoutKind | None" = None) -> None:
        """Open the preview at reading size. With no `kind` of printout, it keeps the one that it has."""
        self._requested = "sheet"
        self.place()
        if kind:
            self.preview.follow(self._following[0], kind)
        self.preview.ui.export.setFocus()

    def close(self) -> None:
        """Close what the user asked for, and give the focus back to the page."""
        if self._requested:
            self._requested = None
            if page := self.ui.stack.page:
                page.setFocus()
            self.place()

    def set_preview_while_building(self, on: bool) -> None:
        self.context.preferences.side_panel = on
        self.place()

    def _rolled(self) -> None:
        """Show a roll in the dice roller, unless the open page shows its rolls itself."""
        if not self.context.shows_results:
            self.show_dice_panel().show_roll()
        elif self.is_drawer:
            self.close()

    def _width_of(self, kind: SidePanelKind | None) -> int:
        if kind == "sheet":
            spare = max(0, self.ui.body.width() - px(LAPTOP))
            return min(px(READING_WIDTH), px(PREVIEW_WIDTH) + round(PREVIEW_GROWTH * spare))
        return px(DICE_WIDTH) if kind else 0

    def place(self) -> None:
        ui, shown, doc = self.ui, self.shown, self._following[0]
        is_reading = self._requested == "sheet"
        width = min(ui.body.width(), px(READING_WIDTH) if is_reading else self._width_of(shown))
        slots = {"sheet": ui.sheet_slot, "dice": ui.dice_slot}
        for kind in slots.keys() - {shown}:
            slots[kind].hide()  # first, so that its contents are not laid out at the other panel's width
        ui.side.setGeometry(ui.body.width() - width, 0, width, ui.body.height())
        ui.body.setContentsMargins(0, 0, self._width_of(self._docked), 0)
        if shown:
            slots[shown].show()
        ui.side.setVisible(shown is not None)
        set_tone(ui.side, "drawer" if self.is_drawer else "")
        ui.side_panel.setChecked(self.context.preferences.side_panel)
        ui.close_side.setVisible(self._requested is not None)
        # A character has this button in its sidebar.
        ui.open_sheet.setVisible(doc is not None and not holds(doc, Character) and not is_reading)
        if self._is_awake and shown == "sheet":
            self.preview.ui.zoom.setVisible(not is_reading)
        elif self._is_awake and shown == "dice":
            self.dice_panel.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent) and event.size() != event.oldSize():  # A change of margins sends one too.
            self.place()
        return False
