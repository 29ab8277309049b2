"""Opening a fillable PDF sheet, and bringing what was filled in on it into the player's own file."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QWidget

from davegui.models.documents.document import Document, holds
from davegui.models.session import Session
from davegui.rules.character.character import Character
from davegui.rules.play.filled_in import bring_in, differences
from davegui.storage.errors import FileError
from davegui.storage.fillable import FilledSheet, load_sheet
from davegui.storage.formats import Saved, load, read_bytes
from davegui.views.files import dialogs, files

BRING_IN = "Bring It In"
OPEN_COPY = "Open the Sheet's Copy"
FIND_FILE = "Bring It into My File…"


def read_sheet(parent: QWidget, path: Path) -> Character:
    """Return a sheet's character with the filled-in fields applied, and tell the user about any bad fields."""
    sheet = load_sheet(path, read_bytes(path))
    _report_bad_fields(parent, path, sheet)
    return sheet.character


def open_sheet(parent: QWidget, session: Session, path: Path) -> Document[Saved] | None:
    """Open a fillable sheet, offering to bring its changes into the player's own file.

    Otherwise the sheet's copy of the character opens as unsaved work, so that saving can never overwrite the PDF.
    """
    try:
        sheet = load_sheet(path, read_bytes(path))
    except FileError as error:
        dialogs.complain(parent, "opened", error)
        return None
    own = own_file(session, sheet.character)
    if own is None and (changes := differences(sheet.printed, sheet.changes)):
        headline = f"{sheet.character.title}'s sheet has been filled in."
        answer = dialogs.ask(parent, headline, [*changes, *sheet.changes.complaints], OPEN_COPY, FIND_FILE)
        if answer != FIND_FILE:
            return _open_copy(session, sheet) if answer else None
        own = chosen_file(parent, session, sheet.character)
        if own is None:
            return None
    if own:
        target, own_character = own
        if changes := differences(own_character, sheet.changes):
            return _offer_to_bring_in(parent, session, sheet, target, changes)
    doc = _open_copy(session, sheet)
    _report_bad_fields(parent, path, sheet)
    return doc


def _open_copy(session: Session, sheet: FilledSheet) -> Document[Saved]:
    return session.workspace.add(sheet.character, unsaved=True)


def _report_bad_fields(parent: QWidget, path: Path, sheet: FilledSheet) -> None:
    if sheet.changes.complaints:
        dialogs.tell(parent, f"Not every field of {path.name} could be taken as it is.", sheet.changes.complaints)


def _offer_to_bring_in(
    parent: QWidget, session: Session, sheet: FilledSheet, target: Document[Saved] | Path, changes: list[str]
) -> Document[Saved] | None:
    """Ask whether to apply the sheet's changes to the player's file or to open the sheet's copy, and do so."""
    file = target if isinstance(target, Path) else target.path
    where = file.name if file else "the tab that is open"
    headline = f"Bring what was filled in on {sheet.character.title}'s sheet into {where}?"
    answer = dialogs.ask(parent, headline, [*changes, *sheet.changes.complaints], BRING_IN, OPEN_COPY)
    if answer != BRING_IN:
        return _open_copy(session, sheet) if answer else None
    doc = files.open_file(parent, session, target) if isinstance(target, Path) else target
    if doc and holds(doc, Character):
        doc.apply("Bring in a filled-in sheet", lambda character: bring_in(character, sheet.changes))
    return doc


def _if_players_own(value: Saved, character: Character) -> Character | None:
    """Return `value` if it is the player's own version of the character, and not a copy that a Table sent back."""
    if isinstance(value, Character) and value.identity == character.identity and not value.returned_by:
        return value
    return None


def own_file(session: Session, character: Character) -> tuple[Document[Saved] | Path, Character] | None:
    """Find the player's own version of a character among the open tabs and the recent files.

    Return the tab or path, and the character as it is there. A file is preferred to a tab that was never saved.
    """
    docs = session.workspace.documents
    places: list[Document[Saved] | Path] = [doc for doc in docs if doc.path]
    places += map(Path, session.preferences.recent)
    places += [doc for doc in docs if not doc.path]
    for place in places:
        with suppress(FileError):
            value = load(place, fit=False) if isinstance(place, Path) else place.value
            if found := _if_players_own(value, character):
                return place, found
    return None


def chosen_file(parent: QWidget, session: Session, character: Character) -> tuple[Path, Character] | None:
    """Ask the user for the character's own file, and return its path and the character in it.

    Return None if the user cancels, or chooses a file that does not hold this character.
    """
    title = f"Choose {character.title}'s file"
    for path in dialogs.ask_files(parent, title, session.preferences.recent, dialogs.OUR_FILES, many=False):
        try:
            if found := _if_players_own(load(path, fit=False), character):
                return path, found
            received = "copy" if character.returned_by else "sheet"
            raise FileError(path, f"this is not the file that {character.title}'s {received} was made from")
        except FileError as error:
            dialogs.complain(parent, "used", error)
    return None
