"""Shows a character's picture."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractButton, QWidget

from davegui.pictures import PortraitReader
from davegui.views.theme import colours, glyph_pixmap


class Portrait(QAbstractButton):
    """A button that shows a character's picture in its own proportions, or a silhouette if there is none."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._data = b""
        self._picture = QPixmap()

    def show_picture(self, data: bytes) -> None:
        if data != self._data:
            self._data, self._picture = data, QPixmap.fromImage(PortraitReader(data).read())
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        shape = QSizeF(room.height(), room.height()).boundedTo(room.size())
        if not self._picture.isNull():
            shape = QSizeF(self._picture.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        frame = QRectF(room.topLeft(), shape)
        frame.moveCenter(room.center())
        outline = QPainterPath()
        outline.addRoundedRect(frame, 12, 12)
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            if self._picture.isNull():
                painter.fillPath(outline, colours["base"])
                side = round(frame.height() / 2)
                painter.drawPixmap(
                    frame.center().toPoint() - QRectF(0, 0, side, side).center().toPoint(),
                    glyph_pixmap("user-round", "border", side),
                )
            else:
                painter.setClipPath(outline)
                painter.drawPixmap(frame, self._picture, QRectF(self._picture.rect()))
                painter.setClipping(False)
            painter.setPen(colours["accent" if self.hasFocus() else "line"])
            painter.drawPath(outline)
