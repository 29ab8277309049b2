"""What happens to open files outside the app: one that changes is reloaded, and one that is renamed is followed."""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from davegui.models.documents.document import Document
from davegui.storage.drafts import Origin, origin_of
from davegui.storage.errors import FileError
from davegui.storage.formats import Saved, load, read_bytes
from davegui.storage.versions import keep_version

SETTLE_MS = 300  # another program may take several steps to save

TroubleKind = Literal["changed", "unreadable", "gone"]


class Trouble(NamedTuple):
    kind: TroubleKind
    text: str


class _Stamp(NamedTuple):
    """Enough to tell, without reading a file, that it is as it was."""

    inode: int
    size: int
    modified: int


def _stamp(path: Path) -> _Stamp | None:
    try:
        stat = path.stat()
    except OSError:
        return None
    return _Stamp(stat.st_ino, stat.st_size, stat.st_mtime_ns)


def _renamed(path: Path, stamp: _Stamp) -> Path | None:
    """The very same file, under another name in its folder."""
    with suppress(OSError):
        return next((other for other in path.parent.glob("*.json") if _stamp(other) == stamp), None)
    return None


class DiskWatch(QObject):
    checked = Signal()
    reloaded = Signal(object, object)  # a Document, and what its file held before
    told = Signal(str)

    def __init__(self, parent: QObject, documents: Collection[Document[Saved]]) -> None:
        super().__init__(parent)
        self._documents = documents
        self._stamps: dict[Document[Saved], _Stamp] = {}
        self._troubles: dict[Document[Saved], Trouble] = {}
        self._unread: set[Document[Saved]] = set()  # opened a moment ago, and not yet kept as a version
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.check_all)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self.check_soon)
        self._watcher.directoryChanged.connect(self.check_soon)

    def trouble(self, doc: Document[Saved]) -> Trouble | None:
        return self._troubles.get(doc)

    def check_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start(SETTLE_MS)

    def check_all(self) -> None:
        for doc in list(self._documents):
            if doc.path and (doc in self._troubles or doc in self._unread or _stamp(doc.path) != self._stamps.get(doc)):
                self.check(doc)
        self._unread.clear()
        self._watch()

    def check(self, doc: Document[Saved], reloading: bool = True) -> Trouble | None:
        """Read the file now. With `reloading`, a tab without edits takes what it holds."""
        self._troubles.pop(doc, None)
        if doc.origin and (trouble := self._look(doc, doc.origin, reloading and not doc.unsaved)):
            self._troubles[doc] = trouble
        self.checked.emit()
        return self.trouble(doc)

    def reload(self, doc: Document[Saved]) -> None:
        if doc.origin:
            self._look(doc, doc.origin, take=True)
            self.check(doc)

    def opened(self, doc: Document[Saved]) -> None:
        self.settled(doc)
        if doc.unsaved:
            self.check(doc)  # it comes from a draft or a saved version, and its file may hold something else
        elif doc.path:
            self._unread.add(doc)
            self.check_soon()

    def settled(self, doc: Document[Saved]) -> None:
        """The document has just been saved or closed."""
        self._unread.discard(doc)
        self._troubles.pop(doc, None)
        self._stamps.pop(doc, None)
        if doc in self._documents and doc.path and not doc.unsaved and (stamp := _stamp(doc.path)):
            self._stamps[doc] = stamp
        self._watch()
        self.checked.emit()

    def _watch(self) -> None:
        # A file that is replaced drops out of the watcher, so its folder is watched as well.
        wanted = {os.fspath(each) for doc in self._documents if doc.path for each in (doc.path, doc.path.parent)}
        watched = {*self._watcher.files(), *self._watcher.directories()}
        if unwanted := list(watched - wanted):
            self._watcher.removePaths(unwanted)
        if new := [path for path in wanted - watched if os.path.lexists(path)]:
            self._watcher.addPaths(new)

    def _look(self, doc: Document[Saved], origin: Origin, take: bool) -> Trouble | None:
        path = origin.path
        if not os.path.lexists(path):
            moved = _renamed(path, self._stamps[doc]) if doc in self._stamps else None
            if moved is None or any(other.path == moved for other in self._documents):
                return Trouble("gone", f"{path.name} is gone from {path.parent}.")
            self.told.emit(f"{path.name} is now called {moved.name}.")
            doc.origin = origin._replace(path=moved)
            doc.history_changed.emit()
            return None
        try:
            if stamp := _stamp(path):
                self._stamps[doc] = stamp
            data = read_bytes(path)
            if origin_of(path, data) == origin:
                keep_version(path, data, (doc.saved_value or doc.value).identity)
                return None
            value = load(path, data)
        except FileError as error:
            return Trouble("unreadable", f"{path.name} can no longer be read: {error.cause}.")
        if type(value) is not type(doc.value):
            return Trouble("unreadable", f"{path.name} has been replaced by a {type(value).__name__} file.")
        keep_version(path, data, value.identity)
        if not (take or value == doc.value):
            return Trouble("changed", f"{path.name} has been changed by another program.")
        self._take(doc, value, origin_of(path, data))
        return None

    def _take(self, doc: Document[Saved], value: Saved, origin: Origin) -> None:
        before = doc.saved_value
        if value != doc.value:
            doc.replace_whole("Reload", value)
            self.told.emit(f"{origin.path.name} changed on disk, and is reloaded. Undo brings back what it held.")
        doc.mark_saved(origin)
        self.reloaded.emit(doc, before)
