"""The view that shows a RowsModel as a list or a table."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from davegui.models.item_models.rows import Index, RowsModel
from davegui.views.theme import px
from davegui.views.widgets.cell_delegate import LEAD, PAD, CellDelegate, cell_at
from davegui.views.widgets.input_behaviour import ENTER_KEYS
from davegui.views.widgets.row_heights import RowHeights
from davegui.views.widgets.text_painting import paint_if_empty

R = TypeVar("R")

_Select = QItemSelectionModel.SelectionFlag
_HEIGHTS = {"nav": 31, "todo": 24}  # the height of a one-line row, for the roles that differ from the usual


class RowsView(QTableView, Generic[R]):
    """A list or table that keeps its selection when its rows change.

    It is a QTableView even for lists, because a QListView asks the model about every row.
    With the "wraps" property, each row is as tall as its whole text needs.
    """

    _left_aligned_headings = "QHeaderView::section"  # the style selector for the headings that line up with text

    input_corrected = Signal(str)  # from a cell's editor: why a number is not the one that was typed
    _picked = Signal()
    _triggered = Signal(int, int)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.rows: RowsModel[R] = RowsModel()
        self.one_click: Callable[[int], bool] = lambda column: False
        self.double_click_acts = True  # False where a row is opened to be read, and only its tick box may change it
        self._delegate = CellDelegate(self)
        self._saved_selection: list[tuple[int, Hashable]] = []
        self._widths: Sequence[int] = ()
        self._buttons = False
        self._keeps_one = False
        self._reloading = False  # whether it is the model that is moving the selection, and not the user
        self._double_clicked = False
        self._heights: RowHeights | None = None
        self._delegate.input_corrected.connect(self.input_corrected)
        self.setItemDelegate(self._delegate)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setEditTriggers(QTableView.EditTrigger.EditKeyPressed | QTableView.EditTrigger.AnyKeyPressed)
        self.verticalHeader().hide()
        self.horizontalHeader().hide()
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)

    def attach(self, rows: RowsModel[R], buttons: bool = False, keeps_one: bool = True) -> None:
        """Show this model.

        With `buttons`, rows are clicked and never selected. With `keeps_one`, a row is always selected.
        """
        delegate, role = self._delegate, self.property("role")
        self.rows = rows
        rows.setParent(rows.parent() or self)
        delegate.lines = self.property("lines") or (2 if self.property("wraps") else 1)
        delegate.wraps = bool(self.property("wraps"))
        delegate.is_nav = role == "nav"
        delegate.grid = role == "grid"
        self._buttons = buttons
        self._keeps_one = keeps_one and not buttons
        if buttons:
            self.one_click = lambda column: True
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.setModel(rows)
        self.verticalHeader().setMinimumSectionSize(1)
        self._fit()
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setVisible(delegate.grid)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)
        # A header that shared the selection would ask for the flags of every selected row whenever it paints.
        self.horizontalHeader().setSelectionModel(QItemSelectionModel(rows, self))
        rows.leaving.connect(self._save_selection)
        rows.arrived.connect(self._restore_selection)
        if delegate.wraps:
            self._heights = RowHeights(self, self._wrapped_height)
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            rows.arrived.connect(self._heights.fit)

    def _wrapped_height(self, number: int) -> int:
        other_columns = self.horizontalHeader().length() - self.columnWidth(0)
        return self._delegate.wrapped_height(self.rows.cell(number, 0), self.viewport().width() - other_columns)

    def scrollTo(self, index: Index, hint: QTableView.ScrollHint = QTableView.ScrollHint.EnsureVisible) -> None:
        if self._heights and self.isVisible() and self.visualRect(index).bottom() > self.viewport().height():
            self._heights.fit_above(index.row())
        super().scrollTo(index, hint)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._heights:
            self._heights.fit()

    def set_widths(self, widths: Sequence[int]) -> None:
        """Set the widths of the columns after the first. The first column takes the remaining width."""
        self._widths = widths
        self._fit()

    def set_lines(self, lines: int) -> None:
        """Give each row one line of text, or two."""
        if lines != self._delegate.lines:
            self._delegate.lines = lines
            self._fit()

    def _fit(self) -> None:
        height = 44 if self._delegate.lines > 1 else _HEIGHTS.get(self.property("role"), 28)
        self.verticalHeader().setDefaultSectionSize(px(height))
        for column, width in enumerate(self._widths, 1):
            self.setColumnWidth(column, px(width))
        if self._delegate.grid:
            self.horizontalHeader().setStyleSheet(f"{self._left_aligned_headings} {{ padding-left: {px(PAD)}px; }}")

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.model():  # the zoom may have changed
            self._fit()
            if self._heights:
                self._heights.fit()

    def on_pick(self, slot: Callable[[], object]) -> None:
        """Call `slot` when the user, or `select`, changes the selection."""
        self._picked.connect(slot)

    def on_trigger(self, slot: Callable[[R], object]) -> None:
        """Call `slot` with the row on Enter or a double click, or on a single click in a list of buttons."""
        self.on_trigger_cell(lambda row, _: slot(row))

    def on_trigger_cell(self, slot: Callable[[R, int], object]) -> None:
        self._triggered.connect(lambda number, column: slot(self.rows.rows[number], column))

    def with_current(self, slot: Callable[[R], object]) -> Callable[[], None]:
        """Return a command that calls `slot` with the selected row, if there is one."""

        def act() -> None:
            if (row := self.current) is not None:
                slot(row)

        return act

    def _selected_numbers(self) -> list[int]:
        spans = self.selectionModel().selection()
        ranges = (range(spans.at(n).top(), spans.at(n).bottom() + 1) for n in range(spans.count()))
        return sorted({number for each in ranges for number in each})

    @property
    def selected(self) -> list[R]:
        return [self.rows.rows[number] for number in self._selected_numbers()]

    @property
    def current(self) -> R | None:
        number = self.currentIndex().row()
        if number >= 0 and self.selectionModel().isSelected(self.currentIndex()):
            return self.rows.rows[number]
        return next(iter(self.selected), None)

    @property
    def editing(self) -> R | None:
        """Return the row that is being edited, if there is one."""
        return self.current if self.state() == QTableView.State.EditingState else None

    def select(self, *keys: Hashable) -> None:
        wanted = set(keys)
        if numbers := [n for n in range(len(self.rows.rows)) if self.rows.key_at(n) in wanted]:
            self.select_numbers(numbers)

    def select_numbers(self, numbers: list[int]) -> None:
        selection, start = QItemSelection(), 0
        for end, number in enumerate(numbers, 1):
            if end == len(numbers) or numbers[end] != number + 1:
                selection.select(
                    self.rows.index(numbers[start], 0), self.rows.index(number, len(self.rows.headers) - 1)
                )
                start = end
        if numbers:
            current = self.rows.index(numbers[0], max(0, self.currentIndex().column()))
            self.selectionModel().setCurrentIndex(current, _Select.NoUpdate)
        self.selectionModel().select(selection, _Select.ClearAndSelect)

    def _save_selection(self) -> None:
        self._reloading = True
        self._saved_selection = [(number, self.rows.key_at(number)) for number in self._selected_numbers()]

    def _restore_selection(self) -> None:
        """Select the same rows as before the model changed, finding them by their keys."""
        rows, count = self.rows, len(self.rows.rows)
        numbers = [number for number, _ in self._saved_selection]
        if any(number >= count or rows.key_at(number) != key for number, key in self._saved_selection):
            wanted = {key for _, key in self._saved_selection}
            numbers = [number for number in range(count) if rows.key_at(number) in wanted]
        if not numbers and count and self._keeps_one:
            numbers = [min(self._saved_selection[0][0], count - 1) if self._saved_selection else 0]
        if numbers != self._selected_numbers():
            self.select_numbers(numbers)
        self._reloading = False

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._reloading:
            self._picked.emit()

    def _toggle(self, index: QModelIndex) -> bool:
        check = cell_at(index).check
        if check is not None:
            state = Qt.CheckState.Unchecked if check else Qt.CheckState.Checked
            self.rows.setData(index, state, Qt.ItemDataRole.CheckStateRole)
        return check is not None

    def _open_editor(self, index: QModelIndex) -> bool:
        editable = cell_at(index).value is not None
        if editable and self.state() != QTableView.State.EditingState:
            self.edit(index)
        return editable

    def trigger(self, index: QModelIndex | None = None) -> None:
        """Act on a cell: toggle its tick box, or else open its editor, or else report it to `on_trigger`."""
        index = self.currentIndex() if index is None else index
        if index.isValid() and not self._toggle(index) and not self._open_editor(index):
            self._triggered.emit(index.row(), index.column())

    def _is_on_tick_box(self, event: QMouseEvent, index: QModelIndex) -> bool:
        has_tick = cell_at(index).check is not None
        return has_tick and event.position().x() - self.visualRect(index).x() < px(LEAD)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        dragged = self.state() == QTableView.State.DragSelectingState and len(self._selected_numbers()) > 1
        super().mouseReleaseEvent(event)
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers() and not dragged
        if not (plain and index.isValid() and index == self.currentIndex()) or self._double_clicked:
            return
        if self._is_on_tick_box(event, index) or self.one_click(index.column()):
            self.trigger(index)
        else:
            self._open_editor(index)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._double_clicked = False
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Where one click acts, a double click must not act twice: that would spend Spark twice.
        self._double_clicked = True
        index = self.indexAt(event.position().toPoint())
        acted_already = index.isValid() and (self._is_on_tick_box(event, index) or self.one_click(index.column()))
        if index.isValid() and self.double_click_acts and not acted_already:
            self.trigger(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Space, *ENTER_KEYS):
            super().keyPressEvent(event)
        elif self.state() != QTableView.State.EditingState:
            self.trigger()

    def keyboardSearch(self, search: str) -> None:
        if self.property("role") != "nav":  # typing that was meant for the page must not open another page
            super().keyboardSearch(search)

    def paintEvent(self, event: QPaintEvent) -> None:
        current = self.currentIndex()
        self._delegate.chosen = () if self._buttons else set(self._selected_numbers())
        self._delegate.row_span = -self.horizontalHeader().offset(), self.horizontalHeader().length()
        self._delegate.focused = (current.row(), current.column()) if self.hasFocus() else None
        super().paintEvent(event)
        paint_if_empty(self)
