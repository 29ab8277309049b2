"""The item model behind a form's fields: one row for each."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from davegui.models.document import Source
from davegui.models.rows import ROOT, Index
from davegui.rules.values import get_at, put_at

# What a field holds when the value has no such thing, as a Boon has no drawback.
ABSENT: Any = object()


class Field(NamedTuple):
    get: Callable[[Any], Any]
    put: Callable[[Any, Any], Any]


def stored(path: str) -> Field:
    """The field at a dotted path, such as "play.child"."""
    address = tuple(path.split("."))
    return Field(
        lambda value: get_at(value, address) if address[0] in value.__struct_fields__ else ABSENT,
        lambda value, new: put_at(value, address, new),
    )


class Row(NamedTuple):
    label: Callable[[], str]
    field: Field
    typed: bool  # a run of changes is one undo step


class FieldsModel(QAbstractListModel):
    def __init__(self, source: Source[Any], rows: list[Row], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._source, self._rows = source, rows
        self.values: list[Any] = [ABSENT] * len(rows)

    def sync(self) -> None:
        value = self._source.value
        for number, row in enumerate(self._rows):
            if (new := row.field.get(value)) != self.values[number]:
                self.values[number] = new
                self.dataChanged.emit(self.index(number), self.index(number))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if index.isValid() else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid() or self.values[index.row()] is ABSENT:
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return str(self.values[index.row()])
        return self.values[index.row()] if role == Qt.ItemDataRole.EditRole else None

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if not index.isValid() or role != Qt.ItemDataRole.EditRole or self.values[index.row()] is ABSENT:
            return False
        row = self._rows[index.row()]
        merge = (id(self), index.row()) if row.typed else None
        return self._source.apply(f"Change {row.label()}", lambda old: row.field.put(old, value), merge)
