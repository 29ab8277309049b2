"""The rolls that time forces, one after another, and when one of them has to wait for its owner."""

from random import Random
from typing import NamedTuple

from davegui.rules.basics import dice
from davegui.rules.character.character import Character
from davegui.rules.play import clock, pools, results
from davegui.rules.play.results import Result


class Trial(NamedTuple):
    before: Character
    after: Character
    result: Result
    hour: int
    waits: bool  # it went badly, and Spark could still change that

    @property
    def harm(self) -> str:
        return clock.harm_text(self.before, self.result.throw, self.result.half_success)


def judge(character: Character, result: Result, accepted: bool = False) -> Trial:
    """Settle the roll that is due, or hold its dice for a decision."""
    throw, half_success = result.throw, result.half_success
    waits = (
        character.rank == "star"
        and not accepted
        and clock.harms(throw, half_success)
        and bool(results.offers(result, (character, None)))
    )
    after = clock.hold(character, throw) if waits else clock.settle(character, throw, half_success)
    return Trial(character, after, result, clock.hour_reached(character), waits)


def next_roll(character: Character) -> dice.Pool | None:
    """The roll that is due, unless its dice are down already."""
    pool = pools.due_pool(character)
    return clock.dated(character, pool) if pool and not clock.held(character) else None


def roll_on(character: Character, rng: Random) -> list[Trial]:
    """Roll all that comes due, up to the first that waits."""
    trials = []
    while character.play.due and (pool := next_roll(character)):
        trials.append(judge(character, Result((dice.Throw(pool, dice.roll(rng, pool.dice)),))))
        character = trials[-1].after
    return trials
