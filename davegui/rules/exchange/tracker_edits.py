"""Counts a player's edits of the trackers.

A merge can then tell whether the trackers were changed and changed back, or were never touched.
"""

from msgspec.structs import replace

from davegui.rules.basics.values import clamp, put_at
from davegui.rules.changes.compare import trackers_of
from davegui.rules.character.character import Character


def with_tracker_edits_counted(before: Character, after: Character) -> Character:
    """Count an edit that the player made to the trackers of the character or of a companion."""
    if before.exchange is not after.exchange:
        return after  # A merge keeps its own count.
    if before.companions is not after.companions:
        earlier = {each.identity: each for each in before.companions}
        companions = (with_tracker_edits_counted(earlier.get(each.identity, each), each) for each in after.companions)
        after = replace(after, companions=tuple(companions))
    if before.play is after.play or trackers_of(before) == trackers_of(after):
        return after
    return put_at(after, ("exchange", "tracker_edits"), clamp(after.exchange.tracker_edits + 1))
