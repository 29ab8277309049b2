"""Keeps a journal entry in the journal while it is being typed."""

from typing import Any

from msgspec.structs import replace

from davegui.models.documents.document import Document
from davegui.models.documents.journal_writer import add_lines_edit, in_journal
from davegui.rules.character import journal
from davegui.rules.character.journal import JournalLine, LinePosition

UNDO_NAME = "Write in the journal"


class EntryWriter:
    """One entry that is being typed. Each key stores it, so that nothing depends on the player pressing Enter."""

    def __init__(self, doc: Document[Any]) -> None:
        self._doc = doc
        self._position: LinePosition | None = None
        self._line: JournalLine | None = None

    def is_writing_in(self, doc: Document[Any]) -> bool:
        """Return whether the entry is in this document's journal, as it was last stored. Undo may have removed it."""
        return doc is self._doc and journal.line_at(doc.value.journal, self._position) == self._line

    def write(self, text: str) -> None:
        """Store the entry's text. An entry that is emptied is removed."""
        position, line = self._position, self._line
        if position is None or line is None:
            self._doc.apply(UNDO_NAME, add_lines_edit([JournalLine(text=text)]), self)
            self._position = journal.last_position(self._doc.value.journal)
        elif text:
            changed = replace(line, text=text)
            self._doc.apply(UNDO_NAME, in_journal(lambda old: journal.replace_line(old, position, changed)), self)
        else:
            self._doc.apply(UNDO_NAME, in_journal(lambda old: journal.remove_line(old, position)), self)
            self._position = None
        self._line = journal.line_at(self._doc.value.journal, self._position)
