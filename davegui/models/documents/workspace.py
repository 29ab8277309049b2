"""The open documents, and everything that keeps them from being lost: saving, drafts and recovery."""

from itertools import count
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from davegui.models.documents.companion import companion_of
from davegui.models.documents.crowd import member
from davegui.models.documents.disk import DiskWatch
from davegui.models.documents.document import Document, Source, holds
from davegui.rules.basics.memory import forget_all
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.setting.setting import Setting
from davegui.storage.drafts import Drafts, Origin, discard, origin_of
from davegui.storage.errors import FileError
from davegui.storage.formats import Saved, encode, load, read_bytes
from davegui.storage.versions import write_versioned

DRAFT_MS = 1500


class Whereabouts(NamedTuple):
    """Where an open character is."""

    document: int
    seat: int
    companion: str = ""  # its id, if it is the companion of a character who has a file


def title_of(value: Saved) -> str:
    return " ".join((value.name.strip() or "Unnamed Setting" if isinstance(value, Setting) else value.title).split())


def write_value(path: Path, value: Saved, must_keep: bool = False) -> Origin:
    data = encode(value)
    write_versioned(path.resolve(), data, value.identity, must_keep)
    return origin_of(path.resolve(), data)


class Workspace(QObject):
    opened = Signal(object)
    closed = Signal(object)
    changed = Signal()  # any document's value, file or unsaved state
    told = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.documents: dict[Document[Saved], int] = {}
        self._numbers = count(1)
        self._drafts = Drafts()
        self._drafted: dict[int, tuple[Saved, Origin | None]] = {}
        self._warned = False
        self.disk = DiskWatch(self, self.documents)
        self.disk.told.connect(self.told)
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self.keep_drafts)

    def add(self, value: Saved, origin: Origin | None = None, unsaved: bool = False) -> Document[Saved]:
        doc: Document[Saved] = Document(value, origin)
        if unsaved:
            doc.stack.resetClean()
        self.documents[doc] = next(self._numbers)
        doc.stack.indexChanged.connect(self._touched)
        doc.history_changed.connect(self._touched)
        doc.noted.connect(self._draft_soon)
        doc.told.connect(self.told)
        self.opened.emit(doc)
        self.disk.opened(doc)
        self._touched()
        return doc

    def find(self, path: Path) -> Document[Saved] | None:
        def is_it(other: Path | None) -> bool:
            try:
                return other is not None and (other == path.resolve() or other.samefile(path))
            except (OSError, ValueError, RuntimeError):
                return False

        return next((doc for doc in self.documents if is_it(doc.path)), None)

    def open(self, path: Path) -> Document[Saved]:
        if doc := self.find(path):
            self.disk.check(doc)
            return doc
        data = read_bytes(path)
        return self.adopt(path, data, load(path, data))

    def adopt(self, path: Path, data: bytes, value: Saved) -> Document[Saved]:
        """Open a file that has been read already."""
        return self._follow_move(value, path) or self.add(value, origin_of(path.resolve(), data))

    def _follow_move(self, value: Saved, path: Path) -> Document[Saved] | None:
        """The tab of this very thing, if its file has gone from where it was."""
        for doc in self.documents:
            same = type(doc.value) is type(value) and doc.value.identity == value.identity
            if same and doc.origin and not doc.origin.path.exists():
                doc.origin = doc.origin._replace(path=path.resolve())
                self.disk.check(doc)
                self.disk.check_soon()
                self.changed.emit()
                return doc
        return None

    def characters(self) -> list[tuple[Whereabouts, Character]]:
        """Everybody who is open."""
        found = []
        for doc, number in self.documents.items():
            if isinstance(doc.value, Table):
                found += [(Whereabouts(number, character.seat), character) for character in doc.value.cast]
            elif isinstance(doc.value, Character):
                found.append((Whereabouts(number, 0), doc.value))
                found += [(Whereabouts(number, 0, character.identity), character) for character in doc.value.companions]
        return found

    def whereabouts(self, who: Source[Character]) -> Whereabouts:
        is_companion = holds(who.root, Character) and who.value is not who.root.value
        return Whereabouts(self.documents.get(who.root, 0), who.value.seat, who.value.identity if is_companion else "")

    def character(self, at: Whereabouts) -> Source[Character] | None:
        for doc, number in self.documents.items():
            if number == at.document and holds(doc, Table):
                return member(doc, at.seat)
            if number == at.document and holds(doc, Character):
                return companion_of(doc, at.companion) if at.companion else doc
        return None

    def save(self, doc: Document[Saved], path: Path, must_keep: bool = False) -> None:
        """With `must_keep`, what the file holds now is kept as a saved version, or else is not replaced."""
        if self.find(path) not in (None, doc):
            raise FileError(path, "this file is open in another tab; close that first, or choose another name")
        value = doc.value
        doc.mark_saved(write_value(path, value, must_keep))
        if doc.value is not value:  # the window's events went on while the write waited
            doc.stack.resetClean()
        self.disk.settled(doc)
        self.keep_drafts()

    def close(self, doc: Document[Saved]) -> None:
        number = self.documents.pop(doc)
        self._drafted.pop(number, None)
        self._drafts.drop(number)
        self.disk.settled(doc)
        self.closed.emit(doc)
        doc.dispose()
        forget_all()

    def shut_down(self) -> None:
        self._timer.stop()
        for doc in self.documents:
            doc.stack.indexChanged.disconnect(self._touched)
            doc.history_changed.disconnect(self._touched)
            doc.noted.disconnect(self._draft_soon)
        self.documents.clear()
        self._drafts.close()

    def _draft_soon(self) -> None:
        # Not restarted by later edits, so that steady typing cannot put the draft off.
        if not self._timer.isActive():
            self._timer.start(DRAFT_MS)

    def _touched(self) -> None:
        self._draft_soon()
        self.changed.emit()

    def keep_drafts(self) -> bool:
        """True if all unsaved work now has a draft."""
        safe = True
        for doc, number in self.documents.items():
            if not doc.unsaved:
                if self._drafted.pop(number, None):
                    self._drafts.drop(number)
            elif self._drafted.get(number) != (doc.value, doc.origin) or not self._drafts.has(number):
                try:
                    self._drafts.keep(number, doc.value, doc.origin)
                    self._drafted[number] = doc.value, doc.origin
                except FileError as error:
                    if safe and not self._warned:
                        self.told.emit(f"Unsaved work cannot be kept against a crash, so save soon. {error}")
                    safe = False
        self._warned = not safe
        return safe

    def recover(self) -> tuple[list[Document[Saved]], list[FileError]]:
        """Open, as unsaved documents, whatever a crashed run left behind."""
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
