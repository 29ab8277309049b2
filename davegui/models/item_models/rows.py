"""The base item models of every list and grid. Rows are Python values, turned into cells when first shown."""

from collections.abc import Callable, Hashable, Sequence
from html import escape
from typing import Any, Generic, TypeVar

from msgspec import Struct
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal

from davegui.rules.basics.dice import RolledDice
from davegui.rules.basics.values import Between
from davegui.rules.basics.words import joined

R = TypeVar("R")
Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()

_Role = Qt.ItemDataRole
_SHOWN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_CHECKABLE = _SHOWN | Qt.ItemFlag.ItemIsUserCheckable
_EDITABLE = _SHOWN | Qt.ItemFlag.ItemIsEditable

CELL_ROLE = _Role.UserRole.value  # The role that returns the whole Cell, for the delegate that paints it.
FEW_ROWS = 40  # About one screenful of rows.


class Cell(Struct, frozen=True):
    """Everything that one cell of a list or grid shows, and how it can be edited."""

    text: str = ""
    sub: str = ""  # A second, smaller line.
    badge: str = ""  # A short label at the right edge.
    tone: str = ""  # The theme colour of the icon and badge, or of the text if there is neither.
    icon: str = ""
    dim: bool = False
    centred: bool = False
    gauge: float | None = None  # A fraction from 0 to 1, drawn as a bar along the bottom.
    tip: str = ""
    reason: str = ""  # Why the row is locked, shown after the text.
    dice: tuple[RolledDice, ...] = ()  # Dice to draw in place of the badge, which then holds them as text.
    prose: str = ""  # What the user wrote, which a list that wraps shows large, under the first line.
    check: bool | None = None  # The state of the tick box, or None for no tick box.
    value: int | str | None = None  # The value to edit in place, or None if the cell is read-only.
    limits: Between | None = None  # The range allowed when the value is a number.
    options: tuple[tuple[str, str], ...] = ()  # The (value, label) pairs to choose from when the value is text.
    art: str = ""  # The name of the shipped art to show before the text, as `art_of` gives it.
    warning: str = ""  # A drawback, which a list that wraps shows in red under the second line.


def tooltip(text: str) -> str:
    """Return plain text as tooltip markup. Qt guesses whether a tooltip is markup, so users' text must be escaped."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


class RowsModel(QAbstractTableModel, Generic[R]):
    """A table model over a sequence of Python values. Pass it a `cells` function, or subclass it.

    The model is never reset, so a view keeps its scroll position and its open editor.
    """

    leaving = Signal()  # The rows are about to be replaced.
    arrived = Signal()  # The rows have been replaced.

    def __init__(
        self,
        cells: Callable[[R], Cell | Sequence[Cell]] | None = None,
        key: Callable[[R], Hashable] | None = None,
        headers: Sequence[str] = ("",),
    ) -> None:
        super().__init__()
        self._cells_of = cells or self.cells
        self._key_of = key or self.key
        self.headers = tuple(headers)
        self.rows: Sequence[R] = ()
        self._cache: dict[int, Sequence[Cell]] = {}

    def cells(self, row: R) -> Cell | Sequence[Cell]:
        """Return the cell for a row, or a cell for each column."""
        raise NotImplementedError

    def key(self, row: R) -> Hashable:
        """Return a key that identifies a row across edits, so that the row stays selected."""
        return row

    def key_at(self, number: int) -> Hashable:
        return self._key_of(self.rows[number])

    def _cached_cells(self, number: int) -> Sequence[Cell]:
        if number not in self._cache:
            cells = self._cells_of(self.rows[number])
            self._cache[number] = (cells,) if isinstance(cells, Cell) else cells
        return self._cache[number]

    def cell(self, number: int, column: int) -> Cell:
        return self._cached_cells(number)[column]

    def show(self, rows: Sequence[R]) -> None:
        """Replace the rows, and tell the views which rows were added, removed or changed."""
        old_rows = self.rows
        old_count, new_count = len(old_rows), len(rows)
        self.leaving.emit()
        if new_count > old_count:
            self.beginInsertRows(ROOT, old_count, new_count - 1)
            self.rows = [*old_rows, *rows[old_count:]]
            self.endInsertRows()
        elif new_count < old_count:
            self.beginRemoveRows(ROOT, new_count, old_count - 1)
            self.rows = old_rows[:new_count]
            self.endRemoveRows()
        self.rows = rows
        # Only rows that a view has read can be out of date. If there are few, find out which really changed.
        seen = {number: cells for number, cells in self._cache.items() if number < new_count}
        self._cache = {}
        if len(seen) > FEW_ROWS:
            self.dataChanged.emit(self.index(min(seen), 0), self.index(max(seen), len(self.headers) - 1))
        else:
            self._signal_changed_cells(seen)
        self.arrived.emit()

    def _signal_changed_cells(self, seen: dict[int, Sequence[Cell]]) -> None:
        """Signal each changed cell separately, because a view that is given a range repaints all that it shows."""
        for number, cells in seen.items():
            for column, (old, new) in enumerate(zip(cells, self._cached_cells(number), strict=True)):
                if old != new:
                    index = self.index(number, column)
                    self.dataChanged.emit(index, index)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role == 0 and orientation is Qt.Orientation.Horizontal and 0 <= section < len(self.headers):
            return self.headers[section]
        return None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        cell = self.cell(index.row(), index.column())
        if role == CELL_ROLE:
            return cell
        if role == _Role.DisplayRole:
            return cell.text
        if role == _Role.EditRole:
            return cell.value
        if role == _Role.CheckStateRole and cell.check is not None:
            return Qt.CheckState.Checked if cell.check else Qt.CheckState.Unchecked
        if role == _Role.ToolTipRole:
            if cell.tip or cell.centred:
                return tooltip(cell.tip)
            return tooltip(joined("\n", cell.text, cell.sub, cell.reason))
        if role == _Role.AccessibleTextRole:
            return joined(", ", cell.text, cell.prose, cell.reason, cell.sub, cell.warning, cell.badge)
        return None


class EditableRows(RowsModel[R]):
    """A RowsModel whose cells can be ticked or edited.

    It is a separate class because Qt calls `flags` very often, and read-only lists should not pay for that.
    """

    def tick(self, row: R, on: bool) -> bool:
        """Handle the user's ticking or unticking of a row, and return whether the change was accepted."""
        raise NotImplementedError

    def edit(self, row: R, column: int, value: int | str) -> bool:
        """Handle a value that the user entered in a cell, and return whether the change was accepted."""
        raise NotImplementedError

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        cell = self.cell(index.row(), index.column())
        if cell.check is not None:
            return _CHECKABLE
        return _SHOWN if cell.value is None else _EDITABLE

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        if not index.isValid():
            return False
        cell, row = self.cell(index.row(), index.column()), self.rows[index.row()]
        if role == _Role.CheckStateRole and cell.check is not None:
            return self.tick(row, Qt.CheckState(value) == Qt.CheckState.Checked)
        return role == _Role.EditRole and cell.value is not None and self.edit(row, index.column(), value)
