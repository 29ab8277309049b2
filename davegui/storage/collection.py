"""What the start page knows of each character and Table on this computer, so that it need not open them all.

The files are their owners', and stay where they are. None of this is anybody's work: a broken index is started anew.
"""

import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.basics.values import Value
from davegui.rules.character.traits import traits
from davegui.rules.directing import comparison
from davegui.rules.directing.table import Table
from davegui.rules.setting.setting import Setting
from davegui.storage.errors import FileError
from davegui.storage.folders import data_folder, made
from davegui.storage.formats import Saved, load
from davegui.storage.safe_write import write

DEPTH = 3  # of the folders inside the chosen one that are looked into


class Card(Value, frozen=True):
    file: bytes  # a path need not be text
    kind: Literal["character", "table", "other"] = "other"
    id: str = ""
    name: str = ""
    concept: str = ""
    setting: str = ""
    size: str = ""  # its XP, or its members
    best: Stat | None = None
    portrait: str = ""  # the name of a file among the thumbnails
    stamp: tuple[int, int] = (0, 0)  # the file's time and size when it was read
    played: float = 0
    opened: bool = False  # in the app, and not only found in the folder
    trouble: Literal["", "missing", "unreadable"] = ""

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.file))


class CardIndex(msgspec.Struct):
    cards: list[Card] = []
    folder: bytes = b""
    off_list: set[bytes] = set()  # the files that were taken off the list, and would otherwise be found again


def thumbnails() -> Path:
    return data_folder() / "thumbnails"


def load_index() -> CardIndex | None:
    try:
        return msgspec.json.decode((data_folder() / "library.json").read_bytes(), type=CardIndex)
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError):
        return None


def save_index(index: CardIndex) -> None:
    with suppress(FileError):
        write(made(data_folder()) / "library.json", msgspec.json.encode(index))


def _thumbnail(portrait: bytes) -> str:
    name = f"{zlib.crc32(portrait):08x}-{len(portrait)}"
    with suppress(OSError, FileError):
        if not (thumbnails() / name).exists():
            (made(thumbnails()) / name).write_bytes(portrait)
        return name
    return ""


def prune_thumbnails(cards: list[Card]) -> None:
    wanted = {card.portrait for card in cards}
    with suppress(OSError):
        for file in thumbnails().iterdir():
            if file.name not in wanted:
                file.unlink()


def card_of(value: Saved, file: bytes = b"") -> Card:
    if isinstance(value, Setting):
        return Card(file)
    card = Card(
        file, "table", value.identity, value.title[:100], setting=value.setting[:100], size=comparison.size(value)
    )
    if isinstance(value, Table):
        return replace(
            card, concept=", ".join(character.title for character in value.cast if character.is_player)[:200]
        )
    best = max(STATS, key=traits(value).stats.__getitem__)
    portrait = _thumbnail(value.portrait) if value.portrait else ""
    return replace(card, kind="character", concept=value.concept[:200], best=best, portrait=portrait)


def refreshed(card: Card, value: Saved | None = None) -> Card:
    """The card as its file now is, which is read only if it has changed and `value` does not say what it holds."""
    try:
        stat = os.stat(card.file)  # noqa: PTH116  (a Path would double the cost of a thousand)
    except (OSError, ValueError):
        return card if card.trouble == "missing" else replace(card, trouble="missing", stamp=(0, 0))
    stamp = stat.st_mtime_ns, stat.st_size
    if stamp == card.stamp and value is None:
        return card
    try:
        fresh = card_of(value or load(card.path), card.file)
    except FileError:
        fresh = replace(card, trouble="unreadable")
    return replace(fresh, stamp=stamp, opened=card.opened, played=max(card.played, stat.st_mtime))


def files_in(folder: bytes, depth: int = DEPTH) -> Iterator[bytes | None]:
    """Each .json file, and None for each other thing looked at, so that a caller can pause in a huge folder."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            hidden = entry.name.startswith(b".")
            if not hidden and depth and entry.is_dir(follow_symlinks=False):
                yield from files_in(entry.path, depth - 1)
            yield entry.path if not hidden and entry.name.lower().endswith(b".json") and entry.is_file() else None
