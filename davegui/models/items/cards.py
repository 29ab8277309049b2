"""The item model under a wall of cards: groups of values, laid out in as many columns as there is room for."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt

from davegui.models.items.rows import CELL_ROLE, ROOT, Index, tooltip
from davegui.rules.basics.stats import Stats

R = TypeVar("R")


class Passage(NamedTuple):
    text: str
    tone: str = "muted"
    lines: int = 1


class Face(Struct, frozen=True):
    title: str
    passages: tuple[Passage, ...] = ()
    emblem: str = ""  # an icon, for a card with no picture
    tone: str = "accent"
    picture: str = ""  # a file
    stats: Stats | None = None  # shown after the first passage
    chosen: bool = False

    @property
    def lines(self) -> list[str]:
        stats = self.stats.worded() if self.stats else ""
        return list(filter(None, (self.title, *(passage.text for passage in self.passages), stats)))


class CardsModel(QAbstractTableModel, Generic[R]):
    """A row is a group's heading or some of its cards. A face is made only when it is first shown."""

    def __init__(self, face: Callable[[R], Face]) -> None:
        super().__init__()
        self._face = face
        self._groups: Sequence[tuple[str, Sequence[R]]] = ()
        self._rows: list[str | Sequence[R]] = []
        self._faces: dict[tuple[int, int], Face] = {}
        self._columns = 1

    def show(self, groups: Sequence[tuple[str, Sequence[R]]]) -> None:
        """A group with no heading is just its cards."""
        self._groups = groups
        self._lay_out(self._columns)

    def set_columns(self, columns: int) -> None:
        if columns != self._columns:
            self._lay_out(columns)

    def _lay_out(self, columns: int) -> None:
        rows: list[str | Sequence[R]] = []
        for heading, cards in self._groups:
            if heading and cards:
                rows.append(heading)
            rows += [cards[start : start + columns] for start in range(0, len(cards), columns)]
        same = columns == self._columns and list(map(_shape, rows)) == list(map(_shape, self._rows))
        if not same:
            self.beginResetModel()
        self._rows = rows
        self._columns = columns
        self._faces = {}
        if not same:
            self.endResetModel()
        elif rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, columns - 1))

    def headings(self) -> list[int]:
        return [number for number, row in enumerate(self._rows) if isinstance(row, str)]

    def card(self, index: Index) -> R | None:
        row = self._rows[index.row()] if index.isValid() else ""
        return row[index.column()] if not isinstance(row, str) and index.column() < len(row) else None

    def index_of(self, card: R) -> QModelIndex:
        rows = ((number, row) for number, row in enumerate(self._rows) if not isinstance(row, str))
        return next((self.index(number, row.index(card)) for number, row in rows if card in row), QModelIndex())

    def first(self) -> QModelIndex:
        return next((self.index(n, 0) for n, row in enumerate(self._rows) if not isinstance(row, str)), QModelIndex())

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._columns

    def flags(self, index: Index) -> Qt.ItemFlag:
        if self.card(index) is None:
            return Qt.ItemFlag.NoItemFlags
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        card = self.card(index)
        if card is None:
            row = self._rows[index.row()] if index.isValid() and index.column() == 0 else None
            return row if role == Qt.ItemDataRole.DisplayRole and isinstance(row, str) else None
        place = index.row(), index.column()
        if place not in self._faces:
            self._faces[place] = self._face(card)
        face = self._faces[place]
        if role == CELL_ROLE:
            return face
        if role == Qt.ItemDataRole.DisplayRole:
            return face.title
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip("\n".join(face.lines))
        return ", ".join(face.lines) if role == Qt.ItemDataRole.AccessibleTextRole else None


def _shape(row: str | Sequence[object]) -> int:
    return 0 if isinstance(row, str) else len(row)
