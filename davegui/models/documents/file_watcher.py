"""Watches the files of open documents for changes made outside the app."""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from davegui.models.documents.document import Document
from davegui.storage.drafts import FileOrigin, origin_of
from davegui.storage.errors import FileError
from davegui.storage.formats import FileValue, load, read_bytes
from davegui.storage.saved_versions import keep_version

SETTLE_MS = 300  # The delay before a check, since another program may take several steps to save.

FileProblemKind = Literal["changed", "unreadable", "gone"]


class FileProblem(NamedTuple):
    """What is wrong with an open document's file, with the message to show."""

    kind: FileProblemKind
    text: str


class _FileStamp(NamedTuple):
    """The facts about a file that show whether it has changed, without reading it."""

    inode: int
    size: int
    modified: int


def _stamp_of(path: Path) -> _FileStamp | None:
    try:
        stat = path.stat()
    except OSError:
        return None
    return _FileStamp(stat.st_ino, stat.st_size, stat.st_mtime_ns)


def _find_renamed(path: Path, stamp: _FileStamp) -> Path | None:
    """Return the new path of a file that was renamed within its folder, or None if no file there has its stamp."""
    with suppress(OSError):
        return next((other for other in path.parent.glob("*.json") if _stamp_of(other) == stamp), None)
    return None


class FileWatcher(QObject):
    """Reloads an open document when its file changes, and follows the file when it is renamed.

    If the document has unsaved edits, or the file is gone or unreadable, a `FileProblem` is recorded instead.
    """

    checked = Signal()
    reloaded = Signal(object, object)  # Carries the Document, and the value that its file held before.
    message = Signal(str)

    def __init__(self, parent: QObject, documents: Collection[Document[FileValue]]) -> None:
        super().__init__(parent)
        self._documents = documents
        self._stamps: dict[Document[FileValue], _FileStamp] = {}
        self._problems: dict[Document[FileValue], FileProblem] = {}
        self._unchecked: set[Document[FileValue]] = set()  # Just opened, and not yet kept as a saved version.
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.check_all)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self.check_soon)
        self._watcher.directoryChanged.connect(self.check_soon)

    def problem_of(self, doc: Document[FileValue]) -> FileProblem | None:
        """Return the problem that the last check found with the document's file, if any."""
        return self._problems.get(doc)

    def check_soon(self) -> None:
        """Check the files after a short delay, which lets another program finish saving."""
        if not self._timer.isActive():
            self._timer.start(SETTLE_MS)

    def check_all(self) -> None:
        """Check every open file that has changed, has a problem, or has not been checked since it was opened."""
        for doc in list(self._documents):
            if doc.path and (
                doc in self._problems or doc in self._unchecked or _stamp_of(doc.path) != self._stamps.get(doc)
            ):
                self.check(doc)
        self._unchecked.clear()
        self._update_watched_paths()

    def check(self, doc: Document[FileValue], reloading: bool = True) -> FileProblem | None:
        """Read the document's file now, and return its problem, if any.

        If `reloading` is true and the document has no unsaved edits, it is reloaded from a file that has changed.
        """
        self._problems.pop(doc, None)
        if doc.origin and (problem := self._compare_with_file(doc, doc.origin, reload=reloading and not doc.unsaved)):
            self._problems[doc] = problem
        self.checked.emit()
        return self.problem_of(doc)

    def reload(self, doc: Document[FileValue]) -> None:
        """Replace the document's value with what its file holds, even if it has unsaved edits."""
        if doc.origin:
            self._compare_with_file(doc, doc.origin, reload=True)
            self.check(doc)

    def opened(self, doc: Document[FileValue]) -> None:
        """Start watching the file of a document that was just opened."""
        self.settled(doc)
        if doc.unsaved:
            self.check(doc)  # It comes from a draft or a saved version, so its file may hold something else.
        elif doc.path:
            self._unchecked.add(doc)
            self.check_soon()

    def settled(self, doc: Document[FileValue]) -> None:
        """Forget what is known about the file of a document that was just saved or closed, and update the watch."""
        self._unchecked.discard(doc)
        self._problems.pop(doc, None)
        self._stamps.pop(doc, None)
        if doc in self._documents and doc.path and not doc.unsaved and (stamp := _stamp_of(doc.path)):
            self._stamps[doc] = stamp
        self._update_watched_paths()
        self.checked.emit()

    def _update_watched_paths(self) -> None:
        """Make Qt watch exactly the files of the open documents, and their folders."""
        # A file that is replaced drops out of the watcher, so its folder is watched as well.
        files = [doc.path for doc in self._documents if doc.path]
        wanted = {os.fspath(path) for file in files for path in (file, file.parent)}
        watched = {*self._watcher.files(), *self._watcher.directories()}
        if unwanted := list(watched - wanted):
            self._watcher.removePaths(unwanted)
        if new := [path for path in wanted - watched if os.path.lexists(path)]:
            self._watcher.addPaths(new)

    def _compare_with_file(self, doc: Document[FileValue], origin: FileOrigin, reload: bool) -> FileProblem | None:
        """Compare the file with the document, keep it as a saved version, and return its problem, if any.

        A renamed file is followed. A changed file is loaded into the document if `reload` is true.
        """
        path = origin.path
        if not os.path.lexists(path):
            moved = _find_renamed(path, self._stamps[doc]) if doc in self._stamps else None
            if moved is None or any(other.path == moved for other in self._documents):
                return FileProblem("gone", f"{path.name} is gone from {path.parent}.")
            self.message.emit(f"{path.name} is now called {moved.name}.")
            doc.origin = origin._replace(path=moved)
            doc.history_changed.emit()
            return None
        try:
            if stamp := _stamp_of(path):
                self._stamps[doc] = stamp
            data = read_bytes(path)
            if origin_of(path, data) == origin:
                keep_version(path, data, (doc.saved_value or doc.value).identity)
                return None
            value = load(path, data)
        except FileError as error:
            return FileProblem("unreadable", f"{path.name} can no longer be read: {error.cause}.")
        if type(value) is not type(doc.value):
            return FileProblem("unreadable", f"{path.name} has been replaced by a {type(value).__name__} file.")
        keep_version(path, data, value.identity)
        if not (reload or value == doc.value):
            return FileProblem("changed", f"{path.name} has been changed by another program.")
        self._load_into(doc, value, origin_of(path, data))
        return None

    def _load_into(self, doc: Document[FileValue], value: FileValue, origin: FileOrigin) -> None:
        """Give the document the value that was read from its file, as a step that can be undone, and mark it saved."""
        before = doc.saved_value
        if value != doc.value:
            doc.replace_whole("Reload", value)
            self.message.emit(
                f"{origin.path.name} changed on disk, and has been reloaded. Undo brings back the earlier version."
            )
        doc.mark_saved(origin)
        self.reloaded.emit(doc, before)
