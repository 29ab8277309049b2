"""A finished page, which looks the same on a screen, a printer and in a PDF."""

from collections.abc import Iterable

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter

from davegui.sheet.drawing.colours import Inks
from davegui.sheet.drawing.marks import (
    Bookmark,
    Drawing,
    Glyphs,
    PlacedMark,
    WritingSlot,
    moved,
)
from davegui.sheet.options import Paper

POINTS: dict[Paper, tuple[float, float]] = {"a4": (595, 842), "letter": (612, 792)}
UNPRINTABLE = 36  # the margin in points that a desk printer may not reach, which is left empty


class Page:
    """A finished page, with its size, the marks to paint, its fillable fields and its bookmarks."""

    def __init__(
        self, size: tuple[float, float], marks: Iterable[PlacedMark], inks: Inks, fillable: bool = False
    ) -> None:
        self.size = QSizeF(*size)
        self.slots: list[tuple[float, float, WritingSlot]] = []
        self.bookmarks: list[tuple[float, str]] = []
        self._inks = inks
        self._art: list[tuple[float, float, Drawing]] = []
        self._text: list[tuple[float, float, Glyphs]] = []
        self._add_marks(marks, fillable)

    def _add_marks(self, marks: Iterable[PlacedMark], fillable: bool) -> None:
        """Sort the marks by kind. A writing slot becomes a field on a fillable page, and is drawn on any other."""
        for x, y, mark in marks:
            if isinstance(mark, Glyphs):
                self._text.append((x, y, mark))
            elif isinstance(mark, Bookmark):
                self.bookmarks.append((y, mark.title))
            elif not isinstance(mark, WritingSlot):
                self._art.append((x, y, mark))
            elif fillable:
                self.slots.append((x, y, mark))
            else:
                self._add_marks(moved(mark.shown, x, y), fillable)

    @property
    def missing(self) -> str:
        """Return the letters that print as a box, because no font has them."""
        return "".join(mark.missing for _, _, mark in self._text)

    def paint(self, painter: QPainter) -> None:
        """Paint the marks in points, starting from (0, 0). The caller paints the background."""
        hint = QPainter.RenderHint
        painter.save()
        painter.setRenderHints(hint.Antialiasing | hint.TextAntialiasing | hint.SmoothPixmapTransform)
        for x, y, mark in (*self._art, *self._text):
            mark.paint(painter, x, y, self._inks)
        painter.restore()


# A slow layout yields None between pages now and then, so that the caller can keep the window responsive.
Pages = Iterable[Page | None]
