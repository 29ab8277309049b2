"""The last few saved versions of each file, kept in the data folder."""

import os
import time
import zlib
from contextlib import suppress
from pathlib import Path

from davegui.storage.errors import FileError
from davegui.storage.folders import data_folder, file_name, made
from davegui.storage.formats import read_bytes
from davegui.storage.safe_write import write

KEPT = 10


def _folder(path: Path) -> Path:
    return data_folder() / "versions" / file_name(path.stem, f" {zlib.crc32(os.fsencode(path)):08x}")


def versions(path: Path) -> list[Path]:
    """Newest first. Each is named for the nanosecond at which it was saved."""
    found = (version for version in _folder(path).glob("*.json") if version.stem.isdecimal())
    return sorted(found, key=saved_at, reverse=True)


def saved_at(version: Path) -> float:
    return int(version.stem) / 1e9


def _keep(path: Path) -> None:
    # A data folder that is full or missing must not stand in the way of the save itself.
    with suppress(FileError, OSError):
        data, older = read_bytes(path), versions(path)
        if not older or read_bytes(older[0]) != data:
            stamp = max(time.time_ns(), int(older[0].stem) + 1000) if older else path.stat().st_mtime_ns
            write(made(_folder(path)) / f"{stamp}.json", data)
            for version in older[KEPT - 1 :]:
                version.unlink()


def write_versioned(path: Path, data: bytes) -> None:
    """Keeps what the file held before as well, in case another program put it there."""
    _keep(path)
    write(path, data)
    _keep(path)
