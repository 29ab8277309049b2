"""The optional rules' switches, which a character, a Table and a Setting all have."""

from collections.abc import Callable
from typing import Any, get_args

from davegui.models.items.fields import Field, stored
from davegui.rules.basics.numbers import Switch


def switch_fields(put: Callable[[Any, str, Any], Any]) -> dict[str, Field]:
    def field(name: str) -> Field:
        return Field(stored(f"rules.{name}").get, lambda value, new: put(value, name, new))

    return {f"rules.{name}": field(name) for name in (*get_args(Switch), "flavour")}
