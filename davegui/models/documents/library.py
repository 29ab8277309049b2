"""The library of characters and Tables that the start page lists."""

import os
import time
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from davegui.models.background import BackgroundWork
from davegui.rules.setting.setting import Setting
from davegui.storage import library as store
from davegui.storage.formats import FileValue
from davegui.storage.library import LibraryCard, LibraryIndex
from davegui.storage.preferences import Preferences

NOTE_MS = 1000  # The delay between using a file and recording that on disk.


class Library(QObject):
    """Keeps a card for each character and Table that was opened or saved, or that is in the user's chosen folder.

    The cards are stored in an index on disk, and are brought up to date by a scan that runs between events.
    """

    changed = Signal()

    def __init__(self, parent: QObject, preferences: Preferences) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self._queued_files: dict[Path, tuple[FileValue, float]] = {}
        self._dirty = False  # Whether the cards differ from the index on disk.
        self.scanning = BackgroundWork(self)
        self.scanning.progressed.connect(self._show_new_cards)
        self.scanning.finished.connect(self._finish_scan)
        self._save_timer = QTimer(self)
        self._save_timer.setSingleShot(True)
        self._save_timer.timeout.connect(self.flush)

    @cached_property
    def _index(self) -> LibraryIndex:
        """The index on disk, read on first use. If there is no index yet, it starts with the recent files."""
        return store.load_index() or LibraryIndex(
            [LibraryCard(os.fsencode(path), opened=True) for path in self._preferences.recent]
        )

    @cached_property
    def _cards(self) -> dict[bytes, LibraryCard]:
        return {card.file: card for card in self._index.cards}

    @property
    def cards(self) -> list[LibraryCard]:
        """The cards of all known characters and Tables."""
        self._add_queued_files()
        return [card for card in self._cards.values() if card.kind != "other"]

    @property
    def folder(self) -> Path | None:
        """The folder that the user chose to have listed, if any."""
        return Path(os.fsdecode(self._index.folder)) if self._index.folder else None

    def note(self, path: Path, value: FileValue) -> None:
        """Record that a file was just opened or saved. Its card is made later, so that the caller does not wait."""
        if not isinstance(value, Setting):
            self._queued_files[path] = value, time.time()
            self._save_timer.start(NOTE_MS)

    def _add_queued_files(self) -> None:
        """Make or update the cards of the files that were queued by `note`."""
        queued, self._queued_files = self._queued_files, {}
        for path, (value, when) in queued.items():
            self._index.off_list.discard(os.fsencode(path))
            self._store_card(store.refreshed(LibraryCard(os.fsencode(path), played=when, opened=True), value))

    def _store_card(self, card: LibraryCard) -> None:
        """Add or update a card. If a known file has moved to this card's path, remove the card of the old path."""
        known = self._cards.get(card.file)
        if card != known:
            self._dirty = True
            self._cards[card.file] = card
        if known is None and card.id:
            for other in [other for other in self._cards.values() if other.id == card.id and other is not card]:
                if other.kind == card.kind and not other.path.exists():
                    del self._cards[other.file]  # The file has moved to the new card's path.

    def remove(self, card: LibraryCard) -> None:
        """Remove a card from the list, and keep later scans from adding it again. The file is not touched."""
        self._cards.pop(card.file, None)
        self._index.off_list.add(card.file)
        self._dirty = True
        self.flush()
        self.changed.emit()

    def set_folder(self, folder: Path | None) -> None:
        """Choose the folder to list. Cards from the old folder are removed, unless their files were ever opened."""
        self._add_queued_files()
        old = self._index.folder
        for card in list(self._cards.values()):
            if old and card.file.startswith(old + os.fsencode(os.sep)) and not card.opened:
                del self._cards[card.file]
        self._index.folder = os.fsencode(folder.resolve()) if folder else b""
        self._index.off_list.clear()
        self._dirty = True
        self.scan()
        self.changed.emit()

    def scan(self) -> None:
        """Start checking every file again, a few at a time between events."""
        self.scanning.start(self._scan_steps())

    def _scan_steps(self) -> Iterator[None]:
        """Refresh each known card, and then add the folder's new files, yielding after each file."""
        for file in list(self._cards):
            if card := self._cards.get(file):
                self._store_card(store.refreshed(card))
            yield
        if not self._index.folder:
            return
        for found in store.files_in(self._index.folder):
            if found and found not in self._cards and found not in self._index.off_list:
                self._store_card(store.refreshed(LibraryCard(found)))
            yield

    def _show_new_cards(self) -> None:
        if self._dirty:
            self.changed.emit()

    def _finish_scan(self) -> None:
        if self._dirty:
            self.flush()
            store.prune_thumbnails(self._index.cards)
            self.changed.emit()

    def flush(self) -> None:
        """Write the index to disk if any card has changed."""
        self._add_queued_files()
        if self._dirty:
            self._dirty = False
            self._index.cards = [
                card for card in self._cards.values() if card.kind != "other" or card.trouble != "missing"
            ]
            store.save_index(self._index)

    def shut_down(self) -> None:
        self.scanning.cancel()
        self._save_timer.stop()
        self.flush()
