"""Shows a small number as a row of shapes to click."""

from collections.abc import Callable
from functools import lru_cache
from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRect, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPixmap,
    QPolygonF,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractSlider, QWidget

from davegui.rules.basics.values import clamp
from davegui.views.theme import colours, new_pixmap, px
from davegui.views.widgets.dice_view import paint_die
from davegui.views.widgets.input_behaviour import commit_typing

MAX_PIPS = 20  # any more are shown as a bar
GAP = 4


def _outline(shape: str) -> QPainterPath:
    """Return the outline of a shape, sized to fit a circle of radius 1."""
    path = QPainterPath()
    if shape == "star":  # a star with four points, like Spark on the sheet
        spokes = ((1.05 if n % 2 == 0 else 0.42, n * pi / 4) for n in range(8))
        path.addPolygon(QPolygonF([QPointF(r * sin(a), -r * cos(a)) for r, a in spokes]))
    elif shape == "drop":
        path.moveTo(0, -1)
        path.arcTo(QRectF(-0.7, -0.42, 1.4, 1.4), 30, -240)
    else:
        path.addEllipse(QPointF(), 0.9, 0.9)
    path.closeSubpath()
    return path


@lru_cache(maxsize=32)
def _shape_picture(shape: str, side: int, ratio: float, edge: int, fill: int) -> QPixmap:
    def paint(painter: QPainter) -> None:
        radius = side / 2 - 1
        painter.translate(side / 2, side / 2)
        painter.scale(radius, radius)
        pen = QPen(QColor.fromRgba(edge), 1.5 / max(1, radius))
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        painter.setBrush(QColor.fromRgba(fill))
        painter.drawPath(_outline(shape))

    return new_pixmap(side, side, ratio, paint)


class Pips(QAbstractSlider):
    """A row of dice, stars or drops, or a bar, that sets a number. To Qt and screen readers it is a slider."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setRange(1, 5)
        self.setPageStep(1)
        self.extra = 0  # how many of the last pips were bought with XP, and are drawn pale

    def on_change(self, slot: Callable[[int], object]) -> None:
        self.valueChanged.connect(slot)

    def show_value(self, value: int) -> None:
        with QSignalBlocker(self):
            self.setValue(clamp(value, self.minimum(), self.maximum()))

    def show_tone(self, tone: str) -> None:
        if tone != self.property("tone"):
            self.setProperty("tone", tone)
            self.update()

    def set_limits(self, low: int, high: int) -> None:
        with QSignalBlocker(self):
            self.setRange(low, high)

    def sizeHint(self) -> QSize:
        return QSize(px(120), px(28))

    @property
    def _is_bar(self) -> bool:
        return bool(self.property("shape") == "bar" or self.maximum() > MAX_PIPS)

    def pip_rect(self, number: int) -> QRectF:
        count = max(1, self.maximum())
        side = min(self.height() - 4, (self.width() - 4 - GAP * (count - 1)) / count)
        left = (self.width() - count * side - GAP * (count - 1)) / 2
        return QRectF(left + (number - 1) * (side + GAP), (self.height() - side) / 2, side, side)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        if event.button() != Qt.MouseButton.LeftButton:
            return
        commit_typing()  # a click here does not move the focus
        if self._is_bar:
            self.setValue(round(self.maximum() * (x - 2) / (self.width() - 4)))
            return
        for number in range(1, self.maximum() + 1):
            if abs(self.pip_rect(number).center().x() - x) <= (self.pip_rect(number).width() + GAP) / 2:
                # Clicking a tracker's last filled pip clears it. A rating cannot be zero, so its pip stays.
                clears = number == self.value() and self.minimum() == 0
                self.setValue(number - 1 if clears else number)
                return

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        tone = colours[self.property("tone") or "accent"]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.setPen(colours["accent"])
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            if self._is_bar:
                self._paint_bar(painter, tone)
                return
            for number in range(1, self.maximum() + 1):
                rect = self.pip_rect(number).toRect()
                if self.property("shape") == "die":
                    self._paint_die(painter, rect, tone, number)
                else:
                    self._paint_shape(painter, rect, tone, number)

    def _paint_shape(self, painter: QPainter, rect: QRect, tone: QColor, number: int) -> None:
        shape = self.property("shape")
        if number > self.value():
            inks = colours["faint"], QColor(Qt.GlobalColor.transparent)
        else:
            inks = (colours["tick"], colours["gold"]) if shape == "star" else (tone, tone)
        picture = _shape_picture(shape, rect.height(), self.devicePixelRatioF(), *map(QColor.rgba, inks))
        painter.drawPixmap(rect.topLeft(), picture)

    def _paint_die(self, painter: QPainter, rect: QRect, tone: QColor, number: int) -> None:
        if number <= self.value() - self.extra:
            inks = tone, colours["base"], tone
        elif number <= self.value():
            inks = colours["chosen"], tone, tone
        else:
            inks = QColor(Qt.GlobalColor.transparent), colours["faint"], colours["faint"]
        paint_die(painter, rect.x(), rect.y(), rect.height(), number, *inks)

    def _paint_bar(self, painter: QPainter, tone: QColor) -> None:
        bar = QRectF(2, self.height() / 2 - px(8), self.width() - 4, px(16))
        painter.setPen(colours["line"])
        for colour, share in ((colours["hover"], 1.0), (tone, self.value() / max(1, self.maximum()))):
            painter.setBrush(colour)
            painter.drawRoundedRect(QRectF(bar.x(), bar.y(), bar.width() * share, bar.height()), 6, 6)
