"""The Table's side of an exchange: accepting players' files, and returning copies with the Director's changes.

A member is the last file that the Table was given, plus the pending changes, plus whatever the Director has done since.
That last part is turned into changes whenever a file arrives or a copy leaves, so no page has to record its edits.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from davegui.rules.basics.change import Change
from davegui.rules.basics.ids import id_from_name
from davegui.rules.basics.values import get_at, name_key, put_at
from davegui.rules.changes.apply import apply_change, reversed_change
from davegui.rules.changes.compare import changes_between
from davegui.rules.character.build import Spares
from davegui.rules.character.character import Character
from davegui.rules.character.exchange_history import ExchangeHistory
from davegui.rules.directing.table import HeldFile, Table, add_members, replace_member, with_unique_name
from davegui.rules.exchange import at_home, filled_sheet
from davegui.rules.exchange.filled_sheet import FilledSheet, Received
from davegui.rules.exchange.merge_review import (
    Review,
    ReviewLine,
    Ticks,
    apply_ticked,
    ledger_lines,
    lines_for_changes,
    lines_for_differences,
    owner_of,
    repeats,
    with_exchange,
)
from davegui.rules.play.privacy import for_director, for_player, without_table
from davegui.rules.play.trackers import with_play

ADVICE = "Untick a line to overrule the player. The next copy that you return will then take that line back."


def held_file(table: Table, member: Character) -> HeldFile | None:
    return next((held for held in table.held_files if held.member == member.identity), None)


def has_player(table: Table, member: Character) -> bool:
    """Return whether the member belongs to a player, or did until it became Terminal."""
    return not member.directors and (member.rank == "star" or held_file(table, member) is not None)


def belongs_to_player(table: Table, character: Character) -> bool:
    """Return whether a member or a companion is a player's."""
    owners = (
        member
        for member in table.cast
        if character.identity in (each.identity for each in (member, *member.companions))
    )
    return any(has_player(table, member) for member in owners)


def _names_of(table: Table, member: Character) -> set[str]:
    """Return the name keys that the member has at the Table and in its player's file."""
    held = held_file(table, member)
    return {name_key(each.name) for each in (member, held.file if held else member)}


def has_other_name(table: Table, member: Character, file: Character) -> bool:
    """Return whether a file with the member's id has a name that the member never had, and so may be somebody else."""
    return name_key(file.name) not in _names_of(table, member) and bool(member.name.strip())


def member_for(table: Table, file: Character) -> Character | None:
    """Return the member whose file has this file's id. Among several, the one with the file's name is preferred."""
    if not (file.id or file.name.strip()):
        return None
    file_ids = {held.member: held.file.identity for held in table.held_files}
    found = [member for member in table.cast if file.identity in (member.identity, file_ids.get(member.identity))]
    return min(found, key=lambda member: has_other_name(table, member, file), default=None)


def _with_held_files(table: Table, held_files: Iterable[HeldFile]) -> Table:
    """Return the Table with these records in place of those that it had for the same members."""
    records = {held.member: held for held in (*table.held_files, *held_files)}
    return replace(table, held_files=tuple(records.values()))


def _with_pending_changes(held: HeldFile) -> Character:
    """Return the player's file as it will be once it has taken every pending change that is not a likely duplicate."""
    lines = lines_for_changes(held.file, at_home.pending(held.file, held.changes))
    return at_home.with_answers(held.file, lines, {line.key: not line.matched for line in lines})


def _new_changes(table: Table, held: HeldFile, member: Character) -> list[Change]:
    """Return what the Director has done to the member that is not yet in the list of changes."""
    expected = _with_pending_changes(held)
    declined = {answer.change for answer in held.file.exchange.answers if not answer.taken}
    # A rule that the player has declined is not sent again, and neither is a number that the Table added to the name.
    refused_rules = [(each.path, each.after) for each in held.changes if each.id in declined and "rules" in each.path]
    if with_unique_name(table, expected, member.seat).name == member.name:
        expected = replace(expected, name=member.name)
    changes = changes_between(expected, for_player(member))
    return [change for change in changes if (change.path, change.after) not in refused_rules]


def _with_new_changes(table: Table, held: HeldFile, member: Character) -> HeldFile:
    """Return the record with the Director's latest edits added to its list, each with an id of its own."""
    changes = list(held.changes)
    session = table.journal.last_session
    for change in _new_changes(table, held, member):
        owner = owner_of(held.file, change.path) or held.file
        previous = changes[-1].id if changes else table.identity + held.member
        is_after_session = session and change.path[-1] == "play"
        changes.append(
            replace(
                change,
                text=f"{change.text} (after session {session:,})" if is_after_session else change.text,
                id=id_from_name(f"{previous} {len(held.file.exchange.answers)} {change.path} {change.text}"),
                table=table.identity,
                tracker_edits=owner.exchange.tracker_edits,
                known_lines=tuple(key for key, line in ledger_lines(owner).items() if repeats(line, change.after)),
            )
        )
    return replace(held, changes=tuple(changes))


def _without_withdrawn(unsent: Iterable[Change]) -> list[Change]:
    """Leave out what the Director took back before it was sent, so that the player never hears of it."""
    kept: list[Change] = []
    for change in unsent:
        first = next((each for each in kept if each.path == change.path and each.kind != "count"), None)
        if first and change.kind == "set":
            kept.remove(first)
            if change.after != first.before:
                kept.append(replace(change, before=first.before, tracker_edits=first.tracker_edits))
        elif first and (first.kind, change.kind) == ("add", "remove"):
            kept = [each for each in kept if each.path[: len(change.path)] != change.path]
        else:
            kept.append(change)
    return kept


def _stand_in_file(table: Table, member: Character) -> HeldFile:
    """Return a record for a member whose player has never sent a file. The member stands in for that file."""
    mark = id_from_name(f"{table.identity} {member!r}")
    file = replace(for_player(member), id=member.identity, exchange=ExchangeHistory(first_copies=(mark,)))
    return HeldFile(member.identity, file)


def return_copy(table: Table, member: Character) -> tuple[HeldFile, Character]:
    """Return the record of what is being sent, which the Table must pass to `remember_sent`, and the player's copy."""
    held = _with_new_changes(table, held_file(table, member) or _stand_in_file(table, member), member)
    changes = (*held.changes[: held.sent], *_without_withdrawn(held.changes[held.sent :]))
    held = replace(held, changes=changes, sent=len(changes))
    copy = with_play(with_exchange(_with_pending_changes(held), changes=changes), hours=table.hours)
    return held, replace(copy, returned_by=table.title)


def remember_sent(table: Table, sent: Iterable[HeldFile]) -> Table:
    """Record the changes that were sent. This is also applied to the states that Undo returns to."""
    files = {held.member: held.file for held in table.held_files}
    return _with_held_files(table, (replace(held, file=files.get(held.member, held.file)) for held in sent))


def _as_held(file: Character) -> Character:
    return replace(for_player(at_home.as_own_file(file)), id=file.identity)


def _as_member(held: HeldFile) -> Character:
    return replace(_with_pending_changes(held), id=held.member, exchange=ExchangeHistory())


def _with_directors_notes(member: Character, earlier: Character) -> Character:
    """Return the member with the Director's notes that its `earlier` version has, wherever those are.

    Conditions and spares are not compared one by one, so each that is unchanged is taken whole from `earlier`. That
    also keeps the giver of a condition.
    """
    public = for_player(earlier)
    for change in changes_between(public, earlier):
        if change.path[-1] == "directors_notes":
            member = apply_change(member, change)
    for address in (("play", "conditions"), *(("build", "spares", kind) for kind in Spares.__struct_fields__)):
        whole = dict(zip(get_at(public, address), get_at(earlier, address), strict=True))
        member = put_at(member, address, tuple(whole.get(entry, entry) for entry in get_at(member, address)))
    return member


def add_newcomer(table: Table, received: Received, spare_id: str) -> Table:
    """Add a player's file to the cast. The member gets `spare_id` if the file has no id that is free."""
    file = filled_sheet.filled_character(received)[0] if isinstance(received, FilledSheet) else received
    is_free = (file.id or file.name.strip()) and all(member.identity != file.identity for member in table.cast)
    member_id = file.identity if is_free else spare_id
    if file.directors:
        return add_members(table, [replace(for_director(file), id=member_id)])
    earlier = next((held for held in table.held_files if held.member == member_id), HeldFile(member_id, file))
    held = replace(earlier, file=_as_held(file))
    member = _with_directors_notes(_as_member(held), without_table(file))
    return add_members(_with_held_files(table, [held]), [member])


def _accept(table: Table, member: Character, held: HeldFile, directors_edits: Iterable[Change]) -> Table:
    """Replace the file that the Table holds, and rebuild the member from it without losing the Director's notes."""
    rebuilt = _as_member(held)
    for change in directors_edits:
        rebuilt = apply_change(rebuilt, change)
    rebuilt = _with_directors_notes(rebuilt, member)
    return replace_member(_with_held_files(table, [held]), member.seat, rebuilt)


def _why_outdated(last: Character, file: Character) -> str:
    """Return why the file seems to be older than the `last` that the Table was given, or ""."""
    old, new = last.exchange, file.exchange
    if not {each.change for each in old.answers} <= {each.change for each in new.answers}:
        return "This file lacks changes that the player had already taken. It may be from a backup."
    if new.saved < old.saved and changes_between(last, file):
        return "This file was saved earlier than the last file that the Table was given."
    return ""


def _review_every_difference(table: Table, member: Character, file: Character) -> Review[Table]:
    """Return the review of a file that shares no list of changes with the Table.

    Wherever the Director keeps the Table's version, the next returned copy sends that to the player as a change.
    """
    lines = lines_for_differences(for_player(member), replace(file, rules=table.rules))

    def result(ticks: Ticks) -> Table:
        with_file = _with_held_files(table, [HeldFile(member.identity, file)])
        return replace_member(with_file, member.seat, apply_ticked(member, lines, ticks))

    return Review(member.title, at_home.NO_LIST_ADVICE, lines, result)


def _players_line(change: Change) -> ReviewLine:
    return ReviewLine(change, if_ticked="Accept", if_unticked="Overrule")


def _with_warning_if_overridden(change: Change, unanswered: Iterable[Change]) -> Change:
    """Return a player's change, saying so if an `unanswered` change of the Director's sets the same thing otherwise."""
    if any(each.kind == "set" and each.path == change.path and each.after != change.after for each in unanswered):
        return replace(change, text=f"{change.text} (but your own change stays, until the player answers it)")
    return change


def _review_file(table: Table, member: Character, file: Character) -> Review[Table]:
    """Return the review of a player's file: what the player changed, and which of the Table's changes they declined."""
    file = _as_held(file)
    last = held_file(table, member)
    if last is None or not at_home.shares_change_list(file, last.file):
        return _review_every_difference(table, member, file)
    file = filled_sheet.review_sheets_of(file, last.file).result({})
    held = _with_new_changes(table, last, member)
    answers = {answer.change: answer for answer in file.exchange.answers}
    just_answered = [change for change in at_home.pending(last.file, held.changes) if change.id in answers]
    declined = [change for change in just_answered if not answers[change.id].taken]
    untouched = last.file  # becomes the file as it would be if the player had only answered the Table's changes
    for change in just_answered:
        if answers[change.id].taken:
            untouched = apply_change(untouched, change)
    unanswered = at_home.pending(file, held.changes)
    players_changes = changes_between(untouched, replace(file, rules=untouched.rules))
    players_lines = [_players_line(_with_warning_if_overridden(change, unanswered)) for change in players_changes]
    declined_lines = [_players_line(replace(change, text=f"Declined: {change.text}")) for change in declined]
    consent = []
    if outdated := _why_outdated(last.file, file):
        question = Change("Use this file all the same", id="consent")
        consent.append(ReviewLine(question, outdated, if_ticked="Use", if_unticked="Skip the file"))

    def result(ticks: Ticks) -> Table:
        if file == last.file or not all(line.is_ticked(ticks) for line in consent):
            return table
        overruled = [reversed_change(line.change) for line in reversed(players_lines) if not line.is_ticked(ticks)]
        overruled += [replace(line.change, table="") for line in declined_lines if not line.is_ticked(ticks)]
        return _accept(table, member, replace(held, file=file), overruled)

    return Review(member.title, ADVICE, [*consent, *players_lines, *declined_lines], result)


def _review_sheet(table: Table, member: Character, sheet: FilledSheet) -> Review[Table]:
    """Return the review of a player's filled-in sheet, which counts as a change to the file that the Table holds."""
    held = _with_new_changes(table, held_file(table, member) or _stand_in_file(table, member), member)
    review = filled_sheet.review_sheet(held.file, sheet)

    def result(ticks: Ticks) -> Table:
        overruled = [line for line in review.lines if not line.doubt and not line.is_ticked(ticks)]
        file = review.result({**ticks, **{line.key: True for line in overruled}})
        return _accept(table, member, replace(held, file=file), [reversed_change(line.change) for line in overruled])

    lines = [
        line._replace(if_ticked="Accept", if_unticked="Leave" if line.doubt else "Overrule") for line in review.lines
    ]
    return Review(member.title, ADVICE, lines, result, review.notice)


def review_received(table: Table, member: Character, received: Received) -> Review[Table]:
    """Return the review of a player's file or filled-in sheet against one member."""
    if isinstance(received, FilledSheet):
        return _review_sheet(table, member, received)
    return _review_file(table, member, received)
