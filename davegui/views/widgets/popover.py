"""A small panel that opens under a button, for a step that needs a few fields and no dialog."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from davegui.views.theme import px

WIDTH = 340


class Popover(QFrame):
    """A frame that floats under a widget. Esc, or a click outside it, closes and deletes it.

    Fill it with `embed`, and then call `open`.
    """

    def __init__(self, anchor: QWidget) -> None:
        super().__init__(anchor.window(), Qt.WindowType.Popup)
        self._anchor = anchor
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(px(14), px(12), px(14), px(14))
        layout.setSpacing(px(10))
        self.setFixedWidth(px(WIDTH))

    def open(self, focus: QWidget) -> None:
        """Show the popover inside its window, and give the keys to the field `focus`."""
        self.show()  # this refreshes the contents, which decide the height
        self.resize(self.width(), max(self.heightForWidth(self.width()), self.minimumSizeHint().height()))
        room = self._anchor.window().geometry()
        below = self._anchor.mapToGlobal(QPoint(0, self._anchor.height() + px(4)))
        if below.y() + self.height() > room.bottom():
            below.setY(max(room.top(), below.y() - self._anchor.height() - self.height() - px(8)))
        self.move(max(room.left(), min(below.x(), room.right() - self.width() - px(8))), below.y())
        focus.setFocus(Qt.FocusReason.TabFocusReason)
