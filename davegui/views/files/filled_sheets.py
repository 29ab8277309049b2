"""Opening a fillable sheet, and bringing what was filled in on it into the player's own file."""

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
    """With what was filled in. What is wrong with any field is said."""
    sheet = load_sheet(path, read_bytes(path))
    _complain(parent, path, sheet)
    return sheet.character


def open_sheet(parent: QWidget, session: Session, path: Path) -> Document[Saved] | None:
    """The sheet's copy opens as unsaved work, so that saving can never write over the PDF."""
    try:
        sheet = load_sheet(path, read_bytes(path))
    except FileError as error:
        dialogs.complain(parent, "opened", error)
        return None
    own = own_file(session, sheet.character)
    if own is None and (altered := differences(sheet.printed, sheet.changes)):
        headline = f"{sheet.character.title}'s sheet has been filled in."
        answer = dialogs.ask(parent, headline, [*altered, *sheet.changes.complaints], OPEN_COPY, FIND_FILE)
        if answer != FIND_FILE:
            return _open_copy(session, sheet) if answer else None
        own = chosen_file(parent, session, sheet.character)
        if own is None:
            return None
    if own and (altered := differences(own[1], sheet.changes)):
        return _offer(parent, session, sheet, own[0], altered)
    doc = _open_copy(session, sheet)
    _complain(parent, path, sheet)
    return doc


def _open_copy(session: Session, sheet: FilledSheet) -> Document[Saved]:
    return session.workspace.add(sheet.character, unsaved=True)


def _complain(parent: QWidget, path: Path, sheet: FilledSheet) -> None:
    if sheet.changes.complaints:
        dialogs.tell(parent, f"Not every field of {path.name} could be taken as it is.", sheet.changes.complaints)


def _offer(
    parent: QWidget, session: Session, sheet: FilledSheet, home: Document[Saved] | Path, altered: list[str]
) -> Document[Saved] | None:
    file = home if isinstance(home, Path) else home.path
    where = file.name if file else "the tab that is open"
    headline = f"Bring what was filled in on {sheet.character.title}'s sheet into {where}?"
    answer = dialogs.ask(parent, headline, [*altered, *sheet.changes.complaints], BRING_IN, OPEN_COPY)
    if answer != BRING_IN:
        return _open_copy(session, sheet) if answer else None
    doc = files.open_file(parent, session, home) if isinstance(home, Path) else home
    if doc and holds(doc, Character):
        doc.apply("Bring in a filled-in sheet", lambda character: bring_in(character, sheet.changes))
    return doc


def _same(value: Saved, character: Character) -> Character | None:
    """A copy that a Table sent back is not the player's own."""
    return (
        value
        if isinstance(value, Character) and value.identity == character.identity and not value.returned_by
        else None
    )


def own_file(session: Session, character: Character) -> tuple[Document[Saved] | Path, Character] | None:
    """Where the same character is, and how it stands there. A file comes before a tab that was never saved."""
    docs = session.workspace.documents
    places: list[Document[Saved] | Path] = [doc for doc in docs if doc.path]
    places += map(Path, session.preferences.recent)
    places += [doc for doc in docs if not doc.path]
    for place in places:
        with suppress(FileError):
            if found := _same(load(place, fit=False) if isinstance(place, Path) else place.value, character):
                return place, found
    return None


def chosen_file(parent: QWidget, session: Session, character: Character) -> tuple[Path, Character] | None:
    for path in dialogs.ask_files(
        parent, f"Choose {character.title}'s file", session.preferences.recent, dialogs.OUR_FILES, False
    ):
        try:
            if found := _same(load(path, fit=False), character):
                return path, found
            raise FileError(
                path,
                f"this is not the file that {character.title}'s {'copy' if character.returned_by else 'sheet'} was made from",
            )
        except FileError as error:
            dialogs.complain(parent, "used", error)
    return None
