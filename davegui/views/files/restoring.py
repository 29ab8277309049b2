"""Going back to a saved version of a file."""

import time
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice, zip_longest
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


@lru_cache(maxsize=2)
def _read(version: Version | None) -> Saved | None:
    """Each is wanted twice running: as the older of one pair, and the newer of the next."""
    with suppress(FileError):
        return load(version.file) if version else None
    return None


@lru_cache(maxsize=256)
def _line(version: Version, before: Version | None) -> str:
    """Empty for one that cannot be read, or is the same as the one before it, as after a move."""
    value, older = _read(version), _read(before)
    return _label(version, value, older) if value and value != older else ""


def lines(doc: Document[Saved]) -> Iterator[tuple[str, Path]]:
    """Newest first, each with what it changed in the one before."""
    listed = versions(doc.path, doc.value.identity)
    found = ((_line(version, before), version.file) for version, before in zip_longest(listed, listed[1:]))
    yield from islice((each for each in found if each[0]), MOST_LISTED)
    _read.cache_clear()


def menu_items(session: Session, doc: Document[Saved]) -> list[tuple[str, Command]]:
    return [(line, partial(_restore, session, doc, file)) for line, file in lines(doc)]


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
    said = [
        str(error),
        "",
        f"Its last good version is {_label(version, value, None)}.",
        "The file stays as it is until you save.",
    ]
    if not dialogs.ask(parent, f"{path.name} could not be opened.", said, "Open that version"):
        return None
    return session.workspace.add(value, origin_of(path.resolve(), encode(value)), unsaved=True)
