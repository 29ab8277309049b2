"""Characters as things to edit, one or many, whether each has a file or sits at a Table."""

from collections.abc import Callable
from typing import NamedTuple

from davegui.models.documents.document import Source
from davegui.models.documents.part import Part
from davegui.rules.character.character import Character
from davegui.rules.directing import table
from davegui.rules.directing.table import Table


def member(doc: Source[Table], seat: int) -> Source[Character]:
    return chosen_member(doc, lambda: seat)


def chosen_member(doc: Source[Table], seat: Callable[[], int]) -> Source[Character]:
    """Whoever is in the seat that is chosen at the moment."""
    return Part(
        doc,
        lambda t: table.member(t, seat()),
        lambda t, character: table.change(t, [seat()], lambda _: character),
        seat,
    )


class Crowd(NamedTuple):
    """Those whom an action is for. An edit reaches them all at once, so that time passes once."""

    characters: Callable[[], list[Character]]
    source: Callable[[Character], Source[Character]]
    apply: Callable[[str, Callable[[Character], Character]], bool]

    def members(self, wanted: Callable[[Character], bool] = bool) -> list[Source[Character]]:
        return [self.source(character) for character in self.characters() if wanted(character)]


def alone(doc: Source[Character]) -> Crowd:
    return Crowd(lambda: [doc.value], lambda _: doc, doc.apply)


def seated(doc: Source[Table], seats: Callable[[], list[int]]) -> Crowd:
    return Crowd(
        lambda: table.members(doc.value, seats()),
        lambda character: member(doc, character.seat),
        lambda name, edit: doc.apply(name, lambda t: table.change(t, seats(), edit)),
    )
