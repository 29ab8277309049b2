"""The Director's Table: its own copies of the cast, under one set of rule numbers and one clock."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain, count

from msgspec.structs import replace

from davegui.rules.basics.identity import id_of
from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.values import LARGEST, Amount, Count, Value, put_at, remembered
from davegui.rules.character.character import Character
from davegui.rules.play import clock
from davegui.rules.play.trackers import with_play


class Turn(Value, frozen=True):
    seat: Count = 0
    initiative: Amount = 0


class Fight(Value, frozen=True):
    order: tuple[Turn, ...] = ()
    turn: Count = 0
    round: Count = 1


class Table(Value, frozen=True, kw_only=True):
    id: str = ""
    name: str = ""
    setting: str = "Default"
    setting_id: str = ""
    notes: str = ""
    hours: Count = 0
    fight: Fight = Fight()
    cast: tuple[Character, ...] = ()
    rules: Numbers

    @property
    def identity(self) -> str:
        return self.id or id_of(self.name)

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed Table"


@remembered(4)
def _places(table: Table) -> dict[int, int]:
    return {c.seat: place for place, c in enumerate(table.cast)}


def member(table: Table, seat: int) -> Character | None:
    place = _places(table).get(seat)
    return None if place is None else table.cast[place]


def _seated(table: Table, c: Character, seat: int) -> Character:
    return with_play(replace(c, seat=seat, rules=table.rules, own_rules=()), hours=table.hours)


def _free_seats(table: Table) -> Iterator[int]:
    taken = _places(table)
    return (seat for seat in chain(range(max(taken, default=0) + 1, LARGEST + 1), count(1)) if seat not in taken)


def tidy(table: Table) -> Table:
    """Give every member the Table's numbers and clock, and a seat that no other has."""
    free = _free_seats(table)
    seen, cast = {0}, []
    for c in table.cast:
        cast.append(_seated(table, c, next(free) if c.seat in seen else c.seat))
        seen.add(c.seat)
    order = tuple(turn for turn in table.fight.order if turn.seat and turn.seat in seen)
    fight = replace(table.fight, order=order, turn=min(table.fight.turn, max(0, len(order) - 1)))
    return replace(table, cast=tuple(cast), fight=fight)


def set_rules(table: Table, rules: Numbers) -> Table:
    return tidy(replace(table, rules=rules))


def add(table: Table, newcomers: Iterable[Character]) -> Table:
    seats = _free_seats(table)
    return replace(table, cast=(*table.cast, *(_seated(table, c, next(seats)) for c in newcomers)))


def change(table: Table, seats: Collection[int], edit: Callable[[Character], Character]) -> Table:
    """Edit some members. Time that passes for them passes for all, and so does a change of rules."""
    places, cast = _places(table), list(table.cast)
    hours, rules = table.hours, table.rules
    for seat in seats:
        if seat in places:
            c = replace(edit(cast[places[seat]]), seat=seat, own_rules=())
            cast[places[seat]] = c if c.play.hours >= table.hours else with_play(c, hours=table.hours)
            hours, rules = max(hours, c.play.hours), rules if c.rules == table.rules else c.rules
    if hours != table.hours:
        cast = [c if c.play.hours == hours else clock.wait(c, hours - c.play.hours) for c in cast]
    changed = replace(table, cast=tuple(cast), hours=hours)
    return changed if rules == table.rules else set_rules(changed, rules)


def swap(table: Table, seat: int, newer: Character) -> Table:
    return put_at(table, ("cast", _places(table)[seat]), _seated(table, newer, seat))


def alone(c: Character) -> Character:
    """A member as a character of its own."""
    return replace(c, seat=0)
