"""The log of rolls in the Dice panel."""

from collections.abc import Hashable
from typing import NamedTuple

from davegui.models.item_models.rows import Cell, RowsModel
from davegui.models.rolling.live_roll import LiveRoll
from davegui.models.rolling.roll_recorder import RollRecorder
from davegui.rules.basics.dice import RolledDice
from davegui.rules.play import roll_results

LOG_LINES = 1000


class LogLine(NamedTuple):
    """One roll in the log, as it stood when it was recorded."""

    title: str
    sides: tuple[RolledDice, ...]
    faces: str
    outcome: str

    @property
    def text(self) -> str:
        """The roll as one line of text, even if a name contains line breaks."""
        return " ".join(f"{self.title} [{self.faces}] {self.outcome}".split())


def line_of(roll: LiveRoll, offer: str = "") -> LogLine:
    """Return the log's line for a roll. `offer` names the re-roll or other offer that changed the roll, if any."""
    title = f"{roll.title} ({offer})" if offer else roll.title
    return LogLine(title, roll.result.sides, roll.faces, roll_results.headline(roll.result))


class LogModel(RowsModel[LogLine]):
    """The list of rolls, newest first. Undo does not affect the log, so `restore` is the way to take back `clear`."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[LogLine] = []
        self._recorder = RollRecorder()
        self.cleared = 0  # How many of the oldest lines are hidden.

    def key(self, row: LogLine) -> Hashable:
        return id(row)

    def cells(self, row: LogLine) -> Cell:
        return Cell(row.outcome, row.title, row.faces, dice=row.sides, tip=row.text)

    def record(self, roll: LiveRoll, offer: str = "") -> None:
        """Add a roll to the log and the journal. It appears at the next `load`, so a group's rolls cost one refresh."""
        self._lines.append(line_of(roll, offer))
        self._recorder.take(roll, offer)

    def load(self) -> None:
        """Write the recorded rolls to their journals, drop the lines beyond the limit, and refresh the list."""
        self._recorder.write()
        self.cleared = max(0, self.cleared - len(self._lines[:-LOG_LINES]))
        del self._lines[:-LOG_LINES]
        self.show(self._lines[self.cleared :][::-1])

    def clear(self) -> None:
        """Hide all the lines that are in the log so far."""
        self.cleared = len(self._lines)
        self.load()

    def restore(self) -> None:
        """Show again the lines that `clear` hid."""
        self.cleared = 0
        self.load()

    def text(self) -> str:
        """Return the visible lines as text, oldest first."""
        return "\n".join(line.text for line in reversed(self.rows))
