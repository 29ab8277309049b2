"""Rolling: where faces come from, the roll on show, and the offers taken on it. All outside undo."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from davegui.models.documents.document import Source, UndoGroup
from davegui.models.rolling.live_roll import Lands, LiveRoll, Party
from davegui.models.rolling.log import LogModel
from davegui.rules.basics import dice
from davegui.rules.basics.dice import Faces, Pool, Throw
from davegui.rules.character.character import Character
from davegui.rules.play import gains, results
from davegui.rules.play.gains import Gain
from davegui.rules.play.results import Offer, Result
from davegui.storage.preferences import Preferences

Button = tuple[str, Callable[[], object]]


class Request(NamedTuple):
    """Real dice that the app is waiting to be told about."""

    label: str
    dice: int
    then: Callable[[Faces], None]
    parties: tuple[Party, Party]


class Roller(QObject):
    rolled = Signal()  # new dice are on show, or asked for
    changed = Signal()

    def __init__(self, rng: Random, preferences: Preferences) -> None:
        super().__init__()
        self.rng = rng
        self._preferences = preferences
        self.latest: LiveRoll | None = None
        self.request: Request | None = None
        self.log = LogModel()

    def _faces(self, request: Request) -> None:
        if request.dice and self._preferences.real_dice:
            self.request = request
            self.rolled.emit()
        else:
            request.then(dice.roll(self.rng, request.dice))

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
        group: UndoGroup | None = None,
    ) -> None:
        """`other` is the opponent of a contest, or the target of an attack."""
        parties = who, other

        def finish(*throws: Throw) -> None:
            self._land(LiveRoll(Result(throws), parties, lands, group), pool.label, None)

        def first(faces: Faces) -> None:
            mine = Throw(pool, faces)
            if against is None:
                finish(mine)
            else:
                label = f"The opponent's {against.label}"
                self._faces(Request(label, against.dice, lambda theirs: finish(mine, Throw(against, theirs)), parties))

        self._faces(Request(pool.label, pool.dice, first, parties))

    def roll_gain(self, gain: Gain, who: Source[Character]) -> None:
        def lands(roll: LiveRoll, before: Result | None) -> None:
            earlier = before.throw if before else None
            who.apply(gain.pool.label, lambda c: gains.land(c, gain, roll.result.throw, earlier))

        self.roll(gain.pool, who, lands=lands)

    def offer_buttons(self, roll: LiveRoll) -> list[Button]:
        return [(roll.label(offer), partial(self.take, roll, offer)) for offer in roll.offers()]

    def take(self, roll: LiveRoll, offer: Offer) -> None:
        self._faces(Request(offer.label, offer.dice, partial(self._taken, roll, offer), roll.parties))

    def _taken(self, roll: LiveRoll, offer: Offer, faces: Faces) -> None:
        payer = roll.parties[offer.party]
        if payer is None or offer not in roll.offers():
            return
        with payer.root.batch(offer.label, roll.group):
            payer.apply(offer.label, lambda c: results.pay(c, offer))
            self._revise(roll, offer.label, results.take(roll.result, offer, faces))
        for owed in results.owed_with(offer, roll.offers()):
            self.take(roll, owed)
        if reward := results.reward(offer, payer.value):
            self.roll_gain(reward, payer)

    def claim_knack(self, roll: LiveRoll, source: str) -> None:
        self._revise(roll, f"Knack ({source})", results.claim_knack(roll.result, source))

    def _revise(self, roll: LiveRoll, name: str, result: Result) -> None:
        before, roll.result = roll.result, result
        self._land(roll, name, before)

    def _land(self, roll: LiveRoll, name: str, before: Result | None) -> None:
        self.latest = roll
        self.request = None
        self.log.record(roll, name if before else "")
        who = roll.parties[0]
        if roll.lands:
            with who.root.batch(name, roll.group) if who else nullcontext():
                roll.lands(roll, before)
        self.log.load()
        self.rolled.emit()

    def forget(self, closed: object) -> None:
        """A closed document takes no more offers."""

        def concerns(roll: LiveRoll | Request | None) -> bool:
            return roll is not None and any(party and party.root is closed for party in roll.parties)

        if self.latest and concerns(self.latest):
            self.latest.parties = None, None
            self.latest.lands = None
        if concerns(self.request):
            self.request = None
        self.changed.emit()
