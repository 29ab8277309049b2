"""The menu that copies a player's homemade entry into a Setting."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from davegui.models import new
from davegui.models.documents.document import Document, holds
from davegui.models.documents.workspace import title_of
from davegui.models.session import Session
from davegui.rules.basics.entries import Entry
from davegui.rules.setting.editing import add_entry
from davegui.rules.setting.setting import Setting, Shelf
from davegui.storage.errors import FileError
from davegui.storage.formats import Saved
from davegui.views.files import dialogs


def offer_copy(button: QWidget, session: Session, list_name: Shelf, entry: Entry) -> None:
    """Show a menu under `button` that copies `entry` into an installed Setting, an open Setting or a new Setting."""
    workspace = session.workspace

    def copy(open_target: Callable[[], Document[Saved]]) -> None:
        try:
            doc = open_target()
        except FileError as error:
            dialogs.complain(button, "opened", error)
            return
        if holds(doc, Setting) and doc.apply(f"Add {entry.name}", lambda setting: add_entry(setting, list_name, entry)):
            session.told.emit(f"{entry.title} is now in {title_of(doc.value)}. Save that tab to offer it to others.")

    def already_open(document: Document[Saved]) -> Document[Saved]:
        return document

    targets: dict[str, Callable[[], Document[Saved]]] = {
        installed.setting.name: partial(workspace.open, installed.path)
        for installed in session.library.installed.values()
    }
    for document in workspace.documents:
        if isinstance(document.value, Setting):
            targets[title_of(document.value)] = partial(already_open, document)
    targets["a new Setting"] = lambda: new.setting(session)
    dialogs.drop_menu(
        button, [(f"Copy into {name}", partial(copy, open_target)) for name, open_target in targets.items()]
    )
