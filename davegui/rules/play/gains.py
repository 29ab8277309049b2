"""Rolls whose total is something gained: a Jackpot's money, or the points that a restorative removes."""

from collections.abc import Callable
from typing import NamedTuple

from davegui.rules.basics.dice import Pool, Throw
from davegui.rules.basics.values import refuse
from davegui.rules.building import equipment
from davegui.rules.character.character import Character
from davegui.rules.play import pools, trackers


class Gain(NamedTuple):
    """A roll whose total the character gains: a Jackpot's money, or the points that a restorative removes.

    `give` applies the total to the character, and `pay` takes the roll's cost, if it has one.
    """

    pool: Pool
    give: Callable[[Character, int], Character]
    pay: Callable[[Character], Character] | None = None


def jackpot(character: Character) -> Gain:
    """Return the roll that pays out a Jackpot."""
    return Gain(pools.jackpot_pool(character), equipment.win_jackpot)


def restorative(character: Character) -> Gain:
    """Return the roll that uses up a restorative to remove Contamination. Refuse if it could remove none."""
    refuse(trackers.why_not_cleanse(character))
    return Gain(
        pools.restorative_pool(character),
        lambda character, points: trackers.contaminate(character, -points),
        equipment.use_restorative,
    )


def land(character: Character, gain: Gain, throw: Throw, previous_throw: Throw | None) -> Character:
    """Give the character what the dice came to, and pay for the roll if this is its first throw.

    After a re-roll that did better, only the difference from `previous_throw` is added.
    """
    if previous_throw:
        return gain.give(character, throw.total - previous_throw.total)
    if gain.pay:
        character = gain.pay(character)
    return gain.give(character, throw.total)
