"""Finding the app's data folder, creating folders, and making file names that every file system accepts."""

import os
import re
from pathlib import Path

from platformdirs import user_data_dir

from davegui.storage.errors import FileError

_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])\s*(\.|$)", re.IGNORECASE)


def data_folder() -> Path:
    """Return the folder that holds the app's own data. The variable DAVEGUI_HOME overrides the usual place."""
    # Qt would name the same folder, but `davegui check` reads the installed Settings without loading Qt.
    return Path(os.environ.get("DAVEGUI_HOME") or user_data_dir("davegui", appauthor=False))


def ensure_folder(folder: Path) -> Path:
    """Create the folder if it does not exist, and return it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(folder, error) from None
    return folder


def is_unicode(path: Path | str) -> bool:
    """Return whether a path is valid Unicode. On Linux, a name from an old disk or archive may not be."""
    return not re.search("[\ud800-\udfff]", os.fspath(path))


def safe_file_name(name: str, suffix: str) -> str:
    """Return a file name that is valid on every system, made from any text and a suffix."""
    stem = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f\x7f]', " ", name).split())
    stem = stem.encode(errors="ignore")[:120].decode(errors="ignore").strip(" .") or "Unnamed"
    if _RESERVED_ON_WINDOWS.match(stem):
        stem = "_" + stem
    return stem + suffix
