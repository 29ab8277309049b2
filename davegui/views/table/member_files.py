"""Commands that add players' files to a Table, return copies to the players, and save a member to a file or a bestiary.

Whatever a player's file would change is shown to the Director first.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source, holds
from davegui.rules.basics.rule_numbers import changed_numbers
from davegui.rules.basics.values import unused_name
from davegui.rules.basics.words import english_list, with_count
from davegui.rules.building import bestiary
from davegui.rules.character.character import Character
from davegui.rules.directing import round_trip
from davegui.rules.directing.round_trip import Arrival
from davegui.rules.directing.table import Table, members_at, set_rules, without_table
from davegui.rules.setting.setting import Setting
from davegui.storage.errors import FileError
from davegui.storage.folders import safe_file_name
from davegui.storage.formats import encode, load
from davegui.storage.safe_write import create
from davegui.views.files import dialogs, filled_sheets, open_and_save, returned
from davegui.views.files.merging import Merge, MergeReview

OURS = "Use the Table's"
THEIRS = "Give the Table theirs"
LEAVE_OUT = "Leave Them Out"
SEND_TOO = "Send Them Too"


def _arrivals(parent: QWidget, context: AppContext, paths: list[Path]) -> list[Arrival]:
    """A Table or Setting among them opens in a tab of its own."""
    found = []
    for path in paths:
        try:
            value = filled_sheets.read_sheet(parent, path) if dialogs.is_sheet(path) else load(path)
            if isinstance(value, Character):
                found.append(Arrival(value, whole=not dialogs.is_sheet(path)))
            else:
                open_and_save.open_file(parent, context, path)
        except FileError as error:
            dialogs.show_file_error(parent, "added", error)
    return found


def _add(parent: QWidget, doc: Source[Table], newcomers: Sequence[Arrival]) -> bool:
    rules = doc.value.rules
    strangers = [each.file for each in newcomers if each.file.rules != rules]
    answer = OURS
    if strangers:
        lines = [
            f"{character.title} — {line}" for character in strangers for line in changed_numbers(character.rules, rules)
        ]
        answers = (OURS, THEIRS) if len({each.file.rules for each in newcomers}) == 1 else (OURS,)
        answer = dialogs.ask(parent, "A Table has one set of rule numbers. Under this Table's:", lines, *answers)

    def add(table: Table) -> Table:
        if answer == THEIRS:
            table = set_rules(
                replace(table, setting=strangers[0].setting, setting_id=strangers[0].setting_id), strangers[0].rules
            )
        for arrival in newcomers:
            table = round_trip.receive(table, arrival, {})
        return table

    return bool(answer) and doc.apply("Add to the cast", add)


def _merge_of(name: str, arrival: Arrival) -> Merge[Table]:
    return Merge(
        name,
        lambda table: round_trip.compare_arrival(table, arrival),
        lambda table, answers: round_trip.receive(table, arrival, answers),
    )


def _review(parent: QWidget, context: AppContext, doc: Source[Table], arrivals: Sequence[Arrival]) -> None:
    """A second version of one member has a review of its own, which follows what the first one does."""
    reviews: list[dict[int, Merge[Table]]] = []
    unchanged = []
    for arrival in arrivals:
        [member] = members_at(doc.value, [arrival.seat])
        merge = _merge_of(member.title, arrival)
        if any(each.player for each in merge.compare(doc.value).differences):
            if all(arrival.seat in review for review in reviews):
                reviews.append({})
            next(review for review in reviews if arrival.seat not in review)[arrival.seat] = merge
        else:
            doc.root.replace_whole(f"Merge {member.title}", merge.make(doc.value, {}))
            unchanged.append(member.title)
    if unchanged:
        context.told.emit(f"Nothing new for {english_list(dict.fromkeys(unchanged))}: the Table has it all already.")
    for review in reviews:
        MergeReview(
            parent, doc.root, context, f"Merge {with_count(len(review), 'file')} into the Table", list(review.values())
        )


def add_players_files(parent: QWidget, context: AppContext, doc: Source[Table], paths: list[Path]) -> int:
    """How many joined. The file of somebody who is here already is merged."""
    newcomers: dict[object, Arrival] = {}
    known = []
    for place, arrival in enumerate(_arrivals(parent, context, paths)):
        who = arrival.file.identity if round_trip.is_somebody(arrival.file) else place
        if who in newcomers or round_trip.seat_of(doc.value, arrival.file):
            known.append(arrival)
        else:
            newcomers[who] = arrival
    joined = bool(newcomers) and _add(parent, doc, list(newcomers.values()))
    seated = (each._replace(seat=round_trip.seat_of(doc.value, each.file)) for each in known)
    _review(parent, context, doc, [each for each in seated if each.seat])
    return len(newcomers) if joined else 0


def merge_member(parent: QWidget, context: AppContext, doc: Source[Table], member: Character) -> None:
    """For a file that is not known to be this member's, such as one of version 1 under a new name."""
    paths = dialogs.ask_files(parent, f"Choose {member.title}'s file", context.preferences.recent, many=False)
    arrivals = _arrivals(parent, context, paths)
    _review(
        parent,
        context,
        doc,
        [each._replace(seat=round_trip.seat_of(doc.value, each.file) or member.seat) for each in arrivals],
    )


def _copies(parent: QWidget, context: AppContext, doc: Source[Table], cast: Sequence[Character]) -> list[Character]:
    """None if the Director calls it off. The Table is saved, since the next merge starts from what was sent."""
    private = [f"{character.title}: {line}" for character in cast for line in round_trip.directors_notes(character)]
    answer = LEAVE_OUT
    if private:
        headline = "These lines of the Notes are not known to come from the players, and may be yours alone."
        answer = dialogs.ask(parent, headline, private, LEAVE_OUT, SEND_TOO)
    if not answer:
        return []
    after, copies = round_trip.send_back(doc.value, [character.seat for character in cast], answer == SEND_TOO)
    doc.apply("Return the players' copies", lambda _: after)
    return copies if doc.root.path is None or open_and_save.save(parent, context, doc.root) else []


def _new_file(folder: Path, character: Character) -> Path:
    stem = safe_file_name(f"{character.title} from {character.returned_by}", "")
    try:
        return folder / f"{unused_name(stem, (path.stem for path in folder.iterdir()))}.json"
    except OSError as error:
        raise FileError(folder, error) from None


def return_copies(parent: QWidget, context: AppContext, doc: Source[Table]) -> None:
    folder = dialogs.ask_folder(parent, "A folder for the players' copies", context.preferences.recent)
    if folder is None:
        return
    written = 0
    for copy in _copies(parent, context, doc, list(filter(round_trip.is_played, doc.value.cast))):
        try:
            create(_new_file(folder, copy), encode(copy))
            written += 1
        except FileError as error:
            dialogs.show_file_error(parent, "written", error)
            break
    if written:
        context.told.emit(
            f"Wrote {with_count(written, 'file')} in {folder.name}. Each player opens theirs to merge it."
        )


def _players_file(path: Path) -> Character | None:
    with suppress(FileError):
        value = load(path, fit=False)
        if isinstance(value, Character) and round_trip.is_played(value) and not value.returned_by:
            return value
    return None


def save_member(parent: QWidget, context: AppContext, doc: Source[Table], member: Character) -> None:
    """A player's own file is merged into, and never written over."""
    path = open_and_save.ask_save_path(parent, context, "Save a copy", member)
    if path is None:
        return
    theirs = _players_file(path)
    if theirs and theirs.identity != member.identity:
        dialogs.show_file_error(
            parent, "saved", FileError(path, f"this is {theirs.title}'s own file; choose another name")
        )
    elif theirs or round_trip.is_played(member):
        for copy in _copies(parent, context, doc, [member]):
            if theirs:
                returned.merge_into(parent, context, copy, path)
            else:
                open_and_save.write_copy(parent, context, path, copy)
    elif open_and_save.write_copy(parent, context, path, without_table(member)):
        context.library.note(path.resolve(), without_table(member))


def save_to_bestiary(parent: QWidget, context: AppContext, table: Table, character: Character) -> None:
    """Into the Setting's tab if it has one, where it is unsaved work; else into the Setting that is installed."""
    setting = context.installed_settings.setting_of(table)
    if setting is None:
        context.told.emit(f"The Setting {table.setting} is not on this computer. Choose another under Rules and notes.")
        return
    for doc in context.workspace.documents:
        if holds(doc, Setting) and doc.value.identity == setting.identity:
            doc.apply(f"Add {character.title}", lambda open_one: bestiary.add_to_bestiary(open_one, character))
            context.told.emit(f"{character.title} is in the bestiary in {setting.name}'s tab. Save that to keep it.")
            return
    try:
        context.install(bestiary.add_to_bestiary(setting, character))
        context.told.emit(f"{character.title} is in the bestiary of {setting.name}.")
    except FileError as error:
        dialogs.show_file_error(parent, "saved", error)
