"""An open value and its undo history. Every edit goes through `Document.apply`."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic, TypeGuard, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack
from shiboken6 import isValid

from davegui.models.documents.journal_writer import with_events
from davegui.models.documents.undo_snapshot import SharedHistory, Snapshot
from davegui.rules.basics.values import Refused
from davegui.storage.drafts import FileOrigin

T = TypeVar("T")
K = TypeVar("K")

UNDO_STEPS = 2000


class UndoGroup:
    """A merge key that joins all the edits caused by one roll or action into one undo step.

    It also counts its undone steps, so that a roll can tell when its effects have been undone.
    """

    undone = 0  # How many of the group's steps are undone.


class Source(Generic[T]):
    """The interface of whatever a page shows and edits: a whole Document, or a Part of a Document."""

    @property
    def value(self) -> T:
        raise NotImplementedError

    @property
    def root(self) -> "Document[Any]":
        """The Document that holds this value."""
        raise NotImplementedError

    @property
    def exists(self) -> bool:
        """Whether the value is still in its Document. A Part may have been removed."""
        return True

    @property
    def place(self) -> Hashable:
        """A key that says where this value is within its Document."""
        return None

    def is_same(self, other: "Source[T] | None") -> bool:
        """Return whether the other Source refers to the same place in the same Document."""
        return other is not None and other.root is self.root and other.place == self.place

    def watch(self, slot: Callable[[], None]) -> None:
        """Call `slot` whenever the value may have changed."""
        self.root.changed.connect(slot)

    def apply(self, name: str, edit: Callable[[T], T], merge: Hashable = None) -> bool:
        """Apply an edit as an undo step called `name`, and return False if the edit is refused.

        If the previous step had the same `merge` key, the edit becomes part of that step.
        """
        raise NotImplementedError

    def why_not(self, edit: Callable[[T], T]) -> str:
        """Return the reason why `apply` would refuse the edit, or "" if it would accept the edit."""
        try:
            edit(self.value)
        except Refused as reason:
            return str(reason)
        return ""


class _UndoStep(QUndoCommand):
    """One step on the undo stack, which holds the document's value before and after an edit."""

    def __init__(
        self,
        set_value: Callable[[T, str, bool], None],
        name: str,
        before: Snapshot[T],
        after: Snapshot[T],
        merge: Hashable,
    ) -> None:
        super().__init__(" ".join(name.split()))
        self._set_value: Callable[[Any, str, bool], None] = set_value
        self._before: Snapshot[Any] = before
        self._after: Snapshot[Any] = after
        self._merge = merge
        self._undone = False

    def _set_undone(self, undone: bool) -> None:
        """Record whether this step is undone, and keep its UndoGroup's count up to date."""
        if isinstance(self._merge, UndoGroup):
            self._merge.undone += undone - self._undone
        self._undone = undone

    def redo(self) -> None:
        self._set_undone(False)
        self._set_value(self._after.value, self.text(), False)

    def undo(self) -> None:
        self._set_undone(True)
        self._set_value(self._before.value, self.text(), True)

    def id(self) -> int:
        # Qt offers to merge steps that have the same id, unless that id is -1.
        return -1 if self._merge is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _UndoStep) or other._merge != self._merge:
            return False
        self._after = other._after
        self.setObsolete(self._after.value == self._before.value)
        return True


class Document(QObject, Source[T]):
    """An open character, Setting or Table, with its undo history and the file that it came from."""

    changed = Signal()
    history_changed = Signal()
    permanently_changed = Signal()  # Sent in place of `changed` after a permanent edit, which only the journal shows.
    stepped = Signal(object, str, bool)  # Carries this Document, a step's name, and whether it was undone.
    message = Signal(str)  # A message for the user: why an edit was refused, or what it removed.

    def __init__(self, value: T, origin: FileOrigin | None = None) -> None:
        super().__init__()
        self._value = value
        self._batch_value: T | None = None  # The value so far inside a `batch`, and None outside.
        self._shared: SharedHistory[T] = SharedHistory()
        self._queued_permanent_edits: list[Callable[[T], T]] = []  # Applied when the batch ends.
        self._saved_permanent_count = 0
        self.origin = origin
        self.saved_value: T | None = value if origin else None
        self.random_value: T | None = None  # The last randomly generated value, which is safe to replace.
        self.stack = QUndoStack(self)
        self.stack.setUndoLimit(UNDO_STEPS)
        self.history = self.stack  # The stack that Undo and Redo act on.

    @property
    def value(self) -> T:
        return self._value if self._batch_value is None else self._batch_value

    @property
    def root(self) -> "Document[Any]":
        return self

    @property
    def path(self) -> Path | None:
        return self.origin.path if self.origin else None

    @property
    def unsaved(self) -> bool:
        """Whether the document has changes that are not in its file."""
        return not self.stack.isClean() or len(self._shared.permanent_edits) > self._saved_permanent_count

    def apply(self, name: str, edit: Callable[[T], T], merge: Hashable = None) -> bool:
        try:
            after = edit(self.value)
        except Refused as reason:
            self.message.emit(str(reason))
            return False
        if self._batch_value is not None:
            self._batch_value = after
        elif after != self._value:
            self._push_step(name, with_events(name, self._value, after), merge)
        return True

    def replace_whole(self, name: str, value: T) -> None:
        """Replace the value with another version, as an undo step that adds nothing to the journal."""
        if value != self._value:
            self._push_step(name, value, None)

    def apply_permanently(self, edit: Callable[[T], T]) -> None:
        """Apply an edit that undo never takes back, such as adding a roll to the journal. The edit must not refuse."""
        if self._batch_value is not None:
            self._queued_permanent_edits.append(edit)
        elif (after := edit(self._value)) is not self._value:
            was_saved = not self.unsaved
            self._shared.permanent_edits.append(edit)
            self._value = after
            self.permanently_changed.emit()
            if was_saved:
                self.history_changed.emit()

    def _push_step(self, name: str, after: T, merge: Hashable) -> None:
        old = Snapshot(self._value, self._shared)
        new = Snapshot(after, self._shared)
        self.stack.push(_UndoStep(self._on_step, name, old, new, merge))

    @contextmanager
    def batch(self, name: str, merge: Hashable = None, restart_from: T | None = None) -> Iterator[None]:
        """Combine all the edits made inside the `with` block into one undo step, with one refresh.

        To amend the latest step, pass its `merge` key, and the value before that step as `restart_from`. The edits
        then take the place of that step, in the journal too.
        """
        if self._batch_value is not None:
            yield
            return
        self._batch_value = start = restart_from or self._value
        try:
            yield
        finally:
            after, self._batch_value = self._batch_value, None
        if restart_from or after != start:
            self._push_step(name, with_events(name, start, after), merge)
        while self._queued_permanent_edits:
            self.apply_permanently(self._queued_permanent_edits.pop(0))

    def mark_saved(self, origin: FileOrigin) -> None:
        """Record that the file at `origin` now holds exactly the document's value."""
        self.origin = origin
        self.saved_value = self.value
        self._saved_permanent_count = len(self._shared.permanent_edits)
        self.stack.setClean()
        self.history_changed.emit()

    def use_undo_stack(self, stack: QUndoStack | None) -> None:
        """Make Undo and Redo act on another stack, or on the document's own stack again if given None."""
        self.history = stack or self.stack
        self.history_changed.emit()

    def dispose(self) -> None:
        """Free the undo history and the Qt object of a document that has been closed."""
        self._clear_undo_stack()
        self.deleteLater()

    def __del__(self) -> None:
        # Left to the garbage collector, each step is freed once by Python and again by Qt, which crashes.
        self._clear_undo_stack()

    def _clear_undo_stack(self) -> None:
        if isValid(self.stack):
            self.stack.blockSignals(True)
            self.stack.clear()

    def _on_step(self, value: T, name: str, undone: bool) -> None:
        """Set the value when an undo step is done, undone or redone, and notify listeners."""
        self._value = value
        self.changed.emit()
        self.stepped.emit(self, name, undone)


def holds(doc: Document[T], kind: type[K]) -> TypeGuard[Document[K]]:
    """Return whether the document's value is of the given type."""
    return isinstance(doc.value, kind)
