"""The dice as they lie, each with its Successes marked. The tumble is decoration: the faces are final at once."""

from collections.abc import Sequence
from functools import lru_cache
from math import pi, sin

from PySide6.QtCore import QEasingCurve, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from davegui.rules.basics.dice import Pool, Throw
from davegui.sheet.die import draw_die
from davegui.views.theme import colours, px

TUMBLE_MS = 380


class DiceView(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._throws: Sequence[Throw] = ()
        self.tumble = QVariantAnimation(self)
        self.tumble.setDuration(TUMBLE_MS)
        self.tumble.setStartValue(1.0)
        self.tumble.setEndValue(0.0)
        self.tumble.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.tumble.valueChanged.connect(self._frame)

    def _frame(self) -> None:
        self.update()

    def show_throws(self, throws: Sequence[Throw], tumble: bool) -> None:
        if throws is not self._throws:
            self._throws = throws
            self.setAccessibleDescription(
                " against ".join(" ".join(map(str, throw.faces)) for throw in throws if throw.faces)
            )
            self.tumble.stop()
            if tumble and throws:
                self.tumble.start()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        slots: list[tuple[Throw | None, int]] = []
        for throw in self._throws:
            if slots and throw.faces:
                slots.append((None, 0))  # between the two sides of a contest
            slots += [(throw, face) for face in throw.faces]
        step = min(float(px(58)), (self.height() - px(18)) / 0.84, self.width() / max(1, len(slots) or 3))
        side, left = step * 0.84, (self.width() - step * (len(slots) or 3)) / 2
        wobble = self.tumble.currentValue() if self.tumble.state() == QVariantAnimation.State.Running else 0.0
        with QPainter(self) as painter:
            if not slots:
                for place, face in enumerate((4, 5, 6)):
                    rect = QRectF(left + (place + 0.08) * step, (self.height() - side) / 2, side, side)
                    draw_die(painter, rect, face, colours["base"], colours["line"], colours["line"])
            for place, (owner, face) in enumerate(slots):
                painter.save()
                painter.translate(left + (place + 0.5) * step, (self.height() - px(16)) / 2)
                if owner is None:
                    painter.drawText(QRectF(-step, -px(10), 2 * step, px(20)), Qt.AlignmentFlag.AlignCenter, "vs")
                else:
                    self._paint_die(painter, owner, face, side, wobble * (1 if place % 2 else -1.3))
                painter.restore()

    def _paint_die(self, painter: QPainter, throw: Throw, face: int, side: float, wobble: float) -> None:
        pool = throw.pool
        score, tone = pool.scores[face - 1], colours[pool.stat or "accent"]
        if not pool.adds_faces:
            painter.setPen(tone if score else colours["muted"])
            mark = f"+{score}" if score else "–"
            painter.drawText(QRectF(-side, side / 2 + 1, 2 * side, px(18)), Qt.AlignmentFlag.AlignCenter, mark)
        painter.translate(-14 * abs(wobble), -5 * abs(sin(wobble * 2 * pi)))
        painter.rotate(140 * wobble)
        paint_die(painter, QRectF(-side / 2, -side / 2, side, side), pool, face)


def _inks(pool: Pool, face: int) -> tuple[QColor, QColor, QColor]:
    tone = colours[pool.stat or "accent"]
    if pool.scores[face - 1]:
        return tone, colours["base"], tone
    return colours["base"], colours["muted"], colours["border"]


def paint_die(painter: QPainter, rect: QRectF, pool: Pool, face: int) -> None:
    draw_die(painter, rect, face, *_inks(pool, face))


def paint_cached_die(painter: QPainter, left: int, top: int, side: int, pool: Pool, face: int) -> None:
    """The same from a picture, for a list, which has dozens."""
    inks = (ink.rgba() for ink in _inks(pool, face))
    painter.drawPixmap(left, top, _picture(side, painter.device().devicePixelRatioF(), face, *inks))


@lru_cache(maxsize=128)
def _picture(side: int, ratio: float, face: int, *inks: int) -> QPixmap:
    picture = QPixmap(round(side * ratio), round(side * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        draw_die(painter, QRectF(0, 0, side, side), face, *map(QColor.fromRgba, inks))
    return picture
