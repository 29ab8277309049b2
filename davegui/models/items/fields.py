"""The item model behind a form's fields: one row for each."""

from collections.abc import Callable
from os.path import commonprefix
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from davegui.models.documents.document import Source
from davegui.models.items.rows import ROOT, Index
from davegui.rules.basics.values import get_at, put_at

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


def _removed(old: Any, new: Any) -> int:
    """How many letters of the old text the new one has lost. A list counts as its text, and a number as none."""
    if not isinstance(old, str | tuple):
        return 0
    old, new = "".join(old), "".join(new)
    start = len(commonprefix([old, new]))  # noqa: RUF071
    return len(old) - start - len(commonprefix([old[start:][::-1], new[start:][::-1]]))  # noqa: RUF071


class FieldsModel(QAbstractListModel):
    def __init__(self, source: Source[Any], rows: list[Row], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._source, self._rows = source, rows
        self._run: tuple[int, bool, object] = (-1, False, None)
        self.values: list[Any] = [ABSENT] * len(rows)

    def sync(self) -> None:
        value = self._source.value
        for number, row in enumerate(self._rows):
            if (new := row.field.get(value)) != self.values[number]:
                self.values[number] = new
                self.dataChanged.emit(self.index(number), self.index(number))

    def _run_of(self, number: int, new: Any) -> object:
        """A run of typing is one undo step. Deleting starts another, so that undo brings the deleted text back."""
        removed = _removed(self.values[number], new)
        field, deleting, run = self._run
        if field != number or removed > 1 or (removed and not deleting):
            run = object()
        self._run = number, removed > 0, run
        return run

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
        merge = self._run_of(index.row(), value) if row.typed else None
        return self._source.apply(f"Change {row.label()}", lambda old: row.field.put(old, value), merge)
