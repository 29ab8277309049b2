"""Players' files on their way to a Table, and the copies that it sends back."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from davegui.rules.character.build import with_build
from davegui.rules.character.character import Character
from davegui.rules.directing import merge, past
from davegui.rules.directing.merge import Answers, Difference
from davegui.rules.directing.table import (
    Table,
    add_members,
    edit_members,
    member_at,
    members_at,
    replace_member,
    with_unique_name,
    without_table,
)
from davegui.rules.directing.things import NOTES, put_together, take_apart
from davegui.rules.play.privacy import for_director
from davegui.rules.play.trackers import with_play


class Arrival(NamedTuple):
    """A player's file that is being brought into a Table, and the member that it is a version of."""

    file: Character
    seat: int = 0  # of the member that it is a version of; 0 for a newcomer
    whole: bool = True  # a fillable sheet's copy is not, and so can be nobody's past


class Comparison(NamedTuple):
    """The differences between a player's file and a Table's copy, and whether they have a version in common."""

    differences: list[Difference]
    has_past: bool
    stale: bool = False


def is_somebody(file: Character) -> bool:
    """Files with neither an id nor a name are not thereby one character."""
    return bool(file.id or file.name.strip())


def seat_of(table: Table, file: Character) -> int:
    """Of the member who is the same character, or 0."""
    return (
        next((character.seat for character in table.cast if character.identity == file.identity), 0)
        if is_somebody(file)
        else 0
    )


def _as_met(table: Table, arrival: Arrival) -> Character:
    """The Table never holds what is private to a player."""
    return with_unique_name(table, replace(for_director(arrival.file), returned_by="", rules=table.rules), arrival.seat)


def compare_arrival(table: Table, arrival: Arrival) -> Comparison:
    member = member_at(table, arrival.seat)
    if member is None:
        return Comparison([], True)
    file = _as_met(table, arrival)
    base = past.common(member, file) if arrival.whole and member.identity == file.identity else None
    stale = base is not None and past.is_stale(member, file)
    return Comparison(merge.differences(member, file, base, stale), base is not None, stale)


def receive(table: Table, arrival: Arrival, answers: Answers) -> Table:
    file = _as_met(table, arrival)
    member = member_at(table, arrival.seat)
    if member is None:
        return add_members(table, [replace(file, past=past.after_arrival(None, file) if arrival.whole else ())])
    found = compare_arrival(table, arrival)
    character = merge.merged(member, file, found.differences, answers, "table")
    if arrival.whole and not (found.stale and character == member):
        same = member if member.identity == file.identity else None
        character = replace(character, id=file.id, past=past.after_arrival(same, file))
    return replace_member(table, arrival.seat, character)


def is_played(character: Character) -> bool:
    """Whether a player has it, or had it until it became Terminal."""
    return (character.rank == "star" and not character.directors) or any(version.players for version in character.past)


def directors_notes(member: Character) -> list[str]:
    """The lines of a member's Notes that its player is not known to have seen."""
    seen = past.has_passed(member)
    things = take_apart(member).items()
    return [thing.value.strip() for name, thing in things if thing.field == NOTES and name not in seen]


def send_back(table: Table, seats: Collection[int], with_notes: bool) -> tuple[Table, list[Character]]:
    """The Table, which remembers what it sent, and each player's copy."""
    copies = {}
    for member in members_at(table, seats):
        character = without_table(for_director(member))
        if not with_notes:
            seen = past.has_passed(character)
            character = put_together(
                character,
                {name: each for name, each in take_apart(character).items() if each.field != NOTES or name in seen},
            )
        copies[member.seat] = replace(past.as_sent(character), returned_by=table.title)
    return edit_members(table, copies, lambda character: replace(character, past=copies[character.seat].past)), list(
        copies.values()
    )


def compare_return(file: Character, copy: Character) -> Comparison:
    base = past.common(copy, file)
    return Comparison(merge.differences(copy, for_director(file), base), base is not None)


def take_back(file: Character, copy: Character, answers: Answers) -> Character:
    """The player's own file with the Table's changes. Its journal, wishes and numbers are as they were."""
    character = merge.merged(copy, for_director(file), compare_return(file, copy).differences, answers, "player")
    own = {each.identity: each for each in file.companions}

    def at_home(companion: Character) -> Character:
        was = own.get(companion.identity) or replace(companion, rules=file.rules, own_rules=file.own_rules)
        return with_build(replace(companion, rules=was.rules, own_rules=was.own_rules), wishes=was.build.wishes)

    companions = tuple(map(at_home, character.companions))
    character = with_build(
        replace(character, journal=file.journal, companions=companions, returned_by=""), wishes=file.build.wishes
    )
    return with_play(
        replace(character, past=past.after_return(file, copy)), hours=max(file.play.hours, copy.play.hours)
    )
