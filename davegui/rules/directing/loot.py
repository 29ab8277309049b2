"""Handing out money, gear and Rations among members of a Table, and the belongings of fallen foes."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from davegui.rules.basics.entries import Gear
from davegui.rules.basics.values import Refused, clamp
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.character.build import with_build
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Spoils, Table, edit_members, members_at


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


def offer_belongings(table: Table, fallen: Sequence[Character]) -> Table:
    """Add the money and gear of these fallen foes to the Table's spoils, with identical items in one stack."""
    spoils = table.spoils
    fallen = [each for each in fallen if each.seat not in spoils.carriers]
    carried = (item for each in fallen for item in each.build.gear if item.quantity and not item.is_part_of_body)
    stacks: dict[Gear, Gear] = {}
    for item in (*spoils.gear, *carried):
        earlier = stacks.get(item.single_piece)
        stacks[item.single_piece] = (
            replace(earlier, quantity=clamp(earlier.quantity + item.quantity)) if earlier else item
        )
    money = clamp(spoils.money + sum(max(0, figures.money(each)) for each in fallen))
    if not (money or stacks):
        return table
    return replace(
        table, spoils=Spoils(money, tuple(stacks.values()), (*spoils.carriers, *(each.seat for each in fallen)))
    )


def _with_spoils(table: Table, spoils: Spoils) -> Table:
    return replace(table, spoils=spoils if spoils.money or spoils.gear else Spoils())


def share_spoils_money(table: Table, seats: Sequence[int]) -> Table:
    """Share the money of the fallen evenly among these members."""
    if not seats:
        raise Refused("There is nobody to give the money to.")
    amounts = portions(members_at(table, seats), table.spoils.money, shared=True)
    table = edit_members(table, table.spoils.carriers, lambda fallen: equipment.set_money(fallen, 0))
    table = edit_members(table, seats, lambda character: equipment.earn(character, amounts[character.seat]))
    return _with_spoils(table, replace(table.spoils, money=0))


def _stack_of(gear: tuple[Gear, ...], item: Gear) -> Gear | None:
    """Return the first stack in the gear that has a piece identical to the item, if there is one."""
    return next((held for held in gear if held.quantity and held.single_piece == item.single_piece), None)


def _without_one_piece(gear: tuple[Gear, ...], item: Gear) -> tuple[Gear, ...]:
    """Return the gear with one piece fewer of the item, or unchanged if it has none."""
    held = _stack_of(gear, item)
    if held is None:
        return gear
    index = gear.index(held)
    rest = (replace(held, quantity=held.quantity - 1),) if held.quantity > 1 else ()
    return (*gear[:index], *rest, *gear[index + 1 :])


def give_spoils_item(table: Table, item: Gear, seat: int) -> Table:
    """Give a member one piece of an item of the fallen, with the shots and charges that its carrier left in it."""
    piece = item
    for carrier in members_at(table, table.spoils.carriers):
        if held := _stack_of(carrier.build.gear, item):
            piece, gear = held, _without_one_piece(carrier.build.gear, item)
            table = edit_members(table, [carrier.seat], partial(with_build, gear=gear))
            break
    piece = replace(equipment.pieces_of(piece, 1), equipped=True)
    table = edit_members(table, [seat], lambda character: equipment.add_item(character, piece))
    return _with_spoils(table, replace(table.spoils, gear=_without_one_piece(table.spoils.gear, item)))


def leave_spoils(table: Table) -> Table:
    """Stop offering whatever is left of the belongings of the fallen."""
    return replace(table, spoils=Spoils())
