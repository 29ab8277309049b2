"""Times one calculation of odds, uncached, in davegui and in icepool: five dice with a re-roll against five with
Knack.
"""

import time
from fractions import Fraction
from importlib.util import find_spec
from statistics import median

from davegui.rules.basics import odds
from davegui.rules.play import dice_pools
from davegui.storage.formats import default_setting


def ours():
    rules = default_setting().rules
    return odds.contest(
        dice_pools.plain_test(rules, 5), dice_pools.plain_test(rules, 5, knack=True, player=False), True
    )[0]


def theirs():
    import icepool

    mine, other = 5 @ icepool.Die([0, 0, 0, 0, 1, 2]), 5 @ icepool.Die([0, 0, 0, 1, 1, 2])
    return Fraction((icepool.highest(mine, mine) >= other).probability(True))


def run():
    contenders = {"davegui": ours}
    if find_spec("icepool"):
        contenders["icepool"] = theirs
    else:
        print("icepool is not installed, so it is left out.")
    for name, work in contenders.items():
        taken = []
        for _ in range(300):
            start = time.perf_counter()
            chance = work()
            taken.append(1000 * (time.perf_counter() - start))
        print(f"{name}: {median(taken):.3f} ms, {chance}")


if __name__ == "__main__":
    run()
