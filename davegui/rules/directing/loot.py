"""Handing out money, gear and Rations among members of a Table."""

from collections.abc import Sequence

from msgspec.structs import replace

from davegui.rules.basics.entries import Gear
from davegui.rules.basics.values import Refused
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.character.character import Character


def shares(total: int, weights: Sequence[int]) -> list[int]:
    """Split `total` into whole numbers in proportion to the weights.

    What is left over goes to the shares that were rounded down most, so that the shares add up to the total.
    """
    weights = weights if any(weights) else [1] * len(weights)
    total_weight = sum(weights)
    found = [total * weight // total_weight for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda index: -(total * weights[index] % total_weight))
    for index in by_remainder[: total - sum(found)]:
        found[index] += 1
    return found


def portions(cast: Sequence[Character], amount: int, shared: bool) -> dict[int, int]:
    """Return each character's amount, keyed by seat: `amount` for each or, if `shared`, `amount` split between them."""
    amounts = shares(amount, [1] * len(cast)) if shared else [amount] * len(cast)
    return {character.seat: each for character, each in zip(cast, amounts, strict=True)}


def give(character: Character, item: Gear, number: int) -> Character:
    """Add `number` of the item to the character's gear. Refuse if the item has no name."""
    if not item.name.strip():
        raise Refused("Name the loot first.")
    return equipment.add_item(character, replace(item, base=item.name, quantity=number)) if number else character


def pooled_rations(cast: Sequence[Character]) -> dict[int, int]:
    """Return each character's Rations, keyed by seat, after sharing them so that everybody's last equally long."""
    amounts = shares(sum(map(equipment.rations, cast)), [figures.rations_per_day(character) for character in cast])
    return {character.seat: each for character, each in zip(cast, amounts, strict=True)}
