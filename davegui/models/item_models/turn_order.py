"""The list of a fight's turn order, with a row for each turn that shows the state of its fighters."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from davegui.models.documents.document import Source
from davegui.models.item_models.cast import TEST_TIP, icon_of, states_text
from davegui.models.item_models.rows import Cell, EditableRows
from davegui.rules.basics.values import Between
from davegui.rules.basics.words import joined
from davegui.rules.character import figures, health
from davegui.rules.character.character import Character
from davegui.rules.directing import fight
from davegui.rules.directing.table import Table, Turn, in_party, members_at
from davegui.rules.play import clock

WHO, INITIATIVE, MENU = range(3)
MAX_INITIATIVE = 999  # The highest Initiative that can be typed.


class TurnRow(NamedTuple):
    """A row of the turn order: a turn, whether its Initiative is rolled, and whether it is the current turn."""

    turn: Turn
    rolled: bool
    badge: str = ""
    is_now: bool = False


def turn_rows(table: Table) -> list[TurnRow]:
    """Return the rows of the turn order, followed by the fighters who are not in the order yet."""
    now, upcoming = fight.current_turn(table), fight.upcoming_turn(table)

    def badge(turn: Turn) -> str:
        if turn is now:
            return "Now"
        if turn is upcoming:
            return "Next"
        return "Waits" if turn.waiting else ""

    unrolled = fight.turns_without_initiative(table)
    listed = {seat for turn in (*table.fight.order, *unrolled) for seat in turn.seats}
    fallen = [Turn(character.seat) for character in fight.fighters(table) if character.seat not in listed]
    rolled = [TurnRow(turn, True, badge(turn), turn is now) for turn in table.fight.order]
    return [*rolled, *(TurnRow(turn, False) for turn in (*unrolled, *fallen))]


def vitals(character: Character) -> str:
    """Return a character's status and Wounds as one line, with Energy and Spark for a Star."""
    wounds = f"Wounds {character.play.wounds}/{figures.wound_limit(character)}"
    if character.rank != "star":
        return joined(" · ", health.status_text(character), wounds)
    energy = f"Energy {figures.energy(character)}/{figures.energy_max(character)}"
    return joined(" · ", health.status_text(character), energy, wounds, f"Spark {figures.spark(character)}")


def _mob_state(cast: Sequence[Character]) -> tuple[str, str, float]:
    """Return a mob's state, its temporary states, and the fraction of it that is still standing."""
    standing = [character for character in cast if not health.is_down(character)]
    wounded = sum(character.play.wounds > 0 for character in standing)
    state = joined(" · ", f"{len(standing):,} of {len(cast):,} standing", f"{wounded:,} Wounded" if wounded else "")
    flags = joined(", ", *dict.fromkeys(map(states_text, standing)))
    return state, flags, len(standing) / len(cast)


def _fighter_state(character: Character) -> tuple[str, str, float]:
    """Return a single fighter's vitals, temporary states, and the fraction of their health that is left."""
    most = figures.energy_max(character)
    return (
        vitals(character),
        states_text(character),
        figures.energy(character) / most
        if most
        else max(0, 1 - character.play.wounds / figures.wound_limit(character)),
    )


class TurnOrderModel(EditableRows[TurnRow]):
    """The list of a fight's turns, in which Initiative can be edited."""

    def __init__(self, doc: Source[Table]) -> None:
        super().__init__(headers=("Who", "Initiative", "More"))
        self.doc = doc
        self.marked: Sequence[int] = ()  # the seats in the area of an attack that is being aimed

    def key(self, row: TurnRow) -> Hashable:
        return row.turn.seat

    def cells(self, row: TurnRow) -> Sequence[Cell]:
        table = self.doc.value
        turn = row.turn
        cast = members_at(table, turn.seats)
        if not cast:
            return Cell(), Cell(), Cell()
        character = fight.leader_of(table, turn)
        state, flags, gauge = _mob_state(cast) if turn.mob else _fighter_state(character)
        down = health.is_down(character)
        marked = sum(seat in self.marked for seat in turn.seats)
        badge = f"{marked:,} in the area" if marked else row.badge
        title = fight.turn_title(table, turn)
        ours = in_party(table, character)
        tone = "good" if ours else "bad"
        tactics = "" if ours else character.notes[:300]  # a creature's Notes say how it fights
        tip = joined("\n", title, state, flags, tactics, TEST_TIP if any(map(clock.is_behind, cast)) else "")
        initiative = Cell(
            str(turn.initiative) if row.rolled else "–",
            centred=True,
            dim=down or not row.rolled,
            tip="Initiative: click to type it",
            value=None if down else turn.initiative,
            limits=Between(min(0, turn.initiative), max(MAX_INITIATIVE, turn.initiative)),
        )
        who = Cell(
            title, state, badge, tone, icon_of(character), down, lit=row.is_now, gauge=gauge, tip=tip, reason=flags
        )
        return who, initiative, Cell("More", icon="ellipsis", tone="muted", tip="Move, wait, flee and more")

    def edit(self, row: TurnRow, column: int, value: int | str) -> bool:
        return self.doc.apply("Initiative", lambda table: fight.set_initiative(table, {row.turn.seat: int(value)}))
