"""A fight at the Table: Initiative order, turns and rounds."""

from collections.abc import Mapping

from msgspec.structs import replace

from davegui.rules.basics.values import Refused, clamp
from davegui.rules.character import condition
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Fight, Table, Turn, change, member
from davegui.rules.play.trackers import with_play


def acting(table: Table) -> Character | None:
    fight = table.fight
    return member(table, fight.order[fight.turn].seat) if fight.order else None


def foes(table: Table, c: Character) -> list[int]:
    """The likeliest targets: the seats of those still standing on the other side, players against the rest."""
    return [other.seat for other in table.cast if other.is_player != c.is_player and not condition.is_down(other)]


def _can_act(table: Table, turn: Turn) -> bool:
    c = member(table, turn.seat)
    return c is not None and not condition.is_down(c)


def enter(table: Table, initiatives: Mapping[int, int]) -> Table:
    """Put these seats in the order, or move them. Once the fight is under way, the turn stays with its owner."""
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
    return replace(table, fight=Fight(order, able[0] if able else 0, fight.round))


def next_turn(table: Table) -> Table:
    """The Knocked Out and the dead are skipped. A Guard lasts until its owner's next turn."""
    fight = table.fight
    for step in range(1, len(fight.order) + 1):
        rounds, turn = divmod(fight.turn + step, len(fight.order))
        if _can_act(table, fight.order[turn]):
            table = replace(table, fight=Fight(fight.order, turn, clamp(fight.round + rounds)))
            return change(table, [fight.order[turn].seat], _drop_guard)
    raise Refused("Nobody in this fight is left standing.")


def end(table: Table) -> Table:
    return change(replace(table, fight=Fight()), [c.seat for c in table.cast if c.play.guarding], _drop_guard)


def _drop_guard(c: Character) -> Character:
    return with_play(c, guarding=False)
