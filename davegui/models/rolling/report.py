"""The report of an action on one or more characters: who rolled, what happened, and who may still spend Spark."""

from collections.abc import Callable
from dataclasses import dataclass

from davegui.models.documents.document import Source, UndoGroup
from davegui.models.item_models.rows import Cell, RowsModel
from davegui.models.rolling.live_roll import LiveRoll
from davegui.rules.basics.words import capitalized
from davegui.rules.character import health
from davegui.rules.character.character import Character
from davegui.rules.play import clock, roll_results


@dataclass(eq=False)
class ReportLine:
    """One line of a report: a character's roll, or a summary of what the action did to that character."""

    who: Source[Character]
    group: UndoGroup
    # The text is computed only when the line is shown, because most lines of a large group never are.
    describe: Callable[[], str] = str
    roll: LiveRoll | None = None
    waiting: bool = False  # True for a failed test whose harm has not been applied yet.
    hour: int | None = None  # For a hazard roll, its hour on the game clock.

    @property
    def text(self) -> str:
        return self.describe()

    @property
    def went_badly(self) -> bool:
        """Whether the line is a roll that failed or that harms the character."""
        return self.roll is not None and clock.is_harmful(self.roll.result.dice, self.roll.result.half_success)

    @property
    def is_due(self) -> bool:
        """Whether this line's roll is still the test that the character owes."""
        due = health.rolls_due(self.who.value)
        return bool(due and self.roll and self.roll.is_open and due[0] == self.roll.result.dice.kind)

    @property
    def still_applies(self) -> bool:
        """Whether a waiting line still applies: it is not undone, its character exists, and its test is still due."""
        return not self.group.undone and self.who.exists and self.is_due


def _sort_key(line: ReportLine) -> tuple[int, int]:
    """Return a sort key: hazard rolls by their hour, then other rolls with the failures first, then the summaries."""
    if line.hour is not None:
        return 0, line.hour
    return (1, not line.went_badly) if line.roll else (2, 0)


class ReportModel(RowsModel[ReportLine]):
    """The list of the lines that report the latest action."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[ReportLine] = []

    def cells(self, row: ReportLine) -> Cell:
        name = row.who.value.title
        if row.roll is None:
            return Cell(name, row.text, icon="clock", tone="muted")
        result = row.roll.result
        if result.dice.adds_faces and row.who.value.rank == "extra":
            name = row.who.value.copy_of or name  # One member of a mob rolls Initiative for all.
        faces = f" [{row.roll.faces}]" if result.dice.faces else ":"
        subtitle = f"{result.label}{faces} {roll_results.headline(result)}"
        badge = capitalized(f"{row.text}?" if row.waiting else row.text)
        return (
            Cell(name, subtitle, badge, "bad", "x") if row.went_badly else Cell(name, subtitle, badge, "good", "check")
        )

    def waiting(self) -> list[ReportLine]:
        """Return the lines of the failed tests that are waiting for a decision, in the order shown."""
        return sorted((line for line in self.lines if line.waiting), key=_sort_key)

    @property
    def has_hazard_rolls(self) -> bool:
        return any(line.hour is not None for line in self.lines)

    def prune(self) -> None:
        """Remove the lines that were undone, whose character is gone, or that wait for a test that is no longer due."""
        present = {who for who in {line.who for line in self.lines} if who.exists}
        remaining = (line for line in self.lines if line.who in present and not line.group.undone)
        self.lines = [line for line in remaining if not line.waiting or line.is_due]

    def load(self) -> None:
        self.prune()
        self.show(sorted(self.lines, key=_sort_key))
