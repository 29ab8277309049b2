"""The Director's Table: its own copies of the cast, under one set of rule numbers and one clock."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain, count
from typing import Annotated, Literal

from msgspec.structs import replace

from davegui.rules.basics.identity import id_of
from davegui.rules.basics.memory import remembered
from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.stats import Stat
from davegui.rules.basics.values import LARGEST, Amount, Between, Count, Value, append_at, key, put_at, unused_name
from davegui.rules.building import companions
from davegui.rules.character.character import Character
from davegui.rules.character.journal import Face, Journal
from davegui.rules.play import clock
from davegui.rules.play.combat import Defence, Hit
from davegui.rules.play.trackers import with_play
from davegui.rules.setting.creature import Creature

MOST_COPIES = 999  # of one creature in one encounter

Seats = tuple[Count, ...]


class Turn(Value, frozen=True):
    seat: Count = 0
    initiative: Amount = 0
    mob: Seats = ()  # the identical Extras who share the turn
    waiting: bool = False

    @property
    def seats(self) -> Seats:
        return self.seat, *self.mob


class Thrown(Value, frozen=True):
    """An attack's dice and what scores them, so that Spark can still change it in a file that is opened again."""

    faces: tuple[Face, ...] = ()
    set_aside: tuple[Face, ...] = ()
    rerolls: Count = 0
    forced: bool = False
    choosing: bool = False  # between a forced re-roll and the first throw
    stat: Stat | None = None
    knack: str = ""
    bane: str = ""
    exhausted: bool = False
    per_success: Count = 0
    bonus: Amount = 0
    jackpot: bool = False


class Blow(Value, frozen=True):
    """An attack on one target. It is kept in the Table from the moment that it is rolled, so that none is dropped."""

    attack: Count = 0  # the blows of an area attack share a number
    attacker: Count = 0
    target: Count = 0
    weapon: str = ""
    hit: Hit = Hit()
    dice: Thrown = Thrown()
    leech: bool = False
    taken: tuple[Defence, ...] = ()
    declined: tuple[Defence, ...] = ()
    most_negated: Count = LARGEST
    reflect_on: Count = 0  # 0 for the attacker
    dealt: Count | None = None  # None until it is applied
    outcome: str = ""


class Fight(Value, frozen=True):
    order: tuple[Turn, ...] = ()
    turn: Count = 0
    round: Count = 1
    # Until it is under way, the first turn goes to whoever has the highest Initiative.
    stage: Literal["gathering", "ready", "under-way"] = "ready"
    encounter: str = ""
    out: Seats = ()  # at the Table, but not in the fight
    visitors: Seats = ()  # copies from the bestiary, and companions, who leave when it ends
    blows: tuple[Blow, ...] = ()

    @property
    def has_begun(self) -> bool:
        return bool(self.order or self.encounter)


class Pack(Value, frozen=True):
    """So many of one creature."""

    creature: Creature = Creature()
    number: Annotated[int, Between(1, MOST_COPIES)] = 1


class Encounter(Value, frozen=True):
    name: str = ""
    notes: str = ""
    creatures: tuple[Pack, ...] = ()
    cast: Seats = ()  # who else is against the party
    absent: Seats = ()  # those of the party who are not there
    left_behind: tuple[str, ...] = ()  # the ids of companions who are not

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed encounter"


class Table(Value, frozen=True, kw_only=True):
    id: str = ""
    name: str = ""
    setting: str = "Default"
    setting_id: str = ""
    notes: str = ""
    hours: Count = 0
    fight: Fight = Fight()
    encounters: tuple[Encounter, ...] = ()
    allies: Seats = ()  # the Director's own who are in the party
    cast: tuple[Character, ...] = ()
    rules: Numbers
    journal: Journal = Journal()

    @property
    def identity(self) -> str:
        return self.id or id_of(self.name)

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed Table"


@remembered(4)
def _places(table: Table) -> dict[int, int]:
    return {character.seat: place for place, character in enumerate(table.cast)}


def member(table: Table, seat: int) -> Character | None:
    place = _places(table).get(seat)
    return None if place is None else table.cast[place]


def members(table: Table, seats: Iterable[int]) -> list[Character]:
    places = _places(table)
    return [table.cast[places[seat]] for seat in seats if seat in places]


def in_party(table: Table, character: Character) -> bool:
    return character.is_player or character.seat in table.allies


def party(table: Table) -> list[Character]:
    return [character for character in table.cast if in_party(table, character)]


def set_allies(table: Table, seats: Collection[int], allied: bool) -> Table:
    others = (seat for seat in table.allies if seat not in seats)
    joining = (character.seat for character in members(table, seats) if allied and not character.is_player)
    return replace(table, allies=(*others, *joining))


def _seated(table: Table, character: Character, seat: int) -> Character:
    companions = tuple(replace(each, rules=table.rules, own_rules=()) for each in character.companions)
    return with_play(
        replace(character, seat=seat, rules=table.rules, own_rules=(), companions=companions), hours=table.hours
    )


def _free_seats(table: Table) -> Iterator[int]:
    taken = _places(table)
    return (seat for seat in chain(range(max(taken, default=0) + 1, LARGEST + 1), count(1)) if seat not in taken)


def without(order: Iterable[Turn], gone: Callable[[int], bool]) -> tuple[Turn, ...]:
    """A mob keeps its place while any of it is left."""
    remaining = ((turn, [seat for seat in turn.seats if not gone(seat)]) for turn in order)
    return tuple(replace(turn, seat=seats[0], mob=tuple(seats[1:])) for turn, seats in remaining if seats)


def forget_empty_seats(table: Table) -> Table:
    """Nothing may point at a seat that a newcomer could be given."""
    here = _places(table)

    def kept(seats: Seats) -> Seats:
        return tuple(seat for seat in seats if seat in here)

    def known(seat: int) -> int:
        return seat if seat in here else 0

    fight = table.fight
    order = without(fight.order, lambda seat: seat not in here)
    blows = (blow for blow in fight.blows if blow.target in here)
    fight = replace(
        fight,
        order=order,
        turn=min(fight.turn, max(0, len(order) - 1)),
        out=kept(fight.out),
        visitors=kept(fight.visitors),
        blows=tuple(replace(each, attacker=known(each.attacker), reflect_on=known(each.reflect_on)) for each in blows),
    )
    encounters = tuple(replace(each, cast=kept(each.cast), absent=kept(each.absent)) for each in table.encounters)
    return replace(table, fight=fight, encounters=encounters, allies=kept(table.allies))


def tidy(table: Table) -> Table:
    """Give every member the Table's numbers and clock, and a seat that no other has."""
    free = _free_seats(table)
    seen, cast = {0}, []
    for character in table.cast:
        cast.append(_seated(table, character, next(free) if character.seat in seen else character.seat))
        seen.add(character.seat)
    return forget_empty_seats(replace(table, cast=tuple(cast)))


def set_rules(table: Table, rules: Numbers) -> Table:
    return tidy(replace(table, rules=rules))


def _told_apart(character: Character, taken: Collection[str]) -> Character:
    """Under a number if the name is taken. It is still the same character as its file."""
    if key(character.title) not in taken:
        return character
    return replace(character, id=character.identity, name=unused_name(character.title, taken))


def add(table: Table, newcomers: Iterable[Character]) -> Table:
    seats = _free_seats(table)
    taken = {key(character.title) for character in table.cast}
    cast = list(table.cast)
    for character in newcomers:
        cast.append(_seated(table, _told_apart(character, taken), next(seats)))
        taken.add(key(cast[-1].title))
    return replace(table, cast=tuple(cast))


def add_visitors(table: Table, visitors: Iterable[Character]) -> Table:
    joined = add(table, visitors)
    return append_at(joined, ("fight", "visitors"), *(character.seat for character in joined.cast[len(table.cast) :]))


def _in_step(before: Table, after: Table, seats: Iterable[int]) -> Table:
    """A companion in a fight is both in a seat and with its owner. What these seats did to the one, the other gets."""
    visitors = {character.identity: character for character in members(after, after.fight.visitors)}
    if not visitors:
        return after
    edited, places, cast = set(seats), _places(before), list(after.cast)
    for owner in (character for character in after.cast if character.companions):
        for own in owner.companions:
            visitor = visitors.get(own.identity)
            if visitor is None or visitor is owner:
                continue
            here, home = places[visitor.seat], places[owner.seat]
            was_own = companions.find(before.cast[home], own.identity) or own
            if visitor.seat in edited:
                name = own.name if visitor.name == before.cast[here].name else visitor.name
                cast[home] = companions.put(cast[home], own.identity, replace(alone(visitor), name=name))
            elif own != was_own:
                name = visitor.name if own.name == was_own.name else own.name
                cast[here] = _as_member(after, replace(own, id=own.identity, name=name), visitor.seat)
    return replace(after, cast=tuple(cast))


def change(table: Table, seats: Collection[int], edit: Callable[[Character], Character]) -> Table:
    """Edit some members. Time that passes for them passes for all, and so does a change of rules."""
    places, cast = _places(table), list(table.cast)
    hours, rules = table.hours, table.rules
    for seat in seats:
        if seat in places:
            before = cast[places[seat]]
            character = replace(edit(before), seat=seat, own_rules=())
            if character.rank == "star" and before.rank != "star":
                character = replace(character, directors=True)  # a promotion gives nobody a player
            cast[places[seat]] = (
                character if character.play.hours >= table.hours else with_play(character, hours=table.hours)
            )
            hours = max(hours, character.play.hours)
            if character.rules is not table.rules and character.rules != table.rules:
                rules = character.rules
    if hours != table.hours:
        cast = [
            character if character.play.hours == hours else clock.wait(character, hours - character.play.hours)
            for character in cast
        ]
    changed = _in_step(table, replace(table, cast=tuple(cast), hours=hours), seats)
    return changed if rules == table.rules else set_rules(changed, rules)


def named_apart(table: Table, character: Character, seat: int) -> Character:
    """Under a name that nobody has, but for the member in that seat."""
    return _told_apart(character, {key(other.title) for other in table.cast if other.seat != seat})


def _as_member(table: Table, character: Character, seat: int) -> Character:
    return _seated(table, named_apart(table, character, seat), seat)


def swap(table: Table, seat: int, newer: Character) -> Table:
    return _in_step(table, put_at(table, ("cast", _places(table)[seat]), _as_member(table, newer, seat)), [seat])


def alone(character: Character) -> Character:
    """A member as a character of its own."""
    return replace(character, seat=0)
