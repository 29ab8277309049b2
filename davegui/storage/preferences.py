"""The preferences that the window remembers between runs.

The preferences file holds none of the user's work, so a broken file is simply ignored.
"""

from contextlib import suppress
from typing import Annotated, Literal

import msgspec

from davegui.storage.errors import FileError
from davegui.storage.folders import data_folder, ensure_folder, is_unicode
from davegui.storage.safe_write import write

MAX_RECENT_FILES = 10
ZOOMS = (80, 90, 100, 110, 125, 150, 175, 200)

Theme = Literal["system", "light", "dark", "contrast"]


class OpenTab(msgspec.Struct):
    """A tab that was open when the app closed, and is opened again at the next start."""

    file: bytes = b""  # the file's path, or empty for the start page
    page: str = ""
    in_front: bool = False


class Preferences(msgspec.Struct):
    """The user's display and printing options, recent files, open tabs and window layout."""

    theme: Theme = "system"
    paper: Literal["a4", "letter"] | None = None  # None follows the locale
    layout: Literal["full", "compact", "cards", "sleeves"] = "full"
    ink_saver: bool = False
    print_notes: bool = True
    tumble: bool = True  # whether rolled dice are animated
    real_dice: bool = False
    current_trackers: bool = False  # whether a sheet shows the trackers' current values
    side_panel: bool = True  # whether the sheet's preview is open while building
    zoom: Annotated[int, msgspec.Meta(ge=ZOOMS[0], le=ZOOMS[-1])] = 100
    by_setting: bool = False  # whether the start page groups its cards by Setting
    tabs: list[OpenTab] = []
    recent: list[str] = []
    geometry: bytes = b""

    def remember(self, path: str) -> None:
        """Put a path first in the list of recent files, provided that JSON can hold it."""
        if is_unicode(path):
            self.recent = [path, *(other for other in self.recent if other != path)][:MAX_RECENT_FILES]

    def save(self) -> None:
        """Write the preferences to the data folder, ignoring any failure."""
        with suppress(FileError):
            write(ensure_folder(data_folder()) / "preferences.json", msgspec.json.encode(self))


def load_preferences() -> Preferences:
    """Return the saved preferences, or the defaults if they cannot be read."""
    try:
        return msgspec.json.decode((data_folder() / "preferences.json").read_bytes(), type=Preferences)
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError):
        return Preferences()
