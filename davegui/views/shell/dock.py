"""Where the side panel stands: beside the pages, growing with the window, or over them where that is narrow."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

from davegui.storage.preferences import Preferences
from davegui.views.shell.window_form import WindowForm
from davegui.views.theme import px
from davegui.views.widgets.controls import on_click, show_checked

ROOMY = 1060  # the least width for the pages and the panel side by side
USUAL_WIDTH = 380  # up to a laptop's screen
LAPTOP = 1366
GROWTH = 0.55  # its share of all the width beyond that
WIDEST = 900  # a sheet is then at its printed size, or more


class Dock(QObject):
    """The controller that shows, hides and positions the side panel."""

    def __init__(self, ui: WindowForm, preferences: Preferences) -> None:
        super().__init__(ui.splitter)
        self._ui = ui
        self._preferences = preferences
        self._wanted = True  # by the tab in front
        self._drawer_open = False
        self.is_drawer = False
        for pane in (0, 1):
            ui.splitter.setStretchFactor(pane, 1)
        self._dragged = ui.splitter.restoreState(preferences.splitter)
        ui.splitter.splitterMoved.connect(self._moved)
        ui.splitter.installEventFilter(self)
        ui.side.currentChanged.connect(self.place)
        on_click(ui.open_sheet, lambda: self._toggle(ui.sheet_slot))
        on_click(ui.open_dice, lambda: self._toggle(ui.dice_slot))

    def _moved(self) -> None:
        self._dragged = True
        self._preferences.splitter = bytes(self._ui.splitter.saveState().data())

    def _toggle(self, page: QWidget) -> None:
        self.show(not (self._ui.side.isVisible() and self._ui.side.currentWidget() is page), page)

    def follow(self, wanted: bool, another_tab: bool) -> None:
        """A drawer would hide the page that has just come up."""
        self._wanted = wanted
        self._drawer_open = self._drawer_open and not another_tab
        self.place()

    def show(self, shown: bool, page: QWidget | None = None) -> None:
        self._wanted = self._wanted or shown
        if self.is_drawer:
            self._drawer_open = shown
        else:
            self._preferences.side_panel = shown
        if page:
            self._ui.side.setCurrentWidget(page)
        self.place()

    def close_drawer(self) -> None:
        if self.is_drawer:
            self.show(False)

    def place(self) -> None:
        ui = self._ui
        room = ui.splitter.geometry()
        if self.is_drawer != (ui.splitter.window().width() < px(ROOMY)):  # which is known before any layout
            self._move(to_drawer=not self.is_drawer)
        shown = self._drawer_open if self.is_drawer else self._wanted and self._preferences.side_panel
        if self.is_drawer:
            width = min(room.width(), px(USUAL_WIDTH))
            ui.side.setGeometry(room.right() + 1 - width, room.top(), width, room.height())
            ui.side.raise_()
        elif not self._dragged:
            width = min(px(WIDEST), px(USUAL_WIDTH) + round(GROWTH * max(0, room.width() - px(LAPTOP))))
            ui.splitter.setSizes([room.width() - ui.splitter.handleWidth() - width, width])
        ui.side.setVisible(shown)
        ui.side_panel.setChecked(shown)
        for button, page in ((ui.open_sheet, ui.sheet_slot), (ui.open_dice, ui.dice_slot)):
            button.setVisible(self.is_drawer or not shown)
            show_checked(button, shown and ui.side.currentWidget() is page)

    def _move(self, to_drawer: bool) -> None:
        side = self._ui.side
        self.is_drawer = to_drawer
        self._drawer_open = False
        if to_drawer:
            side.setParent(self._ui.splitter.parentWidget())
        else:
            self._ui.splitter.addWidget(side)
            self._ui.splitter.setStretchFactor(1, 1)
            self._ui.splitter.restoreState(self._preferences.splitter)
        side.setProperty("role", "drawer" if to_drawer else "")
        side.setAttribute(Qt.WidgetAttribute.WA_StyledBackground, to_drawer)
        if side.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            side.style().polish(side)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            QTimer.singleShot(0, self, self.place)  # once the splitter has shared out its new width
            self.place()
        return False
