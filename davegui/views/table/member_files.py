"""Commands that add players' files to a Table, return their copies, and save a member to a file or a bestiary."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source, holds
from davegui.rules.basics.rule_numbers import changed_numbers
from davegui.rules.basics.values import unused_name
from davegui.rules.basics.words import with_count
from davegui.rules.building import bestiary
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table, member_with_id, set_rules
from davegui.rules.exchange import at_table
from davegui.rules.exchange.filled_sheet import FilledSheet, Received, character_in, filled_character
from davegui.rules.exchange.merge_review import Review
from davegui.rules.play.privacy import without_table
from davegui.rules.setting.setting import Setting
from davegui.storage.errors import FileError
from davegui.storage.fillable_pdf import load_received
from davegui.storage.folders import safe_file_name
from davegui.storage.formats import encode, load
from davegui.storage.safe_write import create
from davegui.views.files import dialogs, merge_dialog, open_and_save, received_files

OURS = "Use the Table's"
THEIRS = "Give the Table theirs"
SOMEBODY_ELSE = "Add as a New Member"
SAME_CHARACTER = "Same Character"

Arrival = tuple[str, Received]  # the id of a member, and what has come in for that member


def _load_files(parent: QWidget, context: AppContext, paths: list[Path]) -> list[Received]:
    """Return the characters and filled-in sheets among the files. A Table or a Setting opens in a tab of its own."""
    found = []
    for path in paths:
        try:
            value = load_received(path)
            if isinstance(value, Received):
                found.append(value)
            else:
                open_and_save.open_file(parent, context, path)
        except FileError as error:
            dialogs.show_file_error(parent, "added", error)
    return found


def _add_newcomers(parent: QWidget, doc: Source[Table], newcomers: Sequence[Arrival]) -> bool:
    """Add new members, after asking whose rule numbers apply if they differ. Return whether they were added."""
    rules = doc.value.rules
    files = [character_in(received) for _, received in newcomers]
    lines = [f"{file.title} — {line}" for file in files for line in changed_numbers(file.rules, rules)]
    answers = (OURS, THEIRS) if len({file.rules for file in files}) == 1 else (OURS,)
    answer = OURS
    if lines:
        if THEIRS in answers and files[0].setting != doc.value.setting:
            settings = f"from {doc.value.setting} to {files[0].setting}"
            lines.append(f"If you click “{THEIRS}” instead, the Table's Setting changes {settings}.")
        answer = dialogs.ask(
            parent, "A Table has one set of rule numbers. If you use the Table's, these change:", lines, *answers
        )

    def add(table: Table) -> Table:
        if answer == THEIRS:
            table = set_rules(replace(table, setting=files[0].setting, setting_id=files[0].setting_id), files[0].rules)
        for member_id, received in newcomers:
            table = at_table.add_newcomer(table, received, member_id)
        return table

    if not (answer and doc.apply("Add to the cast", add)):
        return False
    for _, received in newcomers:
        if isinstance(received, FilledSheet):
            received_files.report_unread_fields(parent, *filled_character(received))
    return True


def _review(arrival: Arrival, table: Table) -> Review[Table]:
    member_id, received = arrival
    if member := member_with_id(table, member_id):
        return at_table.review_received(table, member, received)
    return Review(character_in(received).title, "", [], lambda _: table)


def _merge(parent: QWidget, context: AppContext, doc: Source[Table], arrivals: Sequence[Arrival]) -> None:
    if arrivals:
        whose = f"{character_in(arrivals[0][1]).title}'s file" if len(arrivals) == 1 else f"{len(arrivals):,} files"
        title = f"Merge {whose} into the Table"
        merge_dialog.merge(parent, doc.root, context, title, [partial(_review, arrival) for arrival in arrivals])


def _ask_whether_same(parent: QWidget, member: Character, file: Character) -> str:
    lines = [
        f"{file.title}'s file began as a copy of {member.title}'s.",
        f"If {member.title} has only been renamed, they are the same character.",
    ]
    headline = f"Is {file.title} the same character as {member.title}?"
    return dialogs.ask(parent, headline, lines, SOMEBODY_ELSE, SAME_CHARACTER)


def add_players_files(parent: QWidget, context: AppContext, doc: Source[Table], paths: list[Path]) -> int:
    """Add the files of new members, and offer to merge the others. Return how many members joined."""
    table = doc.value  # a trial copy, so that a second file of a new member is known as that member's
    newcomers: list[Arrival] = []
    known: list[Arrival] = []
    for received in _load_files(parent, context, paths):
        file = character_in(received)
        member = at_table.member_for(table, file)
        answer = SAME_CHARACTER if member else SOMEBODY_ELSE
        if member and at_table.has_other_name(table, member, file):
            answer = _ask_whether_same(parent, member, file)
        if member and answer == SAME_CHARACTER:
            known.append((member.identity, received))
        elif answer:
            table = at_table.add_newcomer(table, received, context.new_id())
            newcomers.append((table.cast[-1].identity, received))
    if newcomers and not _add_newcomers(parent, doc, newcomers):
        newcomers = []
    _merge(parent, context, doc, known)
    return len(newcomers)


def merge_member(parent: QWidget, context: AppContext, doc: Source[Table], member: Character) -> None:
    """Merge a file that is not known to be this member's, such as a file of version 1 under a new name."""
    paths = dialogs.ask_files(parent, f"Choose {member.title}'s file", context.preferences.recent, many=False)
    arrivals = []
    for received in _load_files(parent, context, paths):
        owner = at_table.member_for(doc.value, character_in(received)) or member
        arrivals.append((owner.identity, received))
    _merge(parent, context, doc, arrivals)


def _copies(parent: QWidget, context: AppContext, doc: Source[Table], cast: Sequence[Character]) -> list[Character]:
    """Return the players' copies, once the Table has recorded them and is saved. Return none if saving fails."""
    sent = [at_table.return_copy(doc.value, member) for member in cast]
    doc.root.apply_permanently(lambda table: at_table.remember_sent(table, [held for held, _ in sent]))
    is_safe = doc.root.path is None or open_and_save.save(parent, context, doc.root)
    return [copy for _, copy in sent] if is_safe else []


def _new_file(folder: Path, character: Character) -> Path:
    stem = safe_file_name(f"{character.title} from {character.returned_by}", "")
    try:
        return folder / f"{unused_name(stem, (path.stem for path in folder.iterdir()))}.json"
    except OSError as error:
        raise FileError(folder, error) from None


def return_copies(parent: QWidget, context: AppContext, doc: Source[Table]) -> None:
    """Ask for a folder, and write a copy for each player into it."""
    folder = dialogs.ask_folder(parent, "A folder for the players' copies", context.preferences.recent)
    if folder is None:
        return
    played = [member for member in doc.value.cast if at_table.has_player(doc.value, member)]
    written = 0
    try:
        for copy in _copies(parent, context, doc, played):
            create(_new_file(folder, copy), encode(copy))
            written += 1
    except FileError as error:
        dialogs.show_file_error(parent, "written", error)
    if written:
        context.message.emit(
            f"Wrote {with_count(written, 'file')} in {folder.name}. Give each player their own file to open."
        )


def _players_file(path: Path) -> Character | None:
    """Return the character in a file if that is some player's own file."""
    with suppress(FileError):
        value = load(path, fit=False)
        if isinstance(value, Character) and value.rank == "star" and not (value.directors or value.returned_by):
            return value
    return None


def save_member(parent: QWidget, context: AppContext, doc: Source[Table], member: Character) -> None:
    """Save a member to a file. A player's own file is merged into, and never written over."""
    path = open_and_save.ask_save_path(parent, context, "Save a copy", member)
    if path is None:
        return
    theirs = _players_file(path)
    if theirs and at_table.member_for(doc.value, theirs) != member:
        error = FileError(path, f"this is {theirs.title}'s own file; choose another name")
        dialogs.show_file_error(parent, "saved", error)
    elif theirs or at_table.has_player(doc.value, member):
        for copy in _copies(parent, context, doc, [member]):
            if not theirs:
                open_and_save.write_copy(parent, context, path, copy)
            elif own := open_and_save.open_file(parent, context, path):
                received_files.merge_into(parent, context, own, copy)
    elif open_and_save.write_copy(parent, context, path, without_table(member)):
        context.library.note(path.resolve(), without_table(member))


def save_to_bestiary(parent: QWidget, context: AppContext, table: Table, character: Character) -> None:
    """Add a member to the bestiary: in the Setting's tab if it has one, or else in the installed Setting."""
    setting = context.installed_settings.setting_of(table)
    if setting is None:
        context.message.emit(
            f"The Setting {table.setting} is not on this computer. Choose another under Rules and notes."
        )
        return
    for doc in context.workspace.documents:
        if holds(doc, Setting) and doc.value.identity == setting.identity:
            doc.apply(f"Add {character.title}", lambda open_one: bestiary.add_to_bestiary(open_one, character))
            context.message.emit(f"{character.title} is in the bestiary in {setting.name}'s tab. Save that to keep it.")
            return
    try:
        context.install(bestiary.add_to_bestiary(setting, character))
        context.message.emit(f"{character.title} is in the bestiary of {setting.name}.")
    except FileError as error:
        dialogs.show_file_error(parent, "saved", error)
