"""The library: an index of the characters and Tables on this computer, so the start page need not open every file.

The files belong to the user and stay where they are. The index holds none of the user's work, so a broken index is
simply started again.
"""

import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from davegui.art import art_of
from davegui.rules.basics.values import Value
from davegui.rules.basics.words import with_count
from davegui.rules.character.framing import Framing
from davegui.rules.character.traits import traits
from davegui.rules.directing.table import Table
from davegui.rules.setting.setting import CATEGORIES, Setting
from davegui.storage.errors import FileError
from davegui.storage.folders import data_folder, ensure_folder
from davegui.storage.formats import FileValue, load
from davegui.storage.safe_write import write

MAX_FOLDER_DEPTH = 3  # how many levels of subfolders are searched inside the chosen folder


class LibraryCard(Value, frozen=True):
    """A summary of one character or Table file, which the start page shows as a card."""

    file: bytes  # the path, as bytes because a path need not be valid text
    kind: Literal["character", "table", "other"] = "other"
    id: str = ""
    name: str = ""
    concept: str = ""
    setting: str = ""
    size: str = ""  # a character's XP or a Table's number of members, in words
    art: str = ""
    framing: Framing = Framing()
    portrait: str = ""  # the name of a file in the thumbnails folder
    stamp: tuple[int, int] = (0, 0)  # the file's modification time and size when it was last read
    played: float = 0  # when the file was last opened or changed, in seconds since the epoch
    opened: bool = False  # whether the user has opened the file, rather than the folder search finding it
    trouble: Literal["", "missing", "unreadable"] = ""

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.file))


class LibraryIndex(msgspec.Struct):
    """The library as it is saved: its cards, and where to search for more files."""

    cards: list[LibraryCard] = []
    folder: bytes = b""  # the folder that the user chose to have searched
    off_list: set[bytes] = set()  # files that the user removed from the library, which the search must skip


def thumbnail_folder() -> Path:
    return data_folder() / "thumbnails"


def load_index() -> LibraryIndex | None:
    """Return the saved library, or None if it is missing or cannot be read."""
    try:
        return msgspec.json.decode((data_folder() / "library.json").read_bytes(), type=LibraryIndex)
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError):
        return None


def save_index(index: LibraryIndex) -> None:
    """Write the library to the data folder, ignoring any failure."""
    with suppress(FileError):
        write(ensure_folder(data_folder()) / "library.json", msgspec.json.encode(index))


def _save_thumbnail(portrait: bytes) -> str:
    """Save a portrait in the thumbnails folder. Return its file name, or "" if it could not be saved."""
    name = f"{zlib.crc32(portrait):08x}-{len(portrait)}"
    with suppress(OSError, FileError):
        if not (thumbnail_folder() / name).exists():
            (ensure_folder(thumbnail_folder()) / name).write_bytes(portrait)
        return name
    return ""


def prune_thumbnails(cards: list[LibraryCard]) -> None:
    """Delete every thumbnail that none of the cards uses."""
    wanted = {card.portrait for card in cards}
    with suppress(OSError):
        for file in thumbnail_folder().iterdir():
            if file.name not in wanted:
                file.unlink()


def size_text(value: FileValue) -> str:
    """Return a character's XP, a Table's number of members or a Setting's number of entries, in words."""
    if isinstance(value, Setting):
        return with_count(sum(len(getattr(value, category)) for category in CATEGORIES), "entry", "entries")
    return with_count(len(value.cast), "member") if isinstance(value, Table) else f"{traits(value).xp_earned:,} XP"


def card_of(value: FileValue, file: bytes = b"") -> LibraryCard:
    """Return the card for a character or Table, and save its thumbnail. A Setting gets a card of the kind "other"."""
    if isinstance(value, Setting):
        return LibraryCard(file)
    card = LibraryCard(
        file, "table", value.identity, value.title[:100], setting=value.setting[:100], size=size_text(value)
    )
    if isinstance(value, Table):
        player_characters = ", ".join(character.title for character in value.cast if character.is_player)
        return replace(card, concept=player_characters[:200], art="director-chair")
    portrait = _save_thumbnail(value.portrait) if value.portrait else ""
    return replace(
        card, kind="character", concept=value.concept[:200], art=art_of(value), portrait=portrait, framing=value.framing
    )


def refreshed(card: LibraryCard, value: FileValue | None = None) -> LibraryCard:
    """Return the card brought up to date with its file.

    The file is read only if it has changed and the caller has not passed its content as `value`.
    """
    try:
        stat = os.stat(card.file)  # noqa: PTH116  (making a Path would double the time for a large library)
    except (OSError, ValueError):
        return card if card.trouble == "missing" else replace(card, trouble="missing", stamp=(0, 0))
    stamp = stat.st_mtime_ns, stat.st_size
    lacks_art = card.kind != "other" and not (card.art or card.trouble)  # It was made by an older version.
    if stamp == card.stamp and value is None and not lacks_art:
        return card
    try:
        fresh = card_of(value or load(card.path), card.file)
    except FileError:
        fresh = replace(card, trouble="unreadable")
    return replace(fresh, stamp=stamp, opened=card.opened, played=max(card.played, stat.st_mtime))


def files_in(folder: bytes, depth: int = MAX_FOLDER_DEPTH) -> Iterator[bytes | None]:
    """Yield the path of each .json file in a folder and its subfolders, skipping hidden files and folders.

    None is yielded for every other folder entry, so that the caller can pause while searching a huge folder.
    """
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            hidden = entry.name.startswith(b".")
            if not hidden and depth and entry.is_dir(follow_symlinks=False):
                yield from files_in(entry.path, depth - 1)
            is_json_file = not hidden and entry.name.lower().endswith(b".json") and entry.is_file()
            yield entry.path if is_json_file else None
