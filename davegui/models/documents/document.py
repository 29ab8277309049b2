"""The one door for edits: an open value, its undo history, and windows onto parts of it."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack
from shiboken6 import isValid

from davegui.rules.basics.values import Address, Refused, get_at, put_at
from davegui.storage.drafts import Origin

T = TypeVar("T")

UNDO_STEPS = 2000


class Cause:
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

    def watch(self, slot: Callable[[], None]) -> None:
        self.root.changed.connect(slot)

    def apply(self, name: str, edit: Callable[[T], T], merge: Hashable = None) -> bool:
        """Make `edit` one undo step, or part of the last if that had the same `merge`. False if it is refused."""
        raise NotImplementedError


class _Step(QUndoCommand):
    def __init__(self, show: Callable[[Any], None], name: str, before: Any, after: Any, merge: Hashable) -> None:
        super().__init__(" ".join(name.split()))
        self._show, self._before, self._after, self._merge = show, before, after, merge

    def redo(self) -> None:
        self._show(self._after)

    def undo(self) -> None:
        if isinstance(self._merge, Cause):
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
    refused = Signal(str)

    def __init__(self, value: T, origin: Origin | None = None) -> None:
        super().__init__()
        self._value = value
        self._staged: T | None = None
        self.origin = origin
        self.saved_value = value if origin else None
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
            self.refused.emit(str(reason))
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


class Part(Source[T]):
    """One value inside another, such as a Table's member. If it is removed, its last value stays readable."""

    def __init__(
        self,
        parent: Source[Any],
        get: Callable[[Any], T | None],
        put: Callable[[Any, T], Any],
        place: Callable[[], Hashable] = lambda: None,
    ) -> None:
        self._parent, self._get, self._put, self._place = parent, get, put, place
        self._last: Any = None

    @property
    def exists(self) -> bool:
        return self._parent.exists and self._get(self._parent.value) is not None

    @property
    def value(self) -> T:
        found = self._get(self._parent.value)
        self._last = self._last if found is None else found
        return self._last  # type: ignore[no-any-return]

    @property
    def root(self) -> Document[Any]:
        return self._parent.root

    def watch(self, slot: Callable[[], None]) -> None:
        self._parent.watch(slot)

    def apply(self, name: str, edit: Callable[[T], T], merge: Hashable = None) -> bool:
        merge = None if merge is None else (self._place(), merge)
        return self.exists and self._parent.apply(name, lambda whole: self._put(whole, edit(self.value)), merge)


def part_at(
    parent: Source[Any], address: Callable[[], Address | None], put: Callable[[Any, Address, Any], Any] = put_at
) -> Part[Any]:
    """The part at an address that may move, such as the selected row's."""

    def get(whole: Any) -> Any:
        try:
            return None if (at := address()) is None else get_at(whole, at)
        except (IndexError, AttributeError):
            return None

    return Part(parent, get, lambda whole, new: put(whole, address() or (), new), address)


class Sandbox(QObject, Source[T]):
    """Passes everything through to its parent, except while it is open: then edits and undo work on a copy."""

    changed = Signal()

    def __init__(self, parent: Source[T]) -> None:
        super().__init__()
        self._parent = parent
        self._copy: Document[T] | None = None
        parent.watch(self.shut)

    @property
    def is_open(self) -> bool:
        return self._copy is not None

    def open(self, value: T) -> None:
        self._copy = Document(value)
        self._copy.changed.connect(self.changed)
        self._copy.refused.connect(self.root.refused)
        self._copy.stack.indexChanged.connect(self.root.history_changed)
        self.root.lend_history(self._copy.stack)
        self.changed.emit()

    def shut(self) -> None:
        if self._copy:
            self.root.lend_history(None)
            self._copy.dispose()
            self._copy = None
        self.changed.emit()

    @property
    def exists(self) -> bool:
        return self._parent.exists

    @property
    def value(self) -> T:
        return (self._copy or self._parent).value

    @property
    def root(self) -> Document[Any]:
        return self._parent.root

    def watch(self, slot: Callable[[], None]) -> None:
        self.changed.connect(slot)

    def apply(self, name: str, edit: Callable[[T], T], merge: Hashable = None) -> bool:
        return (self._copy or self._parent).apply(name, edit, merge)
