"""How a whole evening's dice compare with all the ways in which they could have fallen."""

from collections import deque
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import zip_longest

from davegui.rules.basics.dice import SIDES

Scores = tuple[int, ...]  # what the faces 1 to 6 are worth; the lowest are worth nothing


def _times(first: Sequence[int], second: Sequence[int]) -> list[int]:
    product = [0] * (len(first) + len(second) - 1)
    for low, a in enumerate(first):
        for power, b in enumerate(second, low):
            product[power] += a * b
    return product


def standing(dice: Mapping[Scores, int], total: int) -> tuple[Fraction, Fraction]:
    """The exact chances that so many dice of each kind score less than `total`, and more.

    The ways to score are the coefficients of F, the product of each kind's polynomial P to the power of its number n.
    F'/F is the sum of n P'/P, which gives each coefficient from the few before it. Die by die would take seconds.
    """
    above = [0]  # of that sum, as one fraction
    below = [1]
    ways = 1
    for scores, number in dice.items():
        die = [scores.count(score) for score in range(max(scores) + 1)]
        slope = [number * power * each for power, each in enumerate(die)][1:] or [0]
        above = [a + b for a, b in zip_longest(_times(above, die), _times(below, slope), fillvalue=0)]
        below = _times(below, die)
        ways *= die[0] ** number
    terms = list(zip_longest(above, below[1:], fillvalue=0))
    recent = deque([ways], maxlen=len(terms))
    less = 0
    for score in range(total):
        less += ways
        pairs = enumerate(zip(terms, recent, strict=False))
        ways = sum((a - b * (score - back)) * earlier for back, ((a, b), earlier) in pairs) // (below[0] * (score + 1))
        recent.appendleft(ways)
    outcomes = SIDES ** sum(dice.values())
    return Fraction(less, outcomes), Fraction(outcomes - less - ways, outcomes)
