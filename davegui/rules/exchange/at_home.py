"""The player's side of an exchange: taking the changes in a copy that a Table has returned."""

from collections.abc import Iterable

from msgspec.structs import replace

from davegui.rules.basics.change import Change
from davegui.rules.basics.values import clamp
from davegui.rules.changes.compare import trackers_of
from davegui.rules.character.character import Character
from davegui.rules.character.exchange_history import Answer
from davegui.rules.exchange.review import (
    Review,
    ReviewLine,
    Ticks,
    apply_ticked,
    weigh,
    weigh_differences,
    with_history,
)
from davegui.rules.play.privacy import for_player
from davegui.rules.play.trackers import with_play

NO_LIST_ADVICE = "These two versions share no list of changes, so every difference is shown."


def pending(character: Character, changes: Iterable[Change]) -> list[Change]:
    """Return the changes that the character's file has neither taken nor declined."""
    answered = {answer.change for answer in character.exchange.answers}
    return [change for change in changes if change.id not in answered]


def grew_from(file: Character, other: Character) -> bool:
    """Return False if `other` grew from a Table's first copy and `file` did not, so that they have no common start."""
    return set(other.exchange.first_copies) <= set(file.exchange.first_copies)


def answered(character: Character, lines: list[ReviewLine], ticks: Ticks) -> Character:
    """Apply the ticked changes, and remember of every change whether it was taken."""
    answers = (
        Answer(line.change.id) if line.is_ticked(ticks) else Answer(line.change.id, False, line.matched)
        for line in lines
    )
    return with_history(apply_ticked(character, lines, ticks), answers=(*character.exchange.answers, *answers))


def opened_alone(copy: Character) -> Character:
    """Return a returned copy as the player's own file, which has taken all the Table's changes."""
    return replace(with_history(copy, changes=None), returned_by="")


def review_copy(file: Character, copy: Character) -> Review[Character]:
    """Return the review of a returned copy, or of any other version of the character, against the player's file."""
    sender = copy.returned_by or "the other file"
    changes = pending(file, copy.exchange.changes or ())
    has_list = copy.exchange.changes is not None and grew_from(file, copy)
    if has_list:
        lines = [line._replace(if_unticked="Decline") for line in weigh(file, changes)]
    else:
        lines = weigh_differences(for_player(file), for_player(copy))

    def result(ticks: Ticks) -> Character:
        if has_list:
            merged = answered(file, lines, ticks)
        else:
            merged = with_history(
                apply_ticked(file, lines, ticks),
                answers=(*file.exchange.answers, *(Answer(change.id) for change in changes)),
                first_copies=tuple(sorted({*file.exchange.first_copies, *copy.exchange.first_copies})),
            )
        return with_play(merged, hours=max(file.play.hours, copy.play.hours))

    advice = f"Untick a change from {sender} to decline it." if has_list else NO_LIST_ADVICE
    return Review(file.title, advice, lines, result)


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
    return with_history(after, tracker_edits=clamp(after.exchange.tracker_edits + 1))
