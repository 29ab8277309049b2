"""The tab bar of the open files, and a tab widget for pages."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QTabBar, QTabWidget, QWidget


class Tabs(QTabBar):
    """The tab bar that has a closable tab for each open file."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setTabsClosable(True)
        self.setExpanding(False)
        self.setElideMode(Qt.TextElideMode.ElideMiddle)

    def name_close_button(self, index: int, name: str) -> None:
        """Give a tab's close button its accessible name. The button is on the left on macOS."""
        for side in QTabBar.ButtonPosition:
            if button := self.tabButton(index, side):
                button.setAccessibleName(name)


class TabPages(QTabWidget):
    """A tab widget that skips layout requests when its sizes have not changed, which avoids needless repainting."""

    def __init__(self, parent: QWidget | None = None) -> None:
        self._needs: tuple[QSize, ...] = ()
        super().__init__(parent)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            before, self._needs = self._needs, (self.minimumSizeHint(), self.tabBar().sizeHint())
            if before == self._needs:
                return True
        return super().event(event)
