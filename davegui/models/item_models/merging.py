"""The list of what a merge would change, with a row for each difference under the name of its character."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from davegui.models.item_models.rows import Cell, RowsModel
from davegui.rules.basics.words import capitalized, joined
from davegui.rules.directing.merge import Answer, Difference


class Change(NamedTuple):
    """A row of the merge list: one difference in a character, or the heading with that character's name."""

    character: int  # The character's index among those being merged.
    name: str
    difference: Difference | None = None  # None in a heading row.


def in_full(difference: Difference) -> str:
    """Return a difference as text, with both the Table's value and the player's."""
    table = f"At the Table: {difference.table}" if difference.table else ""
    return joined(". ", difference.label, table, f"The player's: {difference.player}" if difference.player else "")


class ChangesModel(RowsModel[Change]):
    """The list of a merge's differences, and the Director's answers about which side to keep."""

    def __init__(self) -> None:
        super().__init__(headers=("What", "At the Table", "In the player's file", "Keep"))
        self.answers: dict[int, dict[str, Answer]] = {}

    def key(self, row: Change) -> Hashable:
        return row.character, row.difference.name if row.difference else None

    def answer_to(self, character: int, difference: Difference) -> Answer:
        """Return the answer that the Director gave for a difference, or else its default answer."""
        given = self.answers.get(character, {}).get(difference.name)
        return given if given and given in difference.options else difference.usual

    def cells(self, row: Change) -> Sequence[Cell]:
        each = row.difference
        if each is None:
            return Cell(row.name, icon="star", tone="accent"), Cell(), Cell(), Cell()
        tip = in_full(each)
        answer = self.answer_to(row.character, each)
        sides = (
            Cell(capitalized(each.table), dim=each.is_question and answer == "player", tip=tip),
            Cell(capitalized(each.player), dim=each.is_question and answer == "table", tip=tip),
        )
        if not each.is_question:
            return Cell(each.label, icon="check", tone="good", tip=tip), *sides, Cell()
        kept = Cell(each.options[answer].words, tone="accent", tip=tip)
        return Cell(each.label, icon="circle-question-mark", tone="bad", tip=tip), *sides, kept
