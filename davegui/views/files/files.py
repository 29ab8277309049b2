"""Opening, saving and closing, with every question that stands between a player and lost work."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from davegui.models.documents.document import Document
from davegui.models.documents.workspace import title_of, write_value
from davegui.models.session import Session
from davegui.rules.basics.values import key
from davegui.rules.setting.setting import Setting
from davegui.storage.errors import FileError
from davegui.storage.folders import file_name
from davegui.storage.formats import Saved
from davegui.views.files import dialogs, installing


def open_file(parent: QWidget, session: Session, path: Path) -> Document[Saved] | None:
    if doc := session.workspace.find(path):
        return doc
    try:
        doc = session.workspace.open(path)
    except FileError as error:
        dialogs.complain(parent, "opened", error)
        return None
    session.preferences.remember(str(doc.path))
    if isinstance(doc.value, Setting):
        installing.install(parent, session, doc.value, path)
    return doc


def _ask_target(parent: QWidget, session: Session, title: str, value: Saved) -> Path | None:
    return dialogs.ask_target(parent, title, session.preferences.recent, file_name(title_of(value), ".json"))


def _first_home(parent: QWidget, session: Session, value: Saved) -> Path | None:
    """A new Setting goes straight into the library, unless its name is taken there."""
    if isinstance(value, Setting) and key(value.name) not in session.library.installed:
        return session.home_for(value)
    return _ask_target(parent, session, "Save", value)


def save(parent: QWidget, session: Session, doc: Document[Saved], elsewhere: bool = False) -> bool:
    if not elsewhere and session.workspace.changed_on_disk(doc):
        headline = f"{doc.path} has been changed by another program since it was opened."
        lines = ["If you overwrite it, its version stays under File > Restore a Saved Version."]
        answer = dialogs.ask(parent, headline, lines, "Save As…", "Overwrite")
        if not answer:
            return False
        elsewhere = answer != "Overwrite"
    try:
        path = _ask_target(parent, session, "Save As", doc.value) if elsewhere else doc.path
        path = path if path or elsewhere else _first_home(parent, session, doc.value)
        if path is None or (
            isinstance(doc.value, Setting) and not installing.may_save(parent, session, doc.value, path)
        ):
            return False
        before = doc.saved_value
        session.workspace.save(doc, path)
    except FileError as error:
        dialogs.tell(parent, f"{error.path.name} could not be saved.", [str(error), "Your work is still open here."])
        return False
    session.preferences.remember(str(doc.path))
    session.told.emit(f"Saved {path.name}")
    if isinstance(doc.value, Setting):
        installing.install(parent, session, doc.value, path, before)
    return True


def save_copy(parent: QWidget, session: Session, value: Saved) -> None:
    if path := _ask_target(parent, session, "Save a copy", value):
        try:
            if session.workspace.find(path):
                raise FileError(path, "this file is open in a tab; choose another name")
            write_value(path, value)
            session.told.emit(f"Saved {path.name}")
        except FileError as error:
            dialogs.complain(parent, "saved", error)


def may_close(parent: QWidget, session: Session, doc: Document[Saved]) -> bool:
    vanished = doc.path is not None and not doc.path.exists()
    if not (doc.unsaved or vanished):
        return True
    reason = f"Its file, {doc.path}, is gone." if vanished else "It has changes that are not saved."
    answer = dialogs.ask(parent, f"Save {title_of(doc.value)}?", [reason], "Save", "Discard")
    return save(parent, session, doc, vanished) if answer == "Save" else answer == "Discard"
