"""The item model under every list and grid: Python values as rows, each turned into cells when it is first shown."""

from collections.abc import Callable, Hashable, Sequence
from html import escape
from typing import Any, Generic, TypeVar

from msgspec import Struct
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal

from davegui.rules.basics.dice import Throw
from davegui.rules.basics.values import Between
from davegui.rules.basics.words import joined

R = TypeVar("R")
Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()

_Role = Qt.ItemDataRole
_SHOWN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_CHECKABLE = _SHOWN | Qt.ItemFlag.ItemIsUserCheckable
_EDITABLE = _SHOWN | Qt.ItemFlag.ItemIsEditable

CELL_ROLE = _Role.UserRole.value  # the whole Cell, for the delegate that paints it
FEW_ROWS = 40  # about a screenful


class Cell(Struct, frozen=True):
    text: str = ""
    sub: str = ""  # a second, smaller line
    badge: str = ""  # at the right edge
    tone: str = ""  # a theme colour, for the icon and badge; for the text when there is neither
    icon: str = ""
    dim: bool = False
    centred: bool = False
    lit: bool = False  # drawn as a selected row is
    gauge: float | None = None  # from 0 to 1, drawn as a bar along the foot
    tip: str = ""
    reason: str = ""  # why it is locked, which stands after its name
    throws: tuple[Throw, ...] = ()  # drawn in place of the badge, which says them in words
    switches: tuple[tuple[str, bool], ...] = ()  # each with whether it is on, at the end of the second line
    check: bool | None = None
    value: int | str | None = None  # editable in place, unless None
    limits: Between | None = None  # of a number
    options: tuple[tuple[str, str], ...] = ()  # each value that a word can have, with its label


def tooltip(text: str) -> str:
    """Tooltips guess at markup, so users' text goes in escaped."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


class RowsModel(QAbstractTableModel, Generic[R]):
    """Give it `cells`, or subclass it. It is never reset, so a view keeps its scroll position and open editor."""

    leaving = Signal()
    arrived = Signal()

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
        raise NotImplementedError

    def key(self, row: R) -> Hashable:
        """What makes a row the same one after an edit, so that it stays selected."""
        return row

    def key_at(self, number: int) -> Hashable:
        return self._key_of(self.rows[number])

    def _row(self, number: int) -> Sequence[Cell]:
        if number not in self._cache:
            cells = self._cells_of(self.rows[number])
            self._cache[number] = (cells,) if isinstance(cells, Cell) else cells
        return self._cache[number]

    def cell(self, number: int, column: int) -> Cell:
        return self._row(number)[column]

    def show(self, rows: Sequence[R]) -> None:
        old, before, after = self.rows, len(self.rows), len(rows)
        self.leaving.emit()
        if after > before:
            self.beginInsertRows(ROOT, before, after - 1)
            self.rows = [*old, *rows[before:]]
            self.endInsertRows()
        elif after < before:
            self.beginRemoveRows(ROOT, after, before - 1)
            self.rows = old[:after]
            self.endRemoveRows()
        self.rows = rows
        # Only rows that somebody has looked at can be out of date. If they are few, see which of them really are.
        seen, self._cache = {n: cells for n, cells in self._cache.items() if n < after}, {}
        if len(seen) > FEW_ROWS:
            self.dataChanged.emit(self.index(min(seen), 0), self.index(max(seen), len(self.headers) - 1))
        else:
            self._announce(seen)
        self.arrived.emit()

    def _announce(self, seen: dict[int, Sequence[Cell]]) -> None:
        """A cell at a time: told of a range, a view paints all that it shows."""
        for number, cells in seen.items():
            for column, (old, new) in enumerate(zip(cells, self._row(number), strict=True)):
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
            return tooltip(cell.tip or ("" if cell.centred else joined("\n", cell.text, cell.sub, cell.reason)))
        if role == _Role.AccessibleTextRole:
            switches = (f"{name} {'on' if on else 'off'}" for name, on in cell.switches)
            return joined(", ", cell.text, *switches, cell.reason, cell.sub, cell.badge)
        return None


class EditableRows(RowsModel[R]):
    """Rows with ticks or values to change. It is a class apart because Qt asks for flags very often."""

    def tick(self, row: R, on: bool) -> bool:
        raise NotImplementedError

    def edit(self, row: R, column: int, value: int | str) -> bool:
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
