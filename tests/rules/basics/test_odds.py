import csv
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from davegui.rules.basics import dice, odds
from davegui.rules.basics.dice import Pool
from davegui.rules.basics.words import percent
from davegui.rules.play import dice_pools
from tests.builders import RULES, rules

MODES = {"Plain": {}, "Knack": {"knack": "Knack"}, "Exhaustion 2": {"exhausted": True}, "Bane": {"bane": "Bane"}}


def every_throw(count):
    return product(range(1, 7), repeat=count)


@cache
def counted(pool, reroll=False):
    """By throwing every combination through the code that scores real rolls."""
    found = Counter()
    for faces in every_throw(pool.dice):
        first = pool.rolled(faces)
        again = pool.dice - len(dice.kept_in_reroll(first, pool.rules)) if reroll else 0
        totals = Counter((dice.reroll(first, new, pool.rules) if reroll else first).total for new in every_throw(again))
        for total, ways in totals.items():
            found[total] += ways * 6 ** (pool.dice - again)
    return {total: Fraction(ways, 36**pool.dice) for total, ways in found.items()}


def test_the_examples_of_the_rules():
    assert odds.chance_to_pass(dice_pools.plain_test(RULES, 3)) == Fraction(19, 27)
    assert odds.chance_to_pass(dice_pools.plain_test(RULES, 3, knack=True)) == Fraction(7, 8)
    sneak, watch = dice_pools.plain_test(RULES, 1), dice_pools.plain_test(RULES, 2, knack=True, player=False)
    assert odds.contest(sneak, watch) == (Fraction(11, 27), 0)


def test_the_table_of_odds(cases):
    rows = list(csv.DictReader((cases / "odds.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(rows) == 40
    for row in rows:
        reroll = row["reroll"] == "1"
        easy, hard = (Pool("", int(row["dice"]), RULES, needs=needs, **MODES[row["mode"]]) for needs in (1, 3))
        assert odds.chance_to_pass(easy, reroll) == Fraction(row["at_least_1"]), row
        assert odds.chance_to_pass(hard, reroll) == Fraction(row["at_least_3"]), row
        assert sum(n * chance for n, chance in odds.distribution(easy, reroll).items()) == Fraction(row["mean"]), row


@pytest.mark.parametrize("mode", MODES)
def test_odds_equal_a_count_of_every_throw(mode):
    for count in range(1, 6):
        pool = Pool("", count, RULES, **MODES[mode])
        assert odds.distribution(pool) == counted(pool)


@pytest.mark.parametrize("whole_pool", [True, False])
@pytest.mark.parametrize("fields", [*MODES.values(), {"kind": "dose"}, {"kind": "initiative", "bonus": -2}])
def test_a_reroll_equals_a_count_under_both_readings(fields, whole_pool):
    for count in (1, 2) if whole_pool or "kind" in fields else (1, 2, 3):
        pool = Pool("", count, rules(reroll_whole_pool=whole_pool), **fields)
        assert odds.distribution(pool, reroll=True) == counted(pool, True)


@pytest.mark.parametrize(("reroll", "whole_pool"), [(False, True), (True, True), (True, False)])
@pytest.mark.parametrize(("me", "them"), list(product([True, False], repeat=2)))
def test_contests_equal_a_count(me, them, reroll, whole_pool):
    for ours, others in product((1, 2) if reroll else range(1, 6), range(1, 6)):
        mine = Pool("", ours, rules(reroll_whole_pool=whole_pool), player=me)
        theirs = Pool("", others, RULES, knack="Knack", player=them)
        pairs = list(product(counted(mine, reroll).items(), counted(theirs).items()))
        ahead = sum(p * q for (a, p), (b, q) in pairs if a > b)
        level = sum(p * q for (a, p), (b, q) in pairs if a == b)
        assert odds.contest(mine, theirs, reroll) == (ahead + level * (me and not them), level * (me == them))


def test_a_rounded_chance_is_never_a_false_certainty():
    chances = [Fraction(each, 1000) for each in (0, 1, 500, 999, 1000)]
    assert list(map(percent, chances)) == ["0%", "under 1%", "50%", "over 99%", "100%"]
