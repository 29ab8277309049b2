"""Writing files safely: the old file stays whole until the new file is complete. The app saves through this module."""

import os
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path

from PySide6.QtCore import QIODevice, QSaveFile

from davegui.rules.basics.ids import id_from_bytes
from davegui.storage.errors import FileError
from davegui.storage.folders import data_folder, ensure_folder, is_unicode
from davegui.storage.formats import MAX_FILE_BYTES

# A plain exported PDF names davegui as its creator, in UTF-16 if Qt wrote it and in ASCII if pypdf did.
_OUR_PDF_CREATORS = (b"/Creator (\xfe\xff" + "davegui".encode("utf-16-be") + b")", b"/Creator (davegui)")
# Seconds between tries. On Windows a sync client or virus scanner holds a file for a moment after it has changed.
_RETRY_DELAYS = (0.02, 0.05, 0.1, 0.2, 0.4, 0.7)
# The function that waits between tries. The window replaces it to show progress. It may raise FileError to give up.
waiting: ContextVar[Callable[[Path, float], None]] = ContextVar("waiting", default=lambda _, wait: time.sleep(wait))


def write(path: Path, data: bytes) -> None:
    """Create or replace a file, refusing data that would be too large for the app to read again."""
    if len(data) > MAX_FILE_BYTES:
        raise FileError(path, "this would be over 64 MB, which is the most that davegui reads; split it first")
    _replace_with_retries(path, data)


def write_export(path: Path, data: bytes) -> None:
    """Write an export, such as a PDF, unless that would replace anything other than an earlier export."""
    check_export_target(path)
    _replace_with_retries(path, data)
    if path.suffix.lower() == ".md":
        with suppress(OSError, FileError):  # Without this record, the next export only asks for another name.
            ensure_folder(_record_of_export(path).parent)
            _record_of_export(path).write_text(id_from_bytes(data))


def _record_of_export(path: Path) -> Path:
    """Return the file that holds a digest of the last Markdown export to `path`."""
    return data_folder() / "exports" / id_from_bytes(os.fsencode(path.resolve()))


def _replace_with_retries(path: Path, data: bytes) -> None:
    """Create or replace a file, trying again for a moment if another program has it open."""
    if not is_unicode(path.absolute()):  # Qt would write to a file of another name.
        raise FileError(path, "the name of this file or its folder is not valid Unicode; choose another name")
    if _file_exists(path) and not path.stat().st_mode & 0o222:
        raise FileError(path, "the file is read-only")
    delays = list(_RETRY_DELAYS)
    while not _took_its_place(path, data):
        if not delays:
            cause = "the file could not be replaced; if another program has it open, close that and try again"
            raise FileError(path, cause)
        waiting.get()(path, delays.pop(0))


def _took_its_place(path: Path, data: bytes) -> bool:
    """Try once to write a temporary file and rename it to `path`, and return whether that worked.

    False means that only the rename failed, which is worth another try. Any other failure raises `FileError`.
    """
    file = QSaveFile(os.fspath(path.absolute()))  # Qt reads a leading colon as one of its own resources
    # commit() alone reports success on a full disk, and puts a truncated file in place of the good one.
    is_written = file.open(QIODevice.OpenModeFlag.WriteOnly) and file.write(data) == len(data) and file.flush()
    if is_written and file.commit():
        return True
    if file.error() == QSaveFile.FileError.RenameError and os.path.lexists(path):
        return False
    cause = file.errorString() if path.parent.is_dir() else "its folder does not exist"
    file.cancelWriting()
    raise FileError(path, cause)


def _file_exists(path: Path) -> bool:
    """Return whether there is a file to replace. Raise `FileError` if the path is a folder or a device."""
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
    """Raise `FileError` unless the path is free or holds an earlier export.

    This stops an export from replacing its own source file, or a sheet that somebody has written on.
    """
    if not _file_exists(path):
        return
    try:
        data = path.read_bytes()
    except OSError as error:
        raise FileError(path, error) from None
    if data.startswith(b"%PDF-") and b"/Rect" in data:  # every field, comment and pen stroke has a /Rect
        raise FileError(path, "this PDF may have been filled in or written on, so it is kept; choose another name")
    if data.startswith(b"PK"):
        raise FileError(path, "this may be a workbook that somebody has edited, so it is kept; choose another name")
    if b"*An unofficial sheet, made with davegui." in data and not data.startswith((b"%PDF-", b"\x89PNG")):
        if not _is_as_exported(path, data):
            raise FileError(
                path, "this file may have been edited since it was exported, so it is kept; choose another name"
            )
    elif data and not _is_our_export(data):
        raise FileError(path, "this file is not an export of davegui's, so it is kept; choose another name")


def _is_our_export(data: bytes) -> bool:
    if data.startswith(b"%PDF-"):
        return any(creator in data for creator in _OUR_PDF_CREATORS)
    return data.startswith(b"\x89PNG") and b"tEXtSoftware\0davegui" in data


def _is_as_exported(path: Path, data: bytes) -> bool:
    try:
        return _record_of_export(path).read_bytes() == id_from_bytes(data).encode()
    except OSError:
        return False


def create(path: Path, data: bytes) -> None:
    """Write a new file, and raise `FileError` if the path exists already."""
    if os.path.lexists(path):
        raise FileError(path, "this file exists already; choose another name")
    write(path, data)
