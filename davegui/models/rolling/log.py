"""The log of rolls, newest first. It is outside undo, so it has a way back of its own."""

from collections.abc import Hashable
from typing import NamedTuple

from davegui.models.items.rows import Cell, RowsModel
from davegui.models.rolling.live_roll import LiveRoll
from davegui.rules.play import results

LOG_LINES = 1000


class LogLine(NamedTuple):
    title: str
    faces: str
    outcome: str


class LogModel(RowsModel[LogLine]):
    def __init__(self) -> None:
        super().__init__()
        self._lines: list[LogLine] = []
        self.cleared = 0  # how many of the oldest are out of sight

    def key(self, row: LogLine) -> Hashable:
        return id(row)

    def cells(self, row: LogLine) -> Cell:
        return Cell(row.outcome, row.title, row.faces, "muted")

    def record(self, roll: LiveRoll, offer: str = "") -> None:
        """It shows at the next `load`, so that a group's rolls cost one refresh."""
        title = f"{roll.title} ({offer})" if offer else roll.title
        self._lines.append(LogLine(title, roll.faces, results.headline(roll.result)))

    def load(self) -> None:
        self.cleared = max(0, self.cleared - len(self._lines[:-LOG_LINES]))
        del self._lines[:-LOG_LINES]
        self.show(self._lines[self.cleared :][::-1])

    def clear(self) -> None:
        self.cleared = len(self._lines)
        self.load()

    def restore(self) -> None:
        self.cleared = 0
        self.load()

    def text(self) -> str:
        return "\n".join(f"{line.title} [{line.faces}] {line.outcome}" for line in reversed(self.rows))
