"""The list in which the Director checks and corrects the entries that an import found."""

from collections.abc import Hashable
from typing import NamedTuple

from davegui.models.item_models.rows import Cell, RowsModel
from davegui.storage.importing.outline import Outline, Passage, Role, TextLine


class OutlineRow(NamedTuple):
    """One line of the text, with the passage that it is in, and the reason to doubt its place there."""

    line: TextLine
    passage: Passage
    doubt: str

    @property
    def role(self) -> Role:
        is_text = self.passage.role == "entry" and self.line is not self.passage.first
        return "text" if is_text else self.passage.role


class OutlineModel(RowsModel[OutlineRow]):
    """The list of a text's names, of what is left out, and of the lines in doubt. It can also list every line."""

    def load(self, outline: Outline, shows_every_line: bool) -> None:
        doubts = outline.open_doubts
        rows = [
            OutlineRow(line, passage, doubts.get(line.number, ""))
            for passage in outline.passages()
            for line in (passage.first, *passage.rest)
            if line.text
            and (
                shows_every_line
                or line is passage.first
                or line.number in outline.doubts
                or line.number in outline.corrections
            )
        ]
        self.show(sorted(rows, key=lambda row: row.line.number))

    def key(self, row: OutlineRow) -> Hashable:
        return row.line.number

    def cells(self, row: OutlineRow) -> Cell:
        name, text = row.passage.name, row.passage.text
        words = row.line.text.strip()[:200]
        badge = "Check" if row.doubt else ""
        if row.role == "entry":
            tone = "accent" if row.doubt else "good"
            return Cell(name, " ".join(text[:200].split()), badge or "Entry", tone, "check")
        tone = "accent" if row.doubt else "muted"
        if row.role == "text":
            return Cell(words, f"Part of {name}", badge, tone, "arrow-up", dim=True)
        return Cell(words, "Not an entry", badge, tone, "x", dim=True)
