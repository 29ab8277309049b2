"""What every value of the game has in common, and how to make a changed copy of one."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any, NamedTuple, TypeVar
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

T = TypeVar("T")
Address = tuple[str | int, ...]

LARGEST = 1_000_000_000


class Value(Struct, frozen=True, cache_hash=True, gc=False):
    """Never changed in place, so an undo step is two references and anything derived can be cached.

    Values cannot form cycles, so the garbage collector is spared them.
    """


class Between(NamedTuple):
    """The range of a whole number, for the file reader and the forms."""

    low: int
    high: int


Count = Annotated[int, Between(0, LARGEST)]
Amount = Annotated[int, Between(-LARGEST, LARGEST)]


class Refused(Exception):
    """An edit that cannot be made. The message tells the player why."""


def refuse(reason: str) -> None:
    """Raise `reason`, if there is one. Every `why_not_...` function gives "" for "go ahead"."""
    if reason:
        raise Refused(reason)


def clamp(number: int, low: int = 0, high: int = LARGEST) -> int:
    return low if number < low or high < low else high if number > high else number


@lru_cache(maxsize=32_768)
def key(name: str) -> str:
    """Names match whatever their letter case and spacing, and however their accents are encoded."""
    return " ".join(normalize("NFKC", name).casefold().split())


def get_at(value: Any, address: Address) -> Any:
    for step in address:
        value = value[step] if isinstance(step, int) else getattr(value, step)
    return value


def put_at(value: T, address: Address, new: Any) -> T:
    """A copy of `value` with `new` at `address`, such as ("gear", 2, "name")."""
    result: Any = new
    if address:
        old: Any = value
        step = address[0]
        inner = put_at(get_at(old, (step,)), address[1:], new)
        result = (*old[:step], inner, *old[step + 1 :]) if isinstance(step, int) else replace(old, **{step: inner})
    return result  # type: ignore[no-any-return]


def append_at(value: T, address: Address, *items: Any) -> T:
    return put_at(value, address, (*get_at(value, address), *items))


def remove_at(value: T, address: Address, index: int) -> T:
    items = get_at(value, address)
    return put_at(value, address, items[:index] + items[index + 1 :])


def moved(items: tuple[T, ...], index: int, step: int) -> tuple[T, ...]:
    reordered = list(items)
    reordered.insert(clamp(index + step, 0, len(items) - 1), reordered.pop(index))
    return tuple(reordered)


def unused_name(name: str, taken: Iterable[str]) -> str:
    """`name`, or else the first of "name 2", "name 3"... that is free."""
    keys = {key(other) for other in taken}
    candidate, number = name, 1
    while key(candidate) in keys:
        number += 1
        candidate = f"{name} {number}"
    return candidate
