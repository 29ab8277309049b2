"""The player's side of an exchange: taking the changes in a copy that a Table has returned."""

from collections.abc import Iterable

from msgspec.structs import replace

from davegui.rules.basics.change import Change
from davegui.rules.character.character import Character
from davegui.rules.character.exchange_history import Answer
from davegui.rules.exchange.filled_sheet import review_sheets_of
from davegui.rules.exchange.merge_review import (
    Review,
    ReviewLine,
    Ticks,
    apply_ticked,
    lines_for_changes,
    lines_for_differences,
    with_exchange,
)
from davegui.rules.play.privacy import for_player
from davegui.rules.play.trackers import with_play

NO_LIST_ADVICE = "davegui cannot tell which of these two versions is newer, so every difference is shown."


def pending(character: Character, changes: Iterable[Change]) -> list[Change]:
    """Return the changes that the character's file has neither taken nor declined."""
    answered = {answer.change for answer in character.exchange.answers}
    return [change for change in changes if change.id not in answered]


def shares_change_list(file: Character, other: Character) -> bool:
    """Return whether the changes that `other` knows of were made to a version of `file`.

    They were not if a Table returned a copy before it had the player's file, and `file` has never been merged with
    that copy.
    """
    return set(other.exchange.first_copies) <= set(file.exchange.first_copies)


def with_answers(character: Character, lines: list[ReviewLine], ticks: Ticks) -> Character:
    """Apply the ticked changes, and remember of every change whether it was taken."""
    answers = (
        Answer(line.change.id) if line.is_ticked(ticks) else Answer(line.change.id, False, line.matched)
        for line in lines
    )
    return with_exchange(apply_ticked(character, lines, ticks), answers=(*character.exchange.answers, *answers))


def as_own_file(copy: Character) -> Character:
    """Return a returned copy as the player's own file, which has taken all the Table's changes."""
    return replace(with_exchange(copy, changes=None), returned_by="")


def review_copy(file: Character, copy: Character) -> Review[Character]:
    """Return the review of a returned copy, or of any other version of the character, against the player's file."""
    changes = pending(file, copy.exchange.changes or ())
    if copy.exchange.changes is None or not shares_change_list(file, copy):
        return _review_every_difference(file, copy, changes)
    sheets = review_sheets_of(file, copy)
    lines = [line._replace(if_unticked="Decline") for line in lines_for_changes(sheets.result({}), changes)]

    def result(ticks: Ticks) -> Character:
        return _with_later_clock(with_answers(sheets.result(ticks), lines, ticks), copy)

    return Review(file.title, "Untick a change to decline it.", [*sheets.lines, *lines], result)


def _with_later_clock(file: Character, copy: Character) -> Character:
    return with_play(file, hours=max(file.play.hours, copy.play.hours))


def _review_every_difference(file: Character, copy: Character, changes: list[Change]) -> Review[Character]:
    """Return the review of two versions that share no list of changes. Afterwards they share the copy's list."""
    lines = lines_for_differences(for_player(file), for_player(copy))

    def result(ticks: Ticks) -> Character:
        own, sent = file.exchange, copy.exchange
        merged = with_exchange(
            apply_ticked(file, lines, ticks),
            answers=(*own.answers, *(Answer(change.id) for change in changes)),
            sheets=tuple({each.sheet: each for each in (*sent.sheets, *own.sheets)}.values()),
            first_copies=tuple(sorted({*own.first_copies, *sent.first_copies})),
        )
        return _with_later_clock(merged, copy)

    return Review(file.title, NO_LIST_ADVICE, lines, result)
