"""Paints the cells of every list and grid, and makes their in-place editors."""

from collections.abc import Container, Sequence
from typing import cast

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from davegui.models.item_models.rows import CELL_ROLE, Cell, Index
from davegui.rules.basics.dice import RolledDice
from davegui.views.theme import ICON_SIZE, art_pixmap, colours, glyph_pixmap, is_high_contrast, px
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.dice_view import inks_of, paint_die
from davegui.views.widgets.input_behaviour import DeferredInput, yield_wheel_and_undo
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.pending_edit import PendingEdit
from davegui.views.widgets.text_painting import Box, Paragraph, draw_text, width_of

PAD = 8
DIE = 15
LARGE_ART = 32  # in a row of more than one line
TITLE_HEIGHT = 25  # where the text under a row's first line starts
TITLE_TOP = 7  # where a title that wraps starts
LEAD = ICON_SIZE + 2 * PAD  # the width of a tick box or an icon, with its margins
ICONS_ONLY = 80  # a list that is narrower than this shows only its icons


def cell_at(index: Index) -> Cell:
    cell: Cell = index.data(CELL_ROLE)
    return cell


def _paint_faces(painter: QPainter, right: int, middle: int, sides: Sequence[RolledDice]) -> int:
    """Paint rolled dice in a row that ends at `right`, and return the width that they take."""
    side, left = px(DIE), right
    for dice in (dice for dice in reversed(sides) if dice.faces):
        for face in reversed(dice.faces):
            left -= side + px(2)
            paint_die(painter, left, middle - side // 2, side, face, *inks_of(dice, face))
        left -= px(PAD)
    return right - left


def _tone(cell: Cell) -> str:
    """Return the colour of a cell's text."""
    if cell.tone and not (cell.badge or cell.icon or cell.art):
        return cell.tone
    return "muted" if cell.dim else "text"


def _paragraphs(cell: Cell) -> list[Paragraph]:
    """Return what a list that wraps shows under a row's first line."""
    paragraphs = (
        Paragraph(cell.prose, "text", 14),
        Paragraph(cell.sub),
        Paragraph(cell.warning, "bad"),
        Paragraph(cell.reason, "accent"),
    )
    return [paragraph for paragraph in paragraphs if paragraph.text]


class CellDelegate(QStyledItemDelegate):
    """The delegate that paints and edits the cells of a RowsView."""

    input_corrected = Signal(str)  # from an editor: why a number is not the one that was typed

    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self.lines = 1
        self.grid = False
        self.wraps = False  # whether a row grows to show all of its text
        self.is_nav = False
        self.chosen: Container[int] = ()  # the selected rows, which the view sets before it paints
        self.row_span = (0, 0)  # the left edge and the width of a whole row, which the view also sets
        self.focused: tuple[int, int] | None = None  # the row and column of the cell that has the focus

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        place = index.row(), index.column()
        rect: QRect = option.rect  # type: ignore[attr-defined]
        cell = cell_at(index)
        chosen = place[0] in self.chosen
        if self.grid:
            line = colours["hover" if is_high_contrast() else "line"]
            painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, line)
        if chosen or place == self.focused:
            self._paint_background(painter, rect, chosen, place == self.focused)
        left, top, width, height = cast(Box, rect.getRect())
        if cell.gauge is not None:
            lift = max(0, height // 2 - px(16)) if cell.centred else 0  # to just under the number
            self._paint_gauge(painter, rect.adjusted(px(PAD), 0, -px(PAD), -lift), cell.gauge)
        if cell.centred:
            draw_text(painter, (left, top, width, height), cell.text, _tone(cell), 13, bool(cell.tone), 0.5)
            return
        pad = px(PAD)
        lead_height = min(height, px(46)) if self.wraps and not self.grid else height
        self._paint_lead(painter, left, top + lead_height // 2, cell, chosen)
        if (cell.icon or cell.art) and width < px(ICONS_ONLY):
            return
        indent = self._indent(cell)
        left, width = left + indent, width - indent - pad
        if self.wraps:
            title = self._wrapped_title(cell, width) if place[1] == 0 else []
            below = top + px(TITLE_TOP if title else TITLE_HEIGHT)
            for paragraph in title + _paragraphs(cell):
                below += paragraph.draw(painter, left, below, width) + px(2)
            if title:
                return
            if _paragraphs(cell):
                top, height = top + px(5), px(19)
        elif self.lines > 1 and cell.sub:
            draw_text(painter, (left, top + px(23), width, px(17)), cell.sub, "muted", 12, False)
            top, height = top + px(4), px(19)
        if cell.dice:
            width -= pad + _paint_faces(painter, left + width, top + height // 2, cell.dice)
        elif cell.badge:
            width -= pad + draw_text(painter, (left, top, width, height), cell.badge, cell.tone or "muted", 12, True, 1)
        used = pad + draw_text(painter, (left, top, width, height), cell.text, _tone(cell), 13, self._is_bold(cell))
        if cell.reason and not self.wraps and width - used > px(40):
            draw_text(painter, (left + used, top, width - used, height), cell.reason, "accent", 11, False)

    def _is_bold(self, cell: Cell) -> bool:
        return self.lines > 1 and not cell.dim

    def _wrapped_title(self, cell: Cell, width: int) -> list[Paragraph]:
        """Return a row's text and badge as paragraphs if they do not fit on one line, and otherwise nothing."""
        badge_width = width_of(cell.badge, 12, True) + px(PAD) if cell.badge else 0
        if cell.dice or width_of(cell.text, 13, self._is_bold(cell)) + badge_width < width:
            return []
        title = Paragraph(cell.text, _tone(cell), 13, self._is_bold(cell))
        return [title, Paragraph(cell.badge, cell.tone or "muted", 12, True)] if cell.badge else [title]

    def _paint_gauge(self, painter: QPainter, rect: QRect, share: float) -> None:
        height = px(6 if is_high_contrast() else 3)
        bar = QRect(rect.x(), rect.bottom() - height, rect.width(), height)
        painter.fillRect(bar, colours["line"])
        if is_high_contrast():  # The track and the fill have one colour, so the track is hollow.
            painter.fillRect(bar.adjusted(1, 1, -1, -1), colours["base"])
            bar.adjust(2, 2, -2, -2)
        painter.fillRect(bar.x(), bar.y(), round(bar.width() * share), bar.height(), colours["good"])

    def _art_size(self) -> int:
        return px(LARGE_ART if self.lines > 1 else ICON_SIZE)

    def _indent(self, cell: Cell) -> int:
        """Return the width of a cell's tick box, icon and art, with their margins."""
        indent = px(LEAD if cell.icon or cell.check is not None else PAD)
        return indent + self._art_size() + px(PAD + 2) if cell.art else indent

    def wrapped_height(self, cell: Cell, width: int) -> int:
        """Return the height that a row needs in a list that wraps."""
        room = width - self._indent(cell) - px(PAD)
        title = self._wrapped_title(cell, room)
        below = sum(paragraph.height(room) + px(2) for paragraph in title + _paragraphs(cell))
        margins = (TITLE_TOP if title else TITLE_HEIGHT) + (8 if cell.art or cell.gauge is not None else 5)
        return max(px(46) if cell.art else 0, px(margins) + below)

    def _paint_lead(self, painter: QPainter, left: int, middle: int, cell: Cell, chosen: bool) -> None:
        """Paint what comes before the text: a tick box or an icon, and then the art."""
        if cell.check is not None:
            self._paint_tick(painter, QRect(left + px(PAD) + 1, middle - px(8), px(16), px(16)), cell)
        elif cell.icon:
            icon = glyph_pixmap(cell.icon, "faint" if cell.dim else cell.tone or "text")
            painter.drawPixmap(left + px(PAD), middle - px(ICON_SIZE) // 2, icon)
        if cell.art:
            tone = "faint" if cell.dim else cell.tone or "accent"
            if self.is_nav:
                tone = "accent" if chosen else "muted"
            side = self._art_size()
            art_left = left + self._indent(cell) - side - px(PAD + 2)
            painter.drawPixmap(art_left, middle - side // 2, art_pixmap(cell.art, tone, side))

    def _paint_background(self, painter: QPainter, rect: QRect, chosen: bool, focused: bool) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.grid and chosen:
            painter.fillRect(rect, colours["chosen"])
        painter.setBrush(colours["chosen"] if chosen and not self.grid else Qt.BrushStyle.NoBrush)
        painter.setPen(colours["accent"] if focused else Qt.PenStyle.NoPen)
        painter.drawRoundedRect(rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        if chosen and is_high_contrast():
            self._paint_outline(painter, rect, focused)

    def _paint_outline(self, painter: QPainter, rect: QRect, focused: bool) -> None:
        """Paint this cell's part of the outline around its row. The outline of the focused cell is thicker."""
        left, width = (rect.x(), rect.width()) if focused else self.row_span
        painter.save()
        painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(colours["accent"], 4) if focused else QPen(colours["text"], 2))
        painter.drawRoundedRect(QRect(left + 1, rect.y() + 1, width - 2, rect.height() - 2), 6, 6)
        painter.restore()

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

    def helpEvent(self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index) -> bool:
        """Show a cell's tooltip, unless that would only repeat a row that already shows its whole text."""
        if self.wraps and not (index.isValid() and cell_at(index).tip):
            return False
        return super().helpEvent(event, view, option, index)

    def editorEvent(self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index) -> bool:
        return False  # the view handles ticks, since it knows where they are painted

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        cell = cell_at(index)
        editor: NumberEdit | Combo[str] | PendingEdit
        if cell.limits:
            editor = NumberEdit(parent)
            editor.set_limits(*cell.limits)
            editor.input_corrected.connect(self.input_corrected)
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
        if escape and isinstance(watched, DeferredInput):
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
