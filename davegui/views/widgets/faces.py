"""A rolled die in the theme's colours: filled if it scores, and hollow if not."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from davegui.rules.basics.dice import Pool
from davegui.sheet.die import draw_die
from davegui.views.theme import colours


def paint_face(painter: QPainter, rect: QRectF, pool: Pool, face: int) -> None:
    tone = colours[pool.stat or "accent"]
    if pool.scores[face - 1]:
        draw_die(painter, rect, face, tone, colours["base"], tone)
    else:
        draw_die(painter, rect, face, colours["base"], colours["muted"], colours["border"])
