"""Tabs over pages. Qt's own paints all of itself again whenever any label inside it gets a new text."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QTabWidget, QWidget


class TabPages(QTabWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        self._needs: tuple[QSize, ...] = ()
        super().__init__(parent)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            before, self._needs = self._needs, (self.minimumSizeHint(), self.tabBar().sizeHint())
            if before == self._needs:
                return True
        return super().event(event)
