"""An evening's play, from the rest before it to the XP after it."""

from collections.abc import Iterable

from davegui.rules.building import advancement
from davegui.rules.character import condition
from davegui.rules.character.character import LONGEST, Character, Span
from davegui.rules.character.journal import Journal
from davegui.rules.play import clock, trackers


def next_number(journal: Journal, cast: Iterable[Character]) -> int:
    return max([journal.last_session + 1, *map(advancement.next_session, cast)])


def _hours_wanted(character: Character) -> int:
    if condition.is_dead(character):
        return 0
    if character.play.spark_spent:
        return max(character.rules.rest_hours, clock.rest_to_refill(character))
    tired = character.play.used or (character.play.energy_lost and trackers.recovers_naturally(character))
    return max(1, character.rules.rest_hours) if tired else 0


def rest_between(cast: Iterable[Character]) -> Span | None:
    """A night, or as much longer as Spark has to wait. None if it would do nobody any good.

    It is offstage, so it neither costs Rations nor ends anybody's hunger or exposure.
    """
    hours = max(map(_hours_wanted, cast), default=0)
    return Span(min(hours, LONGEST), "offstage", "resting") if hours else None


def is_owed_xp(character: Character, kept: Journal) -> bool:
    """Not if the game session that is running has been awarded already."""
    running = kept.running
    return not (running and advancement.is_awarded(character, running))


def award(character: Character, date: str, kept: Journal) -> Character:
    return advancement.award_session(character, date, kept=kept) if is_owed_xp(character, kept) else character
