"""One-line summaries of what an action changed about a character, such as "Energy 40 to 32"."""

from msgspec.structs import replace

from davegui.rules.basics.change import Change
from davegui.rules.basics.words import capitalized, with_count, with_count_in_words
from davegui.rules.changes.compare import changes_between
from davegui.rules.changes.wording import tracker_changes
from davegui.rules.character import figures, health
from davegui.rules.character.character import Character
from davegui.rules.play import clock, trackers

_BELONGINGS = ("awards", "payments", "money_change", "purchases", "gear")


def changes_to_belongings(before: Character, after: Character) -> list[Change]:
    """Return what an action changed in the character's XP, money, purchases, Qualities and the number of its items."""
    if before.build is after.build:
        return []
    changes = changes_between(before, replace(before, build=after.build))
    return [change for change in changes if change.kind != "set" and change.path[1] in _BELONGINGS]


def summary(before: Character, after: Character, belongings: list[Change]) -> str:
    """Return one line with the time that passed, the trackers that changed and `belongings`. It may be empty."""
    hours = clock.hour_reached(after) - clock.hour_reached(before)
    passed = [clock.duration_text(hours) + (" so far" if after.play.ahead else "")] if hours > 0 else []
    return capitalized(" · ".join([*passed, *tracker_changes(before, after), *(each.text for each in belongings)]))


def describe(before: Character, after: Character) -> str:
    """Return all the changes as one line, or "No change"."""
    return summary(before, after, changes_to_belongings(before, after)) or "No change"


def after_time(before: Character, after: Character) -> str:
    """Describe what passing time changed, and mention any hours that wait for a test or rest that Spark needs."""
    if after.play.ahead and clock.hour_reached(after) == clock.hour_reached(before):
        return f"{clock.duration_text(after.play.hours - clock.hour_reached(after))} to come, once the test is settled"
    if after.play.spark_spent and not clock.is_behind(after) and not health.is_dead(after):
        return f"{describe(before, after)}; Spark needs {with_count(clock.rest_to_refill(after), 'more hour')} of rest"
    return describe(before, after)


def after_breather(before: Character, after: Character) -> str:
    """Describe what a breather changed, and explain why an Exhausted character got no Energy back."""
    if after.play.energy_lost and not trackers.recovers_naturally(after):
        return f"{describe(before, after)}; the Exhausted get no Energy back by themselves"
    return describe(before, after)


def hit_headline(before: Character, after: Character) -> str:
    """Return the worst thing that a hit did, such as "Knocked Out", "Two Wounds" or "11 Energy lost"."""
    if health.status_text(after) != health.status_text(before):
        return health.status_text(after)
    if wounds := after.play.wounds - before.play.wounds:
        return capitalized(with_count_in_words(wounds, "Wound"))
    lost = figures.energy(before) - figures.energy(after)
    return f"{lost:,} Energy lost" if lost else "No harm"
