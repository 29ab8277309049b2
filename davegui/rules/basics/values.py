"""The base class of the game's immutable values, helpers that make changed copies of them, and `Refused`."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any, NamedTuple, TypeVar
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

T = TypeVar("T")
Address = tuple[str | int, ...]  # the field names and indexes that lead into a value, such as ("gear", 2, "name")

MAX_NUMBER = 1_000_000_000


class Value(Struct, frozen=True, cache_hash=True, gc=False):
    """The base class of the game's immutable data.

    A value is never changed in place, so an undo step is just two references, and anything derived from a value can be
    cached. Values cannot form cycles, so the garbage collector does not track them.
    """


class Between(NamedTuple):
    """An annotation that gives the allowed range of a whole number. The file reader and the forms enforce it."""

    low: int
    high: int


Count = Annotated[int, Between(0, MAX_NUMBER)]
Amount = Annotated[int, Between(-MAX_NUMBER, MAX_NUMBER)]


class Refused(Exception):
    """Raised when an edit cannot be made. The message tells the player why."""


def refuse(reason: str) -> None:
    """Raise `Refused` if `reason` is not empty. Every `why_not_...` function returns "" when the action is allowed."""
    if reason:
        raise Refused(reason)


def clamp(number: int, low: int = 0, high: int = MAX_NUMBER) -> int:
    """Return `number` limited to the range from `low` to `high`. If `high` is below `low`, return `low`."""
    return max(low, min(number, high))


@lru_cache(maxsize=32_768)
def name_key(name: str) -> str:
    """Return the form in which names are compared, which ignores letter case, spacing and how accents are encoded."""
    return " ".join(normalize("NFKC", name).casefold().split())


def get_at(value: Any, path: Address) -> Any:
    """Return the part of `value` that `path` leads to."""
    for step in path:
        value = value[step] if isinstance(step, int) else getattr(value, step)
    return value


def put_at(value: T, path: Address, new: Any) -> T:
    """Return a copy of `value` in which the part at `path`, such as ("gear", 2, "name"), is replaced by `new`."""
    result: Any = new
    if path:
        old: Any = value
        step = path[0]
        inner = put_at(get_at(old, (step,)), path[1:], new)
        result = (*old[:step], inner, *old[step + 1 :]) if isinstance(step, int) else replace(old, **{step: inner})
    return result  # type: ignore[no-any-return]


def append_at(value: T, path: Address, *items: Any) -> T:
    """Return a copy of `value` with `items` added to the end of the tuple at `path`."""
    return put_at(value, path, (*get_at(value, path), *items))


def remove_at(value: T, path: Address, index: int) -> T:
    """Return a copy of `value` without item `index` of the tuple at `path`."""
    items = get_at(value, path)
    return put_at(value, path, items[:index] + items[index + 1 :])


def moved(items: tuple[T, ...], index: int, step: int) -> tuple[T, ...]:
    """Return `items` with the item at `index` moved by `step` places, stopping at either end."""
    reordered = list(items)
    reordered.insert(clamp(index + step, 0, len(items) - 1), reordered.pop(index))
    return tuple(reordered)


def unused_name(name: str, taken: Iterable[str]) -> str:
    """Return `name` if it is not in `taken`, or else the first of "name 2", "name 3" and so on that is free."""
    keys = {name_key(other) for other in taken}
    candidate, number = name, 1
    while name_key(candidate) in keys:
        number += 1
        candidate = f"{name} {number}"
    return candidate
