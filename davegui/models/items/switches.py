"""The optional rules' switches as fields, which a character and a Table each set in a way of their own."""

from collections.abc import Callable
from typing import TypeVar, get_args

from davegui.models.items.fields import Field, stored
from davegui.rules.basics.numbers import Switch

V = TypeVar("V")


def switch_fields(put: Callable[[V, str, object], V]) -> dict[str, Field[V, object]]:
    def field(name: str) -> Field[V, object]:
        return Field(stored(f"rules.{name}").get, lambda value, new: put(value, name, new))

    return {f"rules.{name}": field(name) for name in (*get_args(Switch), "flavour")}
