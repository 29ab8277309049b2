"""A roll that has been made, together with the characters who can still act on it."""

from collections.abc import Callable

from davegui.models.documents.document import Source, UndoGroup
from davegui.rules.basics.dice import Pool, RolledDice
from davegui.rules.basics.words import joined, with_spark_cost
from davegui.rules.character.character import Character
from davegui.rules.play import roll_results
from davegui.rules.play.roll_results import Parties, ResultOffer, RollResult

Party = Source[Character] | None
# A function that is called with a roll and its previous result (None at first) whenever the result changes.
ResultHandler = Callable[["LiveRoll", RollResult | None], None]


class LiveRoll:
    """A roll's result and the two sides that it concerns: the roller, and the opponent or target, if any.

    While the roll is open, either side may be able to change the result, for example by spending Spark.
    """

    def __init__(
        self,
        result: RollResult,
        parties: tuple[Party, Party],
        on_result: ResultHandler | None = None,
        group: UndoGroup | None = None,
    ) -> None:
        self.result = result
        self.parties = parties
        self.on_result = on_result
        self.group = group or UndoGroup()
        self.names = tuple(party.value.title if party else "" for party in parties)
        self.closed = False
        self.stored_dice: RolledDice | None = None  # The dice of a waiting hazard roll, as stored in the character.
        self.accept: Callable[[], None] | None = None  # Applies the harm of a waiting hazard roll.
        self.consequence: Callable[[], str] = str  # Says what a hazard roll does to the character.

    @property
    def characters(self) -> Parties:
        """The present values of the roller and of the opponent or target."""
        first, second = (party.value if party else None for party in self.parties)
        return first, second

    @property
    def is_open(self) -> bool:
        """Whether the result can still be changed.

        It cannot be changed once the roll is closed, while its effects are undone, or after either character is
        removed, even if somebody else takes that seat.
        """
        if self.closed or self.group.undone:
            return False
        for party, name in zip(self.parties, self.names, strict=True):
            if party and not (party.exists and party.value.title == name):
                return False
        roller = self.parties[0]
        return self.stored_dice is None or roller is None or roller.value.play.rolled == self.stored_dice

    @property
    def leech_line(self) -> str:
        """The sentence that says what Leech gives, or "" if it gives nothing."""
        gives_energy = self.result.leeched or roll_results.owes_leech(self.result, self.characters[1])
        return f"Leech gives {self.result.rules.leech_energy} Energy" if gives_energy else ""

    def offers(self) -> list[ResultOffer]:
        """Return what either side can still do to change the result, such as re-rolling for Spark."""
        return roll_results.offers(self.result, self.characters) if self.is_open else []

    def label(self, offer: ResultOffer) -> str:
        """Return the text of an offer's button, with its price in Spark and, if there are two sides, who pays."""
        text = with_spark_cost(offer.label, offer.spark)
        return f"{text} ({self.names[offer.party]})" if offer.spark and all(self.names) else text

    def knacks(self) -> list[Pool]:
        """Return the Knacks that the roller can still claim for this roll, each as a pool."""
        character = self.characters[0]
        return roll_results.claimable_knacks(self.result, character) if character and self.is_open else []

    @property
    def title(self) -> str:
        first, second = self.names
        return joined(", against ", joined(": ", first, self.result.label), second)

    @property
    def faces(self) -> str:
        """The faces of each side's dice, as text."""
        return " against ".join(side.written for side in self.result.sides)
