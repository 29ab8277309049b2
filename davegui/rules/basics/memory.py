"""Caches for what is derived from values."""

from collections import OrderedDict
from collections.abc import Callable, Iterable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_memories: list[Callable[[], None]] = []


class _Room:
    extra = 0


def make_room(values: int) -> None:
    """For that many more in each `remembered_by`. One that cannot hold a whole Table would miss on every member."""
    _Room.extra = max(_Room.extra, values)


def forget_all() -> None:
    """Let go of every value that `remembered` holds, such as those of a file that is closed."""
    _Room.extra = 0
    for clear in _memories:
        clear()


def remembered(size: int) -> Callable[[F], F]:
    """Cache by the first argument's identity. By equality, each look-up of a reopened file would compare it whole."""

    def decorate(function: F) -> F:
        cached = lru_cache(maxsize=size)(lambda _, *args: function(*args))
        _memories.append(cached.cache_clear)
        return cast(F, wraps(function)(lambda value, *rest: cached(id(value), value, *rest)))

    return decorate


def remembered_by(size: int, parts: Callable[[Any], Iterable[object]]) -> Callable[[F], F]:
    """Cache by the identity of the only parts that matter, so that a change to any other part costs nothing."""

    def decorate(function: F) -> F:
        memory: OrderedDict[tuple[int, ...], tuple[Any, Any]] = OrderedDict()
        last: list[Any] = []  # the parts of the last call and its answer: most calls come in runs
        _memories.extend((memory.clear, last.clear))

        @wraps(function)
        def recall(value: Any) -> Any:
            given = parts(value)
            if last and last[0] == given:
                return last[1]
            marks = tuple(map(id, given))
            found = memory.get(marks)
            if found is None:
                found = (function(value), value)  # while the value is held, no other part can have its ids
                memory[marks] = found
                if len(memory) > size + _Room.extra:
                    memory.popitem(last=False)
            last[:] = given, found[0]
            return found[0]

        return cast(F, recall)

    return decorate
