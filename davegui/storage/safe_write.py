"""The one way that anything is written: the old file stays whole until the new one is."""

import os
import stat
from pathlib import Path

from PySide6.QtCore import QIODevice, QSaveFile

from davegui.storage.errors import FileError
from davegui.storage.formats import MOST_BYTES


def write(path: Path, data: bytes) -> None:
    if len(data) > MOST_BYTES:
        raise FileError(path, "this would be over 64 MB, which is the most that davegui reads; split it first")
    _replace(path, data)


def write_pdf(path: Path, data: bytes) -> None:
    check_pdf_target(path)
    _replace(path, data)


def _replace(path: Path, data: bytes) -> None:
    if _is_there(path) and not path.stat().st_mode & 0o222:
        raise FileError(path, "the file is read-only")
    file = QSaveFile(os.fspath(path.absolute()))  # Qt reads a leading colon as one of its own resources
    # commit() alone reports success on a full disk, and puts a truncated file in place of the good one.
    whole = file.open(QIODevice.OpenModeFlag.WriteOnly) and file.write(data) == len(data) and file.flush()
    if not (whole and file.commit()):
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


def check_pdf_target(path: Path) -> None:
    """A PDF replaces an earlier PDF and nothing else, so it can never overwrite its own source."""
    if not _is_there(path):
        return
    try:
        with path.open("rb") as file:
            start = file.read(5)
    except OSError as error:
        raise FileError(path, error) from None
    if start not in (b"", b"%PDF-"):
        raise FileError(path, "this file is not a PDF, so it is left as it is; choose another name")


def create(path: Path, data: bytes) -> None:
    if os.path.lexists(path):
        raise FileError(path, "this file exists already; choose another name")
    write(path, data)
