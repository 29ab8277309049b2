"""The app's own folders, and names that every file system accepts."""

import os
import re
from pathlib import Path

from platformdirs import user_data_dir

from davegui.storage.errors import FileError

_RESERVED = re.compile(r"(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])\s*(\.|$)", re.IGNORECASE)


def data_folder() -> Path:
    # Not Qt's answer, which is the same, because `davegui check` reads the installed Settings and starts without Qt.
    return Path(os.environ.get("DAVEGUI_HOME") or user_data_dir("davegui", appauthor=False))


def made(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(folder, error) from None
    return folder


def file_name(name: str, suffix: str) -> str:
    stem = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f\x7f]', " ", name).split())
    stem = stem.encode()[:120].decode(errors="ignore").strip(" .") or "Unnamed"
    return ("_" if _RESERVED.match(stem) else "") + stem + suffix
