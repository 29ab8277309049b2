"""Makes Undo and Redo act on both halves of an action that changed two open files, such as a gift."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QObject
from shiboken6 import isValid

from davegui.models.documents.document import Document, UndoGroup


class _Link(QObject):
    """Watches two documents that each have a step in one undo group, and keeps those two steps in the same state."""

    def __init__(self, first: Document[Any], second: Document[Any], group: UndoGroup) -> None:
        super().__init__(first)
        self._group = group
        self._undone = 0
        self._places = {doc: doc.stack.index() for doc in (first, second)}
        for doc in self._places:
            doc.stepped.connect(self._follow)

    def _follow(self, doc: Document[Any], name: str, undone: bool) -> None:
        """When our step is undone or redone in one document, do the same in the other, if it is the next step there."""
        is_ours, self._undone = self._group.undone != self._undone, self._group.undone
        if not is_ours or self._undone != 1:
            return
        [(other, place)] = [each for each in self._places.items() if each[0] is not doc]
        if undone and isValid(other) and (other.stack.index(), other.stack.undoText()) == (place, name):
            other.stack.undo()
        elif not undone and isValid(other) and (other.stack.index(), other.stack.redoText()) == (place - 1, name):
            other.stack.redo()
        else:
            doc.message.emit(f"{other.value.title} has changed or closed since, so only this tab was changed.")


@contextmanager
def one_action(name: str, first: Document[Any], second: Document[Any]) -> Iterator[None]:
    """Make the edits inside the `with` block one undo step in each document, and undo or redo those steps together."""
    group, before = UndoGroup(), (first.value, second.value)
    with first.batch(name, group), second.batch(name, group):
        yield
    if first is not second and first.value is not before[0] and second.value is not before[1]:
        _Link(first, second, group)
