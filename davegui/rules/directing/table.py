"""The Director's Table, which holds its own copies of the cast under one set of rule numbers and one clock.

Each member of the cast has a seat: a number by which fights and encounters refer to that member.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from itertools import chain, count
from typing import Annotated, Literal

from msgspec.structs import replace

from davegui.rules.basics.ids import id_from_name
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.stats import Stat
from davegui.rules.basics.values import (
    MAX_NUMBER,
    Amount,
    Between,
    Count,
    Value,
    append_at,
    name_key,
    put_at,
    unused_name,
)
from davegui.rules.building import companions
from davegui.rules.character.character import Character
from davegui.rules.character.journal import Face, Journal
from davegui.rules.play import clock
from davegui.rules.play.combat import Defence, Hit
from davegui.rules.play.trackers import with_play
from davegui.rules.setting.creature import Creature

MAX_COPIES = 999  # the most copies of one creature in one encounter

Seats = tuple[Count, ...]


class Turn(Value, frozen=True):
    """One place in the Initiative order, held by one fighter or by a mob of identical Extras."""

    seat: Count = 0
    initiative: Amount = 0
    mob: Seats = ()  # the identical Extras who share the turn
    waiting: bool = False

    @property
    def seats(self) -> Seats:
        """The seats of all the fighters who share the turn."""
        return self.seat, *self.mob


class Thrown(Value, frozen=True):
    """An attack's dice and how they score, stored so that Spark can still change them after the file is reopened."""

    faces: tuple[Face, ...] = ()
    set_aside: tuple[Face, ...] = ()
    rerolls: Count = 0
    forced: bool = False
    choosing: bool = False  # whether the player has yet to choose between a forced re-roll and the first throw
    stat: Stat | None = None
    knack: str = ""
    bane: str = ""
    exhausted: bool = False
    per_success: Count = 0
    bonus: Amount = 0
    jackpot: bool = False


class FightHit(Value, frozen=True):
    """A rolled attack on one target. The Table stores it from the moment that it is rolled, so that no attack is
    lost.
    """

    attack: Count = 0  # the blows of an area attack share a number
    attacker: Count = 0
    target: Count = 0
    weapon: str = ""
    hit: Hit = Hit()
    dice: Thrown = Thrown()
    leech: bool = False
    taken: tuple[Defence, ...] = ()
    declined: tuple[Defence, ...] = ()
    most_negated: Count = MAX_NUMBER
    reflect_on: Count = 0  # the seat that a Reflected hit goes to; 0 for the attacker
    dealt: Count | None = None  # the damage that got through; None until the hit is applied
    outcome: str = ""


class Fight(Value, frozen=True):
    """The state of the fight at a Table: the Initiative order, the current turn and round, and the rolled attacks."""

    order: tuple[Turn, ...] = ()
    turn: Count = 0
    round: Count = 1
    # Until the fight is under way, the first turn goes to whoever has the highest Initiative.
    stage: Literal["gathering", "ready", "under-way"] = "ready"
    encounter: str = ""
    out: Seats = ()  # the members who are at the Table, but not in the fight
    visitors: Seats = ()  # copies from the bestiary, and companions, who leave when the fight ends
    blows: tuple[FightHit, ...] = ()

    @property
    def has_begun(self) -> bool:
        return bool(self.order or self.encounter)


class CreatureGroup(Value, frozen=True):
    """A number of copies of one creature in an encounter."""

    creature: Creature = Creature()
    number: Annotated[int, Between(1, MAX_COPIES)] = 1


class Encounter(Value, frozen=True):
    """A fight that the Director has prepared: its foes, and who of the party is not there."""

    name: str = ""
    notes: str = ""
    creatures: tuple[CreatureGroup, ...] = ()
    cast: Seats = ()  # the Table's own members who fight against the party
    absent: Seats = ()  # the party members who are not in the encounter
    left_behind: tuple[str, ...] = ()  # the ids of the companions who are not in the encounter

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed encounter"


class Table(Value, frozen=True, kw_only=True, dict=True, gc=True):  # `cached_property` needs the last two
    """A Director's campaign: the cast, the encounters, the current fight, the clock, the rule numbers and the
    journal.
    """

    id: str = ""
    name: str = ""
    setting: str = "Default"
    setting_id: str = ""
    notes: str = ""
    hours: Count = 0
    fight: Fight = Fight()
    encounters: tuple[Encounter, ...] = ()
    allies: Seats = ()  # the Director's characters who are in the party
    cast: tuple[Character, ...] = ()
    rules: Numbers
    journal: Journal = Journal()

    @property
    def identity(self) -> str:
        """The Table's id, or an id derived from its name if it has none."""
        return self.id or id_from_name(self.name)

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed Table"

    @cached_property
    def index_of_seat(self) -> dict[int, int]:
        """Where in the cast the member in each seat is."""
        return {character.seat: index for index, character in enumerate(self.cast)}


def member_at(table: Table, seat: int) -> Character | None:
    """Return the member in this seat, or None if the seat is empty."""
    index = table.index_of_seat.get(seat)
    return None if index is None else table.cast[index]


def members_at(table: Table, seats: Iterable[int]) -> list[Character]:
    """Return the members in these seats, skipping any seat that is empty."""
    indexes = table.index_of_seat
    return [table.cast[indexes[seat]] for seat in seats if seat in indexes]


def in_party(table: Table, character: Character) -> bool:
    """Return whether the member is a Player Character or one of the party's allies."""
    return character.is_player or character.seat in table.allies


def party_of(table: Table) -> list[Character]:
    """Return the Player Characters and their allies."""
    return [character for character in table.cast if in_party(table, character)]


def set_allies(table: Table, seats: Collection[int], allied: bool) -> Table:
    """Add these members to the party as allies, or take them out of it."""
    others = (seat for seat in table.allies if seat not in seats)
    joining = (character.seat for character in members_at(table, seats) if allied and not character.is_player)
    return replace(table, allies=(*others, *joining))


def _fitted_to_table(table: Table, character: Character, seat: int) -> Character:
    """Return the character in this seat, with the Table's rule numbers and clock."""
    companions = tuple(replace(each, rules=table.rules, own_rules=()) for each in character.companions)
    return with_play(
        replace(character, seat=seat, rules=table.rules, own_rules=(), companions=companions), hours=table.hours
    )


def _free_seats(table: Table) -> Iterator[int]:
    """Return an iterator over the unused seats, starting after the highest seat in use."""
    taken = table.index_of_seat
    return (seat for seat in chain(range(max(taken, default=0) + 1, MAX_NUMBER + 1), count(1)) if seat not in taken)


def order_without(order: Iterable[Turn], is_gone: Callable[[int], bool]) -> tuple[Turn, ...]:
    """Return the turn order without the seats for which `is_gone` is true. A mob keeps its place while any of it is
    left.
    """
    remaining = ((turn, [seat for seat in turn.seats if not is_gone(seat)]) for turn in order)
    return tuple(replace(turn, seat=seats[0], mob=tuple(seats[1:])) for turn, seats in remaining if seats)


def forget_empty_seats(table: Table) -> Table:
    """Remove every reference to an empty seat, because a new member could be given that seat."""
    occupied = table.index_of_seat

    def occupied_only(seats: Seats) -> Seats:
        return tuple(seat for seat in seats if seat in occupied)

    def seat_or_zero(seat: int) -> int:
        return seat if seat in occupied else 0

    fight = table.fight
    order = order_without(fight.order, lambda seat: seat not in occupied)
    blows = (blow for blow in fight.blows if blow.target in occupied)
    fight = replace(
        fight,
        order=order,
        turn=min(fight.turn, max(0, len(order) - 1)),
        out=occupied_only(fight.out),
        visitors=occupied_only(fight.visitors),
        blows=tuple(
            replace(each, attacker=seat_or_zero(each.attacker), reflect_on=seat_or_zero(each.reflect_on))
            for each in blows
        ),
    )
    encounters = tuple(
        replace(each, cast=occupied_only(each.cast), absent=occupied_only(each.absent)) for each in table.encounters
    )
    return replace(table, fight=fight, encounters=encounters, allies=occupied_only(table.allies))


def made_consistent(table: Table) -> Table:
    """Give every member the Table's rule numbers and clock, and a seat that no other member has."""
    free = _free_seats(table)
    seen, cast = {0}, []
    for character in table.cast:
        seat = next(free) if character.seat in seen else character.seat
        cast.append(_fitted_to_table(table, character, seat))
        seen.add(character.seat)
    return forget_empty_seats(replace(table, cast=tuple(cast)))


def set_rules(table: Table, rules: Numbers) -> Table:
    """Change the rule numbers of the Table and of all its members."""
    return made_consistent(replace(table, rules=rules))


def _with_unused_name(character: Character, taken: Collection[str]) -> Character:
    """Add a number to the character's name if the name is taken. The id stays that of the character's own file."""
    if name_key(character.title) not in taken:
        return character
    return replace(character, id=character.identity, name=unused_name(character.title, taken))


def add_members(table: Table, newcomers: Iterable[Character]) -> Table:
    """Add characters to the cast, each with a free seat and a name that no other member has."""
    seats = _free_seats(table)
    taken = {name_key(character.title) for character in table.cast}
    cast = list(table.cast)
    for character in newcomers:
        cast.append(_fitted_to_table(table, _with_unused_name(character, taken), next(seats)))
        taken.add(name_key(cast[-1].title))
    return replace(table, cast=tuple(cast))


def add_visitors(table: Table, visitors: Iterable[Character]) -> Table:
    """Add characters who stay at the Table only until the fight ends."""
    joined = add_members(table, visitors)
    return append_at(joined, ("fight", "visitors"), *(character.seat for character in joined.cast[len(table.cast) :]))


def _sync_companions(before: Table, after: Table, seats: Iterable[int]) -> Table:
    """Copy an edit of these seats between the two copies of each companion who is in the fight.

    Such a companion is held twice: in a seat of its own, and in its owner's list of companions.
    """
    visitors = {character.identity: character for character in members_at(after, after.fight.visitors)}
    if not visitors:
        return after
    edited, indexes, cast = set(seats), before.index_of_seat, list(after.cast)
    for owner in (character for character in after.cast if character.companions):
        for owners_copy in owner.companions:
            visitor = visitors.get(owners_copy.identity)
            if visitor is None or visitor is owner:
                continue
            visitor_index, owner_index = indexes[visitor.seat], indexes[owner.seat]
            old_owners_copy = companions.find(before.cast[owner_index], owners_copy.identity) or owners_copy
            if visitor.seat in edited:
                name = owners_copy.name if visitor.name == before.cast[visitor_index].name else visitor.name
                cast[owner_index] = companions.put(
                    cast[owner_index], owners_copy.identity, replace(without_table(visitor), name=name)
                )
            elif owners_copy != old_owners_copy:
                name = visitor.name if owners_copy.name == old_owners_copy.name else owners_copy.name
                cast[visitor_index] = _as_member(
                    after, replace(owners_copy, id=owners_copy.identity, name=name), visitor.seat
                )
    return replace(after, cast=tuple(cast))


def edit_members(table: Table, seats: Collection[int], edit: Callable[[Character], Character]) -> Table:
    """Apply `edit` to the members in these seats.

    If the edit passes time or changes the rule numbers, it does so for the whole Table.
    """
    indexes, cast = table.index_of_seat, list(table.cast)
    hours, rules = table.hours, table.rules
    for seat in seats:
        if seat in indexes:
            before = cast[indexes[seat]]
            character = replace(edit(before), seat=seat, own_rules=())
            if character.rank == "star" and before.rank != "star":
                character = replace(character, directors=True)  # a member promoted to Star is still the Director's
            if character.play.hours < table.hours:
                character = with_play(character, hours=table.hours)
            cast[indexes[seat]] = character
            hours = max(hours, character.play.hours)
            if character.rules is not table.rules and character.rules != table.rules:
                rules = character.rules
    if hours != table.hours:
        cast = [
            character
            if character.play.hours == hours
            else clock.pass_time_offstage(character, hours - character.play.hours)
            for character in cast
        ]
    changed = _sync_companions(table, replace(table, cast=tuple(cast), hours=hours), seats)
    return changed if rules == table.rules else set_rules(changed, rules)


def with_unique_name(table: Table, character: Character, seat: int) -> Character:
    """Return the character under a name that no member has, apart from the member in `seat`."""
    return _with_unused_name(character, {name_key(other.title) for other in table.cast if other.seat != seat})


def _as_member(table: Table, character: Character, seat: int) -> Character:
    return _fitted_to_table(table, with_unique_name(table, character, seat), seat)


def replace_member(table: Table, seat: int, newer: Character) -> Table:
    """Replace the member in this seat with a newer version of the character."""
    return _sync_companions(
        table, put_at(table, ("cast", table.index_of_seat[seat]), _as_member(table, newer, seat)), [seat]
    )


def without_table(character: Character) -> Character:
    """Return a member as a character that belongs to no Table."""
    return replace(character, seat=0)
