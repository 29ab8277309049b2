"""Opening a fillable PDF sheet, and bringing what was filled in on it into the player's own file."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Document, holds
from davegui.rules.character.character import Character
from davegui.rules.play.fillable_sheet import apply_changes, differences
from davegui.storage.errors import FileError
from davegui.storage.fillable_pdf import FilledSheet, load_sheet
from davegui.storage.formats import FileValue, load, read_bytes
from davegui.views.files import dialogs, open_and_save

BRING_IN = "Bring It In"
OPEN_COPY = "Open the Sheet's Copy"
FIND_FILE = "Bring It into My File…"


def read_sheet(parent: QWidget, path: Path) -> Character:
    """Return a sheet's character with the filled-in fields applied, and tell the user about any bad fields."""
    sheet = load_sheet(path, read_bytes(path))
    _report_bad_fields(parent, path, sheet)
    return sheet.character


def open_sheet(parent: QWidget, context: AppContext, path: Path) -> Document[FileValue] | None:
    """Open a fillable sheet, offering to bring its changes into the player's own file.

    Otherwise the sheet's copy of the character opens as unsaved work, so that saving can never overwrite the PDF.
    """
    try:
        sheet = load_sheet(path, read_bytes(path))
    except FileError as error:
        dialogs.show_file_error(parent, "opened", error)
        return None
    own = own_file(context, sheet.character)
    if own is None and (changes := differences(sheet.printed, sheet.changes)):
        headline = f"{sheet.character.title}'s sheet has been filled in."
        answer = dialogs.ask(parent, headline, [*changes, *sheet.changes.complaints], OPEN_COPY, FIND_FILE)
        if answer != FIND_FILE:
            return _open_copy(context, sheet) if answer else None
        own = chosen_file(parent, context, sheet.character)
        if own is None:
            return None
    if own:
        target, own_character = own
        if changes := differences(own_character, sheet.changes):
            return _offer_to_bring_in(parent, context, sheet, target, changes)
    doc = _open_copy(context, sheet)
    _report_bad_fields(parent, path, sheet)
    return doc


def _open_copy(context: AppContext, sheet: FilledSheet) -> Document[FileValue]:
    return context.workspace.add(sheet.character, unsaved=True)


def _report_bad_fields(parent: QWidget, path: Path, sheet: FilledSheet) -> None:
    if sheet.changes.complaints:
        dialogs.show_info(parent, f"Not every field of {path.name} could be taken as it is.", sheet.changes.complaints)


def _offer_to_bring_in(
    parent: QWidget, context: AppContext, sheet: FilledSheet, target: Document[FileValue] | Path, changes: list[str]
) -> Document[FileValue] | None:
    """Ask whether to apply the sheet's changes to the player's file or to open the sheet's copy, and do so."""
    file = target if isinstance(target, Path) else target.path
    where = file.name if file else "the tab that is open"
    headline = f"Bring what was filled in on {sheet.character.title}'s sheet into {where}?"
    answer = dialogs.ask(parent, headline, [*changes, *sheet.changes.complaints], BRING_IN, OPEN_COPY)
    if answer != BRING_IN:
        return _open_copy(context, sheet) if answer else None
    doc = open_and_save.open_file(parent, context, target) if isinstance(target, Path) else target
    if doc and holds(doc, Character):
        doc.apply("Bring in a filled-in sheet", lambda character: apply_changes(character, sheet.changes))
    return doc


def _if_players_own(value: FileValue, character: Character) -> Character | None:
    """Return `value` if it is the player's own version of the character, and not a copy that a Table sent back."""
    if isinstance(value, Character) and value.identity == character.identity and not value.returned_by:
        return value
    return None


def own_file(context: AppContext, character: Character) -> tuple[Document[FileValue] | Path, Character] | None:
    """Find the player's own version of a character among the open tabs and the recent files.

    Return the tab or path, and the character as it is there. A file is preferred to a tab that was never saved.
    """
    docs = context.workspace.documents
    places: list[Document[FileValue] | Path] = [doc for doc in docs if doc.path]
    places += map(Path, context.preferences.recent)
    places += [doc for doc in docs if not doc.path]
    for place in places:
        with suppress(FileError):
            value = load(place, fit=False) if isinstance(place, Path) else place.value
            if found := _if_players_own(value, character):
                return place, found
    return None


def chosen_file(parent: QWidget, context: AppContext, character: Character) -> tuple[Path, Character] | None:
    """Ask the user for the character's own file, and return its path and the character in it.

    Return None if the user cancels, or chooses a file that does not hold this character.
    """
    title = f"Choose {character.title}'s file"
    for path in dialogs.ask_files(parent, title, context.preferences.recent, dialogs.OUR_FILES, many=False):
        try:
            if found := _if_players_own(load(path, fit=False), character):
                return path, found
            received = "copy" if character.returned_by else "sheet"
            raise FileError(path, f"this is not the file that {character.title}'s {received} was made from")
        except FileError as error:
            dialogs.show_file_error(parent, "used", error)
    return None
