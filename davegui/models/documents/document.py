"""The one door for edits: an open value and its undo history."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic, TypeGuard, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack
from shiboken6 import isValid

from davegui.rules.basics.values import Refused
from davegui.storage.drafts import Origin

T = TypeVar("T")
K = TypeVar("K")

UNDO_STEPS = 2000


class UndoGroup:
    """A merge key that joins all that follows from one roll or action into one step, and knows if that is undone."""

    undone = False


class Source(Generic[T]):
    """Whatever a page shows and edits: a whole Document, or a Part of one."""

    @property
    def value(self) -> T:
        raise NotImplementedError

    @property
    def root(self) -> "Document[Any]":
        raise NotImplementedError

    @property
    def exists(self) -> bool:
        return True

    @property
    def place(self) -> Hashable:
        """Where in its Document the value is."""
        return None

    def is_same(self, other: "Source[T] | None") -> bool:
        return other is not None and other.root is self.root and other.place == self.place

    def watch(self, slot: Callable[[], None]) -> None:
        self.root.changed.connect(slot)

    def apply(self, name: str, edit: Callable[[T], T], merge: Hashable = None) -> bool:
        """Make `edit` one undo step, or part of the last if that had the same `merge`. False if it is refused."""
        raise NotImplementedError

    def why_not(self, edit: Callable[[T], T]) -> str:
        """What `apply` would refuse the edit with, or ""."""
        try:
            edit(self.value)
        except Refused as reason:
            return str(reason)
        return ""


class _Step(QUndoCommand):
    def __init__(self, show: Callable[[Any], None], name: str, before: Any, after: Any, merge: Hashable) -> None:
        super().__init__(" ".join(name.split()))
        self._show, self._before, self._after, self._merge = show, before, after, merge

    def redo(self) -> None:
        self._show(self._after)

    def undo(self) -> None:
        if isinstance(self._merge, UndoGroup):
            self._merge.undone = True
        self._show(self._before)

    def id(self) -> int:
        return -1 if self._merge is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Step) or other._merge != self._merge:
            return False
        self._after = other._after
        self.setObsolete(self._after == self._before)
        return True


class Document(QObject, Source[T]):
    changed = Signal()
    history_changed = Signal()
    told = Signal(str)  # why an edit was refused, or what it took away

    def __init__(self, value: T, origin: Origin | None = None) -> None:
        super().__init__()
        self._value = value
        self._staged: T | None = None
        self.origin = origin
        self.saved_value: T | None = value if origin else None
        self.random_value: T | None = None  # what chance last made of it, which is nobody's work
        self.stack = QUndoStack(self)
        self.stack.setUndoLimit(UNDO_STEPS)
        self.history = self.stack  # what Undo and Redo act on

    @property
    def value(self) -> T:
        return self._value if self._staged is None else self._staged

    @property
    def root(self) -> "Document[Any]":
        return self

    @property
    def path(self) -> Path | None:
        return self.origin.path if self.origin else None

    @property
    def unsaved(self) -> bool:
        return not self.stack.isClean()

    def apply(self, name: str, edit: Callable[[T], T], merge: Hashable = None) -> bool:
        try:
            after = edit(self.value)
        except Refused as reason:
            self.told.emit(str(reason))
            return False
        if self._staged is not None:
            self._staged = after
        elif after != self._value:
            self.stack.push(_Step(self._show, name, self._value, after, merge))
        return True

    @contextmanager
    def batch(self, name: str, merge: Hashable = None) -> Iterator[None]:
        """Every edit inside becomes one step, with one refresh."""
        if self._staged is not None:
            yield
            return
        self._staged = self._value
        try:
            yield
        finally:
            after, self._staged = self._staged, None
        self.apply(name, lambda _: after, merge)

    def mark_saved(self, origin: Origin) -> None:
        """The file holds just what the document does."""
        self.origin = origin
        self.saved_value = self.value
        self.stack.setClean()
        self.history_changed.emit()

    def lend_history(self, stack: QUndoStack | None) -> None:
        self.history = stack or self.stack
        self.history_changed.emit()

    def dispose(self) -> None:
        self._forget_steps()
        self.deleteLater()

    def __del__(self) -> None:
        # Left to the garbage collector, each step is freed once by Python and again by Qt, which crashes.
        self._forget_steps()

    def _forget_steps(self) -> None:
        if isValid(self.stack):
            self.stack.blockSignals(True)
            self.stack.clear()

    def _show(self, value: T) -> None:
        self._value = value
        self.changed.emit()


def holds(doc: Document[T], kind: type[K]) -> TypeGuard[Document[K]]:
    return isinstance(doc.value, kind)
