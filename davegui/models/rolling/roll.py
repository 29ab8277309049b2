"""A roll together with those it concerns, for as long as they can still act on it."""

from collections.abc import Callable

from msgspec.structs import replace

from davegui.models.documents.document import Cause, Source
from davegui.rules.character.character import Character
from davegui.rules.play import pools, results
from davegui.rules.play.results import Offer, Parties, Result

Party = Source[Character] | None
# Runs whenever a bout's result changes, and is given the result before.
Lands = Callable[["Bout", Result | None], None]


class Bout:
    def __init__(
        self, result: Result, parties: tuple[Party, Party], lands: Lands | None = None, cause: Cause | None = None
    ) -> None:
        self.result, self.parties, self.lands = result, parties, lands
        self.cause = cause or Cause()
        self.names = tuple(party.value.title if party else "" for party in parties)
        self.closed = False
        self.hit: tuple[Cause, int] | None = None  # an attack that was applied, with the damage that got through

    @property
    def characters(self) -> Parties:
        first, second = (party.value if party else None for party in self.parties)
        return first, second

    @property
    def is_open(self) -> bool:
        """Undoing what it did closes it. So does the loss of a party, even if somebody else takes that seat."""
        present = (
            p is None or (p.exists and p.value.title == n) for p, n in zip(self.parties, self.names, strict=True)
        )
        return not self.closed and not self.cause.undone and all(present)

    @property
    def dealt(self) -> int | None:
        return self.hit[1] if self.hit and not self.hit[0].undone else None

    def offers(self) -> list[Offer]:
        return results.offers(replace(self.result, dealt=self.dealt), self.characters) if self.is_open else []

    def label(self, offer: Offer) -> str:
        whose = f", {self.names[offer.party]}" if all(self.names) else ""
        return offer.label + (f" ({offer.spark} Spark{whose})" if offer.spark else "")

    def knacks(self) -> list[str]:
        """The Boons whose Knack the roller could still claim for the dice as they lie."""
        c, throw = self.characters[0], self.result.throw
        if not (c and self.is_open and throw.pool.stat and throw.pool.kind == "test") or throw.pool.knack:
            return []
        if self.result.half_success or self.result.choosing is not None:
            return []
        claimable = (k for k in pools.knacks(c, throw.pool.stat) if k.effect.roll == "other")
        return list(dict.fromkeys(knack.entry.title for knack in claimable))

    @property
    def title(self) -> str:
        first, second = self.names
        return ": ".join(filter(None, (first, self.result.throw.pool.label))) + (f", against {second}" * bool(second))

    @property
    def faces(self) -> str:
        return " against ".join(" ".join(map(str, throw.faces)) for throw in self.result.throws)
