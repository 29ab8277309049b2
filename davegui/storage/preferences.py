"""What the window remembers between runs. None of it is anybody's work, so a broken file is simply ignored."""

from contextlib import suppress
from typing import Annotated, Literal

import msgspec

from davegui.storage.errors import FileError
from davegui.storage.folders import data_folder, made
from davegui.storage.safe_write import write

MOST_RECENT = 10
ZOOMS = (80, 90, 100, 110, 125, 150, 175, 200)

Theme = Literal["system", "light", "dark", "contrast"]


class OpenTab(msgspec.Struct):
    file: bytes = b""  # none for the start page
    page: str = ""
    in_front: bool = False


class Preferences(msgspec.Struct):
    theme: Theme = "system"
    paper: Literal["a4", "letter"] | None = None  # None follows the locale
    layout: Literal["full", "compact", "cards"] = "full"
    ink_saver: bool = False
    print_notes: bool = True
    tumble: bool = True
    real_dice: bool = False
    current_trackers: bool = False
    side_panel: bool = True
    zoom: Annotated[int, msgspec.Meta(ge=ZOOMS[0], le=ZOOMS[-1])] = 100
    by_setting: bool = False
    tabs: list[OpenTab] = []
    recent: list[str] = []
    geometry: bytes = b""
    splitter: bytes = b""

    def remember(self, path: str) -> None:
        self.recent = [path, *(other for other in self.recent if other != path)][:MOST_RECENT]

    def save(self) -> None:
        with suppress(FileError):
            write(made(data_folder()) / "preferences.json", msgspec.json.encode(self))


def load_preferences() -> Preferences:
    try:
        return msgspec.json.decode((data_folder() / "preferences.json").read_bytes(), type=Preferences)
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError):
        return Preferences()
