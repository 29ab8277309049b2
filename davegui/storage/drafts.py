"""Drafts: copies of unsaved work, from which the work is recovered after a crash.

Each running app locks its own folder of drafts, so a folder that nobody has locked was left behind by a crash.
"""

import os
import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from davegui.storage.errors import FileError
from davegui.storage.file_lock import FileLock
from davegui.storage.folders import data_folder, ensure_folder
from davegui.storage.formats import FileValue, encode, load
from davegui.storage.safe_write import write


class FileOrigin(NamedTuple):
    """The path that a document was opened from, and a checksum of what the file held at that time."""

    path: Path
    checksum: int


class Draft(NamedTuple):
    """Unsaved work that was recovered from a crash. `file` is the draft's own file, not the user's."""

    value: FileValue
    origin: FileOrigin | None
    file: Path


def origin_of(path: Path, data: bytes) -> FileOrigin:
    return FileOrigin(path, zlib.crc32(data))


def _lock_for(folder: Path) -> FileLock:
    return FileLock(folder.with_suffix(".lock"))


def _read_origin(file: Path) -> FileOrigin | None:
    """Return the origin that is stored beside a draft, or None if there is none that can be read."""
    try:
        path, checksum = msgspec.json.decode(file.with_suffix(".origin").read_bytes(), type=tuple[bytes, int])
    except (OSError, msgspec.MsgspecError):
        return None
    return FileOrigin(Path(os.fsdecode(path)), checksum)


def discard(file: Path) -> None:
    """Delete a draft and its stored origin, ignoring any failure."""
    with suppress(OSError):
        file.unlink(missing_ok=True)
        file.with_suffix(".origin").unlink(missing_ok=True)


class Drafts:
    """The drafts of this running app, one for each document with unsaved changes, stored by number."""

    def __init__(self) -> None:
        self._root = data_folder() / "drafts"
        self._folder = self._root / f"{time.time_ns()}-{os.getpid()}"
        self._lock = _lock_for(self._folder)

    def keep(self, number: int, value: FileValue, origin: FileOrigin | None) -> None:
        """Write the draft with this number, along with the origin of its document."""
        ensure_folder(self._root)
        self._lock.claim()  # lock before creating the folder, so that no other app sees it unlocked
        file = ensure_folder(self._folder) / f"{number}.json"
        if origin and origin != _read_origin(file):
            write(file.with_suffix(".origin"), msgspec.json.encode((os.fsencode(origin.path), origin.checksum)))
        write(file, encode(value))

    def has(self, number: int) -> bool:
        """Return whether the draft still exists.

        Another computer that shares the data folder may have removed it, mistaking it for a draft left by a crash.
        """
        return (self._folder / f"{number}.json").exists()

    def drop(self, number: int) -> None:
        """Delete the draft with this number."""
        discard(self._folder / f"{number}.json")

    def close(self) -> None:
        """Delete all of this app's drafts and release the lock."""
        shutil.rmtree(self._folder, ignore_errors=True)
        self._lock.delete()

    def orphans(self) -> Iterator[Draft | FileError]:
        """Yield each draft that a crash left behind. The caller deletes each draft once it is safe elsewhere.

        A draft that cannot be read is moved to the "unreadable" folder, and its error is yielded instead.
        """
        for folder in sorted(self._root.glob("*-*")):
            if folder != self._folder and folder.is_dir() and (lock := _lock_for(folder)).claim():
                for file in sorted(folder.glob("*.json")):
                    try:
                        yield Draft(load(file), _read_origin(file), file)
                    except FileError as error:
                        with suppress(OSError, FileError):
                            new_path = ensure_folder(data_folder() / "unreadable") / f"{folder.name}-{file.name}"
                            error = FileError(file.rename(new_path), error.cause)
                        yield error
                if not any(folder.glob("*.json")):
                    shutil.rmtree(folder, ignore_errors=True)
                lock.delete()
