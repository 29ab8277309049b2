"""Draws a die and defines the Stats' colours, for both the window and the sheet."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from davegui.rules.basics.stats import Stat

STAT_COLOURS: dict[Stat, str] = {"vigor": "#b3362b", "agility": "#1f7a45", "smarts": "#2862b8", "presence": "#8a3fb0"}

_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_PIPS: dict[int, tuple[tuple[int, int], ...]] = {
    1: ((0, 0),),
    2: ((1, -1), (-1, 1)),
    3: ((1, -1), (0, 0), (-1, 1)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}


def draw_die(painter: QPainter, rect: QRectF, face: int, fill: QColor, ink: QColor, edge: QColor) -> None:
    """Draw the largest die that fits in `rect`, including its outline. Face 0 is blank."""
    side, centre = min(rect.width(), rect.height()), rect.center()
    stroke = side * 0.05
    half, step, pip = (side - stroke) / 2, side * 0.245, side * 0.088
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(edge, stroke))
    painter.setBrush(fill)
    painter.drawRoundedRect(QRectF(centre.x() - half, centre.y() - half, 2 * half, 2 * half), side * 0.2, side * 0.2)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink)
    for across, down in _PIPS.get(face, ()):
        painter.drawEllipse(QPointF(centre.x() + across * step, centre.y() + down * step), pip, pip)
    painter.restore()
