"""A fight at the Table: Initiative order, turns and rounds."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from davegui.rules.basics.values import Refused, clamp
from davegui.rules.character import condition
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Fight, Table, Turn, change, member
from davegui.rules.play import scene
from davegui.rules.play.trackers import break_rest, with_play


def acting(table: Table) -> Character | None:
    fight = table.fight
    return member(table, fight.order[fight.turn].seat) if fight.order else None


def foes(table: Table, c: Character) -> list[int]:
    """The likeliest targets: the seats of those still standing on the other side, players against the rest."""
    return [other.seat for other in table.cast if other.is_player != c.is_player and not condition.is_down(other)]


def allies(table: Table, c: Character) -> list[int]:
    """The seats of the others on the same side."""
    return [other.seat for other in table.cast if other.is_player == c.is_player and other.seat != c.seat]


def latecomers(table: Table) -> list[int]:
    """The seats of those who could roll Initiative, and have not."""
    entered = {turn.seat for turn in table.fight.order}
    return [c.seat for c in table.cast if c.seat not in entered and not condition.is_down(c)]


def _can_act(table: Table, turn: Turn) -> bool:
    c = member(table, turn.seat)
    return c is not None and not condition.is_down(c)


def enter(table: Table, initiatives: Mapping[int, int]) -> Table:
    """Put these seats in the order, or move them, which breaks their rest.

    Once the fight is under way, the turn stays with its owner.
    """
    fight = table.fight
    totals = {turn.seat: turn.initiative for turn in fight.order} | dict(initiatives)
    ranked = sorted(
        (c for c in table.cast if c.seat in totals),
        key=lambda c: (-totals[c.seat], table.rules.players_act_first and not c.is_player),
    )
    order = tuple(Turn(c.seat, totals[c.seat]) for c in ranked)
    able = [place for place, turn in enumerate(order) if _can_act(table, turn)]
    if fight.order and (fight.round > 1 or any(_can_act(table, turn) for turn in fight.order[: fight.turn])):
        able = [place for place, turn in enumerate(order) if turn.seat == fight.order[fight.turn].seat]
    entered = replace(table, fight=Fight(order, able[0] if able else 0, fight.round))
    return change(entered, initiatives, break_rest)


def _give_turn(table: Table, fight: Fight) -> Table:
    """A Guard lasts until its owner's next turn."""
    return change(replace(table, fight=fight), [fight.order[fight.turn].seat], _drop_guard)


def _pass_turn(table: Table, order: tuple[Turn, ...], start: int) -> Table | None:
    """The turn goes to the first from `start` on who can act, if anybody can."""
    for step in range(start, start + len(order)):
        rounds, turn = divmod(step, len(order))
        if _can_act(table, order[turn]):
            return _give_turn(table, Fight(order, turn, clamp(table.fight.round + rounds)))
    return None


def next_turn(table: Table) -> Table:
    """The Knocked Out and the dead are skipped."""
    if c := acting(table):
        table = change(table, [c.seat], scene.end_turn)
    passed = _pass_turn(table, table.fight.order, table.fight.turn + 1)
    if passed is None:
        raise Refused("Nobody in this fight is left standing.")
    return passed


def leave(table: Table, seats: Collection[int]) -> Table:
    """Take these seats out of the order. If it was the turn of one of them, it passes."""
    fight = table.fight
    order = tuple(turn for turn in fight.order if turn.seat not in seats)
    if not order:
        return end(table) if fight.order else table
    place = sum(turn.seat not in seats for turn in fight.order[: fight.turn])
    if fight.order[fight.turn].seat in seats and (passed := _pass_turn(table, order, place)):
        return passed
    return replace(table, fight=Fight(order, place % len(order), fight.round))


def end(table: Table) -> Table:
    return change(replace(table, fight=Fight()), [c.seat for c in table.cast], scene.end_fight)


def _drop_guard(c: Character) -> Character:
    return with_play(c, guarding=False)
