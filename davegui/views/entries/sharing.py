"""Copying an entry that a player wrote into a Setting."""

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


def offer_copy(button: QWidget, session: Session, shelf: Shelf, entry: Entry) -> None:
    workspace = session.workspace

    def copy(into: Callable[[], Document[Saved]]) -> None:
        try:
            doc = into()
        except FileError as error:
            dialogs.complain(button, "opened", error)
            return
        if holds(doc, Setting) and doc.apply(f"Add {entry.name}", lambda s: add_entry(s, shelf, entry)):
            session.told.emit(f"{entry.title} is now in {title_of(doc.value)}. Save that tab to offer it to others.")

    targets: dict[str, Callable[[], Document[Saved]]] = {
        each.setting.name: partial(workspace.open, each.path) for each in session.library.installed.values()
    }
    targets |= {title_of(d.value): partial(lambda d: d, d) for d in workspace.documents if isinstance(d.value, Setting)}
    targets["a new Setting"] = lambda: new.setting(session)
    dialogs.drop_menu(button, [(f"Copy into {name}", partial(copy, into)) for name, into in targets.items()])
