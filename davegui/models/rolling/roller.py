"""Rolling: where faces come from, the roll on show, the offers taken on it, and the log. All outside undo."""

from collections.abc import Callable
from contextlib import ExitStack
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from davegui.models.documents.document import Cause, Source
from davegui.models.items.rows import Cell, RowsModel
from davegui.models.rolling.roll import Bout, Lands, Party
from davegui.rules.basics import dice
from davegui.rules.basics.dice import Faces, Pool, Throw
from davegui.rules.basics.values import put_at
from davegui.rules.building import equipment
from davegui.rules.character.character import Character
from davegui.rules.play import pools, results
from davegui.rules.play.results import Offer, Result
from davegui.storage.preferences import Preferences

LOG_LINES = 1000


class LogLine(NamedTuple):
    title: str
    faces: str
    outcome: str


class Request(NamedTuple):
    """Real dice that the app is waiting to be told about."""

    label: str
    dice: int
    then: Callable[[Faces], None]
    parties: tuple[Party, Party]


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

    def faces(self, label: str, count: int, then: Callable[[Faces], None], parties: tuple[Party, Party]) -> None:
        if count and self._preferences.real_dice:
            self.request = Request(label, count, then, parties)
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
        lands: Lands | None = None,
        cause: Cause | None = None,
    ) -> None:
        """`other` is the opponent of a contest, or the target of an attack."""

        def finish(*throws: Throw) -> None:
            bout = Bout(Result(throws), (who, other), lands, cause)
            self._land(bout, bout.result.throw.pool.label, None)

        def first(faces: Faces) -> None:
            if against is None:
                finish(Throw(pool, faces))
            else:
                label = f"The opponent's {against.label}"
                self.faces(
                    label, against.dice, lambda theirs: finish(Throw(pool, faces), Throw(against, theirs)), (who, other)
                )

        self.faces(pool.label, pool.dice, first, (who, other))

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

        self.roll(pool, who, lands=lands)

    def take(self, bout: Bout, offer: Offer) -> None:
        def rolled(faces: Faces) -> None:
            payer = bout.parties[offer.party]
            if payer and offer in bout.offers():
                with payer.root.batch(offer.label, bout.cause):
                    payer.apply(offer.label, lambda c: results.pay(c, offer))
                    before, bout.result = bout.result, results.take(bout.result, offer, faces)
                    self._land(bout, offer.label, before)
                if offer.use == "jackpot":
                    # Its roll takes the attack's place in the tray, and a foe who fell was certainly dealt damage.
                    for leech in (other for other in bout.offers() if other.use == "leech"):
                        self.take(bout, leech)
                    self.roll_for(pools.jackpot_pool(payer.value), payer, equipment.win_jackpot)

        self.faces(offer.label, offer.dice, rolled, bout.parties)

    def claim_knack(self, bout: Bout, source: str) -> None:
        before, bout.result = bout.result, put_at(bout.result, ("throws", 0, "pool", "knack"), source)
        self._land(bout, f"Knack ({source})", before)

    def _land(self, bout: Bout, name: str, before: Result | None) -> None:
        self.bout, self.request = bout, None
        self.record(bout, name if before else "")
        with ExitStack() as step:
            if who := bout.parties[0]:
                step.enter_context(who.root.batch(name, bout.cause))
            if bout.lands:
                bout.lands(bout, before)
        self.show_log()
        self.rolled.emit()

    def record(self, bout: Bout, offer: str = "") -> None:
        self._lines.append(LogLine(bout.title + f" ({offer})" * bool(offer), bout.faces, results.headline(bout.result)))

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

        def concerns(roll: Bout | Request | None) -> bool:
            return roll is not None and any(party and party.root is closed for party in roll.parties)

        if self.bout and concerns(self.bout):
            self.bout.parties, self.bout.lands = (None, None), None
        if concerns(self.request):
            self.request = None
        self.changed.emit()
