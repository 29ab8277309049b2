"""How lucky a game session's dice were, compared with all the ways in which they could have fallen."""

from collections import deque
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import zip_longest

from davegui.rules.basics.dice import SIDES

Scores = tuple[int, ...]  # what the faces 1 to 6 score; the lowest faces score nothing


def _multiply_polynomials(first: Sequence[int], second: Sequence[int]) -> list[int]:
    """Return the product of two polynomials, each given as its coefficients from the lowest power up."""
    product = [0] * (len(first) + len(second) - 1)
    for low, a in enumerate(first):
        for power, b in enumerate(second, low):
            product[power] += a * b
    return product


def standing(dice: Mapping[Scores, int], total: int) -> tuple[Fraction, Fraction]:
    """Return the exact chance that `dice` score less than `total`, and the chance that they score more.

    `dice` says how many dice there are of each kind. The numbers of ways to reach each score are the coefficients of a
    polynomial F, which is the product of each kind's polynomial P raised to its number of dice n. F'/F is the sum of n
    P'/P, which gives each coefficient from the few before it. Multiplying die by die would take seconds.
    """
    above = [0]  # above / below is the sum of n P'/P, as one fraction of polynomials
    below = [1]
    ways = 1
    for scores, number in dice.items():
        die = [scores.count(score) for score in range(max(scores) + 1)]
        derivative = [number * power * each for power, each in enumerate(die)][1:] or [0]
        above = [
            a + b
            for a, b in zip_longest(
                _multiply_polynomials(above, die), _multiply_polynomials(below, derivative), fillvalue=0
            )
        ]
        below = _multiply_polynomials(below, die)
        ways *= die[0] ** number
    terms = list(zip_longest(above, below[1:], fillvalue=0))
    recent = deque([ways], maxlen=len(terms))
    ways_to_score_less = 0
    for score in range(total):
        ways_to_score_less += ways
        pairs = enumerate(zip(terms, recent, strict=False))
        ways = sum((a - b * (score - back)) * earlier for back, ((a, b), earlier) in pairs) // (below[0] * (score + 1))
        recent.appendleft(ways)
    outcomes = SIDES ** sum(dice.values())
    return Fraction(ways_to_score_less, outcomes), Fraction(outcomes - ways_to_score_less - ways, outcomes)
