"""Rolls whose total is something gained: a Jackpot's money, or the points that a restorative removes."""

from collections.abc import Callable
from typing import NamedTuple

from davegui.rules.basics.dice import Pool, Throw
from davegui.rules.basics.values import refuse
from davegui.rules.building import equipment
from davegui.rules.character.character import Character
from davegui.rules.play import pools, trackers


class Gain(NamedTuple):
    pool: Pool
    give: Callable[[Character, int], Character]
    pay: Callable[[Character], Character] | None = None


def jackpot(character: Character) -> Gain:
    return Gain(pools.jackpot_pool(character), equipment.win_jackpot)


def restorative(character: Character) -> Gain:
    refuse(trackers.why_not_cleanse(character))
    return Gain(
        pools.restorative_pool(character),
        lambda character, points: trackers.contaminate(character, -points),
        equipment.use_restorative,
    )


def land(character: Character, gain: Gain, throw: Throw, before: Throw | None) -> Character:
    """The first throw is paid for. A re-roll that does better adds the difference."""
    if before:
        return gain.give(character, throw.total - before.total)
    return gain.give(gain.pay(character) if gain.pay else character, throw.total)
