"""Going back to a saved version of a file."""

import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from davegui.models.documents.document import Document
from davegui.models.documents.workspace import title_of
from davegui.models.session import Session
from davegui.rules.basics.words import joined
from davegui.rules.directing import comparison
from davegui.storage.drafts import origin_of
from davegui.storage.errors import FileError
from davegui.storage.formats import Saved, encode, load, read_bytes
from davegui.storage.versions import Version, last_good, versions
from davegui.views.files import dialogs
from davegui.views.widgets.controls import Command

MOST_LISTED = 15
MOST_CHANGES = 3


def _when(version: Version) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(version.saved_at))


def _label(version: Version, value: Saved, older: Saved | None) -> str:
    changes = comparison.what_changed(older, value) if older else []
    if len(changes) > MOST_CHANGES:
        changes[MOST_CHANGES:] = [f"{len(changes) - MOST_CHANGES:,} more"]
    return joined(" · ", _when(version), title_of(value)[:30], comparison.size(value), ", ".join(changes))


def _readable(listed: list[Version]) -> list[tuple[Version, Saved]]:
    """A version that is the same as the one before it, as after a move, is listed once."""
    found: list[tuple[Version, Saved]] = []
    for version in listed:
        with suppress(FileError):
            value = load(version.file)
            if not found or found[-1][1] != value:
                found.append((version, value))
        if len(found) > MOST_LISTED:
            break
    return found


def menu_items(session: Session, doc: Document[Saved]) -> list[tuple[str, Command]]:
    """Newest first, each with what it changed in the one before."""
    found = _readable(versions(doc.path, doc.value.identity))
    olders: list[Saved | None] = [*(value for _, value in found[1:]), None]
    return [
        (_label(version, value, older), partial(_restore, session, doc, version.file))
        for (version, value), older in zip(found[:MOST_LISTED], olders, strict=False)
    ]


def _restore(session: Session, doc: Document[Saved], file: Path) -> None:
    try:
        value = load(file)
    except FileError as error:
        session.told.emit(str(error))
        return
    if type(value) is type(doc.value):
        doc.replace_whole("Restore a saved version", value)
    else:
        session.workspace.add(value, unsaved=True)


def offer_last_good(parent: QWidget, session: Session, error: FileError) -> Document[Saved] | None:
    """Says why the file cannot be opened. If it has a good version, that can be opened in its place."""
    path = error.path
    found = None
    if not error.is_too_new:  # a file from a later release is not damaged, and must not be saved over
        damaged = b""
        with suppress(FileError):
            damaged = read_bytes(path)
        with suppress(OSError, ValueError, RuntimeError):
            found = last_good(path.resolve(), damaged)
    if found is None:
        dialogs.complain(parent, "opened", error)
        return None
    version, value = found
    lines = [
        str(error),
        "",
        f"Its last good version is {_label(version, value, None)}.",
        "The file stays as it is until you save.",
    ]
    if not dialogs.ask(parent, f"{path.name} could not be opened.", lines, "Open that version"):
        return None
    return session.workspace.add(value, origin_of(path.resolve(), encode(value)), unsaved=True)
