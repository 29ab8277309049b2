"""The roller's list of earlier results."""

from collections.abc import Hashable
from typing import NamedTuple

from davegui.models.item_models.rows import Cell, RowsModel
from davegui.models.rolling.live_roll import LiveRoll
from davegui.models.rolling.notice import Notice
from davegui.models.rolling.roll_recorder import RollRecorder
from davegui.rules.basics.dice import RolledDice
from davegui.rules.basics.words import joined
from davegui.rules.play import roll_results

LOG_LINES = 1000


class LogLine(NamedTuple):
    """One result in the log, as it stood when it was recorded."""

    title: str
    outcome: str
    sides: tuple[RolledDice, ...] = ()
    faces: str = ""

    @property
    def text(self) -> str:
        """The result as one line of text, even if a name contains line breaks."""
        return " ".join(joined(" ", self.title, f"[{self.faces}]" if self.faces else "—", self.outcome).split())


def line_of(roll: LiveRoll, offer: str = "") -> LogLine:
    """Return the log's line for a roll. `offer` names the re-roll or other offer that changed the roll, if any."""
    title = f"{roll.title} ({offer})" if offer else roll.title
    return LogLine(title, roll_results.headline(roll.result), roll.result.sides, roll.faces)


class LogModel(RowsModel[LogLine]):
    """The list of results, newest first. It leaves out the result that is on show above it."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[LogLine] = []
        self._recorder = RollRecorder()
        self.on_show: LogLine | None = None

    def key(self, row: LogLine) -> Hashable:
        return id(row)

    def cells(self, row: LogLine) -> Cell:
        if not row.sides:
            return Cell(row.title, row.outcome, tip=row.text)
        return Cell(row.outcome, row.title, row.faces, dice=row.sides, tip=row.text)

    def record(self, roll: LiveRoll, offer: str = "") -> None:
        """Add a roll to the log and the journal. It appears at the next `load`, so a group's rolls cost one refresh."""
        self.lines.append(line_of(roll, offer))
        self._recorder.queue(roll, offer)

    def note(self, notice: Notice) -> LogLine:
        """Add a notice to the log, and return its line."""
        self.lines.append(LogLine(f"{notice.who.value.title}: {notice.title}", notice.outcome))
        return self.lines[-1]

    def withdraw(self, line: LogLine | None) -> None:
        """Take out the line of something that was undone or amended."""
        self.lines = [each for each in self.lines if each is not line]

    def load(self) -> None:
        """Write the recorded rolls to their journals, drop the lines beyond the limit, and refresh the list."""
        self._recorder.write()
        del self.lines[:-LOG_LINES]
        self.show([line for line in reversed(self.lines) if line is not self.on_show])

    def last_line_of(self, roll: LiveRoll | None) -> LogLine | None:
        return next((line for line in reversed(self.lines) if roll and line.sides is roll.result.sides), None)

    def text(self) -> str:
        """Return all the lines as text, oldest first."""
        return "\n".join(line.text for line in self.lines)
