"""A fight at the Table: who is in it, the Initiative order, turns and rounds."""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal

from msgspec.structs import replace

from davegui.rules.basics.values import Refused, clamp, key, moved, put_at
from davegui.rules.character import condition
from davegui.rules.character.character import Character, Play
from davegui.rules.directing import blows
from davegui.rules.directing.table import (
    Fight,
    Table,
    Turn,
    change,
    forget_empty_seats,
    in_party,
    members,
    without,
)
from davegui.rules.play import scene
from davegui.rules.play.trackers import break_rest, with_play

_UNHURT = Play()


def is_on(table: Table) -> bool:
    return table.fight.has_begun or bool(table.fight.blows)


def fighters(table: Table) -> list[Character]:
    out = set(table.fight.out)
    return [character for character in table.cast if character.seat not in out]


def standing(table: Table, turn: Turn) -> list[Character]:
    return [character for character in members(table, turn.seats) if not condition.is_down(character)]


def current(table: Table) -> Turn | None:
    return table.fight.order[table.fight.turn] if table.fight.order else None


def front(table: Table, turn: Turn) -> Character:
    """Who stands for the turn: of a mob, the first who is still up."""
    cast = members(table, turn.seats)
    return next((character for character in cast if not condition.is_down(character)), cast[0])


def foes(table: Table, character: Character) -> list[int]:
    """The seats of those still standing on the other side."""
    side = in_party(table, character)
    return [each.seat for each in fighters(table) if in_party(table, each) != side and not condition.is_down(each)]


def winners(table: Table) -> Literal["party", "foes"] | None:
    """The only side that is left standing, in a fight that had two."""
    present = members(table, (seat for turn in table.fight.order for seat in turn.seats))
    up = {in_party(table, character) for character in fighters(table) if not condition.is_down(character)}
    if len({in_party(table, character) for character in present}) < 2 or len(up) != 1:
        return None
    return "party" if up.pop() else "foes"


def allies(table: Table, character: Character) -> list[int]:
    """The seats of the others on the same side."""
    side = in_party(table, character)
    return [each.seat for each in fighters(table) if in_party(table, each) == side and each.seat != character.seat]


def stem(character: Character) -> str:
    """The name without the number of a copy."""
    start, _, last = character.title.rpartition(" ")
    return start if start and last.isdecimal() else character.title


def title(table: Table, turn: Turn) -> str:
    character = front(table, turn)
    return f"{stem(character)} × {len(turn.seats):,}" if turn.mob else character.title


def mobs(table: Table, cast: Iterable[Character]) -> list[Turn]:
    """A turn each, but one for all the copies of an Extra."""
    groups: dict[object, list[int]] = {}
    for character in cast:
        likeness: object = character.seat
        if character.rank == "extra":
            likeness = (
                replace(character, id="", name=key(stem(character)), seat=0, play=_UNHURT),
                in_party(table, character),
            )
        groups.setdefault(likeness, []).append(character.seat)
    return [Turn(seats[0], mob=tuple(seats[1:])) for seats in groups.values()]


def unrolled(table: Table) -> list[Turn]:
    """The turns of those who could roll Initiative, and have not."""
    entered = {seat for turn in table.fight.order for seat in turn.seats}
    return mobs(
        table,
        (
            character
            for character in fighters(table)
            if character.seat not in entered and not condition.is_down(character)
        ),
    )


def latecomers(table: Table) -> list[int]:
    """The seats that roll for those turns."""
    return [turn.seat for turn in unrolled(table)]


def _can_act(table: Table, turn: Turn) -> bool:
    return not condition.is_down(front(table, turn))


def _is_under_way(table: Table) -> bool:
    fight = table.fight
    passed = fight.order[: fight.turn]
    return fight.stage == "under-way" or fight.round > 1 or any(_can_act(table, turn) for turn in passed)


def _reordered(table: Table, order: Iterable[Turn], keeps_turn: bool) -> Table:
    fight = replace(table.fight, order=tuple(order))
    if keeps_turn and (now := current(table)):
        place = next(place for place, turn in enumerate(fight.order) if turn.seat == now.seat)
        return replace(table, fight=replace(fight, turn=place, stage="under-way"))
    place = next((place for place, turn in enumerate(fight.order) if _can_act(table, turn)), 0)
    return replace(table, fight=replace(fight, turn=place))


def enter(table: Table, initiatives: Mapping[int, int]) -> Table:
    """Put these seats in the order, each with its mob, or move them. It breaks their rest.

    A latecomer never takes the turn, and once the fight is under way nobody does.
    """
    fight = table.fight
    newcomers = [turn for turn in unrolled(table) if turn.seat in initiatives]
    movers = [
        replace(turn, initiative=initiatives[turn.seat])
        for turn in (*fight.order, *newcomers)
        if turn.seat in initiatives
    ]

    def rank(turn: Turn) -> tuple[int, bool]:
        return -turn.initiative, table.rules.players_act_first and not front(table, turn).is_player

    # Not sorted as a whole, which would take back the moves that were made by hand.
    arriving = sorted(movers, key=rank)
    order: list[Turn] = []
    for turn in (turn for turn in fight.order if turn.seat not in initiatives):
        while arriving and rank(arriving[0]) < rank(turn):
            order.append(arriving.pop(0))
        order.append(turn)
    gathering = not fight.order or fight.stage == "gathering"
    keeps_turn = bool(fight.order) and (_is_under_way(table) or (bool(newcomers) and not gathering))
    table = _reordered(table, (*order, *arriving), keeps_turn)
    if gathering and not keeps_turn:
        table = put_at(table, ("fight", "stage"), "gathering" if unrolled(table) else "ready")
    return change(table, [seat for turn in movers for seat in turn.seats], break_rest)


def _place_of(table: Table, seat: int) -> int:
    for place, turn in enumerate(table.fight.order):
        if seat in turn.seats:
            return place
    raise Refused("Roll or type their Initiative first.")


def move(table: Table, seat: int, step: int) -> Table:
    return _reordered(table, moved(table.fight.order, _place_of(table, seat), step), _is_under_way(table))


def single_out(table: Table, seat: int) -> Table:
    """The last of a mob who is standing gets a turn of its own, just after the mob's."""
    order = list(table.fight.order)
    place = _place_of(table, seat)
    turn = order[place]
    leaver = (standing(table, turn) or members(table, turn.seats))[-1].seat
    order[place : place + 1] = [*without([turn], lambda each: each == leaver), Turn(leaver, turn.initiative)]
    shift = len(order) - len(table.fight.order) if place < table.fight.turn else 0
    return replace(table, fight=replace(table.fight, order=tuple(order), turn=table.fight.turn + shift))


def _give_turn(table: Table, order: tuple[Turn, ...], place: int, rounds: int = 0) -> Table:
    """A Guard lasts until its owner's next turn."""
    order = put_at(order, (place, "waiting"), False)
    fight = replace(table.fight, order=order, turn=place, round=clamp(table.fight.round + rounds), stage="under-way")
    return change(replace(table, fight=fight), order[place].seats, _drop_guard)


def _first_able(table: Table, order: tuple[Turn, ...], start: int) -> tuple[int, int] | None:
    """The rounds that pass, and the place of the first from `start` on who can act."""
    steps = (divmod(step, len(order)) for step in range(start, start + len(order)))
    return next(((rounds, place) for rounds, place in steps if _can_act(table, order[place])), None)


def upcoming(table: Table) -> Turn | None:
    order = table.fight.order
    found = _first_able(table, order, table.fight.turn + 1)
    return order[found[1]] if found else None


def pass_turn(table: Table) -> Table:
    """The Knocked Out and the dead are skipped. Hits that wait go on waiting."""
    order = table.fight.order
    found = _first_able(table, order, table.fight.turn + 1)
    if found is None:
        raise Refused("Nobody in this fight is left standing.")
    rounds, place = found
    # Somebody who waited a whole round has had that turn too.
    ended = [turn for turn in [order[table.fight.turn]] if not turn.waiting]
    ended += [turn for turn in [order[place]] if turn.waiting]
    table = change(table, [seat for turn in ended for seat in turn.seats], scene.end_turn)
    return _give_turn(table, order, place, rounds)


def next_turn(table: Table) -> Table:
    """The hits that wait are applied first."""
    landed = blows.land_all(table)
    return landed if landed is not table and upcoming(landed) is None else pass_turn(landed)


def wait(table: Table) -> Table:
    """Whoever has the turn lets it go by, and may `step_in` until their place comes round again."""
    return next_turn(put_at(table, ("fight", "order", _place_of_turn(table), "waiting"), True))


def _place_of_turn(table: Table) -> int:
    if not table.fight.order:
        raise Refused("Roll Initiative first.")
    return table.fight.turn


def step_in(table: Table, seat: int) -> Table:
    """They act now, ahead of whoever had the turn, and keep that place."""
    now = _place_of_turn(table)
    old = _place_of(table, seat)
    new = now - 1 if old < now else now
    return _give_turn(table, moved(table.fight.order, old, new - old), new)


def leave(table: Table, seats: Collection[int]) -> Table:
    """Take these seats out of the fight. If it was the turn of one of them, it passes."""
    fight = table.fight
    order = without(fight.order, lambda seat: seat in seats)
    if fight.order and not order:
        return end(table)
    place = len(without(fight.order[: fight.turn], lambda seat: seat in seats))
    now = current(table)
    table = put_at(table, ("fight", "out"), tuple(dict.fromkeys((*fight.out, *seats))))
    if now and all(seat in seats for seat in now.seats) and (found := _first_able(table, order, place)):
        return _give_turn(table, order, found[1], found[0])
    return replace(table, fight=replace(table.fight, order=order, turn=place % len(order) if order else 0))


def join(table: Table, seats: Collection[int]) -> Table:
    """As latecomers, who have yet to roll."""
    return put_at(table, ("fight", "out"), tuple(seat for seat in table.fight.out if seat not in seats))


def end(table: Table) -> Table:
    """The hits that wait are applied, and the visitors leave."""
    while blows.waiting(table):  # a hit that is Reflected brings another
        table = blows.land_all(table)
    visitors = set(table.fight.visitors)
    table = change(table, [character.seat for character in table.cast], scene.end_fight)
    cast = tuple(character for character in table.cast if character.seat not in visitors)
    return forget_empty_seats(replace(table, cast=cast, fight=Fight()))


def _drop_guard(character: Character) -> Character:
    return with_play(character, guarding=False)
