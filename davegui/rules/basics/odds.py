"""The exact odds of a roll and of a contest.

Outcomes are counted in whole numbers, and become fractions only at the end.
"""

from fractions import Fraction
from itertools import accumulate, pairwise

from davegui.rules.basics.dice import SIDES, Pool, lower_is_better, tie_winner


def _ways_to_score(pool: Pool, reroll: bool) -> list[int]:
    """Return a list that holds, at index n, the number of ways to score n before any bonus."""
    scores = pool.scores
    die = [scores.count(score) for score in range(max(scores) + 1)]
    whole_pool = pool.rules.reroll_whole_pool or pool.adds_faces
    if reroll and not whole_pool:
        # Count over two rolls of the die. A miss needs two misses. Any other score comes either from the first roll,
        # whatever the second would show, or from the second roll after a miss.
        misses = die[0]
        die = [misses * misses, *(ways * (SIDES + misses) for ways in die[1:])]
    totals = [*[0] * pool.announced, 1]
    for _ in range(pool.dice):
        with_next_die = [0] * (len(totals) + len(die) - 1)
        for score, ways in enumerate(die):
            for total, before in enumerate(totals, score):
                with_next_die[total] += ways * before
        totals = with_next_die
    if reroll and whole_pool:
        # The better of two rolls is no better than n exactly when both rolls are no better than n.
        order = -1 if lower_is_better(pool, pool.rules) else 1
        running_sums = accumulate(totals[::order], initial=0)
        totals = [high * high - low * low for low, high in pairwise(running_sums)][::order]
    return totals


def distribution(pool: Pool, reroll: bool = False) -> dict[int, Fraction]:
    """Return the chance of each total that the pool can roll."""
    ways = _ways_to_score(pool, reroll)
    outcomes = sum(ways)
    bonus = pool.bonus if pool.adds_faces else 0
    return {total + bonus: Fraction(count, outcomes) for total, count in enumerate(ways) if count}


def chance_to_pass(pool: Pool, reroll: bool = False) -> Fraction:
    ways = _ways_to_score(pool, reroll)
    return Fraction(sum(ways[pool.needs :]), sum(ways))


def contest(mine: Pool, theirs: Pool, reroll: bool = False) -> tuple[Fraction, Fraction]:
    """Return the roller's chance to win a contest, and the chance that the contest ends in a tie."""
    my_ways, their_ways = _ways_to_score(mine, reroll), _ways_to_score(theirs, False)
    wins = sum(ways * sum(their_ways[:total]) for total, ways in enumerate(my_ways))
    ties = sum(a * b for a, b in zip(my_ways, their_ways, strict=False))
    outcomes = sum(my_ways) * sum(their_ways)
    wins_ties = tie_winner(mine, theirs, mine.rules)
    if wins_ties is None:
        return Fraction(wins, outcomes), Fraction(ties, outcomes)
    if wins_ties == 0:
        wins += ties
    return Fraction(wins, outcomes), Fraction(0)
