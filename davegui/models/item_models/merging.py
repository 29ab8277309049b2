"""The list in the merge dialog: a row with a tick box for each change, under the name of its character."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from davegui.models.item_models.rows import Cell, EditableRows
from davegui.rules.basics.words import joined
from davegui.rules.exchange.merge_review import ReviewLine


class MergeRow(NamedTuple):
    """One change in a file, or the heading that names the file's character."""

    file: int  # the file's index among those that are being merged
    title: str
    line: ReviewLine | None = None  # None in a heading


class MergeModel(EditableRows[MergeRow]):
    """The list of the changes in one or more files, and the boxes that the user has ticked or unticked."""

    def __init__(self) -> None:
        super().__init__()
        self.ticks: defaultdict[int, dict[str, bool]] = defaultdict(dict)

    def key(self, row: MergeRow) -> Hashable:
        return row.file, row.line.key if row.line else None

    def cells(self, row: MergeRow) -> Sequence[Cell]:
        if row.line is None:
            return [Cell(row.title, icon="user-round", tone="accent")]
        text, doubt = row.line.change.text, row.line.doubt
        is_ticked = row.line.is_ticked(self.ticks[row.file])
        badge = row.line.if_ticked if is_ticked else row.line.if_unticked
        tone = "good" if is_ticked else "bad"
        return [Cell(text, doubt, badge, tone, check=is_ticked, tip=joined("\n", text, doubt))]

    def tick(self, row: MergeRow, on: bool) -> bool:
        if row.line:
            self.ticks[row.file][row.line.key] = on
            self.show(self.rows)
        return row.line is not None
