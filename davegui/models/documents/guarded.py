"""A Source that refuses some edits, whichever page they come from."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from davegui.models.documents.document import Source
from davegui.models.documents.part import Part
from davegui.rules.basics.values import refuse

T = TypeVar("T")


class Guarded(Part[T, T]):
    """A Source that passes edits on to its parent, unless a check refuses them."""

    def __init__(self, parent: Source[T], why_not: Callable[[T, T], str]) -> None:
        """`why_not` is given the values before and after each edit, and returns a reason to refuse it, or ""."""

        def put(before: T, after: T) -> T:
            refuse(why_not(before, after))
            return after

        super().__init__(parent, lambda whole: whole, put, lambda: None)

    @property
    def place(self) -> Hashable:
        return self._parent.place
