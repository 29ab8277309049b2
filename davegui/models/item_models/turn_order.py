"""The cards of a fight's turn order, as the Director sees them and as the players do."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from davegui.models.documents.document import Source
from davegui.models.item_models.cast import TEST_WAITS
from davegui.models.item_models.rows import Cell, RowsModel
from davegui.rules.basics.words import joined, with_count
from davegui.rules.character import figures, health
from davegui.rules.character.character import Character
from davegui.rules.directing import fight
from davegui.rules.directing.table import Table, Turn, in_party, members_at
from davegui.rules.play import clock

ACTING = "Acting"
TARGET = "Target"


class TurnCard(NamedTuple):
    """Everything that one card of the turn order shows."""

    turn: Turn
    title: str
    leader: Character  # whose picture is shown
    tone: str
    is_down: bool
    conditions: tuple[str, ...]
    mark: str = ""  # the fighter's part in this turn, such as "Acting"
    initiative: str = ""
    state: str = ""
    gauge: float | None = None  # the share of their health that is left


def side_tone(table: Table, character: Character) -> str:
    """Return the theme colour of the character's side."""
    return "good" if in_party(table, character) else "bad"


def vitals(character: Character) -> str:
    """Return a character's status and Wounds as one line, with Energy and Spark for a Star."""
    wounds = f"Wounds {character.play.wounds}/{figures.wound_limit(character)}"
    if character.rank != "star":
        return joined(" · ", health.status_text(character), wounds)
    energy = f"Energy {figures.energy(character)}/{figures.energy_max(character)}"
    return joined(" · ", health.status_text(character), energy, wounds, f"Spark {figures.spark(character)}")


def _health(cast: Sequence[Character]) -> tuple[str, float]:
    """Return how one fighter or a mob is doing, in a few words and as the share of their health that is left."""
    if len(cast) > 1:
        standing = sum(not health.is_down(character) for character in cast)
        return f"{standing:,} of {len(cast):,} standing", standing / len(cast)
    [character] = cast
    wounds, limit, most = character.play.wounds, figures.wound_limit(character), figures.energy_max(character)
    if health.is_down(character):
        return health.status_text(character), 0
    if most:
        energy = figures.energy(character)
        return joined(", ", f"{energy:,} / {most:,}", with_count(wounds, "Wound") if wounds else ""), energy / most
    return f"{with_count(wounds, 'Wound')} of {limit:,}" if wounds else "Unhurt", 1 - wounds / limit


def _conditions(cast: Sequence[Character], for_players: bool) -> tuple[str, ...]:
    """Return the names of the conditions on any of the fighters, and Guard. Players do not see hidden conditions."""
    names = []
    for character in cast:
        names += [each.title for each in character.play.conditions if not (for_players and each.directors_only)]
        if character.play.guarding:
            names.append("Guard")
        if not for_players and clock.is_behind(character):
            names.append(TEST_WAITS)
    return tuple(dict.fromkeys(names))


def _card(table: Table, turn: Turn, for_players: bool) -> TurnCard:
    """Return a turn's card with no numbers on it."""
    leader = fight.leader_of(table, turn)
    conditions = _conditions(fight.standing(table, turn) or [leader], for_players)
    mark = "Waiting" if turn.waiting else ""
    if turn is fight.current_turn(table) and not fight.is_gathering(table):
        mark = ACTING
    return TurnCard(
        turn, fight.turn_name(table, turn), leader, side_tone(table, leader), health.is_down(leader), conditions, mark
    )


def _with_health(table: Table, card: TurnCard) -> TurnCard:
    state, gauge = _health(members_at(table, card.turn.seats))
    return card._replace(state=state, gauge=gauge)


def players_cards(table: Table) -> list[TurnCard]:
    """Return the cards that the players may see: those who are in the order, with numbers only for their own Stars."""
    cards = (_card(table, turn, for_players=True) for turn in table.fight.order)
    return [_with_health(table, card) if card.leader.is_player else card for card in cards]


class TurnOrderModel(RowsModel[Turn]):
    """The Director's list of a fight's turns. A turn's card is made only when it is in view."""

    def __init__(self, doc: Source[Table]) -> None:
        super().__init__()
        self._doc = doc
        self._table = doc.value
        self._target: Turn | None = None
        self._area: Sequence[int] = ()
        self._cards: dict[Turn, TurnCard] = {}

    def load(self, turns: Sequence[Turn], target: Turn | None, area: Sequence[int]) -> None:
        """Show these turns, with the target or the fighters in an attack's area marked."""
        seen = {row: self._cards[turn] for row, turn in enumerate(self.rows) if turn in self._cards}
        self._table, self._target, self._area, self._cards = self._doc.value, target, area, {}
        self.show(turns)
        for row, old in seen.items():
            if row < len(turns) and old != self.card(row):
                self.dataChanged.emit(self.index(row, 0), self.index(row, 0))

    def card(self, row: int) -> TurnCard:
        return self._card_of(self.rows[row])

    def _card_of(self, turn: Turn) -> TurnCard:
        if turn not in self._cards:
            initiative = str(turn.initiative) if turn in self._table.fight.order else "–"
            self._cards[turn] = self._marked_card(turn)._replace(initiative=initiative)
        return self._cards[turn]

    def _marked_card(self, turn: Turn) -> TurnCard:
        table = self._table
        card = _with_health(table, _card(table, turn, for_players=False))._replace(title=fight.turn_title(table, turn))
        if in_area := sum(seat in self._area for seat in turn.seats):
            return card._replace(mark=f"{in_area:,} in the area" if turn.mob else "In the area")
        return card._replace(mark=TARGET) if turn == self._target and card.mark != ACTING else card

    def key(self, row: Turn) -> Hashable:
        return row.seat

    def cells(self, row: Turn) -> Cell:
        """Return what a screen reader and the tooltip say of a turn."""
        if not self._table.seated.keys() >= set(row.seats):  # The row is about to be removed.
            return Cell()
        card = self._card_of(row)
        conditions = ", ".join(card.conditions)
        tip = joined("\n", card.title, card.state, conditions)
        return Cell(card.title, card.state, card.mark, tip=tip, reason=conditions)
