"""A Source for trying out edits that are never saved."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from davegui.models.documents.document import Document, Source

T = TypeVar("T")


class Sandbox(QObject, Source[T]):
    """A Source that passes everything to its parent, except while it is open: then edits and undo work on a copy.

    Any change to the parent closes the sandbox.
    """

    changed = Signal()

    def __init__(self, parent: Source[T]) -> None:
        super().__init__()
        self._parent = parent
        self._copy: Document[T] | None = None
        parent.watch(self.close)

    @property
    def is_open(self) -> bool:
        return self._copy is not None

    def open(self, value: T) -> None:
        """Start editing a temporary copy that begins as `value`."""
        self._copy = Document(value)
        self._copy.changed.connect(self.changed)
        self._copy.message.connect(self.root.message)
        self._copy.stack.indexChanged.connect(self.root.history_changed)
        self.root.use_undo_stack(self._copy.stack)
        self.changed.emit()

    def close(self) -> None:
        """Discard the temporary copy, if there is one, and show the parent's value again."""
        if self._copy:
            self.root.use_undo_stack(None)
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

    def why_not(self, edit: Callable[[T], T]) -> str:
        return (self._copy or self._parent).why_not(edit)
