"""Form fields that several pages share: the trackers, money, and the optional rules' switches."""

from collections.abc import Callable
from typing import TypeVar, get_args

from davegui.models.item_models.fields import Field, field_at
from davegui.rules.basics.rule_numbers import Switch
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.play import trackers

TRACKERS: dict[str, Field[Character, int]] = {
    "energy": Field(figures.energy, trackers.set_energy),
    "wounds": Field(lambda character: character.play.wounds, trackers.set_wounds),
    "spark": Field(figures.spark, trackers.set_spark),
    "rations": Field(equipment.rations, equipment.set_rations),
    "exhaustion": field_at("play.exhaustion"),
    "contamination": field_at("play.contamination"),
}
MONEY: dict[str, Field[Character, int]] = {"money": Field(figures.money, equipment.set_money)}

V = TypeVar("V")


def switch_fields(put: Callable[[V, str, object], V]) -> dict[str, Field[V, object]]:
    """Return a Field for each optional rule, by its path. A character and a Table each pass their own `put`."""

    def field(name: str) -> Field[V, object]:
        return Field(field_at(f"rules.{name}").get, lambda value, new: put(value, name, new))

    return {f"rules.{name}": field(name) for name in (*get_args(Switch), "flavour")}
