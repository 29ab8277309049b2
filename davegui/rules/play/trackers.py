"""Energy, Wounds and Spark in play, and the abilities that spend them."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from davegui.rules.basics.effects import Ability
from davegui.rules.basics.entries import Secret
from davegui.rules.basics.values import Refused, clamp, refuse
from davegui.rules.building import equipment
from davegui.rules.character import condition, figures
from davegui.rules.character.character import Character
from davegui.rules.character.traits import is_strong, traits


def with_play(c: Character, **changes: Any) -> Character:
    """Every count stays within what a file can hold."""
    bounded = {name: clamp(value) if type(value) is int else value for name, value in changes.items()}
    return replace(c, play=replace(c.play, **bounded))


def set_energy(c: Character, energy: int) -> Character:
    most = figures.energy_max(c)
    return with_play(c, energy_lost=most - clamp(energy, 0, most))


def gain_energy(c: Character, amount: int) -> Character:
    """Healing from outside works even on the Exhausted. A negative amount is a loss."""
    return set_energy(c, figures.energy(c) + amount)


def set_wounds(c: Character, wounds: int) -> Character:
    return with_play(c, wounds=clamp(wounds, 0, figures.wound_limit(c)))


def mend(c: Character, wounds: int = 1) -> Character:
    """Medical attention, which is the only thing that heals a Wound."""
    return set_wounds(c, min(c.play.wounds, figures.wound_limit(c)) - wounds)


def set_spark(c: Character, spark: int) -> Character:
    # Whoever uses Spark is not resting, so the hours toward a refill start again.
    most = figures.spark_max(c)
    return with_play(c, spark_spent=most - clamp(spark, 0, most), hours_rested=0)


def why_not_pay(c: Character, spark: int, energy: int = 0) -> str:
    if spark > figures.spark(c):
        return f"Needs {spark} Spark; you have {figures.spark(c)}"
    if energy > figures.energy(c):
        return f"Needs {energy} Energy; you have {figures.energy(c)}"
    return ""


def pay(c: Character, spark: int, energy: int = 0) -> Character:
    refuse(why_not_pay(c, spark, energy))
    c = set_spark(c, figures.spark(c) - spark) if spark else c
    return gain_energy(c, -energy) if energy else c


def recovers_naturally(c: Character) -> bool:
    return condition.exhaustion(c) < c.rules.no_recovery_level and not condition.is_dead(c)


def catch_breath(c: Character) -> Character:
    """A breather for one of many: those who cannot recover are left as they are."""
    return breather(c) if recovers_naturally(c) else c


def breather(c: Character) -> Character:
    if not recovers_naturally(c):
        raise Refused("The Exhausted get no Energy back by themselves. Healing still works.")
    return gain_energy(c, figures.energy_max(c) * c.rules.breather_percent // 100)


class Action(NamedTuple):
    """An ability, under the name of what gives it."""

    name: str
    ability: Ability
    item: int | None = None  # the gear that it uses up

    @property
    def heals(self) -> bool:
        return bool(self.ability.restores or self.ability.mends)


def actions(c: Character) -> list[Action]:
    has = traits(c)
    found = []
    for entry, ability, _ in figures.active(c, Ability):
        cost = entry.cost if isinstance(entry, Secret) else 0
        found.append(Action(entry.title, replace(ability, energy=ability.energy + cost)))
    for secret in has.secrets if has.craft_grade else ():
        if secret.cost and not secret.each(Ability):
            text = f"{secret.text} {secret.stronger}".strip() if is_strong(c) else secret.text
            found.append(Action(secret.title, Ability(text, energy=secret.cost)))
    for index, item in enumerate(c.gear):
        if item.use == "healing" and item.quantity:
            found.append(Action(item.title, Ability("use one up", restores=item.restores), index))
    if c.is_player:
        text = "the Director rolls real dice against you again; you choose the result"
        found.append(Action("Force a re-roll", Ability(text, c.rules.force_spark)))
    if c.rank == "star":
        found.append(Action("Second Action", Ability("one more Full Action, at once", c.rules.second_action_spark)))
    return found


def heal(c: Character, ability: Ability) -> Character:
    return mend(gain_energy(c, ability.restores), ability.mends)


def use(c: Character, action: Action, on_self: bool = True) -> Character:
    c = pay(c, action.ability.spark, action.ability.energy)
    if action.item is not None:
        c = equipment.use_up(c, action.item)
    return heal(c, action.ability) if on_self and action.heals else c
