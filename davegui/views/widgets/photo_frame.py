"""An emblem in which a photo can be moved."""

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from davegui.rules.character.framing import Framing
from davegui.views.widgets.emblem import Emblem, Picture, decoded_photo

KEY_STEP = 0.06  # how far an arrow key moves the photo, as a share of the frame
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class PhotoFrame(Emblem):
    """An emblem whose photo is moved by dragging or by the arrow keys. Without a photo it is a plain button."""

    moved = Signal(Framing)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._drag_start: tuple[QPointF, Framing] | None = None

    def show_picture(self, picture: Picture) -> None:
        super().show_picture(picture)
        self.setCursor(Qt.CursorShape.OpenHandCursor if picture.photo else Qt.CursorShape.PointingHandCursor)

    def _moved_by(self, framing: Framing, right: float, down: float) -> Framing:
        photo = decoded_photo(self.picture.photo)
        return framing.dragged(photo.width(), photo.height(), right, down)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.picture.photo and event.button() == Qt.MouseButton.LeftButton:
            self._drag_start = event.position(), self.picture.framing
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag_start:
            start, framing = self._drag_start
            shift = event.position() - start
            framing = self._moved_by(framing, shift.x() / self.width(), shift.y() / self.width())
            self.show_picture(replace(self.picture, framing=framing))
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._drag_start:
            self._drag_start = None
            self.moved.emit(self.picture.framing)
        else:
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.picture.photo and event.key() in _ARROWS:
            right, down = _ARROWS[event.key()]
            self.moved.emit(self._moved_by(self.picture.framing, right * KEY_STEP, down * KEY_STEP))
        else:
            super().keyPressEvent(event)
