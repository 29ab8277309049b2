"""The one way that anything is written: the old file stays whole until the new one is."""

import os
from pathlib import Path

from PySide6.QtCore import QIODevice, QSaveFile

from davegui.storage.errors import FileError


def write(path: Path, data: bytes) -> None:
    if path.is_file() and not path.stat().st_mode & 0o222:
        raise FileError(path, "the file is read-only")
    file = QSaveFile(os.fspath(path))
    # commit() alone reports success on a full disk, and puts a truncated file in place of the good one.
    whole = file.open(QIODevice.OpenModeFlag.WriteOnly) and file.write(data) == len(data) and file.flush()
    if not (whole and file.commit()):
        cause = file.errorString() if path.parent.is_dir() else "its folder does not exist"
        file.cancelWriting()
        raise FileError(path, cause)


def write_pdf(path: Path, data: bytes) -> None:
    check_pdf_target(path)
    write(path, data)


def check_pdf_target(path: Path) -> None:
    """A PDF replaces an earlier PDF and nothing else, so it can never overwrite its own source."""
    try:
        if path.exists() and not path.is_file():
            raise FileError(path, "this is not a file; choose another name")
        with path.open("rb") as file:
            start = file.read(5)
    except FileNotFoundError:
        return
    except OSError as error:
        raise FileError(path, error) from None
    if start not in (b"", b"%PDF-"):
        raise FileError(path, "this file is not a PDF, so it is left as it is; choose another name")


def create(path: Path, data: bytes) -> None:
    if os.path.lexists(path):
        raise FileError(path, "this file exists already; choose another name")
    write(path, data)
