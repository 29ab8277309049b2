"""Restoring a saved version of a file, either from the menu or because the file is damaged."""

import time
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice, zip_longest
from pathlib import Path

from PySide6.QtWidgets import QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Document
from davegui.models.documents.workspace import title_of
from davegui.rules.basics.words import joined
from davegui.rules.changes.compare import change_lines
from davegui.storage.drafts import origin_of
from davegui.storage.errors import FileError
from davegui.storage.formats import FileValue, encode, load, read_bytes
from davegui.storage.library import size_text
from davegui.storage.saved_versions import SavedVersion, last_good, saved_versions
from davegui.views.files import dialogs
from davegui.views.widgets.controls import Command

MAX_LISTED = 15
MAX_CHANGES = 3  # how many changes a menu item names


def _time_text(version: SavedVersion) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(version.saved_at))


def _describe(version: SavedVersion, value: FileValue, older: FileValue | None) -> str:
    """Return one line about a version: its time, title and size, and what changed since the `older` version."""
    changes = [line[:60] for line in change_lines(older, value)] if older and type(older) is type(value) else []
    if len(changes) > MAX_CHANGES:
        changes[MAX_CHANGES:] = [f"{len(changes) - MAX_CHANGES:,} more"]
    return joined(" · ", _time_text(version), title_of(value)[:30], size_text(value), "; ".join(changes))


@lru_cache(maxsize=2)
def _load_version(version: SavedVersion | None) -> FileValue | None:
    """Return the content of a version, or None if it cannot be read.

    The cache is there because each version is needed twice in a row: as the older of one pair, and the newer of the
    next.
    """
    with suppress(FileError):
        return load(version.file) if version else None
    return None


@lru_cache(maxsize=256)
def _menu_text(version: SavedVersion, before: SavedVersion | None) -> str:
    """Return the menu text for a version.

    The text is empty if the version cannot be read, or equals the version before it, as happens after a file is moved.
    """
    value, older = _load_version(version), _load_version(before)
    return _describe(version, value, older) if value and value != older else ""


def version_lines(doc: Document[FileValue]) -> Iterator[tuple[str, Path]]:
    """Yield the description and file of each saved version of a document, newest first."""
    listed = saved_versions(doc.path, doc.value.identity)
    found = ((_menu_text(version, before), version.file) for version, before in zip_longest(listed, listed[1:]))
    yield from islice(((text, file) for text, file in found if text), MAX_LISTED)
    _load_version.cache_clear()


def menu_items(context: AppContext, doc: Document[FileValue]) -> list[tuple[str, Command]]:
    """Return a menu item for each saved version of a document, which restores that version."""
    return [(line, partial(_restore, context, doc, file)) for line, file in version_lines(doc)]


def _restore(context: AppContext, doc: Document[FileValue], file: Path) -> None:
    """Replace the document's value with a saved version. A version of another kind of file opens in a new tab."""
    try:
        value = load(file)
    except FileError as error:
        context.message.emit(str(error))
        return
    if type(value) is type(doc.value):
        doc.replace_whole("Restore a saved version", value)
    else:
        context.workspace.add(value, unsaved=True)


def offer_last_good(parent: QWidget, context: AppContext, error: FileError) -> Document[FileValue] | None:
    """Tell the user why a file cannot be opened, and offer to open its last good version if it has one."""
    path = error.path
    found = None
    if not error.is_too_new:  # a file from a later release is not damaged, and must not be saved over
        damaged = b""
        with suppress(FileError):
            damaged = read_bytes(path)
        with suppress(OSError, ValueError, RuntimeError):
            found = last_good(path.resolve(), damaged)
    if found is None:
        dialogs.show_file_error(parent, "opened", error)
        return None
    version, value = found
    message = [
        str(error),
        "",
        f"Its last good version is {_describe(version, value, None)}.",
        "The file stays as it is until you save.",
    ]
    if not dialogs.ask(parent, f"{path.name} could not be opened.", message, "Open that version"):
        return None
    return context.workspace.add(value, origin_of(path.resolve(), encode(value)), unsaved=True)
