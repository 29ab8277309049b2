"""Sources that wrap another Source, to edit one part of its value or to refuse some edits.

They let the same page edit a character in its own file or a member of a Table.
"""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar, cast

from davegui.models.documents.document import Document, Source
from davegui.rules.basics.values import Address, get_at, put_at, refuse

T = TypeVar("T")
W = TypeVar("W")


class Part(Source[T], Generic[W, T]):
    """A Source for a value inside a larger value, which is read with `get` and written back with `put`.

    If the part is removed, its last value stays readable.
    """

    def __init__(
        self, parent: Source[W], get: Callable[[W], T | None], put: Callable[[W, T], W], place: Callable[[], Hashable]
    ) -> None:
        self._parent = parent
        self._get = get
        self._put = put
        self._place = place
        self._last_value: T | None = None

    @property
    def exists(self) -> bool:
        return self._parent.exists and self._get(self._parent.value) is not None

    @property
    def value(self) -> T:
        if (found := self._get(self._parent.value)) is not None:
            self._last_value = found
        return cast(T, self._last_value)

    @property
    def root(self) -> Document[Any]:
        return self._parent.root

    @property
    def place(self) -> Hashable:
        return self._parent.place, self._place()

    def watch(self, slot: Callable[[], None]) -> None:
        self._parent.watch(slot)

    def _as_parent_edit(self, edit: Callable[[T], T]) -> Callable[[W], W]:
        """Turn an edit of this part into an edit of the parent's value."""
        return lambda whole: self._put(whole, edit(self.value))

    def apply(self, name: str, edit: Callable[[T], T], merge: Hashable = None) -> bool:
        merge = None if merge is None else (self._place(), merge)
        return self.exists and self._parent.apply(name, self._as_parent_edit(edit), merge)

    def why_not(self, edit: Callable[[T], T]) -> str:
        return self._parent.why_not(self._as_parent_edit(edit)) if self.exists else ""


def part_at(
    parent: Source[W], kind: type[T], address: Callable[[], Address | None], put: Callable[[W, T], W] | None = None
) -> Source[T]:
    """Return a Source for the value of type `kind` at an address that may change, such as the selected row's."""

    def get(whole: W) -> T | None:
        try:
            current = address()
            if current is None:
                return None
            found = get_at(whole, current)
        except (IndexError, AttributeError):
            return None
        return found if isinstance(found, kind) else None

    def put_at_address(whole: W, new: T) -> W:
        return put_at(whole, address() or (), new)

    return Part(parent, get, put or put_at_address, address)


class GuardedSource(Part[T, T]):
    """A Source that passes edits on to its parent, unless a check refuses them."""

    def __init__(
        self, parent: Source[T], why_not: Callable[[T, T], str], on_refusal: Callable[[Callable[[T], T]], object]
    ) -> None:
        """`why_not` is given the values before and after each edit, and returns a reason to refuse it, or "".

        `on_refusal` is given each edit that is refused, whether by that check or by the rules.
        """
        self._on_refusal = on_refusal

        def put(before: T, after: T) -> T:
            refuse(why_not(before, after))
            return after

        super().__init__(parent, lambda whole: whole, put, lambda: None)

    def apply(self, name: str, edit: Callable[[T], T], merge: Hashable = None) -> bool:
        applied = super().apply(name, edit, merge)
        if not applied:
            self._on_refusal(edit)
        return applied

    @property
    def place(self) -> Hashable:
        return self._parent.place
