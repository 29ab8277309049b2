"""Counting the charges of an item and the shots of a weapon. The pieces of a stack share one count."""

from typing import Literal, NamedTuple

from davegui.rules.basics.effects import Power
from davegui.rules.basics.entries import Entry, Gear
from davegui.rules.basics.values import clamp, refuse
from davegui.rules.character import figures, owned_gear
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


def counts_shots(character: Character, item_id: str) -> bool:
    """Return whether attacks with the item use shots. They do not with Endless."""
    item = owned_gear.get(character, item_id)
    if not (character.rules.ammunition and item.kind == "weapon" and item.shots):
        return False
    return all(power.effect.mechanic != "endless" for power in figures.attack_effects(character, Power, item_id))


def supplies_of(character: Character, item_id: str) -> list[Supply]:
    """Return what is counted for the item: its shots, its charges, both or neither."""
    item = owned_gear.get(character, item_id)
    shots = [supply(item, "shots")] if counts_shots(character, item_id) else []
    return [*shots, supply(item, "charges")] if item.charges else shots


def charged_item(source: Entry) -> str | None:
    """Return the item id of `source` if it is gear with charges. Its abilities and attacks each cost a charge."""
    return source.item_id if isinstance(source, Gear) and source.charges else None


def restock(character: Character, item_id: str, kind: SupplyKind) -> Character:
    """Refill the charges or the shots of the item. The Director says what that costs, if anything."""
    return owned_gear.change(character, item_id, **{f"{kind}_used": 0})


def why_not_spend(character: Character, item_id: str, kind: SupplyKind) -> str:
    """Return the reason why the item cannot spend a charge or a shot, or "" if it can."""
    item = owned_gear.find(character, item_id)
    if item is None:
        return f"{character.title} no longer has that item"
    return "" if supply(item, kind).left else f"{item.title} has no {kind} left"


def spend(character: Character, item_id: str, kind: SupplyKind) -> Character:
    """Take one charge or one shot from the item. Refuse if it has none left."""
    refuse(why_not_spend(character, item_id, kind))
    _, left, full = supply(owned_gear.get(character, item_id), kind)
    return owned_gear.change(character, item_id, **{f"{kind}_used": full - left + 1})
