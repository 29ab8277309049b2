"""A fight's order: a row for each turn, with how its fighters are doing."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from davegui.models.documents.document import Source
from davegui.models.items.cast import TEST_TIP, flags_of, icon_of
from davegui.models.items.rows import Cell, EditableRows
from davegui.rules.basics.values import Between
from davegui.rules.basics.words import joined
from davegui.rules.character import condition, figures
from davegui.rules.character.character import Character
from davegui.rules.directing import fight, table
from davegui.rules.directing.table import Table, Turn
from davegui.rules.play import clock

WHO, INITIATIVE, MENU = range(3)
HIGHEST = 999  # Initiative that can be typed


class Place(NamedTuple):
    turn: Turn
    rolled: bool
    badge: str = ""
    is_now: bool = False


def places(t: Table) -> list[Place]:
    """The order, and after it those who are not in it yet."""
    now, upcoming = fight.current(t), fight.upcoming(t)

    def badge(turn: Turn) -> str:
        return "Now" if turn is now else "Next" if turn is upcoming else "Waits" if turn.waiting else ""

    unrolled = fight.unrolled(t)
    listed = {seat for turn in (*t.fight.order, *unrolled) for seat in turn.seats}
    fallen = [Turn(c.seat) for c in fight.fighters(t) if c.seat not in listed]
    rolled = [Place(turn, True, badge(turn), turn is now) for turn in t.fight.order]
    return [*rolled, *(Place(turn, False) for turn in (*unrolled, *fallen))]


def vitals(c: Character) -> str:
    wounds = f"Wounds {c.play.wounds}/{figures.wound_limit(c)}"
    if c.rank != "star":
        return joined(" · ", condition.status(c), wounds)
    energy = f"Energy {figures.energy(c)}/{figures.energy_max(c)}"
    return joined(" · ", condition.status(c), energy, wounds, f"Spark {figures.spark(c)}")


def _of_mob(cast: Sequence[Character]) -> tuple[str, str, float]:
    standing = [c for c in cast if not condition.is_down(c)]
    wounded = sum(c.play.wounds > 0 for c in standing)
    state = joined(" · ", f"{len(standing):,} of {len(cast):,} standing", f"{wounded:,} Wounded" if wounded else "")
    flags = joined(", ", *dict.fromkeys(map(flags_of, standing)))
    return state, flags, len(standing) / len(cast)


def _of_one(c: Character) -> tuple[str, str, float]:
    most = figures.energy_max(c)
    return (
        vitals(c),
        flags_of(c),
        figures.energy(c) / most if most else max(0, 1 - c.play.wounds / figures.wound_limit(c)),
    )


class OrderModel(EditableRows[Place]):
    def __init__(self, doc: Source[Table]) -> None:
        super().__init__(headers=("Who", "Initiative", "More"))
        self.doc = doc
        self.marked: Sequence[int] = ()  # the seats in the area of an attack that is being aimed

    def key(self, row: Place) -> Hashable:
        return row.turn.seat

    def cells(self, row: Place) -> Sequence[Cell]:
        t = self.doc.value
        turn = row.turn
        cast = table.members(t, turn.seats)
        if not cast:
            return Cell(), Cell(), Cell()
        c = fight.front(t, turn)
        state, flags, gauge = _of_mob(cast) if turn.mob else _of_one(c)
        down = condition.is_down(c)
        marked = sum(seat in self.marked for seat in turn.seats)
        badge = f"{marked:,} in the area" if marked else row.badge
        title = fight.title(t, turn)
        ours = table.in_party(t, c)
        tone = "good" if ours else "bad"
        tactics = "" if ours else c.notes[:300]  # a creature's Notes say how it fights
        tip = joined("\n", title, state, flags, tactics, TEST_TIP if any(map(clock.is_behind, cast)) else "")
        initiative = Cell(
            str(turn.initiative) if row.rolled else "–",
            centred=True,
            dim=down or not row.rolled,
            tip="Initiative: click to type it",
            value=None if down else turn.initiative,
            limits=Between(min(0, turn.initiative), max(HIGHEST, turn.initiative)),
        )
        who = Cell(title, state, badge, tone, icon_of(c), down, lit=row.is_now, gauge=gauge, tip=tip, reason=flags)
        return who, initiative, Cell("More", icon="ellipsis", tone="muted", tip="Move, wait, flee and more")

    def edit(self, row: Place, column: int, value: int | str) -> bool:
        return self.doc.apply("Initiative", lambda t: fight.enter(t, {row.turn.seat: int(value)}))
