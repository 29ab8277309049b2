"""The one door for edits: an open value and its undo history."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic, TypeGuard, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack
from shiboken6 import isValid

from davegui.models.documents.chronicler import with_events
from davegui.rules.basics.values import Refused
from davegui.storage.drafts import Origin

T = TypeVar("T")
K = TypeVar("K")

UNDO_STEPS = 2000


class UndoGroup:
    """A merge key that joins all that follows from one roll or action into one step, and knows if that is undone."""

    undone = 0  # of its steps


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


class _State(Generic[T]):
    """A value that undo or redo can lead to. What is noted after it was taken is added when they do."""

    def __init__(self, value: T, notes: list[Callable[[T], T]]) -> None:
        self._value = value
        self._notes = notes
        self._noted = len(notes)

    @property
    def value(self) -> T:
        for note in self._notes[self._noted :]:
            self._value = note(self._value)
        self._noted = len(self._notes)
        return self._value


class _Step(QUndoCommand):
    def __init__(
        self, show: Callable[[T, str, bool], None], name: str, before: _State[T], after: _State[T], merge: Hashable
    ) -> None:
        super().__init__(" ".join(name.split()))
        self._show: Callable[[Any, str, bool], None] = show
        self._before: _State[Any] = before
        self._after: _State[Any] = after
        self._merge = merge
        self._undone = False

    def _mark(self, undone: bool) -> None:
        if isinstance(self._merge, UndoGroup):
            self._merge.undone += undone - self._undone
        self._undone = undone

    def redo(self) -> None:
        self._mark(False)
        self._show(self._after.value, self.text(), False)

    def undo(self) -> None:
        self._mark(True)
        self._show(self._before.value, self.text(), True)

    def id(self) -> int:
        return -1 if self._merge is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Step) or other._merge != self._merge:
            return False
        self._after = other._after
        self.setObsolete(self._after.value == self._before.value)
        return True


class Document(QObject, Source[T]):
    changed = Signal()
    history_changed = Signal()
    noted = Signal()  # in place of `changed`, since only a journal shows a note
    stepped = Signal(object, str, bool)  # itself, the name of a step, and whether that was undone
    told = Signal(str)  # why an edit was refused, or what it took away

    def __init__(self, value: T, origin: Origin | None = None) -> None:
        super().__init__()
        self._value = value
        self._staged: T | None = None
        self._notes: list[Callable[[T], T]] = []
        self._notes_waiting: list[Callable[[T], T]] = []  # for the end of a batch
        self._notes_saved = 0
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
        return not self.stack.isClean() or len(self._notes) > self._notes_saved

    def apply(self, name: str, edit: Callable[[T], T], merge: Hashable = None) -> bool:
        try:
            after = edit(self.value)
        except Refused as reason:
            self.told.emit(str(reason))
            return False
        if self._staged is not None:
            self._staged = after
        elif after != self._value:
            self._push(name, with_events(name, self._value, after), merge)
        return True

    def replace_whole(self, name: str, value: T) -> None:
        """With another version of itself. It can be undone, but nothing happened in play for the journal to tell."""
        if value != self._value:
            self._push(name, value, None)

    def note(self, edit: Callable[[T], T]) -> None:
        """An edit that undo never takes back, such as a roll's line in the journal. It must not refuse."""
        if self._staged is not None:
            self._notes_waiting.append(edit)
        elif (after := edit(self._value)) is not self._value:
            was_saved = not self.unsaved
            self._notes.append(edit)
            self._value = after
            self.noted.emit()
            if was_saved:
                self.history_changed.emit()

    def _push(self, name: str, after: T, merge: Hashable) -> None:
        self.stack.push(_Step(self._step_to, name, _State(self._value, self._notes), _State(after, self._notes), merge))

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
        while self._notes_waiting:
            self.note(self._notes_waiting.pop(0))

    def mark_saved(self, origin: Origin) -> None:
        """The file holds just what the document does."""
        self.origin = origin
        self.saved_value = self.value
        self._notes_saved = len(self._notes)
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

    def _step_to(self, value: T, name: str, undone: bool) -> None:
        self._value = value
        self.changed.emit()
        self.stepped.emit(self, name, undone)


def holds(doc: Document[T], kind: type[K]) -> TypeGuard[Document[K]]:
    return isinstance(doc.value, kind)
