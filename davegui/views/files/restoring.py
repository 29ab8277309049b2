"""Going back to a saved version of a file."""

import time
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from davegui.models.documents.document import Document
from davegui.models.session import Session
from davegui.storage.errors import FileError
from davegui.storage.formats import Saved, load
from davegui.storage.versions import saved_at, versions
from davegui.views.files import dialogs
from davegui.views.widgets.controls import Command


def menu_items(parent: QWidget, session: Session, doc: Document[Saved]) -> list[tuple[str, Command]]:
    return [
        (
            time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(saved_at(version))),
            partial(restore, parent, session, doc, version),
        )
        for version in (versions(doc.path) if doc.path else ())
    ]


def restore(parent: QWidget, session: Session, doc: Document[Saved], version: Path) -> None:
    try:
        value = load(version)
    except FileError as error:
        dialogs.complain(parent, "restored", error)
        return
    if type(value) is type(doc.value):
        doc.apply("Restore a saved version", lambda _: value)
    else:
        session.workspace.add(value, unsaved=True)
