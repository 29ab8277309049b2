"""The log of rolls, newest first. It is outside undo, so it has a way back of its own."""

from collections.abc import Hashable
from typing import NamedTuple

from davegui.models.items.rows import Cell, RowsModel
from davegui.models.rolling.live_roll import LiveRoll
from davegui.models.rolling.minutes import Minutes
from davegui.rules.basics.dice import Throw
from davegui.rules.play import results

LOG_LINES = 1000


class LogLine(NamedTuple):
    title: str
    throws: tuple[Throw, ...]
    faces: str
    outcome: str

    @property
    def text(self) -> str:
        """One line, whatever is in a name."""
        return " ".join(f"{self.title} [{self.faces}] {self.outcome}".split())


def line_of(roll: LiveRoll, offer: str = "") -> LogLine:
    title = f"{roll.title} ({offer})" if offer else roll.title
    return LogLine(title, roll.result.throws, roll.faces, results.headline(roll.result))


class LogModel(RowsModel[LogLine]):
    def __init__(self) -> None:
        super().__init__()
        self._lines: list[LogLine] = []
        self._minutes = Minutes()
        self.cleared = 0  # how many of the oldest are out of sight

    def key(self, row: LogLine) -> Hashable:
        return id(row)

    def cells(self, row: LogLine) -> Cell:
        return Cell(row.outcome, row.title, row.faces, throws=row.throws, tip=row.text)

    def record(self, roll: LiveRoll, offer: str = "") -> None:
        """It shows at the next `load`, so that a group's rolls cost one refresh."""
        self._lines.append(line_of(roll, offer))
        self._minutes.take(roll, offer)

    def load(self) -> None:
        self._minutes.write()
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
        return "\n".join(line.text for line in reversed(self.rows))
