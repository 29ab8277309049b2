"""Rolling the hunger and exposure tests that passing time forces, and pausing when a player could spend Spark."""

from random import Random
from typing import NamedTuple

from davegui.rules.basics import dice
from davegui.rules.character.character import Character
from davegui.rules.play import clock, dice_pools, roll_results
from davegui.rules.play.roll_results import RollResult
from davegui.rules.play.trackers import with_play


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
        return clock.harm_text(self.before, self.result.dice, self.result.half_success)


def apply_or_pause(character: Character, result: RollResult, accepted: bool = False) -> HazardTest:
    """Apply the result of the roll that is due, or store its dice if the player could still change it with Spark.

    Pass `accepted` once the player has decided to keep the result.
    """
    rolled, half_success = result.dice, result.half_success
    waits = (
        not accepted and clock.is_harmful(rolled, half_success) and bool(roll_results.offers(result, (character, None)))
    )
    after = with_play(character, rolled=rolled) if waits else clock.apply_due_roll(character, rolled, half_success)
    return HazardTest(character, after, result, clock.hour_reached(character), waits)


def next_roll(character: Character) -> dice.Pool | None:
    """Return the pool for the roll that is due, or None if no roll is due or its dice are already rolled."""
    pool = dice_pools.due_pool(character)
    return clock.with_time_in_label(character, pool) if pool and not clock.stored_due_dice(character) else None


def waiting_result(character: Character) -> RollResult | None:
    """Return the result of the roll that is due, if its dice are rolled and wait for the player's decision."""
    pool, rolled = dice_pools.due_pool(character), clock.stored_due_dice(character)
    return roll_results.result_of(clock.with_time_in_label(character, pool), rolled) if pool and rolled else None


def roll_due_tests(character: Character, rng: Random) -> list[HazardTest]:
    """Roll each test as it falls due, and stop at the first that waits for the player's decision."""
    tests = []
    while character.play.due and (pool := next_roll(character)):
        tests.append(apply_or_pause(character, roll_results.result_of(pool, pool.rolled(dice.roll(rng, pool.dice)))))
        character = tests[-1].after
    return tests
