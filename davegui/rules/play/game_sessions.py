"""Starting and ending a game session: its number, the rest before it, and the XP after it."""

from collections.abc import Iterable

from davegui.rules.building import advancement, creation_lock
from davegui.rules.character import health
from davegui.rules.character.character import MAX_SPAN_HOURS, Character, TimeSpan
from davegui.rules.character.journal import Journal, only_chapter_of_day
from davegui.rules.play import clock, trackers


def next_number(journal: Journal, cast: Iterable[Character]) -> int:
    """Return the number of the next game session, going by the journal and by the XP awards of the cast."""
    return max([journal.last_session + 1, *map(advancement.next_session, cast)])


def _hours_of_rest_needed(character: Character) -> int:
    """Return the hours of rest that would restore the character, or 0 if rest would do nothing."""
    if health.is_dead(character):
        return 0
    if character.play.spark_spent and not health.is_starving(character):
        return max(character.rules.rest_hours, clock.rest_to_refill(character))
    tired = character.play.used or (character.play.energy_lost and trackers.recovers_naturally(character))
    return max(1, character.rules.rest_hours) if tired else 0


def rest_between(cast: Iterable[Character]) -> TimeSpan | None:
    """Return the rest that the cast takes between game sessions, or None if it would do nobody any good.

    The rest lasts one night, or longer if somebody's Spark needs longer to refill. It is offstage, so it neither costs
    Rations nor ends anybody's hunger or exposure.
    """
    hours = max(map(_hours_of_rest_needed, cast), default=0)
    return TimeSpan(min(hours, MAX_SPAN_HOURS), "offstage", "resting") if hours else None


def is_owed_xp(character: Character, journal: Journal) -> bool:
    """Return True unless the character already has the XP for the game session that is running."""
    running = journal.running
    return not (running and advancement.is_awarded(character, running))


def award(character: Character, date: str, journal: Journal, bonus: int = 0) -> Character:
    """Give the character the XP for the running game session, unless they have it already, and then any bonus XP."""
    if is_owed_xp(character, journal):
        character = advancement.award_session(character, date, kept=journal)
    if not bonus:
        return character
    return advancement.award(character, bonus, f"Session {journal.last_session} bonus", date)


def is_first_roll_of_day(value: object, date: str) -> bool:
    """Return whether a character who is ready to play has made just one roll on this date, and had no session on it."""
    if not isinstance(value, Character) or not (creation_lock.is_finished(value) or creation_lock.is_complete(value)):
        return False
    today = only_chapter_of_day(value.journal, date)
    return today is not None and sum(line.kind == "roll" for line in today.lines) == 1
