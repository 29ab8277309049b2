"""Paints the cells of every list and grid, and makes their in-place editors."""

from functools import cache
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QStyle, QStyledItemDelegate, QWidget

from davegui.models.rows import Cell, Index
from davegui.rules.values import Between
from davegui.sheet.fonts import BODY
from davegui.views import controls
from davegui.views.form import mannered
from davegui.views.theme import ICON_SIZE, colours, glyph_pixmap

PAD = 8
LEAD = ICON_SIZE + 2 * PAD  # the width of a tick box or an icon, with its margins
LONGEST = 300  # letters; more than any cell can show

_LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value | Qt.TextFlag.TextSingleLine.value
_RIGHT = (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value
_WRAPPED = Qt.AlignmentFlag.AlignTop.value | Qt.TextFlag.TextWordWrap.value
_CENTRE = Qt.AlignmentFlag.AlignCenter.value
_SELECTED: Any = QStyle.StateFlag.State_Selected.value
_FOCUSED: Any = QStyle.StateFlag.State_HasFocus.value


@cache
def _font(size: int, bold: bool) -> tuple[QFont, QFontMetrics]:
    font = QFont(BODY)
    font.setPixelSize(size)
    font.setBold(bold)
    return font, QFontMetrics(font)


def _write(painter: QPainter, rect: QRect, text: str, tone: str, size: int, bold: bool, flags: int = _LEFT) -> None:
    font, metrics = _font(size, bold)
    painter.setFont(font)
    painter.setPen(colours[tone])
    if flags == _LEFT:
        text = metrics.elidedText(text[:LONGEST].replace("\n", " "), Qt.TextElideMode.ElideRight, rect.width())
    painter.drawText(rect, flags, text)


class CellDelegate(QStyledItemDelegate):
    def __init__(self, view: Any) -> None:
        super().__init__(view)
        self.rows: Any = None
        self.lines = 1
        self.grid = self.marks_selection = False

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        cell: Cell = self.rows.cell(index.row(), index.column())
        rect, state = option.rect, option.state.value
        if state & (_SELECTED | _FOCUSED):
            self._paint_ground(painter, rect, state)
        plain = "muted" if cell.dim else "text"
        if cell.centred:
            _write(painter, rect, cell.text, cell.tone or plain, 13, bool(cell.tone), _CENTRE)
            return
        left, top, width, height = rect.getRect()
        if cell.check is not None:
            self._paint_tick(painter, QRect(left + PAD + 1, top + height // 2 - 8, 16, 16), cell)
        elif cell.icon:
            icon = glyph_pixmap(cell.icon, "faint" if cell.dim else cell.tone or "text")
            painter.drawPixmap(left + PAD, top + (height - ICON_SIZE) // 2, icon)
        indent = LEAD if cell.icon or cell.check is not None else PAD
        line = QRect(left + indent, top, width - indent - PAD, height)
        if self.lines > 1 and cell.sub:
            flags = _LEFT if self.lines == 2 else _WRAPPED
            _write(painter, line.adjusted(0, 22, 0, -4), cell.sub, "muted", 12, False, flags)
            line = QRect(line.x(), top + 4, line.width(), 19)
        if cell.badge:
            _write(painter, line, cell.badge, cell.tone or "muted", 12, True, _RIGHT)
            line.setWidth(line.width() - _font(12, True)[1].horizontalAdvance(cell.badge) - PAD)
        tone = cell.tone if cell.tone and not (cell.badge or cell.icon) else plain
        _write(painter, line, cell.text, tone, 13, self.lines > 1 and not cell.dim)

    def _paint_ground(self, painter: QPainter, rect: QRect, state: int) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        chosen = state & _SELECTED and self.marks_selection
        if self.grid and chosen:
            painter.fillRect(rect, colours["chosen"])
        painter.setBrush(colours["chosen"] if chosen and not self.grid else Qt.BrushStyle.NoBrush)
        painter.setPen(colours["accent"] if state & _FOCUSED else Qt.PenStyle.NoPen)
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
