"""Shows a short message over the window, such as why an edit was refused."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from davegui.views.theme import px
from davegui.views.widgets.announcements import announce

WIDEST = 560
TOP = 2  # beside the menus, where it hides none of the buttons that it may speak of


class Toast(QLabel):
    """A message that disappears by itself. It never takes the focus or a click."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setProperty("role", "toast")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setWordWrap(True)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.hide)

    def tell(self, text: str) -> None:
        text = text[:600]
        self.setText(text)
        self.show()
        self.place()
        self.raise_()
        self._timer.start(2000 + 45 * len(text))
        announce(self, text)

    def place(self) -> None:
        if not self.isHidden():
            room = self.window().width()
            width = min(px(WIDEST), room - 16, self.fontMetrics().horizontalAdvance(self.text()) + px(48))
            height = self.heightForWidth(width)
            self.setGeometry((room - width) // 2, px(TOP), width, height)
