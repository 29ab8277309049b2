"""Rolling the hunger and exposure tests that passing time forces, and pausing when a player could spend Spark."""

from random import Random
from typing import NamedTuple

from davegui.rules.basics import dice
from davegui.rules.character.character import Character
from davegui.rules.play import clock, pools, results
from davegui.rules.play.results import Result


class Trial(NamedTuple):
    """One roll that time forced, with the character before and after it, and the hour at which it fell."""

    before: Character
    after: Character
    result: Result
    hour: int
    waits: bool  # whether the roll went badly and waits for the player, who could still change it with Spark

    @property
    def harm(self) -> str:
        """What the roll does to the character, as text."""
        return clock.harm_text(self.before, self.result.throw, self.result.half_success)


def judge(character: Character, result: Result, accepted: bool = False) -> Trial:
    """Apply the result of the roll that is due, or store its dice if the player could still change it with Spark.

    Pass `accepted` once the player has decided to keep the result.
    """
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
    """Return the pool for the roll that is due, or None if no roll is due or its dice are already thrown."""
    pool = pools.due_pool(character)
    return clock.dated(character, pool) if pool and not clock.held(character) else None


def roll_on(character: Character, rng: Random) -> list[Trial]:
    """Roll each test as it falls due, and stop at the first that waits for the player's decision."""
    trials = []
    while character.play.due and (pool := next_roll(character)):
        trials.append(judge(character, Result((dice.Throw(pool, dice.roll(rng, pool.dice)),))))
        character = trials[-1].after
    return trials
