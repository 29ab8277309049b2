"""A finished page, which looks the same on a screen, a printer and in a PDF."""

from collections.abc import Iterable

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter

from davegui.sheet.drawing.colours import Inks
from davegui.sheet.drawing.marks import (
    Bookmark,
    Die,
    EmblemMark,
    Glyphs,
    Picture,
    PlacedMark,
    Shape,
    WritingSlot,
    moved,
)
from davegui.sheet.options import Paper

POINTS: dict[Paper, tuple[float, float]] = {"a4": (595, 842), "letter": (612, 792)}
UNPRINTABLE = 36  # a desk printer may not reach this near the edge, so no page has anything there


class Page:
    def __init__(
        self, size: tuple[float, float], marks: Iterable[PlacedMark], inks: Inks, fillable: bool = False
    ) -> None:
        self.size = QSizeF(*size)
        self.slots: list[tuple[float, float, WritingSlot]] = []
        self.bookmarks: list[tuple[float, str]] = []
        self._inks = inks
        self._art: list[tuple[float, float, Shape | Die | Picture | EmblemMark]] = []
        self._type: list[tuple[float, float, Glyphs]] = []
        self._sort(marks, fillable)

    def _sort(self, marks: Iterable[PlacedMark], fillable: bool) -> None:
        for x, y, mark in marks:
            if isinstance(mark, Glyphs):
                self._type.append((x, y, mark))
            elif isinstance(mark, Bookmark):
                self.bookmarks.append((y, mark.title))
            elif not isinstance(mark, WritingSlot):
                self._art.append((x, y, mark))
            elif fillable:
                self.slots.append((x, y, mark))
            else:
                self._sort(moved(mark.shown, x, y), fillable)

    @property
    def missing(self) -> str:
        """The letters that print as a box, because no font has them."""
        return "".join(mark.missing for _, _, mark in self._type)

    def paint(self, painter: QPainter) -> None:
        """Draw in points from (0, 0). The paper itself is the caller's to paint."""
        hint = QPainter.RenderHint
        painter.save()
        painter.setRenderHints(hint.Antialiasing | hint.TextAntialiasing | hint.SmoothPixmapTransform)
        for x, y, mark in (*self._art, *self._type):
            mark.paint(painter, x, y, self._inks)
        painter.restore()


# Slow work gives None now and then, so that whoever waits for the pages can look up from it.
Pages = Iterable[Page | None]
