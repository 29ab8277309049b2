"""The characters and Tables that the start page lists: each that was opened or saved, and those in a chosen folder."""

import os
import time
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from davegui.models.slices import finishes_within
from davegui.rules.basics.memory import forget_all
from davegui.rules.setting.setting import Setting
from davegui.storage import collection as store
from davegui.storage.collection import Card, CardIndex
from davegui.storage.formats import Saved
from davegui.storage.preferences import Preferences

SLICE = 0.006  # seconds of reading between one look at the user's clicks and the next
SHOW_EVERY = 0.25  # seconds, while files are being found
NOTE_MS = 1000


class CardLibrary(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, preferences: Preferences) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self._noted: dict[Path, tuple[Saved, float]] = {}
        self._scan: Iterator[None] | None = None
        self._dirty = False  # against the index on disk
        self._shown_at = 0.0
        self._scanning = QTimer(self)
        self._scanning.timeout.connect(self._scan_a_little)
        self._noting = QTimer(self)
        self._noting.setSingleShot(True)
        self._noting.timeout.connect(self.flush)

    @cached_property
    def _index(self) -> CardIndex:
        """Read when it is first wanted. The first time of all, it starts from the recent files."""
        return store.load_index() or CardIndex(
            [Card(os.fsencode(path), opened=True) for path in self._preferences.recent]
        )

    @cached_property
    def _cards(self) -> dict[bytes, Card]:
        return {card.file: card for card in self._index.cards}

    @property
    def cards(self) -> list[Card]:
        self._take_notes()
        return [card for card in self._cards.values() if card.kind != "other"]

    @property
    def folder(self) -> Path | None:
        return Path(os.fsdecode(self._index.folder)) if self._index.folder else None

    def note(self, path: Path, value: Saved) -> None:
        """The file has just been opened or saved. That waits for no index."""
        if not isinstance(value, Setting):
            self._noted[path] = value, time.time()
            self._noting.start(NOTE_MS)

    def _take_notes(self) -> None:
        noted, self._noted = self._noted, {}
        for path, (value, when) in noted.items():
            self._index.off_list.discard(os.fsencode(path))
            self._put(store.refreshed(Card(os.fsencode(path), played=when, opened=True), value))

    def _put(self, card: Card) -> None:
        known = self._cards.get(card.file)
        if card != known:
            self._dirty = True
            self._cards[card.file] = card
        if known is None and card.id:
            for other in [other for other in self._cards.values() if other.id == card.id and other is not card]:
                if other.kind == card.kind and not other.path.exists():
                    del self._cards[other.file]  # it has moved here

    def take_off(self, card: Card) -> None:
        self._cards.pop(card.file, None)
        self._index.off_list.add(card.file)
        self._dirty = True
        self.flush()
        self.changed.emit()

    def set_folder(self, folder: Path | None) -> None:
        """What only the old folder had put on the list goes with it."""
        self._take_notes()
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
        """Look at every file again, a little at a time."""
        self._scan = self._looks()
        self._shown_at = time.monotonic()
        self._scanning.start(0)

    def _looks(self) -> Iterator[None]:
        for file in list(self._cards):
            if card := self._cards.get(file):
                self._put(store.refreshed(card))
            yield
        for found in store.files_in(self._index.folder) if self._index.folder else ():
            if found and found not in self._cards and found not in self._index.off_list:
                self._put(store.refreshed(Card(found)))
            yield

    def _scan_a_little(self) -> None:
        if self._scan and not finishes_within(self._scan, SLICE):
            if self._dirty and (now := time.monotonic()) > self._shown_at + SHOW_EVERY:
                self._shown_at = now
                self.changed.emit()
            return
        self._scan = None
        self._scanning.stop()
        if self._dirty:
            self.flush()
            store.prune_thumbnails(self._index.cards)
            forget_all()
            self.changed.emit()

    def flush(self) -> None:
        self._take_notes()
        if self._dirty:
            self._dirty = False
            self._index.cards = [
                card for card in self._cards.values() if card.kind != "other" or card.trouble != "missing"
            ]
            store.save_index(self._index)

    def shut_down(self) -> None:
        self._scanning.stop()
        self._noting.stop()
        self.flush()
