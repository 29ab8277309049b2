"""Sources for a Table's members, and groups of characters that are edited together."""

from collections.abc import Callable
from typing import NamedTuple

from davegui.models.documents.document import Source
from davegui.models.documents.part import Part
from davegui.rules.character.character import Character
from davegui.rules.directing import table
from davegui.rules.directing.table import Table


def member(doc: Source[Table], seat: int) -> Source[Character]:
    """Return a Source for the Table's member in the given seat."""
    return chosen_member(doc, lambda: seat)


def chosen_member(doc: Source[Table], seat: Callable[[], int]) -> Source[Character]:
    """Return a Source that follows the selection: it is the member in whichever seat `seat()` returns."""
    return Part(
        doc,
        lambda t: table.member(t, seat()),
        lambda t, character: table.change(t, [seat()], lambda _: character),
        seat,
    )


class Crowd(NamedTuple):
    """The characters that an action applies to: a single character, or some of a Table's members.

    `apply` edits them all in one step, so that time passes only once.
    """

    characters: Callable[[], list[Character]]
    source: Callable[[Character], Source[Character]]
    apply: Callable[[str, Callable[[Character], Character]], bool]

    def members(self, include: Callable[[Character], bool] = bool) -> list[Source[Character]]:
        """Return a Source for each character that passes `include`, which by default is every character."""
        return [self.source(character) for character in self.characters() if include(character)]


def alone(doc: Source[Character]) -> Crowd:
    """Return a group that holds only this character."""
    return Crowd(lambda: [doc.value], lambda _: doc, doc.apply)


def seated(doc: Source[Table], seats: Callable[[], list[int]]) -> Crowd:
    """Return the group of the Table's members in whichever seats `seats()` returns."""
    return Crowd(
        lambda: table.members(doc.value, seats()),
        lambda character: member(doc, character.seat),
        lambda name, edit: doc.apply(name, lambda t: table.change(t, seats(), edit)),
    )
