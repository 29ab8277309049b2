"""The item model behind a form's fields, which has one row for each field."""

from collections.abc import Callable, Sequence
from os.path import commonprefix
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QAbstractListModel, QObject, Qt

from davegui.models.documents.document import Source
from davegui.models.item_models.rows import ROOT, Index
from davegui.rules.basics.values import get_at, put_at

V = TypeVar("V")
T = TypeVar("T")

_ABSENT = object()  # Stands for a field that the value lacks. For example, a Boon has no drawback.


class Field(NamedTuple, Generic[V, T]):
    """A pair of functions that read one field of a value, and return the value with that field changed."""

    get: Callable[[V], T]
    put: Callable[[V, T], V]


def field_at(path: str) -> Field[Any, Any]:
    """Return the Field for the attribute at a dotted path, such as "play.child"."""
    address = tuple(path.split("."))

    def get(value: Any) -> Any:
        return get_at(value, address) if address[0] in value.__struct_fields__ else _ABSENT

    return Field(get, lambda value, new: put_at(value, address, new))


def has_path(kind: type, path: str) -> bool:
    """Return whether a dotted path leads to an attribute of the type, according to its annotations."""
    for step in path.split("."):
        hints = (getattr(base, "__annotations__", {}) for base in getattr(kind, "__mro__", ()))
        found = next((each[step] for each in hints if step in each), None)
        if found is None:
            return False
        kind = found
    return True


class BoundField(NamedTuple, Generic[V]):
    """A Field that is bound to a widget, with the label that names its undo steps."""

    label: Callable[[], str]
    field: Field[V, Any]
    as_typed: bool  # Whether it is stored at every keystroke, with a stretch of typing as one undo step.


class _TypingRun(NamedTuple):
    """An unbroken stretch of typing in one field. Its edits share a merge key, and so form one undo step."""

    row: int
    deleting: bool
    key: object


def _count_removed(old: str | Sequence[str], new: str | Sequence[str]) -> int:
    """Return how many characters of the old text are missing from the new text. A list counts as its joined text."""
    old, new = "".join(old), "".join(new)
    start = len(commonprefix([old, new]))  # noqa: RUF071
    return len(old) - start - len(commonprefix([old[start:][::-1], new[start:][::-1]]))  # noqa: RUF071


class FieldsModel(QAbstractListModel, Generic[V]):
    """A list model that reads and edits fields of a Source. The row of a field that the value lacks is disabled."""

    def __init__(self, source: Source[V], fields: Sequence[BoundField[V]], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.source = source
        self._fields = fields
        self._values: list[Any] = [_ABSENT] * len(fields)
        self._typing_run = _TypingRun(-1, False, None)

    def sync(self) -> None:
        """Read every field from the Source again, and signal the rows that have changed."""
        value = self.source.value if self.source.exists else None
        for row, bound in enumerate(self._fields):
            new = _ABSENT if value is None else bound.field.get(value)
            if new != self._values[row]:
                self._values[row] = new
                self.dataChanged.emit(self.index(row), self.index(row))

    def why_not(self, row: int, new: object) -> str:
        """Return the reason why setting this row's field to `new` would be refused, or ""."""
        return self.source.why_not(lambda old: self._fields[row].field.put(old, new))

    def _typing_merge_key(self, row: int, new: str | Sequence[str]) -> object:
        """Return the merge key for a keystroke. Deleting starts a new undo step, so that undo restores the text."""
        removed = _count_removed(self._values[row], new)
        continues = row == self._typing_run.row and (not removed or (removed == 1 and self._typing_run.deleting))
        self._typing_run = _TypingRun(row, removed > 0, self._typing_run.key if continues else object())
        return self._typing_run.key

    def _has_field(self, index: Index) -> bool:
        """Return whether the value has the field at this index."""
        return index.isValid() and self._values[index.row()] is not _ABSENT

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._fields)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return (
            Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsEditable
            if self._has_field(index)
            else Qt.ItemFlag.NoItemFlags
        )

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not self._has_field(index):
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return str(self._values[index.row()])
        return self._values[index.row()] if role == Qt.ItemDataRole.EditRole else None

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if role != Qt.ItemDataRole.EditRole or not self._has_field(index):
            return False
        bound = self._fields[index.row()]
        merge = self._typing_merge_key(index.row(), value) if bound.as_typed else None
        return self.source.apply(f"Change “{bound.label()}”", lambda old: bound.field.put(old, value), merge)
