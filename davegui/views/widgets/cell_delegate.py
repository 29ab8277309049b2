"""Paints the cells of every list and grid, and makes their in-place editors."""

from collections.abc import Container
from functools import cache, lru_cache
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QStaticText, QTransform
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QStyledItemDelegate, QWidget

from davegui.models.items.rows import Cell, Index
from davegui.rules.basics.values import Between
from davegui.sheet.fonts import BODY
from davegui.views.binding import controls
from davegui.views.binding.form import mannered
from davegui.views.theme import ICON_SIZE, colours, glyph_pixmap

PAD = 8
LEAD = ICON_SIZE + 2 * PAD  # the width of a tick box or an icon, with its margins
LONGEST = 300  # letters; more than any cell can show
WORD = 40  # what wrapping may leave empty at the end of a line

Box = tuple[int, int, int, int]


@cache
def _font(size: int, bold: bool) -> tuple[QFont, QFontMetrics]:
    font = QFont(BODY)
    font.setPixelSize(size)
    font.setBold(bold)
    return font, QFontMetrics(font)


@lru_cache(maxsize=1024)
def _laid_out(text: str, size: int, bold: bool, room: int, lines: int) -> tuple[QStaticText, int, int]:
    """With its width and height. Shaping text is most of the cost of painting a list, so it is done once."""
    font, metrics = _font(size, bold)
    most = room * lines - WORD * (lines - 1)
    static = QStaticText(metrics.elidedText(" ".join(text[:LONGEST].split()), Qt.TextElideMode.ElideRight, most))
    static.setTextFormat(Qt.TextFormat.PlainText)
    static.setTextWidth(room if lines > 1 else -1)
    static.prepare(QTransform(), font)
    return static, round(static.size().width()), round(static.size().height())


def _write(
    painter: QPainter, box: Box, text: str, tone: str, size: int, bold: bool, across: float = 0, lines: int = 1
) -> int:
    """`across` is 0 for the left edge and 1 for the right. Gives the text's width."""
    left, top, room, height = box
    static, width, tall = _laid_out(text, size, bold, room, lines)
    painter.setFont(_font(size, bold)[0])
    painter.setPen(colours[tone])
    painter.drawStaticText(left + round((room - width) * across), top + (height - tall) // 2 * (lines == 1), static)
    return width


class CellDelegate(QStyledItemDelegate):
    def __init__(self, view: Any) -> None:
        super().__init__(view)
        self.rows: Any = None
        self.lines = 1
        self.grid = False
        self.chosen: Container[int] = ()  # the view says these before it paints
        self.focused: tuple[int, int] | None = None

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        place, rect = (index.row(), index.column()), option.rect
        cell: Cell = self.rows.cell(*place)
        if place[0] in self.chosen or place == self.focused:
            self._paint_ground(painter, rect, place[0] in self.chosen, place == self.focused)
        plain = "muted" if cell.dim else "text"
        left, top, width, height = rect.getRect()
        if cell.centred:
            _write(painter, (left, top, width, height), cell.text, cell.tone or plain, 13, bool(cell.tone), 0.5)
            return
        if cell.check is not None:
            self._paint_tick(painter, QRect(left + PAD + 1, top + height // 2 - 8, 16, 16), cell)
        elif cell.icon:
            icon = glyph_pixmap(cell.icon, "faint" if cell.dim else cell.tone or "text")
            painter.drawPixmap(left + PAD, top + (height - ICON_SIZE) // 2, icon)
        indent = LEAD if cell.icon or cell.check is not None else PAD
        left, width = left + indent, width - indent - PAD
        if self.lines > 1 and cell.sub:
            _write(painter, (left, top + 23, width, 17), cell.sub, "muted", 12, False, lines=self.lines - 1)
            top, height = top + 4, 19
        if cell.badge:
            width -= PAD + _write(painter, (left, top, width, height), cell.badge, cell.tone or "muted", 12, True, 1)
        tone = cell.tone if cell.tone and not (cell.badge or cell.icon) else plain
        _write(painter, (left, top, width, height), cell.text, tone, 13, self.lines > 1 and not cell.dim)

    def _paint_ground(self, painter: QPainter, rect: QRect, chosen: bool, focused: bool) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.grid and chosen:
            painter.fillRect(rect, colours["chosen"])
            if not focused:
                return
        painter.setBrush(colours["chosen"] if chosen and not self.grid else Qt.BrushStyle.NoBrush)
        painter.setPen(colours["accent"] if focused else Qt.PenStyle.NoPen)
        painter.drawRoundedRect(rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)

    def _paint_tick(self, painter: QPainter, box: QRect, cell: Cell) -> None:
        if cell.dim and not cell.check and cell.icon:
            painter.drawPixmap(box.topLeft(), glyph_pixmap(cell.icon, "faint", box.width()))
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(colours["gold" if cell.check else "faint"])
        painter.setBrush(colours["gold" if cell.check else "base"])
        painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
        if cell.check:
            painter.drawPixmap(box.x() + 1, box.y() + 1, glyph_pixmap("check", "on_gold", box.width() - 2))

    def editorEvent(self, event: Any, model: QAbstractItemModel, option: Any, index: Index) -> bool:
        return False  # the view handles ticks, since it knows where they are painted

    def createEditor(self, parent: QWidget, option: Any, index: Index) -> QWidget:
        choices = self.rows.cell(index.row(), index.column()).choices
        editor: QWidget
        if isinstance(choices, Between):
            editor = QSpinBox(parent)
            editor.setRange(*choices)
        elif choices:
            editor = QComboBox(parent)
            controls.fill(editor, ((choice, choice) for choice in choices))
        else:
            editor = QLineEdit(parent)
        editor.setAccessibleName(self.rows.headers[index.column()])
        mannered(editor)
        controls.listen(editor, lambda: self.commitData.emit(editor))
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if (value := self.rows.cell(index.row(), index.column()).value) is not None:
            controls.write(editor, value)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if (value := controls.read(editor)) != self.rows.cell(index.row(), index.column()).value:
            model.setData(index, value)
