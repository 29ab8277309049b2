"""Exact odds. Outcomes are counted in whole numbers, and become fractions only at the end."""

from fractions import Fraction
from itertools import accumulate, pairwise

from davegui.rules.basics.dice import SIDES, Pool, tie_winner


def _ways(pool: Pool, reroll: bool) -> list[int]:
    """The number of ways to score 0, 1, 2..., before any bonus."""
    scores = pool.scores
    die = [scores.count(score) for score in range(max(scores) + 1)]
    whole_pool = pool.rules.reroll_whole_pool or pool.adds_faces
    if reroll and not whole_pool:
        die = [ways * (die[0] + (SIDES if score else 0)) for score, ways in enumerate(die)]
    totals = [*[0] * pool.announced, 1]
    for _ in range(pool.dice):
        grown = [0] * (len(totals) + len(die) - 1)
        for score, ways in enumerate(die):
            for total, before in enumerate(totals, score):
                grown[total] += ways * before
        totals = grown
    if reroll and whole_pool:
        # The better of two is no better than n exactly when both are.
        order = -1 if pool.lower_is_better else 1
        totals = [b * b - a * a for a, b in pairwise(accumulate(totals[::order], initial=0))][::order]
    return totals


def distribution(pool: Pool, reroll: bool = False) -> dict[int, Fraction]:
    """The chance of each total that can come up."""
    ways = _ways(pool, reroll)
    outcomes, bonus = sum(ways), pool.bonus if pool.adds_faces else 0
    return {total + bonus: Fraction(count, outcomes) for total, count in enumerate(ways) if count}


def chance_to_pass(pool: Pool, reroll: bool = False) -> Fraction:
    ways = _ways(pool, reroll)
    return Fraction(sum(ways[pool.needs :]), sum(ways))


def contest(mine: Pool, theirs: Pool, reroll: bool = False) -> tuple[Fraction, Fraction]:
    """The roller's chance to win, and the chance of a tie that stands."""
    ours, others = _ways(mine, reroll), _ways(theirs, False)
    wins = sum(ways * sum(others[:total]) for total, ways in enumerate(ours))
    ties = sum(a * b for a, b in zip(ours, others, strict=False))
    outcomes, taker = sum(ours) * sum(others), tie_winner(mine, theirs)
    return Fraction(wins + (ties if taker == 0 else 0), outcomes), Fraction(ties if taker is None else 0, outcomes)
