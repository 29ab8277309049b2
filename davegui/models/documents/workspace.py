"""The open documents, and everything that keeps them from being lost: saving, drafts and crash recovery."""

from itertools import count
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from davegui.models.documents.character_sources import companion_source, member_source
from davegui.models.documents.document import Document, Source, holds
from davegui.models.documents.file_watcher import FileWatcher
from davegui.rules.basics.values import put_at
from davegui.rules.building.companions import with_new_ids
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.setting.setting import Setting
from davegui.storage.drafts import Drafts, FileOrigin, discard, origin_of
from davegui.storage.errors import FileError
from davegui.storage.formats import FileValue, encode, load, read_bytes, with_save_time
from davegui.storage.saved_versions import write_versioned

DRAFT_MS = 1500


class CharacterLocation(NamedTuple):
    """Identifies an open character by the number of its document, its seat at a Table, or its id as a companion."""

    document: int
    seat: int
    companion: str = ""  # The companion's id, if this is the companion of a character that has its own file.


def title_of(value: FileValue) -> str:
    """Return the name to show for a character, Setting or Table, on one line."""
    title = (value.name.strip() or "Unnamed Setting") if isinstance(value, Setting) else value.title
    return " ".join(title.split())


def write_value(path: Path, value: FileValue, must_keep: bool = False) -> FileOrigin:
    """Write a value to a file, keeping saved versions, and return the file's origin."""
    data = encode(value)
    write_versioned(path.resolve(), data, value.identity, must_keep)
    return origin_of(path.resolve(), data)


class Workspace(QObject):
    """Holds the open documents. It opens, saves and closes them, and keeps drafts of unsaved work."""

    opened = Signal(object)
    closed = Signal(object)
    changed = Signal()  # Any document's value, file or unsaved state has changed.
    message = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.documents: dict[Document[FileValue], int] = {}  # Each open document, with its unique number.
        self._numbers = count(1)
        self._drafts = Drafts()
        self._drafted: dict[int, tuple[FileValue, FileOrigin | None]] = {}
        self._warned = False
        self.disk = FileWatcher(self, self.documents)
        self.disk.message.connect(self.message)
        self._draft_timer = QTimer(self)
        self._draft_timer.setSingleShot(True)
        self._draft_timer.timeout.connect(self.keep_drafts)

    def add(self, value: FileValue, origin: FileOrigin | None = None, unsaved: bool = False) -> Document[FileValue]:
        """Open a value as a new document. `origin` is the file that it came from, if any."""
        doc: Document[FileValue] = Document(value, origin)
        if unsaved:
            doc.stack.resetClean()
        self.documents[doc] = next(self._numbers)
        doc.stack.indexChanged.connect(self._on_document_changed)
        doc.history_changed.connect(self._on_document_changed)
        doc.permanently_changed.connect(self._schedule_drafts)
        doc.message.connect(self.message)
        self.opened.emit(doc)
        self.disk.opened(doc)
        self._on_document_changed()
        return doc

    def find(self, path: Path) -> Document[FileValue] | None:
        """Return the open document whose file is at this path, if any."""

        def is_same_file(other: Path | None) -> bool:
            try:
                return other is not None and (other == path.resolve() or other.samefile(path))
            except (OSError, ValueError, RuntimeError):
                return False

        return next((doc for doc in self.documents if is_same_file(doc.path)), None)

    def open(self, path: Path) -> Document[FileValue]:
        """Open a file, or return its document if the file is open already."""
        if doc := self.find(path):
            self.disk.check(doc)
            return doc
        data = read_bytes(path)
        return self.adopt(path, data, load(path, data))

    def adopt(self, path: Path, data: bytes, value: FileValue) -> Document[FileValue]:
        """Open a file whose bytes and value have been read already."""
        return self._follow_move(value, path) or self.add(value, origin_of(path.resolve(), data))

    def _follow_move(self, value: FileValue, path: Path) -> Document[FileValue] | None:
        """Find an open document that has this value's id and whose file is gone, and point it to `path`."""
        for doc in self.documents:
            same = type(doc.value) is type(value) and doc.value.identity == value.identity
            if same and doc.origin and not doc.origin.path.exists():
                doc.origin = doc.origin._replace(path=path.resolve())
                self.disk.check(doc)
                self.disk.check_soon()
                self.changed.emit()
                return doc
        return None

    def characters(self) -> list[tuple[CharacterLocation, Character]]:
        """Return every open character with its location, including Tables' members and companions."""
        found = []
        for doc, number in self.documents.items():
            if isinstance(doc.value, Table):
                found += [
                    (CharacterLocation(number, character.seat), character) for character in doc.value.seated.values()
                ]
            elif isinstance(doc.value, Character):
                found.append((CharacterLocation(number, 0), doc.value))
                found += [
                    (CharacterLocation(number, 0, character.identity), character) for character in doc.value.companions
                ]
        return found

    def location_of(self, character: Source[Character]) -> CharacterLocation:
        """Return the location of an open character."""
        is_companion = holds(character.root, Character) and character.value is not character.root.value
        companion_id = character.value.identity if is_companion else ""
        return CharacterLocation(self.documents.get(character.root, 0), character.value.seat, companion_id)

    def character(self, location: CharacterLocation) -> Source[Character] | None:
        """Return a Source for the character at a location, or None if its document has been closed."""
        for doc, number in self.documents.items():
            if number == location.document and holds(doc, Table):
                return member_source(doc, location.seat)
            if number == location.document and holds(doc, Character):
                return companion_source(doc, location.companion) if location.companion else doc
        return None

    def save(self, doc: Document[FileValue], path: Path, must_keep: bool = False, new_id: str = "") -> None:
        """Save the document to a path.

        With `must_keep`, the file is replaced only if its present contents can first be kept as a saved version.
        With `new_id`, a character is saved as somebody else, and undo does not bring its old id back.
        """
        if self.find(path) not in (None, doc):
            raise FileError(path, "this file is open in another tab; close that first, or choose another name")

        value = doc.value
        stamped = with_save_time(value) if doc.unsaved or new_id else value

        def as_saved(value: FileValue) -> FileValue:
            if not (isinstance(value, Character) and isinstance(stamped, Character)):
                return value
            return put_at(
                with_new_ids(value, new_id) if new_id else value, ("exchange", "saved"), stamped.exchange.saved
            )

        origin = write_value(path, as_saved(value), must_keep)
        edited_meanwhile = doc.value is not value  # the user can make an edit while the write is waiting
        if stamped is not value:
            doc.apply_permanently(as_saved)
        doc.mark_saved(origin)
        if edited_meanwhile:
            doc.stack.resetClean()
        self.disk.settled(doc)
        self.keep_drafts()

    def close(self, doc: Document[FileValue]) -> None:
        number = self.documents.pop(doc)
        self._drafted.pop(number, None)
        self._drafts.drop(number)
        self.disk.settled(doc)
        self.closed.emit(doc)
        doc.dispose()

    def shut_down(self) -> None:
        self._draft_timer.stop()
        for doc in self.documents:
            doc.stack.indexChanged.disconnect(self._on_document_changed)
            doc.history_changed.disconnect(self._on_document_changed)
            doc.permanently_changed.disconnect(self._schedule_drafts)
        self.documents.clear()
        self._drafts.close()

    def _schedule_drafts(self) -> None:
        # Later edits do not restart the timer, so that steady typing cannot delay the draft for ever.
        if not self._draft_timer.isActive():
            self._draft_timer.start(DRAFT_MS)

    def _on_document_changed(self) -> None:
        self._schedule_drafts()
        self.changed.emit()

    def keep_drafts(self) -> bool:
        """Write a draft of each unsaved document, delete needless drafts, and return whether all were written."""
        all_written = True
        for doc, number in self.documents.items():
            if not doc.unsaved:
                if self._drafted.pop(number, None):
                    self._drafts.drop(number)
            elif self._drafted.get(number) != (doc.value, doc.origin) or not self._drafts.has(number):
                try:
                    self._drafts.keep(number, doc.value, doc.origin)
                    self._drafted[number] = doc.value, doc.origin
                except FileError as error:
                    if all_written and not self._warned:
                        self.message.emit(f"A backup of your unsaved work could not be written, so save soon. {error}")
                    all_written = False
        self._warned = not all_written
        return all_written

    def recover(self) -> tuple[list[Document[FileValue]], list[FileError]]:
        """Open the drafts that a crash left, as unsaved documents. Return them, and the errors of unreadable ones."""
        recovered, errors = [], []
        for draft in self._drafts.orphans():
            if isinstance(draft, FileError):
                errors.append(draft)
                continue
            origin = None if draft.origin and self.find(draft.origin.path) else draft.origin
            recovered.append(self.add(draft.value, origin, unsaved=True))
            if self.keep_drafts():
                discard(draft.file)
        return recovered, errors
