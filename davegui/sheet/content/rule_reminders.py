"""Describes the rules that players look up most often: what each face scores, and what Spark buys."""

from typing import NamedTuple

from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.words import successes, with_count
from davegui.rules.play import dice_pools
from davegui.rules.play.reference import spark_uses
from davegui.sheet.content.actions import AbilityText


class Reminders(NamedTuple):
    """The short summary of the rules that is printed at the foot of a sheet."""

    faces: tuple[tuple[int, str, str], ...]  # (face, what it scores, when it scores that)
    tests: str
    refill: str
    spark_uses: tuple[AbilityText, ...]


def reminders_of(rules: Numbers) -> Reminders:
    scores = dice_pools.plain_test(rules, 1, knack=True).scores
    ties = ", and Player Characters win ties" if rules.players_win_ties else ""
    return Reminders(
        tuple((face, successes(scores[face - 1]), when) for face, when in ((6, ""), (5, ""), (4, "with Knack"))),
        f"A test needs {successes(rules.successes_to_pass)}, or what the Director asks (House). "
        f"The higher score takes a contest{ties}.",
        f"Refills after {with_count(rules.rest_hours, 'hour')} of rest, "
        f"once in {with_count(rules.refill_hours, 'hour')}",
        tuple(AbilityText(str(use.cost), use.name, use.gist) for use in spark_uses(rules)),
    )
