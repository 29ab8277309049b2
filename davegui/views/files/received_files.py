"""Opening a copy that a Table returned or a filled-in sheet, and merging it into the player's own file."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Document, holds
from davegui.rules.basics.values import name_key
from davegui.rules.character.character import Character
from davegui.rules.exchange import at_home
from davegui.rules.exchange.filled_sheet import FilledSheet, Received, character_in, filled_character, review_sheet
from davegui.storage.errors import FileError
from davegui.storage.formats import FileValue, load
from davegui.views.files import dialogs, merge_dialog

OPEN_COPY = "Open It by Itself"
FIND_FILE = "Find My File…"

OwnFile = Document[FileValue] | Path


def report_unread_fields(parent: QWidget, character: Character, notice: str) -> None:
    if notice:
        dialogs.show_info(parent, f"Not everything on {character.title}'s sheet could be read.", notice.splitlines())


def _open_alone(parent: QWidget, context: AppContext, received: Received) -> Document[FileValue]:
    """Open what was received as unsaved work, so that saving can never overwrite the PDF or the Table's copy."""
    if not isinstance(received, FilledSheet):
        return context.workspace.add(at_home.as_own_file(received), unsaved=True)
    character, notice = filled_character(received)
    report_unread_fields(parent, character, notice)
    return context.workspace.add(character, unsaved=True)


def _own_version(place: OwnFile, sent: Character) -> Character | None:
    """Return the character in a tab or file if it is the player's own version of `sent`, and not a returned copy."""
    value = load(place, fit=False) if isinstance(place, Path) else place.value
    return value if isinstance(value, Character) and value.identity == sent.identity and not value.returned_by else None


def _find_own_file(context: AppContext, sent: Character) -> OwnFile | None:
    """Look for the player's own file among the open tabs and the recent files.

    A file is preferred to a tab that was never saved, and one with the same name to one with only the same id.
    """
    docs = context.workspace.documents
    places: list[OwnFile] = [doc for doc in docs if doc.path]
    places += [*map(Path, context.preferences.recent), *(doc for doc in docs if not doc.path)]
    renamed = None
    for place in places:
        with suppress(FileError):
            if own := _own_version(place, sent):
                if name_key(own.name) == name_key(sent.name):
                    return place
                renamed = renamed or place
    return renamed


def _ask_for_own_file(parent: QWidget, context: AppContext, sent: Character) -> Path | None:
    title = f"Choose {sent.title}'s file"
    for path in dialogs.ask_files(parent, title, context.preferences.recent, dialogs.OUR_FILES, many=False):
        try:
            if _own_version(path, sent):
                return path
            raise FileError(path, f"this is not {sent.title}'s own file")
        except FileError as error:
            dialogs.show_file_error(parent, "used", error)
    return None


def open_received(
    parent: QWidget, context: AppContext, received: Received, open_file: Callable[[Path], Document[FileValue] | None]
) -> Document[FileValue] | None:
    """Merge what was received into the player's own file. If that file is not found, ask the user what to do."""
    sent = character_in(received)
    own = _find_own_file(context, sent)
    if own is None:
        if isinstance(received, FilledSheet) and not review_sheet(sent, received).lines:
            return _open_alone(parent, context, received)
        source = (
            f"as it was returned from the Table “{sent.returned_by}”"
            if sent.returned_by
            else "from a sheet that was filled in"
        )
        lines = ["If you have your own file of this character, merge into that file. Your journal and changes stay."]
        answer = dialogs.ask(parent, f"This is {sent.title}, {source}.", lines, FIND_FILE, OPEN_COPY)
        if answer == OPEN_COPY:
            return _open_alone(parent, context, received)
        own = _ask_for_own_file(parent, context, sent) if answer else None
    doc = open_file(own) if isinstance(own, Path) else own
    if doc:
        merge_into(parent, context, doc, received)
    return doc


def merge_into(parent: QWidget, context: AppContext, doc: Document[FileValue], received: Received) -> None:
    """Merge a returned copy or a filled-in sheet into the character in a tab."""
    if not holds(doc, Character):
        return
    open_alone = partial(_open_alone, parent, context, received)
    if isinstance(received, FilledSheet):
        title, reviewer = "Merge the filled-in sheet", partial(review_sheet, sheet=received)
    else:
        title, reviewer = f"Merge the changes from {received.returned_by}", partial(at_home.review_copy, copy=received)
    merge_dialog.merge(parent, doc, context, title, [reviewer], open_alone)
