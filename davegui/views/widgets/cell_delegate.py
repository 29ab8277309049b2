"""Paints the cells of every list and grid, and makes their in-place editors."""

from collections.abc import Container
from functools import cache, lru_cache
from typing import cast

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter, QStaticText, QTransform
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from davegui.models.items.rows import CELL_ROLE, Cell, Index
from davegui.sheet.fonts import BODY
from davegui.views.theme import ICON_SIZE, colours, glyph_pixmap
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.pending_edit import PendingEdit
from davegui.views.widgets.typing import Deferred, yield_wheel_and_undo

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
    drop = (height - tall) // 2 if lines == 1 else 0
    painter.drawStaticText(left + round((room - width) * across), top + drop, static)
    return width


def cell_at(index: Index) -> Cell:
    cell: Cell = index.data(CELL_ROLE)
    return cell


class CellDelegate(QStyledItemDelegate):
    told = Signal(str)  # from an editor: why a number is not the one that was typed

    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self.lines = 1
        self.grid = False
        self.chosen: Container[int] = ()  # the view says these before it paints
        self.focused: tuple[int, int] | None = None

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        place = index.row(), index.column()
        rect: QRect = option.rect  # type: ignore[attr-defined]
        cell = cell_at(index)
        if place[0] in self.chosen or place == self.focused:
            self._paint_ground(painter, rect, place[0] in self.chosen, place == self.focused)
        plain = "muted" if cell.dim else "text"
        left, top, width, height = cast(Box, rect.getRect())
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

    def editorEvent(self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index) -> bool:
        return False  # the view handles ticks, since it knows where they are painted

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        cell = cell_at(index)
        editor: NumberEdit | Combo[str] | PendingEdit
        if cell.limits:
            editor = NumberEdit(parent)
            editor.set_limits(*cell.limits)
            editor.told.connect(self.told)
            editor.on_change(lambda _: self.commitData.emit(editor))
        elif cell.options:
            editor = Combo(parent)
            editor.offer(cell.options)
            editor.on_change(lambda _: self.commitData.emit(editor))
        else:
            editor = PendingEdit(parent)
            editor.entered.connect(lambda: self.commitData.emit(editor))
        editor.setAccessibleName(index.model().headerData(index.column(), Qt.Orientation.Horizontal))
        yield_wheel_and_undo(editor)
        return editor

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        escape = (
            event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        )
        if escape and isinstance(watched, Deferred):
            watched.cancel()  # before Qt closes the editor, which takes the focus from it
        return super().eventFilter(watched, event)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        value = index.data(Qt.ItemDataRole.EditRole)
        if value is not None and isinstance(editor, NumberEdit | Combo | PendingEdit):
            editor.show_value(value)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        value: int | str | None = None
        if isinstance(editor, NumberEdit):
            editor.commit()
            value = editor.value()
        elif isinstance(editor, Combo):
            value = editor.value
        elif isinstance(editor, PendingEdit):
            value = editor.text()
        if value != index.data(Qt.ItemDataRole.EditRole):
            model.setData(index, value)
