"""A finished page, which looks the same on a screen, a printer and in a PDF."""

from typing import Literal

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter

from davegui.sheet.letters import ZOOM
from davegui.sheet.marks import Glyphs, Placed

Paper = Literal["a4", "letter"]
POINTS: dict[Paper, tuple[float, float]] = {"a4": (595, 842), "letter": (612, 792)}


class Page:
    def __init__(self, paper: Paper, marks: list[Placed]) -> None:
        self.size = QSizeF(*POINTS[paper])
        self._art = [placed for placed in marks if not isinstance(placed[2], Glyphs)]
        self._type = [(x, y, mark) for x, y, mark in marks if isinstance(mark, Glyphs)]

    @property
    def missing(self) -> str:
        """The letters that print as a box, because no font has them."""
        return "".join(mark.missing for _, _, mark in self._type)

    def paint(self, painter: QPainter) -> None:
        """Draw in points from (0, 0). The paper itself is the caller's to paint."""
        hint = QPainter.RenderHint
        painter.save()
        painter.setRenderHints(hint.Antialiasing | hint.TextAntialiasing | hint.SmoothPixmapTransform)
        for x, y, mark in self._art:
            mark.paint(painter, x, y)
        painter.scale(1 / ZOOM, 1 / ZOOM)
        for x, y, glyphs in self._type:
            glyphs.paint(painter, x, y)
        painter.restore()
