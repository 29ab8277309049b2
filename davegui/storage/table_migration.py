"""Upgrading the Tables of versions 1 and 2, so that their mobs, encounters and running fights carry on as they were."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from davegui.rules.basics.values import append_at, name_key, put_at
from davegui.rules.building import companions
from davegui.rules.character.character import Character
from davegui.rules.directing import fight_hits
from davegui.rules.directing.table import CompanionSeat, Table, members_at, with_members
from davegui.rules.play import conditions
from davegui.storage.json_to_values import list_at, value_of_key


def mark_own_creatures(raw: Any) -> None:
    """Mark as adjusted, in a Table's parsed JSON, each creature of an encounter that did not come from a bestiary.

    Those are the creatures that were typed by hand with details of their own, or were made from another Table's cast.
    Neither has an id, and a bestiary's creature of the same name must not replace them.
    """
    for encounter in list_at(raw, "encounters"):
        for group in list_at(encounter, "creatures"):
            creature = value_of_key(group, "creature")
            is_own = isinstance(creature, dict) and len(creature) > 1 and not value_of_key(creature, "id")
            if is_own and value_of_key(group, "adjusted") is None:
                group["adjusted"] = True


def _with_companions_held_once(table: Table) -> Table:
    """Replace each companion's second copy, which version 2 kept in the cast during a fight, with a reference.

    The owner's copy was always kept up to date. Where two owners' companions share an id, the name tells them apart.
    """
    for visitor in members_at(table, table.fight.visitors):
        owned = [
            (owner, companion)
            for owner in table.cast
            if (companion := companions.find(owner, visitor.identity)) and owner is not visitor
        ]
        if owned:
            owner, companion = max(owned, key=lambda pair: pair[1].name == visitor.name)
            cast = tuple(member for member in table.cast if member is not visitor)
            fight = replace(table.fight, visitors=tuple(seat for seat in table.fight.visitors if seat != visitor.seat))
            reference = CompanionSeat(visitor.seat, owner.seat, companion.identity)
            table = append_at(replace(table, cast=cast, fight=fight), ("fight", "companions"), reference)
    return table


def _name_without_number(character: Character) -> str:
    start, _, last = character.title.rpartition(" ")
    return start if start and last.isdecimal() else character.title


def _with_copies_marked(table: Table) -> Table:
    """Record which members are copies of one another. Older versions told that from names such as "Zombie 3"."""
    directors_own = [character for character in table.cast if not character.is_player]
    counts = Counter(name_key(_name_without_number(character)) for character in directors_own)
    cast = []
    for character in table.cast:
        original = _name_without_number(character)
        is_copy = not character.is_player and counts[name_key(original)] > 1
        cast.append(replace(character, copy_of=original) if is_copy else character)
    return replace(table, cast=tuple(cast))


def _with_givers(table: Table) -> Table:
    """Make each condition of a running fight end when it would have: as the turn after its bearer's starts."""
    order = table.fight.order
    following = {seat: order[(index + 1) % len(order)].seat for index, turn in enumerate(order) for seat in turn.seats}
    # Companions come first, because changing an owner's conditions also changes those of its companions.
    for member in reversed(table.seated.values()):
        if conditions.counts_rounds(member) and member.seat in following:
            changed = conditions.change_givers(table.seated[member.seat], {0: following[member.seat]})
            table = with_members(table, [changed])
    return table


def upgrade_table(table: Table) -> Table:
    """Return a Table that was read from a file of version 1 or 2, as version 3 holds it."""
    return _with_copies_marked(_with_givers(_with_companions_held_once(table)))


def with_waiting_hits_applied(table: Table) -> Table:
    """Apply the hits that were waiting when the file was saved. Each can still be changed until the next turn."""
    hits = table.fight.blows
    applied = (replace(hit, number=number) for number, hit in enumerate(hits, 1) if hit.outcome)
    table = put_at(table, ("fight", "blows"), tuple(applied))
    return fight_hits.apply_hits(table, [hit for hit in hits if not hit.outcome])
