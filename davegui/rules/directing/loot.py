"""Money, gear and Rations, handed out among some of a Table."""

from collections.abc import Sequence

from msgspec.structs import replace

from davegui.rules.basics.entries import Gear
from davegui.rules.basics.values import Refused
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.character.character import Character


def shares(total: int, weights: Sequence[int]) -> list[int]:
    """In proportion, and adding up to the total: what is left over goes to those who were rounded down most."""
    weights = weights if any(weights) else [1] * len(weights)
    whole = sum(weights)
    found = [total * weight // whole for weight in weights]
    shortest = sorted(range(len(weights)), key=lambda place: -(total * weights[place] % whole))
    for place in shortest[: total - sum(found)]:
        found[place] += 1
    return found


def portions(cast: Sequence[Character], amount: int, shared: bool) -> dict[int, int]:
    """By seat: that much for each, or that much between them."""
    amounts = shares(amount, [1] * len(cast)) if shared else [amount] * len(cast)
    return {character.seat: each for character, each in zip(cast, amounts, strict=True)}


def give(character: Character, item: Gear, number: int) -> Character:
    if not item.name.strip():
        raise Refused("Name the loot first.")
    return equipment.acquire(character, replace(item, base=item.name, quantity=number)) if number else character


def pooled_rations(cast: Sequence[Character]) -> dict[int, int]:
    """By seat: all their Rations, shared by appetite, so that everybody's last equally long."""
    amounts = shares(sum(map(equipment.rations, cast)), [figures.rations_per_day(character) for character in cast])
    return {character.seat: each for character, each in zip(cast, amounts, strict=True)}
