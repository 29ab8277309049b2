"""Windows onto a piece of a Document, so that the same page edits a file's character or a Table's member."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar, cast

from davegui.models.documents.document import Document, Source
from davegui.rules.basics.values import Address, get_at, put_at

T = TypeVar("T")
W = TypeVar("W")


class Part(Source[T], Generic[W, T]):
    """A value inside a whole. If it is removed, its last value stays readable."""

    def __init__(
        self, parent: Source[W], get: Callable[[W], T | None], put: Callable[[W, T], W], place: Callable[[], Hashable]
    ) -> None:
        self._parent = parent
        self._get = get
        self._put = put
        self._place = place
        self._last: T | None = None

    @property
    def exists(self) -> bool:
        return self._parent.exists and self._get(self._parent.value) is not None

    @property
    def value(self) -> T:
        if (found := self._get(self._parent.value)) is not None:
            self._last = found
        return cast(T, self._last)

    @property
    def root(self) -> Document[Any]:
        return self._parent.root

    @property
    def place(self) -> Hashable:
        return self._parent.place, self._place()

    def watch(self, slot: Callable[[], None]) -> None:
        self._parent.watch(slot)

    def _on_whole(self, edit: Callable[[T], T]) -> Callable[[W], W]:
        return lambda whole: self._put(whole, edit(self.value))

    def apply(self, name: str, edit: Callable[[T], T], merge: Hashable = None) -> bool:
        merge = None if merge is None else (self._place(), merge)
        return self.exists and self._parent.apply(name, self._on_whole(edit), merge)

    def why_not(self, edit: Callable[[T], T]) -> str:
        return self._parent.why_not(self._on_whole(edit)) if self.exists else ""


def part_at(
    parent: Source[W], kind: type[T], address: Callable[[], Address | None], put: Callable[[W, T], W] | None = None
) -> Source[T]:
    """The value of that kind at an address that may move, such as the selected row's."""

    def get(whole: W) -> T | None:
        try:
            found = None if (at := address()) is None else get_at(whole, at)
        except (IndexError, AttributeError):
            return None
        return found if isinstance(found, kind) else None

    return Part(parent, get, put or (lambda whole, new: put_at(whole, address() or (), new)), address)
