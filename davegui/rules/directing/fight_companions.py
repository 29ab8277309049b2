"""Bringing companions into a fight at the Table.

A companion has a seat at the Table while the fight lasts. The `table` module keeps the seated companion and its owner's
copy the same.
"""

from collections.abc import Iterable

from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table, add_visitors, party_of, set_allies


def unseated_companions(table: Table, owners: Iterable[Character]) -> list[Character]:
    """Return the companions of these owners, except those that already have a seat."""
    theirs = {each.identity: each for character in owners for each in character.companions}
    seated = {character.identity for character in table.cast} if theirs else set()
    return [each for identity, each in theirs.items() if identity not in seated]


def fighters_of(table: Table, owners: Iterable[Character]) -> list[Character]:
    """Return the owners' companions who join a fight by themselves. An Extra, such as a mount, has to be called in."""
    return [each for each in unseated_companions(table, owners) if each.rank != "extra"]


def add_to_fight(table: Table, called: Iterable[Character]) -> Table:
    """Add these companions to the fight, on their owners' side."""
    before = len(table.cast)
    of_party = {each.identity for character in party_of(table) for each in character.companions}
    table = add_visitors(table, called)
    return set_allies(
        table, [character.seat for character in table.cast[before:] if character.identity in of_party], True
    )
