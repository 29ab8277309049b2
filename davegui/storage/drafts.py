"""Copies of unsaved work. Each running app locks a folder of its own; a folder nobody locks was left by a crash."""

import os
import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from PySide6.QtCore import QLockFile

from davegui.storage.errors import FileError
from davegui.storage.folders import data_folder, made
from davegui.storage.formats import Saved, encode, load
from davegui.storage.safe_write import write


class Origin(NamedTuple):
    """The file that a document came from, and a checksum of what it held then."""

    path: Path
    checksum: int


class Draft(NamedTuple):
    value: Saved
    origin: Origin | None
    file: Path


def origin_of(path: Path, data: bytes) -> Origin:
    return Origin(path, zlib.crc32(data))


def _lock(folder: Path) -> QLockFile:
    lock = QLockFile(os.fspath(folder.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its owner is gone, however old
    return lock


def _is_abandoned(lock: QLockFile) -> bool:
    """It is then locked, if it can be.

    Qt never finds a lock stale that is empty or names another computer. It does remove one on request, though, unless
    a process still holds it open; and where no lock can be removed or made at all, nobody is writing drafts.
    """
    if lock.tryLock(0):
        return True
    if lock.removeStaleLockFile():
        lock.tryLock(0)
        return True
    file = Path(lock.fileName())
    return not (file.is_file() and os.access(file, os.W_OK) and os.access(file.parent, os.W_OK))


def _origin(file: Path) -> Origin | None:
    try:
        path, checksum = msgspec.json.decode(file.with_suffix(".origin").read_bytes(), type=tuple[bytes, int])
    except (OSError, msgspec.MsgspecError):
        return None
    return Origin(Path(os.fsdecode(path)), checksum)


def discard(file: Path) -> None:
    with suppress(OSError):
        file.unlink(missing_ok=True)
        file.with_suffix(".origin").unlink(missing_ok=True)


class Drafts:
    def __init__(self) -> None:
        self._root = data_folder() / "drafts"
        self._folder = self._root / f"{time.time_ns()}-{os.getpid()}"
        self._lock = _lock(self._folder)

    def keep(self, number: int, value: Saved, origin: Origin | None) -> None:
        made(self._root)
        if not self._lock.isLocked():
            self._lock.tryLock(0)  # before the folder exists, so it is never seen unlocked
        file = made(self._folder) / f"{number}.json"
        if origin and origin != _origin(file):
            write(file.with_suffix(".origin"), msgspec.json.encode((os.fsencode(origin.path), origin.checksum)))
        write(file, encode(value))

    def has(self, number: int) -> bool:
        """Another computer that shares the folder may have taken it for a crash's."""
        return (self._folder / f"{number}.json").exists()

    def drop(self, number: int) -> None:
        discard(self._folder / f"{number}.json")

    def close(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        self._lock.unlock()

    def orphans(self) -> Iterator[Draft | FileError]:
        """The caller discards each draft once it is safe elsewhere. One that cannot be read is set aside."""
        for folder in sorted(self._root.glob("*-*")):
            if folder != self._folder and folder.is_dir() and _is_abandoned(lock := _lock(folder)):
                for file in sorted(folder.glob("*.json")):
                    try:
                        yield Draft(load(file), _origin(file), file)
                    except FileError as error:
                        with suppress(OSError, FileError):
                            aside = made(data_folder() / "unreadable") / f"{folder.name}-{file.name}"
                            error = FileError(file.rename(aside), error.cause)
                        yield error
                if not any(folder.glob("*.json")):
                    shutil.rmtree(folder, ignore_errors=True)
                lock.unlock()
