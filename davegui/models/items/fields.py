"""The item model behind a form's fields: one row for each."""

from collections.abc import Callable, Sequence
from os.path import commonprefix
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from davegui.models.documents.document import Source
from davegui.models.items.rows import ROOT, Index
from davegui.rules.basics.values import get_at, put_at

V = TypeVar("V")
T = TypeVar("T")

_ABSENT = object()  # what a field holds when the value has no such thing, as a Boon has no drawback


class Field(NamedTuple, Generic[V, T]):
    """How one thing is read from a value, and how it is changed."""

    get: Callable[[V], T]
    put: Callable[[V, T], V]


def stored(path: str) -> Field[Any, Any]:
    """The field at a dotted path, such as "play.child"."""
    address = tuple(path.split("."))
    return Field(
        lambda value: get_at(value, address) if address[0] in value.__struct_fields__ else _ABSENT,
        lambda value, new: put_at(value, address, new),
    )


def has_path(kind: type, path: str) -> bool:
    for step in path.split("."):
        hints = (getattr(base, "__annotations__", {}) for base in getattr(kind, "__mro__", ()))
        found = next((each[step] for each in hints if step in each), None)
        if found is None:
            return False
        kind = found
    return True


class BoundField(NamedTuple, Generic[V]):
    label: Callable[[], str]
    field: Field[V, Any]
    as_typed: bool  # it is stored at every key, and a run of those is one undo step


class _Run(NamedTuple):
    """A run of typing, which is its own merge key."""

    row: int
    deleting: bool
    key: object


def _removed(old: str | Sequence[str], new: str | Sequence[str]) -> int:
    """How many letters of the old text the new one has lost. A list counts as its text."""
    old, new = "".join(old), "".join(new)
    start = len(commonprefix([old, new]))  # noqa: RUF071
    return len(old) - start - len(commonprefix([old[start:][::-1], new[start:][::-1]]))  # noqa: RUF071


class FieldsModel(QAbstractListModel, Generic[V]):
    """A field that the value lacks is a row that is not enabled."""

    def __init__(self, source: Source[V], fields: Sequence[BoundField[V]], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.source = source
        self._fields = fields
        self._values: list[Any] = [_ABSENT] * len(fields)
        self._run = _Run(-1, False, None)

    def sync(self) -> None:
        value = self.source.value if self.source.exists else None
        for row, bound in enumerate(self._fields):
            new = _ABSENT if value is None else bound.field.get(value)
            if new != self._values[row]:
                self._values[row] = new
                self.dataChanged.emit(self.index(row), self.index(row))

    def why_not(self, row: int, new: object) -> str:
        return self.source.why_not(lambda old: self._fields[row].field.put(old, new))

    def _run_of(self, row: int, new: str | Sequence[str]) -> object:
        """Deleting starts another run, so that undo brings the deleted text back."""
        removed = _removed(self._values[row], new)
        goes_on = row == self._run.row and (not removed or (removed == 1 and self._run.deleting))
        self._run = _Run(row, removed > 0, self._run.key if goes_on else object())
        return self._run.key

    def _has(self, index: Index) -> bool:
        return index.isValid() and self._values[index.row()] is not _ABSENT

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._fields)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsEditable if self._has(index) else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not self._has(index):
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return str(self._values[index.row()])
        return self._values[index.row()] if role == Qt.ItemDataRole.EditRole else None

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if role != Qt.ItemDataRole.EditRole or not self._has(index):
            return False
        bound = self._fields[index.row()]
        merge = self._run_of(index.row(), value) if bound.as_typed else None
        return self.source.apply(f"Change {bound.label()}", lambda old: bound.field.put(old, value), merge)
