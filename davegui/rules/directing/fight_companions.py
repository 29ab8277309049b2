"""Bringing companions into a fight at the Table. The fight refers to each by its id, and its owner still holds it."""

from collections.abc import Iterable
from typing import NamedTuple

from davegui.rules.basics.values import append_at
from davegui.rules.character.character import Character
from davegui.rules.directing.table import CompanionSeat, Table, free_seats, in_party, set_allies


class OwnedCompanion(NamedTuple):
    """A companion, and the member of the Table whom it belongs to."""

    owner: Character
    companion: Character


def outside_fight(table: Table, owners: Iterable[Character]) -> list[OwnedCompanion]:
    """Return the companions of these owners who have not been brought into the fight."""
    brought = {(each.owner, each.id) for each in table.fight.companions}
    owned = (OwnedCompanion(owner, companion) for owner in owners for companion in owner.companions)
    return [each for each in owned if (each.owner.seat, each.companion.identity) not in brought]


def fighters_of(owners: Iterable[Character]) -> list[OwnedCompanion]:
    """Return the owners' companions who join a fight by themselves. An Extra, such as a mount, has to be called in."""
    return [OwnedCompanion(owner, each) for owner in owners for each in owner.companions if each.rank != "extra"]


def add_to_fight(table: Table, called: Iterable[OwnedCompanion]) -> Table:
    """Add these companions to the fight, on their owners' side."""
    for owner, companion in called:
        seat = next(free_seats(table))
        table = append_at(table, ("fight", "companions"), CompanionSeat(seat, owner.seat, companion.identity))
        table = set_allies(table, [seat], in_party(table, owner))
    return table
