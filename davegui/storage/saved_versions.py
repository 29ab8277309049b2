"""The last few saved versions of each file, kept in the data folder.

The versions of each path have their own folder. Each version's file name holds the time it was saved and a tag made
from the id of its character, Setting or Table. The tag finds a file's versions after the file has moved, and the folder
finds them after the file has become unreadable.
"""

import os
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from davegui.rules.basics.ids import id_from_name
from davegui.storage.errors import FileError
from davegui.storage.folders import data_folder, ensure_folder, safe_file_name
from davegui.storage.formats import FileValue, load, read_bytes
from davegui.storage.safe_write import write

MAX_VERSIONS = 10  # versions for each path

_VERSION_NAME = re.compile(r"(\d+)(?: (\w+))?")
_FIRST_ID = re.compile(rb'"id":\s*"([^"\\]+)"')
_UNKNOWN_TAG = "unknown"


class SavedVersion(NamedTuple):
    """One saved version of a file: when it was saved, and where the copy is kept."""

    nanoseconds: int
    file: Path

    @property
    def saved_at(self) -> float:
        """The time of the save, in seconds since the epoch."""
        return self.nanoseconds / 1e9


def _versions_folder() -> Path:
    return data_folder() / "versions"


def _folder_for(path: Path) -> Path:
    """Return the folder that holds the versions that were saved at a path."""
    return _versions_folder() / safe_file_name(path.stem, f" {zlib.crc32(os.fsencode(path)):08x}")


def _versions_in(folder: Path, pattern: str) -> list[SavedVersion]:
    """Return the versions in a folder whose file names match a glob pattern, newest first."""
    names = ((_VERSION_NAME.fullmatch(file.stem), file) for file in folder.glob(pattern))
    return sorted((SavedVersion(int(name[1]), file) for name, file in names if name), reverse=True)


def _tag_for_id(identity: str) -> str:
    """Return a tag for an id that is safe in a file name. An id that was typed by hand could hold any text."""
    return id_from_name(identity)


def _tag_for_file(path: Path, data: bytes | None = None) -> str:
    """Return the tag for the id inside a file, or a placeholder if the file cannot be read."""
    try:
        return _tag_for_id(load(path, data, fit=False).identity)
    except FileError:
        return _UNKNOWN_TAG


def _tag_old_versions() -> None:
    """Add tags to the names of versions that version 1 of the app kept, which were named only for their time."""
    for file in list(_versions_folder().glob("*/*.json")):
        if file.stem.isdecimal():
            with suppress(OSError):
                file.rename(file.with_stem(f"{file.stem} {_tag_for_file(file)}"))


def saved_versions(path: Path | None, identity: str = "") -> list[SavedVersion]:
    """Return the versions that were saved at this path, and those with this id saved anywhere, newest first."""
    _tag_old_versions()
    at_this_path = _versions_in(_folder_for(path), "*.json") if path else []
    with_this_id = _versions_in(_versions_folder(), f"*/* {_tag_for_id(identity)}.json") if identity else []
    return sorted({*at_this_path, *with_this_id}, reverse=True)


def last_good(path: Path, damaged: bytes) -> tuple[SavedVersion, FileValue] | None:
    """Return the newest readable version of a damaged file together with its content, or None.

    The damaged bytes are searched for an id, which finds the versions even if the file was moved.
    """
    found = _FIRST_ID.search(damaged, 0, 200)
    identity = found[1].decode(errors="replace") if found else ""
    for version in saved_versions(path, identity):
        with suppress(FileError):
            return version, load(version.file)
    return None


def _store_version(path: Path, data: bytes, tag: str = "") -> None:
    """Store the data as the newest version of a path, unless it is that already, and delete the oldest versions."""
    older = _versions_in(_folder_for(path), "*.json")
    with suppress(FileError):
        if older and read_bytes(older[0].file) == data:
            return
    try:
        saved = path.stat().st_mtime_ns
        earliest = older[0].nanoseconds + 1000 if older else 0  # the new version must sort as the newest
        stamp = max(saved, earliest)
        write(ensure_folder(_folder_for(path)) / f"{stamp} {tag or _tag_for_file(path, data)}.json", data)
        for version in older[MAX_VERSIONS - 1 :]:
            version.file.unlink()
    except OSError as error:
        raise FileError(path, error) from None


def keep_version(path: Path, data: bytes, identity: str) -> None:
    """Store the data that a file now holds as a saved version. A failure, such as a full disk, is ignored."""
    with suppress(FileError):
        _store_version(path, data, _tag_for_id(identity))


def write_versioned(path: Path, data: bytes, identity: str, must_keep: bool = False) -> None:
    """Write a file, and keep both its old and its new content as saved versions.

    The old content is kept in case another program wrote it. A full or missing data folder does not stop the save,
    unless `must_keep` is set.
    """
    try:
        if path.is_file():
            _store_version(path, read_bytes(path))
    except FileError as error:
        if must_keep:
            cause = f"what it holds now could not be kept ({error.cause}), so it is left as it is; use Save As"
            raise FileError(path, cause) from None
    write(path, data)
    keep_version(path, data, identity)
