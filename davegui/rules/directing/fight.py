"""A fight at the Table: who is in it, the Initiative order, turns and rounds.

A mob is a group of copies of one Extra, who share one turn.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Literal

from msgspec.structs import replace

from davegui.rules.basics.values import Refused, clamp, moved, put_at
from davegui.rules.character import health
from davegui.rules.character.character import Character
from davegui.rules.directing import fight_companions, fight_hits, loot
from davegui.rules.directing.table import (
    Fight,
    Table,
    Turn,
    edit_members,
    forget_empty_seats,
    in_party,
    members_at,
    order_without,
    without_turns,
)
from davegui.rules.play import conditions
from davegui.rules.play.trackers import break_rest, with_play


def begin(table: Table) -> Table:
    """Begin a fight of the whole cast. Everybody has yet to roll Initiative."""
    table = replace(table, fight=Fight(stage="gathering"))
    present = [character for character in fighters(table) if in_party(table, character)]
    return fight_companions.add_to_fight(table, fight_companions.fighters_of(present))


def fighters(table: Table) -> list[Character]:
    """Return the members and companions who are in the fight."""
    out = {*table.fight.out, *table.absent}
    return [character for character in table.seated.values() if character.seat not in out]


def standing(table: Table, turn: Turn) -> list[Character]:
    """Return the fighters of this turn who are not down."""
    return [character for character in members_at(table, turn.seats) if not health.is_down(character)]


def current_turn(table: Table) -> Turn | None:
    """Return the turn that is being played, or None if nobody has rolled Initiative."""
    return table.fight.order[table.fight.turn] if table.fight.order else None


def leader_of(table: Table, turn: Turn) -> Character:
    """Return the fighter who represents a turn. For a mob, that is the first who is still standing."""
    cast = members_at(table, turn.seats)
    return next((character for character in cast if not health.is_down(character)), cast[0])


def foes(table: Table, character: Character) -> list[int]:
    """Return the seats of the fighters who are still standing on the other side from the character."""
    side = in_party(table, character)
    return [each.seat for each in fighters(table) if in_party(table, each) != side and not health.is_down(each)]


def winners(table: Table) -> Literal["party", "foes"] | None:
    """Return the only side that is left standing in a fight that had two sides, or else None."""
    present = members_at(table, (seat for turn in table.fight.order for seat in turn.seats))
    sides_standing = {in_party(table, character) for character in fighters(table) if not health.is_down(character)}
    if len({in_party(table, character) for character in present}) < 2 or len(sides_standing) != 1:
        return None
    return "party" if sides_standing.pop() else "foes"


def allies(table: Table, character: Character) -> list[int]:
    """Return the seats of the other fighters on the character's side."""
    side = in_party(table, character)
    return [each.seat for each in fighters(table) if in_party(table, each) == side and each.seat != character.seat]


def every_turn(table: Table) -> list[Turn]:
    """Return the turn order, followed by the turns that have no Initiative yet and by the fallen who never had any."""
    turns = [*table.fight.order, *turns_without_initiative(table)]
    listed = {seat for turn in turns for seat in turn.seats}
    return [*turns, *(Turn(character.seat) for character in fighters(table) if character.seat not in listed)]


def turn_name(table: Table, turn: Turn) -> str:
    """Return the name of a turn's fighter, or the name that a mob's copies share."""
    character = leader_of(table, turn)
    return character.copy_of if turn.mob and character.copy_of else character.title


def turn_title(table: Table, turn: Turn) -> str:
    """Return the name to show for a turn, such as "Ada". For a mob, it is their name and how many they are."""
    name = turn_name(table, turn)
    return f"{name} × {len(turn.seats):,}" if turn.mob else name


def group_into_turns(table: Table, cast: Iterable[Character]) -> list[Turn]:
    """Return a turn for each character, except that copies of an Extra who are still alike share one turn as a mob."""
    groups: dict[object, list[int]] = {}
    for character in cast:
        group_key: object = character.seat
        if character.rank == "extra" and character.copy_of:
            group_key = character.copy_of, character.build, in_party(table, character)
        groups.setdefault(group_key, []).append(character.seat)
    return [Turn(seats[0], mob=tuple(seats[1:])) for seats in groups.values()]


def turns_without_initiative(table: Table) -> list[Turn]:
    """Return the turns of the fighters who could roll Initiative and have not."""
    entered = {seat for turn in table.fight.order for seat in turn.seats}
    able_to_roll = (character for character in fighters(table) if not health.is_down(character))
    return group_into_turns(table, (character for character in able_to_roll if character.seat not in entered))


def latecomers(table: Table) -> list[int]:
    """Return one seat for each turn that has yet to roll Initiative."""
    return [turn.seat for turn in turns_without_initiative(table)]


def is_gathering(table: Table) -> bool:
    """Return whether the first turn still waits for somebody's Initiative."""
    return table.fight.stage == "gathering" and bool(turns_without_initiative(table))


def _can_act(table: Table, turn: Turn) -> bool:
    """Return whether any fighter of the turn is still standing and has not left."""
    return any(character.seat not in table.fight.out for character in standing(table, turn))


def _is_under_way(table: Table) -> bool:
    """Return whether anybody has acted or had a turn in this fight."""
    fight = table.fight
    passed = fight.order[: fight.turn]
    return fight.stage == "under-way" or fight.round > 1 or any(_can_act(table, turn) for turn in passed)


def _with_order(table: Table, order: Iterable[Turn], keeps_turn: bool) -> Table:
    """Replace the turn order. The turn goes to the first fighter who can act, unless `keeps_turn` is set."""
    fight = replace(table.fight, order=tuple(order))
    if keeps_turn and (now := current_turn(table)):
        index = next(index for index, turn in enumerate(fight.order) if turn.seat == now.seat)
        return replace(table, fight=replace(fight, turn=index, stage="under-way"))
    index = next((index for index, turn in enumerate(fight.order) if _can_act(table, turn)), 0)
    return replace(table, fight=replace(fight, turn=index))


def set_initiative(table: Table, initiatives: Mapping[int, int]) -> Table:
    """Set the Initiative of these seats, which places each in the order with its mob, and interrupts their rest.

    A fighter who joins late never takes the current turn, and once the fight is under way nobody does.
    """
    fight = table.fight
    newcomers = [turn for turn in turns_without_initiative(table) if turn.seat in initiatives]
    movers = [
        replace(turn, initiative=initiatives[turn.seat])
        for turn in (*fight.order, *newcomers)
        if turn.seat in initiatives
    ]

    def sort_key(turn: Turn) -> tuple[int, bool]:
        return -turn.initiative, table.rules.players_act_first and not leader_of(table, turn).is_player

    # The order is not sorted as a whole, because that would undo the moves that the Director made by hand.
    arriving = sorted(movers, key=sort_key)
    order: list[Turn] = []
    for turn in (turn for turn in fight.order if turn.seat not in initiatives):
        while arriving and sort_key(arriving[0]) < sort_key(turn):
            order.append(arriving.pop(0))
        order.append(turn)
    gathering = not fight.order or fight.stage == "gathering"
    keeps_turn = bool(fight.order) and (_is_under_way(table) or (bool(newcomers) and not gathering))
    table = _with_order(table, (*order, *arriving), keeps_turn)
    if gathering and not keeps_turn:
        table = put_at(table, ("fight", "stage"), "gathering" if turns_without_initiative(table) else "ready")
    return edit_members(table, [seat for turn in movers for seat in turn.seats], break_rest)


def _turn_index_of(table: Table, seat: int) -> int:
    """Return the index in the order of the turn that includes this seat. Refuse if there is none."""
    for index, turn in enumerate(table.fight.order):
        if seat in turn.seats:
            return index
    raise Refused("Roll or type their Initiative first.")


def move(table: Table, seat: int, step: int) -> Table:
    """Move a fighter's turn by `step` places in the order."""
    return _with_order(table, moved(table.fight.order, _turn_index_of(table, seat), step), _is_under_way(table))


def split_from_mob(table: Table, seat: int) -> Table:
    """Give the last standing member of a mob a separate turn, just after the mob's."""
    order = list(table.fight.order)
    index = _turn_index_of(table, seat)
    turn = order[index]
    leaver = (standing(table, turn) or members_at(table, turn.seats))[-1].seat
    order[index : index + 1] = [*order_without([turn], lambda each: each == leaver), replace(turn, seat=leaver, mob=())]
    shift = len(order) - len(table.fight.order) if index < table.fight.turn else 0
    return replace(table, fight=replace(table.fight, order=tuple(order), turn=table.fight.turn + shift))


def _reach_turn(table: Table, index: int) -> Table:
    """Move to the turn at `index`, which ends its fighters' Guard and counts down the conditions that they gave.

    That happens once a round, so not again for a fighter who waited or was interrupted.
    """
    fight = table.fight
    turn = fight.order[index]
    order = put_at(fight.order, (index,), replace(turn, waiting=False, last_round=fight.round))
    table = replace(table, fight=replace(fight, order=order, turn=index, stage="under-way"))
    if turn.last_round == fight.round:
        return table
    guards = [character.seat for character in members_at(table, turn.seats) if character.play.guarding]
    return _count_down(edit_members(table, guards, _drop_guard), lambda giver: giver in turn.seats)


def _count_down(table: Table, is_due: Callable[[int], bool]) -> Table:
    return replace(table, cast=tuple(conditions.count_down(character, is_due) for character in table.cast))


def _start_round(table: Table) -> Table:
    """Start the next round, which counts down the conditions that were given while there was no turn order."""
    in_order = {seat for turn in table.fight.order for seat in turn.seats}
    table = put_at(table, ("fight", "round"), clamp(table.fight.round + 1))
    return _count_down(table, lambda giver: giver not in in_order)


def _leave_turn(table: Table) -> Table:
    """Record that the current turn has been played in this round."""
    return put_at(table, ("fight", "order", _current_turn_index(table), "last_round"), table.fight.round)


def _steps_to_next_turn(table: Table) -> int:
    """Return how many places ahead the next fighter who can act is, or 0 if nobody can."""
    order, now = table.fight.order, table.fight.turn
    return next((step for step in range(1, len(order) + 1) if _can_act(table, order[(now + step) % len(order)])), 0)


def upcoming_turn(table: Table) -> Turn | None:
    """Return the next turn whose fighter can act, or None if nobody can."""
    order, steps = table.fight.order, _steps_to_next_turn(table)
    return order[(table.fight.turn + steps) % len(order)] if steps else None


def pass_turn(table: Table) -> Table:
    """Go to the next turn. The Knocked Out and the dead are skipped, but the conditions that they gave count down."""
    steps = _steps_to_next_turn(table)
    if not steps:
        raise Refused("Nobody in this fight is left standing.")
    table = _leave_turn(table)
    for _ in range(steps):
        index = (table.fight.turn + 1) % len(table.fight.order)
        table = _reach_turn(table if index else _start_round(table), index)
    return table


def _with_final_hits(table: Table) -> Table:
    """Make the open hits final. Refuse while a forced re-roll waits for a choice."""
    if fight_hits.undecided_hit(table):
        raise Refused("A re-roll was forced. Choose which result stands first.")
    return fight_hits.close_hits(table)


def next_turn(table: Table) -> Table:
    """Make this turn's hits final, and go to the next turn."""
    return pass_turn(_with_final_hits(table))


def delay_turn(table: Table) -> Table:
    """Delay the current turn. Its fighter may `take_delayed_turn` until their place in the order comes round again."""
    return next_turn(put_at(table, ("fight", "order", _current_turn_index(table), "waiting"), True))


def _current_turn_index(table: Table) -> int:
    if not table.fight.order:
        raise Refused("Roll Initiative first.")
    return table.fight.turn


def take_delayed_turn(table: Table, seat: int) -> Table:
    """Let a fighter act now, ahead of whoever had the turn. The fighter keeps that new place in the order."""
    now = _current_turn_index(table)
    old = _turn_index_of(table, seat)
    new = now - 1 if old < now else now
    table = _leave_turn(_with_final_hits(table))
    return _reach_turn(put_at(table, ("fight", "order"), moved(table.fight.order, old, new - old)), new)


def with_their_companions(table: Table, seats: Collection[int]) -> list[int]:
    """Return these seats, followed by the seats of their companions who are in the fight."""
    return [*seats, *(each.seat for each in table.fight.companions if each.owner in seats)]


def leave(table: Table, seats: Collection[int]) -> Table:
    """Take these seats out of the fight.

    Unless others have yet to roll for the first turn, their turn passes on, and the fight ends if no turn is left.
    """
    left = put_at(table, ("fight", "out"), tuple(dict.fromkeys((*table.fight.out, *seats))))
    now = current_turn(table)
    if now and not is_gathering(left):
        if not order_without(table.fight.order, lambda seat: seat in seats):
            return end(table)
        if all(seat in seats for seat in now.seats) and upcoming_turn(left):
            left = pass_turn(fight_hits.close_hits(left))
    return without_turns(left, lambda seat: seat in seats)


def join(table: Table, seats: Collection[int]) -> Table:
    """Put these seats into the fight. They have yet to roll Initiative."""
    return put_at(table, ("fight", "out"), tuple(seat for seat in table.fight.out if seat not in seats))


def end(table: Table) -> Table:
    """End the fight: offer the belongings of the fallen foes as loot, and remove the visitors from the Table."""
    table = _with_final_hits(table)
    visitors = set(table.fight.visitors)
    fallen = [each for each in fighters(table) if health.is_down(each) and not in_party(table, each)]
    table = loot.offer_belongings(table, fallen)
    table = edit_members(table, table.seated, conditions.end_fight)
    cast = tuple(character for character in table.cast if character.seat not in visitors)
    return forget_empty_seats(replace(table, cast=cast, fight=Fight()))


def _drop_guard(character: Character) -> Character:
    return with_play(character, guarding=False)
