"""Companions in a Table's fight. Each has a seat while it lasts, and then goes back to its owner as it is."""

from collections.abc import Iterable

from msgspec.structs import replace

from davegui.rules.building import companions
from davegui.rules.character.character import Character
from davegui.rules.directing import table
from davegui.rules.directing.table import Table


def of(t: Table, owners: Iterable[Character]) -> list[Character]:
    """Their companions, but for any that has a seat."""
    theirs = {each.identity: each for c in owners for each in c.companions}
    seated = {c.identity for c in t.cast} if theirs else set()
    return [each for identity, each in theirs.items() if identity not in seated]


def fighters_of(t: Table, owners: Iterable[Character]) -> list[Character]:
    """A mount fights only when it is called."""
    return [each for each in of(t, owners) if each.rank != "extra"]


def call(t: Table, called: Iterable[Character]) -> Table:
    """They join the fight on their owners' side."""
    before = len(t.cast)
    of_party = {each.identity for c in table.party(t) for each in c.companions}
    t = table.add(t, called)
    t = table.set_allies(t, [c.seat for c in t.cast[before:] if c.identity in of_party], True)
    return replace(t, fight=replace(t.fight, visitors=(*t.fight.visitors, *(c.seat for c in t.cast[before:]))))


def hand_back(t: Table, seats: Iterable[int]) -> Table:
    """The owners of these visitors take in all that has happened to them."""
    visitors = {c.identity: c for c in table.members(t, set(seats) & set(t.fight.visitors))}

    def with_theirs(c: Character) -> Character:
        for own in c.companions:
            if visitor := visitors.get(own.identity):
                c = companions.put(c, own.identity, replace(table.alone(visitor), name=own.name))
        return c

    return table.change(t, [c.seat for c in t.cast if c.companions], with_theirs)
