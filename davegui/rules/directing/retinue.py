"""Companions in a Table's fight. Each has a seat while it lasts, which `table` keeps in step with its owner's copy."""

from collections.abc import Iterable

from davegui.rules.character.character import Character
from davegui.rules.directing import table
from davegui.rules.directing.table import Table


def of(t: Table, owners: Iterable[Character]) -> list[Character]:
    """Their companions, but for any that has a seat."""
    theirs = {each.identity: each for character in owners for each in character.companions}
    seated = {character.identity for character in t.cast} if theirs else set()
    return [each for identity, each in theirs.items() if identity not in seated]


def fighters_of(t: Table, owners: Iterable[Character]) -> list[Character]:
    """A mount fights only when it is called."""
    return [each for each in of(t, owners) if each.rank != "extra"]


def call(t: Table, called: Iterable[Character]) -> Table:
    """They join the fight on their owners' side."""
    before = len(t.cast)
    of_party = {each.identity for character in table.party(t) for each in character.companions}
    t = table.add_visitors(t, called)
    return table.set_allies(
        t, [character.seat for character in t.cast[before:] if character.identity in of_party], True
    )
