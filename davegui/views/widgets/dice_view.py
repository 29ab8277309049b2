"""Draws rolled dice, with the Successes that each one scores."""

from collections.abc import Sequence
from functools import lru_cache
from math import pi, sin

from PySide6.QtCore import QEasingCurve, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from davegui.rules.basics.dice import RolledDice
from davegui.sheet.die import draw_die
from davegui.views.theme import colours, new_pixmap, px

TUMBLE_MS = 380


class DiceView(QWidget):
    """A row of rolled dice. Their tumbling is only decoration, because the faces are final from the start."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._sides: Sequence[RolledDice] = ()
        self.tumble = QVariantAnimation(self)
        self.tumble.setDuration(TUMBLE_MS)
        self.tumble.setStartValue(1.0)
        self.tumble.setEndValue(0.0)
        self.tumble.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.tumble.valueChanged.connect(self._frame)

    def _frame(self) -> None:
        self.update()

    def show_dice(self, sides: Sequence[RolledDice], tumble: bool) -> None:
        if sides is not self._sides:
            self._sides = sides
            self.setAccessibleDescription(
                " against ".join(" ".join(map(str, dice.faces)) for dice in sides if dice.faces)
            )
            self.tumble.stop()
            if tumble and sides:
                self.tumble.start()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        slots: list[tuple[RolledDice | None, int]] = []
        for dice in self._sides:
            if slots and dice.faces:
                slots.append((None, 0))  # between the two sides of a contest
            slots += [(dice, face) for face in dice.faces]
        step = min(float(px(58)), (self.height() - px(18)) / 0.84, self.width() / max(1, len(slots) or 3))
        side, left = step * 0.84, (self.width() - step * (len(slots) or 3)) / 2
        wobble = self.tumble.currentValue() if self.tumble.state() == QVariantAnimation.State.Running else 0.0
        with QPainter(self) as painter:
            if not slots:
                for place, face in enumerate((4, 5, 6)):
                    corner = round(left + (place + 0.08) * step), round((self.height() - side) / 2)
                    paint_die(painter, *corner, round(side), face, colours["base"], colours["line"], colours["line"])
            for place, (owner, face) in enumerate(slots):
                painter.save()
                painter.translate(left + (place + 0.5) * step, (self.height() - px(16)) / 2)
                if owner is None:
                    painter.drawText(QRectF(-step, -px(10), 2 * step, px(20)), Qt.AlignmentFlag.AlignCenter, "vs")
                else:
                    self._paint_die(painter, owner, face, side, wobble * (1 if place % 2 else -1.3))
                painter.restore()

    def _paint_die(self, painter: QPainter, dice: RolledDice, face: int, side: float, wobble: float) -> None:
        score, tone = dice.score(face), colours[dice.stat or "accent"]
        if not dice.adds_faces:
            painter.setPen(tone if score else colours["muted"])
            mark = f"+{score}" if score else "–"
            painter.drawText(QRectF(-side, side / 2 + 1, 2 * side, px(18)), Qt.AlignmentFlag.AlignCenter, mark)
        painter.translate(-14 * abs(wobble), -5 * abs(sin(wobble * 2 * pi)))
        painter.rotate(140 * wobble)
        draw_die(painter, QRectF(-side / 2, -side / 2, side, side), face, *inks_of(dice, face))


def inks_of(dice: RolledDice, face: int) -> tuple[QColor, QColor, QColor]:
    """Return a die's fill, pip and edge colours. A die that scores is filled with its Stat's colour."""
    tone = colours[dice.stat or "accent"]
    if dice.score(face):
        return tone, colours["base"], tone
    return colours["base"], colours["muted"], colours["border"]


def paint_die(painter: QPainter, left: int, top: int, side: int, face: int, *inks: QColor) -> None:
    """Paint a die with these fill, pip and edge colours. Its picture is cached, because a page may show dozens."""
    painter.drawPixmap(left, top, _picture(side, painter.device().devicePixelRatioF(), face, *map(QColor.rgba, inks)))


@lru_cache(maxsize=128)
def _picture(side: int, ratio: float, face: int, *inks: int) -> QPixmap:
    square = QRectF(0, 0, side, side)
    return new_pixmap(side, side, ratio, lambda painter: draw_die(painter, square, face, *map(QColor.fromRgba, inks)))
