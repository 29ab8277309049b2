"""Counting the charges of an item and the shots of a weapon. The pieces of a stack share one count."""

from typing import Literal, NamedTuple

from davegui.rules.basics.effects import Power
from davegui.rules.basics.entries import Entry, Gear
from davegui.rules.basics.values import clamp, put_at, refuse
from davegui.rules.character import figures
from davegui.rules.character.character import Character

SupplyKind = Literal["charges", "shots"]


class Supply(NamedTuple):
    """The charges or the shots of one item: how many are left, and how many it has when it is full."""

    kind: SupplyKind
    left: int
    full: int

    @property
    def text(self) -> str:
        """The supply as text, such as "4 of 6 shots" or "no shots left"."""
        if not self.left:
            return f"no {self.kind} left"
        noun = self.kind.removesuffix("s") if self.full == 1 else self.kind
        return f"{self.left:,} of {self.full:,} {noun}"


def supply(item: Gear, kind: SupplyKind) -> Supply:
    """Return the item's charges or its shots, whether or not the Setting counts them."""
    each, used = (item.charges, item.charges_used) if kind == "charges" else (item.shots, item.shots_used)
    full = clamp(each * item.quantity)
    return Supply(kind, clamp(full - used), full)


def counts_shots(character: Character, index: int) -> bool:
    """Return whether attacks with the gear at `index` use shots. They do not with Endless."""
    item = character.build.gear[index]
    if not (character.rules.ammunition and item.kind == "weapon" and item.shots):
        return False
    return all(power.effect.mechanic != "endless" for power in figures.attack_effects(character, Power, index))


def supplies_of(character: Character, index: int) -> list[Supply]:
    """Return what is counted for the gear at `index`: its shots, its charges, both or neither."""
    item = character.build.gear[index]
    shots = [supply(item, "shots")] if counts_shots(character, index) else []
    return [*shots, supply(item, "charges")] if item.charges else shots


def charged_item(character: Character, source: Entry) -> int | None:
    """Return the index of `source` if it is gear with charges. Each ability or attack that it gives costs a charge."""
    return character.build.gear.index(source) if isinstance(source, Gear) and source.charges else None


def set_left(character: Character, index: int, kind: SupplyKind, left: int) -> Character:
    """Set how many charges or shots the gear at `index` has left."""
    full = supply(character.build.gear[index], kind).full
    return put_at(character, ("build", "gear", index, f"{kind}_used"), full - clamp(left, 0, full))


def restock(character: Character, index: int, kind: SupplyKind) -> Character:
    """Refill the charges or the shots of the gear at `index`. The Director says what that costs, if anything."""
    return put_at(character, ("build", "gear", index, f"{kind}_used"), 0)


def why_not_spend(character: Character, index: int, kind: SupplyKind) -> str:
    """Return the reason why the gear at `index` cannot spend a charge or a shot, or "" if it can."""
    item = character.build.gear[index]
    return "" if supply(item, kind).left else f"{item.title} has no {kind} left"


def spend(character: Character, index: int, kind: SupplyKind) -> Character:
    """Take one charge or one shot from the gear at `index`. Refuse if it has none left."""
    refuse(why_not_spend(character, index, kind))
    return set_left(character, index, kind, supply(character.build.gear[index], kind).left - 1)
