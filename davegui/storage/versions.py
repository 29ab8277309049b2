"""The last few saved versions of each file, kept in the data folder.

Each path has a folder, and each version is named for its time and for whose it is. So the versions of a file are found
after it has moved, and those at a path are found after the file there has become unreadable.
"""

import os
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from davegui.rules.basics.identity import id_of
from davegui.storage.errors import FileError
from davegui.storage.folders import data_folder, file_name, made
from davegui.storage.formats import Saved, load, read_bytes
from davegui.storage.safe_write import write

KEPT = 10

_NAME = re.compile(r"(\d+)(?: (\w+))?")
_FIRST_ID = re.compile(rb'"id":\s*"([^"\\]+)"')
_NOBODY = "unknown"


class Version(NamedTuple):
    nanoseconds: int
    file: Path

    @property
    def saved_at(self) -> float:
        return self.nanoseconds / 1e9


def _root() -> Path:
    return data_folder() / "versions"


def _folder(path: Path) -> Path:
    return _root() / file_name(path.stem, f" {zlib.crc32(os.fsencode(path)):08x}")


def _listed(folder: Path, pattern: str) -> list[Version]:
    """Newest first."""
    names = ((_NAME.fullmatch(file.stem), file) for file in folder.glob(pattern))
    return sorted((Version(int(name[1]), file) for name, file in names if name), reverse=True)


def _tag(identity: str) -> str:
    return id_of(identity)  # an id that was typed by hand could be anything


def _tag_of(path: Path, data: bytes | None = None) -> str:
    try:
        return _tag(load(path, data, fit=False).identity)
    except FileError:
        return _NOBODY


def _tag_old_versions() -> None:
    """Version 1 named them for their time alone."""
    for file in list(_root().glob("*/*.json")):
        if file.stem.isdecimal():
            with suppress(OSError):
                file.rename(file.with_stem(f"{file.stem} {_tag_of(file)}"))


def versions(path: Path | None, identity: str = "") -> list[Version]:
    """Those that were saved at that path, and those of that identity wherever they were saved. Newest first."""
    _tag_old_versions()
    here = _listed(_folder(path), "*.json") if path else []
    anywhere = _listed(_root(), f"*/* {_tag(identity)}.json") if identity else []
    return sorted({*here, *anywhere}, reverse=True)


def last_good(path: Path, damaged: bytes) -> tuple[Version, Saved] | None:
    """The newest version that can be read. A file that was damaged after a move may still show its id."""
    found = _FIRST_ID.search(damaged, 0, 200)
    for version in versions(path, found[1].decode(errors="replace") if found else ""):
        with suppress(FileError):
            return version, load(version.file)
    return None


def _keep(path: Path, data: bytes, tag: str = "") -> None:
    older = _listed(_folder(path), "*.json")
    with suppress(FileError):
        if older and read_bytes(older[0].file) == data:
            return
    try:
        saved = path.stat().st_mtime_ns
        stamp = max(saved, older[0].nanoseconds + 1000) if older else max(saved, 0)
        write(made(_folder(path)) / f"{stamp} {tag or _tag_of(path, data)}.json", data)
        for version in older[KEPT - 1 :]:
            version.file.unlink()
    except OSError as error:
        raise FileError(path, error) from None


def keep_version(path: Path, data: bytes, identity: str) -> None:
    """Of what the file holds now, if there is room."""
    with suppress(FileError):
        _keep(path, data, _tag(identity))


def write_versioned(path: Path, data: bytes, identity: str, must_keep: bool = False) -> None:
    """Keeps what the file held before as well, in case another program put it there.

    A data folder that is full or missing does not stand in the way of a save, unless `must_keep` is set.
    """
    try:
        if path.is_file():
            _keep(path, read_bytes(path))
    except FileError as error:
        if must_keep:
            cause = f"what it holds now could not be kept ({error.cause}), so it is left as it is; use Save As"
            raise FileError(path, cause) from None
    write(path, data)
    keep_version(path, data, identity)
