"""Rolling: where faces come from, the roll on show, the offers taken on it, and the log. All outside undo."""

from collections.abc import Callable, Hashable
from contextlib import ExitStack
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from davegui.models.document import Source
from davegui.models.rows import Cell, RowsModel
from davegui.rules import dice, equipment, pools, results
from davegui.rules.character import Character
from davegui.rules.dice import Faces, Pool, Throw
from davegui.rules.results import Offer, Parties, Result
from davegui.rules.values import put_at
from davegui.storage.preferences import Preferences

Party = Source[Character] | None

LOG_LINES = 1000


class Bout:
    """A roll, with those it concerns. `lands` runs whenever the result changes, and is given the one before."""

    def __init__(
        self,
        result: Result,
        parties: tuple[Party, Party],
        lands: Callable[["Bout", Result | None], None] | None = None,
        merge: Hashable = None,
    ) -> None:
        self.result, self.parties, self.lands, self.merge = result, parties, lands, merge
        self.names = tuple(party.value.title if party else "" for party in parties)
        self.closed = False
        self.dice_are_final = False  # an attack has landed: only what follows from a hit is still on offer
        self._undos = self._undos_now()

    def _undos_now(self) -> int:
        return sum(party.root.undos for party in self.parties if party)

    @property
    def characters(self) -> Parties:
        first, second = (party.value if party and party.exists else None for party in self.parties)
        return first, second

    @property
    def is_open(self) -> bool:
        """A roll that has changed a character is closed by undo, since its effect may be gone."""
        return not self.closed and (self.merge is None or self._undos == self._undos_now())

    def offers(self) -> list[Offer]:
        if not self.is_open:
            return []
        offers = results.offers(self.result, self.characters)
        return [offer for offer in offers if offer.use in ("leech", "jackpot") or not self.dice_are_final]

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


class LogLine(NamedTuple):
    title: str
    faces: str
    outcome: str


class Request(NamedTuple):
    """Real dice that the app is waiting to be told about."""

    label: str
    dice: int
    then: Callable[[Faces], None]


class Roller(QObject):
    rolled = Signal()  # new dice are on show
    changed = Signal()

    def __init__(self, rng: Random, preferences: Preferences) -> None:
        super().__init__()
        self.rng, self._preferences = rng, preferences
        self.bout: Bout | None = None
        self.request: Request | None = None
        self.log: RowsModel[LogLine] = RowsModel(lambda line: Cell(line.outcome, line.title, line.faces, "muted"), id)
        self._lines: list[LogLine] = []

    def faces(self, label: str, count: int, then: Callable[[Faces], None]) -> None:
        if count and self._preferences.real_dice:
            self.request = Request(label, count, then)
            self.rolled.emit()
        else:
            then(dice.roll(self.rng, count))

    def answer(self, faces: Faces | None) -> None:
        """Give the faces that were asked for, or None to call the roll off."""
        request, self.request = self.request, None
        if request and faces:
            request.then(faces)
        self.changed.emit()

    def roll(
        self,
        pool: Pool,
        who: Party = None,
        against: Pool | None = None,
        other: Party = None,
        lands: Callable[[Bout, Result | None], None] | None = None,
        merge: Hashable = None,
    ) -> None:
        """`other` is the opponent of a contest, or the target of an attack."""

        def finish(*throws: Throw) -> None:
            bout = Bout(Result(throws), (who, other), lands, merge)
            self._land(bout, bout.result.throw.pool.label, None)

        def first(faces: Faces) -> None:
            if against is None:
                finish(Throw(pool, faces))
            else:
                label = f"The opponent's {against.label}"
                self.faces(label, against.dice, lambda theirs: finish(Throw(pool, faces), Throw(against, theirs)))

        self.faces(pool.label, pool.dice, first)

    def roll_for(
        self,
        pool: Pool,
        who: Source[Character],
        effect: Callable[[Character, int], Character],
        cost: Callable[[Character], Character] = lambda c: c,
    ) -> None:
        """A roll whose total is a gain. A re-roll that does better adds the difference, and `cost` is paid once."""

        def lands(bout: Bout, before: Result | None) -> None:
            gain = bout.result.throw.total - (before.throw.total if before else 0)
            who.apply(pool.label, lambda c: effect(c if before else cost(c), gain))

        self.roll(pool, who, lands=lands, merge=object())

    def take(self, bout: Bout, offer: Offer) -> None:
        def rolled(faces: Faces) -> None:
            payer = bout.parties[offer.party]
            if payer and offer in bout.offers():
                with payer.root.batch(offer.label, bout.merge):
                    payer.apply(offer.label, lambda c: results.pay(c, offer))
                    before, bout.result = bout.result, results.take(bout.result, offer, faces)
                    self._land(bout, offer.label, before)
                if offer.use == "jackpot":
                    self.roll_for(pools.jackpot_pool(payer.value), payer, equipment.win_jackpot)

        self.faces(offer.label, offer.dice, rolled)

    def claim_knack(self, bout: Bout, source: str) -> None:
        before, bout.result = bout.result, put_at(bout.result, ("throws", 0, "pool", "knack"), source)
        self._land(bout, f"Knack ({source})", before)

    def _land(self, bout: Bout, cause: str, before: Result | None) -> None:
        self.bout, self.request = bout, None
        self.record(bout, cause if before else "")
        with ExitStack() as step:
            if who := bout.parties[0]:
                step.enter_context(who.root.batch(cause, bout.merge))
            if bout.lands:
                bout.lands(bout, before)
        self.show_log()
        self.rolled.emit()

    def record(self, bout: Bout, cause: str = "") -> None:
        self._lines.append(LogLine(bout.title + f" ({cause})" * bool(cause), bout.faces, results.headline(bout.result)))

    def show_log(self) -> None:
        del self._lines[:-LOG_LINES]
        self.log.show(self._lines[::-1])

    def clear_log(self) -> None:
        self._lines = []
        self.show_log()

    def log_text(self) -> str:
        return "\n".join(f"{line.title} [{line.faces}] {line.outcome}" for line in self._lines)

    def forget(self, closed: object) -> None:
        """A closed document takes no more offers."""
        if self.bout and any(party and party.root is closed for party in self.bout.parties):
            self.bout.parties, self.bout.lands = (None, None), None
        self.answer(None)
