"""Describes the rules that players look up most often: how to roll, how to fight, and what Spark buys."""

from typing import NamedTuple

from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.stats import Rank
from davegui.rules.basics.words import successes, with_count
from davegui.rules.play import dice_pools
from davegui.rules.play.reference import SparkUse, spark_uses


class Reminders(NamedTuple):
    """The short summary of the rules that is printed at the foot of a sheet."""

    faces: tuple[tuple[int, str, str], ...]  # (face, what it scores, when it scores that)
    tests: str
    fights: str
    refill: str
    spark_uses: tuple[SparkUse, ...]  # empty for a rank that has no Spark


def reminders_of(rules: Numbers, rank: Rank) -> Reminders:
    scores = dice_pools.plain_test(rules, 1, knack=True).scores
    ties = ", and Player Characters win ties" if rules.players_win_ties else ""
    return Reminders(
        tuple((face, successes(scores[face - 1]), when) for face, when in ((6, ""), (5, ""), (4, "with Knack"))),
        f"Roll a die for each point of the Stat. A test needs {successes(rules.successes_to_pass)}, or what the "
        f"Director asks (House). More Successes win a contest{ties}.",
        "For Initiative, add up the dice. A turn is a Full Action, or two Half Actions such as a move and an attack. "
        f"Take your Armor Rating off the damage. {_wounds(rules, rank)} (House). The Knocked Out cannot act.",
        f"Refills after {with_count(rules.rest_hours, 'hour')} of rest, "
        f"once in {with_count(rules.refill_hours, 'hour')}",
        tuple(spark_uses(rules)) if rank == "star" else (),
    )


def _wounds(rules: Numbers, rank: Rank) -> str:
    harm = "damage past your Energy" if rank == "star" else "damage"
    if rules.damage_per_wound:
        return f"Each {rules.damage_per_wound} {harm}, rounded up, is a Wound"
    return f"Any {harm} deals {with_count(rules.wounds_per_hit, 'Wound')}"
