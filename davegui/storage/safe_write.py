"""The one way that anything is written: the old file stays whole until the new one is."""

import os
import stat
import time
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path

from PySide6.QtCore import QIODevice, QSaveFile

from davegui.storage.errors import FileError
from davegui.storage.formats import MOST_BYTES

# How a plain PDF names us: in Qt's UTF-16, or in pypdf's ASCII.
_CREATORS = (b"/Creator (\xfe\xff" + "davegui".encode("utf-16-be") + b")", b"/Creator (davegui)")
# Seconds between tries. On Windows a sync client or virus scanner holds a file for a moment after it has changed.
_WAITS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.7)
# What to do in place of sleeping for those seconds. It may raise FileError, to give up.
waiting: ContextVar[Callable[[Path, float], None]] = ContextVar("waiting", default=lambda _, wait: time.sleep(wait))


def write(path: Path, data: bytes) -> None:
    if len(data) > MOST_BYTES:
        raise FileError(path, "this would be over 64 MB, which is the most that davegui reads; split it first")
    _replace(path, data)


def write_export(path: Path, data: bytes) -> None:
    check_export_target(path)
    _replace(path, data)


def _replace(path: Path, data: bytes) -> None:
    if _is_there(path) and not path.stat().st_mode & 0o222:
        raise FileError(path, "the file is read-only")
    waits = list(_WAITS)
    while not _took_its_place(path, data):
        if not waits:
            cause = "the file could not be replaced; if another program has it open, close that and try again"
            raise FileError(path, cause)
        waiting.get()(path, waits.pop(0))


def _took_its_place(path: Path, data: bytes) -> bool:
    """False if only the last step failed, which is worth another try."""
    file = QSaveFile(os.fspath(path.absolute()))  # Qt reads a leading colon as one of its own resources
    # commit() alone reports success on a full disk, and puts a truncated file in place of the good one.
    whole = file.open(QIODevice.OpenModeFlag.WriteOnly) and file.write(data) == len(data) and file.flush()
    if whole and file.commit():
        return True
    if file.error() == QSaveFile.FileError.RenameError and os.path.lexists(path):
        return False
    cause = file.errorString() if path.parent.is_dir() else "its folder does not exist"
    file.cancelWriting()
    raise FileError(path, cause)


def _is_there(path: Path) -> bool:
    """Whether there is a file to replace. A folder or a device never is."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return False
    except OSError as error:
        raise FileError(path, error) from None
    if not stat.S_ISREG(mode):
        raise FileError(path, "this is not a file; choose another name")
    return True


def check_export_target(path: Path) -> None:
    """An export replaces an earlier export and nothing else: not its own source, nor a sheet that was written on."""
    if not _is_there(path):
        return
    try:
        data = path.read_bytes()
    except OSError as error:
        raise FileError(path, error) from None
    if data.startswith(b"%PDF-") and b"/Rect" in data:  # as every field, comment and stroke of a pen has
        raise FileError(path, "this PDF may have been filled in or written on, so it is kept; choose another name")
    if data.startswith(b"PK"):
        raise FileError(path, "this may be a workbook that somebody has edited, so it is kept; choose another name")
    if data and not _is_our_export(data):
        raise FileError(path, "this file is not an export of davegui's, so it is kept; choose another name")


def _is_our_export(data: bytes) -> bool:
    if data.startswith(b"%PDF-"):
        return any(creator in data for creator in _CREATORS)
    if data.startswith(b"\x89PNG"):
        return b"tEXtSoftware\0davegui" in data
    last_line = data.rstrip().rpartition(b"\n")[2]
    return last_line.startswith(b"*An unofficial sheet, made with davegui.")


def create(path: Path, data: bytes) -> None:
    if os.path.lexists(path):
        raise FileError(path, "this file exists already; choose another name")
    write(path, data)
