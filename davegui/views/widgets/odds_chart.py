"""A bar chart of a roll's odds."""

from fractions import Fraction

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from davegui.rules.basics.words import percent
from davegui.views.theme import colours, px
from davegui.views.widgets.text_painting import draw_text

LABEL_HEIGHT = 14


class OddsChart(QWidget):
    """A chart with a bar for each total that a roll can give. The totals that pass are filled, and the rest hollow."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._chances: dict[int, Fraction] = {}
        self._needs, self._tone = 0, "accent"

    def show_odds(self, chances: dict[int, Fraction], needs: int, tone: str) -> None:
        self._chances, self._needs, self._tone = chances, needs, tone
        lines = [f"{total}: {percent(chance)} ({chance})" for total, chance in chances.items()]
        self.setToolTip("\n".join(lines))
        self.setAccessibleDescription(", ".join(lines))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._chances:
            return
        step = min(float(px(36)), self.width() / len(self._chances))
        left = (self.width() - step * len(self._chances)) / 2
        floor, tallest = self.height() - px(LABEL_HEIGHT), float(max(self._chances.values()))
        every, line = 1 + int(px(16) // step), px(LABEL_HEIGHT)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, (total, chance) in enumerate(self._chances.items()):
                x, height = left + place * step, max(1.0, (floor - px(LABEL_HEIGHT)) * float(chance) / tallest)
                passes = total >= self._needs
                painter.setPen(colours[self._tone if passes else "faint"])
                painter.setBrush(colours[self._tone] if passes else Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(QRectF(x + step * 0.15, floor - height, step * 0.7, height), 2, 2)
                labels = [(floor, str(total))] if place % every == 0 else []
                if step >= px(22) and chance >= 0.005:
                    labels.append((round(floor - height) - line, percent(chance)))
                for top, label in labels:
                    draw_text(painter, (round(x) - 8, top, round(step) + 16, line), label, "muted", 10, False, 0.5)
