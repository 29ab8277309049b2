"""Form fields for the switches of the optional rules."""

from collections.abc import Callable
from typing import TypeVar, get_args

from davegui.models.items.fields import Field, stored
from davegui.rules.basics.numbers import Switch

V = TypeVar("V")


def switch_fields(put: Callable[[V, str, object], V]) -> dict[str, Field[V, object]]:
    """Return a Field for each optional rule, by its path. A character and a Table each pass their own `put`."""

    def field(name: str) -> Field[V, object]:
        return Field(stored(f"rules.{name}").get, lambda value, new: put(value, name, new))

    return {f"rules.{name}": field(name) for name in (*get_args(Switch), "flavour")}
