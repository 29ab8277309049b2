"""Rolling the hunger and exposure tests that passing time forces, and pausing when a player could spend Spark."""

from random import Random
from typing import NamedTuple

from davegui.rules.basics import dice
from davegui.rules.character.character import Character
from davegui.rules.play import clock, dice_pools, roll_results
from davegui.rules.play.roll_results import RollResult


class HazardTest(NamedTuple):
    """One roll that time forced, with the character before and after it, and the hour at which it fell."""

    before: Character
    after: Character
    result: RollResult
    hour: int
    waits: bool  # whether the roll went badly and waits for the player, who could still change it with Spark

    @property
    def harm(self) -> str:
        """What the roll does to the character, as text."""
        return clock.harm_text(self.before, self.result.throw, self.result.half_success)


def apply_or_pause(character: Character, result: RollResult, accepted: bool = False) -> HazardTest:
    """Apply the result of the roll that is due, or store its dice if the player could still change it with Spark.

    Pass `accepted` once the player has decided to keep the result.
    """
    throw, half_success = result.throw, result.half_success
    waits = (
        character.rank == "star"
        and not accepted
        and clock.is_harmful(throw, half_success)
        and bool(roll_results.offers(result, (character, None)))
    )
    after = clock.store_due_dice(character, throw) if waits else clock.apply_due_roll(character, throw, half_success)
    return HazardTest(character, after, result, clock.hour_reached(character), waits)


def next_roll(character: Character) -> dice.Pool | None:
    """Return the pool for the roll that is due, or None if no roll is due or its dice are already thrown."""
    pool = dice_pools.due_pool(character)
    return clock.with_time_in_label(character, pool) if pool and not clock.stored_due_dice(character) else None


def roll_due_tests(character: Character, rng: Random) -> list[HazardTest]:
    """Roll each test as it falls due, and stop at the first that waits for the player's decision."""
    trials = []
    while character.play.due and (pool := next_roll(character)):
        trials.append(apply_or_pause(character, RollResult((dice.Throw(pool, dice.roll(rng, pool.dice)),))))
        character = trials[-1].after
    return trials
