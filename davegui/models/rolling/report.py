"""What one action did to one character or many: who tested, what happened, and who may still spend Spark."""

from collections.abc import Callable
from dataclasses import dataclass

from davegui.models.documents.document import Source, UndoGroup
from davegui.models.items.rows import Cell, RowsModel
from davegui.models.rolling.live_roll import LiveRoll
from davegui.rules.basics.words import capital
from davegui.rules.character import condition
from davegui.rules.character.character import Character
from davegui.rules.play import clock, results


@dataclass(eq=False)
class ReportLine:
    who: Source[Character]
    group: UndoGroup
    tell: Callable[[], str] = str  # put off until the line is looked at, which most of a large group's never are
    roll: LiveRoll | None = None
    waiting: bool = False  # a failed test whose harm has not landed
    hour: int | None = None  # of a hazard roll, on the game clock

    @property
    def text(self) -> str:
        return self.tell()

    @property
    def went_badly(self) -> bool:
        return self.roll is not None and clock.harms(self.roll.result.throw, self.roll.result.half_success)

    @property
    def is_due(self) -> bool:
        """Whether its roll is still the one that the character owes."""
        due = condition.rolls_due(self.who.value)
        return bool(due and self.roll and self.roll.is_open and due[0] == self.roll.result.throw.pool.kind)

    @property
    def stands(self) -> bool:
        """Of a line that waits: whether nothing has taken it back."""
        return not self.group.undone and self.who.exists and self.is_due


def _place(line: ReportLine) -> tuple[int, int]:
    """Hazard rolls in the order of their hours; other rolls with the failures first; and then the sums."""
    if line.hour is not None:
        return 0, line.hour
    return (1, not line.went_badly) if line.roll else (2, 0)


class ReportModel(RowsModel[ReportLine]):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[ReportLine] = []

    def cells(self, row: ReportLine) -> Cell:
        name = row.who.value.title
        if row.roll is None:
            return Cell(name, row.text, icon="clock", tone="muted")
        result = row.roll.result
        sub = f"{result.throw.pool.label} [{row.roll.faces}] {results.headline(result)}"
        badge = capital(f"{row.text}?" if row.waiting else row.text)
        return Cell(name, sub, badge, "bad", "x") if row.went_badly else Cell(name, sub, badge, "good", "check")

    def waiting(self) -> list[ReportLine]:
        return sorted((line for line in self.lines if line.waiting), key=_place)

    @property
    def has_hazard_rolls(self) -> bool:
        return any(line.hour is not None for line in self.lines)

    def prune(self) -> None:
        """Undo takes the action back, and so its report too."""
        present = {who for who in {line.who for line in self.lines} if who.exists}
        standing = (line for line in self.lines if line.who in present and not line.group.undone)
        self.lines = [line for line in standing if not line.waiting or line.is_due]

    def load(self) -> None:
        self.prune()
        self.show(sorted(self.lines, key=_place))
