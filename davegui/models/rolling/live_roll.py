"""A roll together with those it concerns, for as long as they can still act on it."""

from collections.abc import Callable

from msgspec.structs import replace

from davegui.models.documents.document import Source, UndoGroup
from davegui.rules.basics.dice import Pool
from davegui.rules.basics.words import joined
from davegui.rules.character.character import Character, Rolled
from davegui.rules.play import results
from davegui.rules.play.results import Offer, Parties, Result

Party = Source[Character] | None
# Runs whenever a roll's result changes, and is given the result before.
Lands = Callable[["LiveRoll", Result | None], None]


class LiveRoll:
    def __init__(
        self, result: Result, parties: tuple[Party, Party], lands: Lands | None = None, group: UndoGroup | None = None
    ) -> None:
        self.result = result
        self.parties = parties
        self.lands = lands
        self.group = group or UndoGroup()
        self.names = tuple(party.value.title if party else "" for party in parties)
        self.closed = False
        self.dealt: int | None = None  # the damage that got through, once it is applied to a target
        self.held_as: Rolled | None = None  # of a hazard roll that waits: its dice, as the character keeps them

    @property
    def characters(self) -> Parties:
        first, second = (party.value if party else None for party in self.parties)
        return first, second

    @property
    def is_open(self) -> bool:
        """Not while what it did is undone, nor after the loss of a party, even if somebody else takes that seat."""
        if self.closed or self.group.undone:
            return False
        for party, name in zip(self.parties, self.names, strict=True):
            if party and not (party.exists and party.value.title == name):
                return False
        roller = self.parties[0]
        return self.held_as is None or roller is None or roller.value.play.rolled == self.held_as

    @property
    def leeched(self) -> bool:
        return self.result.leeched or results.owes_leech(replace(self.result, dealt=self.dealt), self.characters[1])

    @property
    def leech_line(self) -> str:
        return f"Leech gives {self.result.throw.pool.rules.leech_energy} Energy" if self.leeched else ""

    def offers(self) -> list[Offer]:
        return results.offers(replace(self.result, dealt=self.dealt), self.characters) if self.is_open else []

    def label(self, offer: Offer) -> str:
        if not offer.spark:
            return offer.label
        whose = self.names[offer.party] if all(self.names) else ""
        return f"{offer.label} ({joined(', ', f'{offer.spark} Spark', whose)})"

    def knacks(self) -> list[Pool]:
        character = self.characters[0]
        return results.claimable_knacks(self.result, character) if character and self.is_open else []

    @property
    def title(self) -> str:
        first, second = self.names
        return joined(", against ", joined(": ", first, self.result.throw.pool.label), second)

    @property
    def faces(self) -> str:
        return " against ".join(throw.written for throw in self.result.throws)
