"""Rolls whose total is something gained: a Jackpot's money, or the points that a restorative removes."""

from collections.abc import Callable
from typing import NamedTuple

from davegui.rules.basics.dice import Pool, RolledDice
from davegui.rules.basics.values import refuse
from davegui.rules.building import equipment
from davegui.rules.character.character import Character
from davegui.rules.play import dice_pools, trackers


class RewardRoll(NamedTuple):
    """A roll whose total `give` applies to the character. `pay` takes the roll's cost, if it has one."""

    pool: Pool
    give: Callable[[Character, int], Character]
    pay: Callable[[Character], Character] | None = None


def jackpot(character: Character) -> RewardRoll:
    """Return the roll that pays out a Jackpot."""
    return RewardRoll(dice_pools.jackpot_pool(character), equipment.win_jackpot)


def restorative(character: Character) -> RewardRoll:
    """Return the roll that uses up a restorative to remove Contamination. Refuse if it could remove none."""
    refuse(trackers.why_not_decontaminate(character))
    return RewardRoll(
        dice_pools.restorative_pool(character),
        lambda character, points: trackers.contaminate(character, -points),
        equipment.use_restorative,
    )


def apply_reward(character: Character, gain: RewardRoll, dice: RolledDice, earlier: RolledDice | None) -> Character:
    """Give the character what the dice came to, and pay for the roll if this is its first result.

    After a re-roll that did better, only the difference from `earlier` is added.
    """
    if earlier:
        return gain.give(character, dice.total - earlier.total)
    if gain.pay:
        character = gain.pay(character)
    return gain.give(character, dice.total)
