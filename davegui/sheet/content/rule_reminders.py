"""The rules that a player asks for most often: what the faces score, and what Spark buys."""

from functools import lru_cache
from typing import NamedTuple

from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.words import successes, with_count
from davegui.rules.play import dice_pools
from davegui.rules.play.reference import spark_uses
from davegui.sheet.content.actions import AbilityText


class Reminders(NamedTuple):
    faces: tuple[tuple[int, str, str], ...]  # each with its score, and when it has that
    tests: str
    refill: str
    spark_uses: tuple[AbilityText, ...]


@lru_cache(maxsize=8)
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
