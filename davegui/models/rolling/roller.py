"""Rolling: where faces come from, the roll on show, and the offers taken on it. All outside undo."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from random import Random
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from davegui.models.documents.document import Source, UndoGroup
from davegui.models.rolling.live_roll import Lands, LiveRoll, Party
from davegui.models.rolling.log import LogModel
from davegui.rules.basics import dice
from davegui.rules.basics.dice import Faces, Pool, Throw
from davegui.rules.character.character import Character
from davegui.rules.play import acts, gains, results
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

    @property
    def real_dice(self) -> bool:
        return self._preferences.real_dice

    def _faces(self, request: Request) -> None:
        if request.dice and self.real_dice:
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
        makers = [(party, its) for party, its in ((who, pool), (other, against)) if party and its]

        def can_roll() -> bool:
            for party, its in makers:
                if reason := acts.why_not_roll(party.value, its):
                    party.root.told.emit(reason)
                    return False
            return True

        def finish(*throws: Throw) -> None:
            if not can_roll():  # real dice take a while, in which anything may have happened
                return
            roll = LiveRoll(Result(throws), parties, lands, group)
            for party, its in makers:
                if acts.make(party.value, its) is not party.value:
                    with party.root.batch(its.label, roll.group):
                        party.apply(its.label, partial(acts.make, pool=its))
            self._land(roll, pool.label, None)

        def first(faces: Faces) -> None:
            mine = Throw(pool, faces)
            if against is None:
                finish(mine)
            else:
                label = f"The opponent's {against.label}"
                self._faces(Request(label, against.dice, lambda theirs: finish(mine, Throw(against, theirs)), parties))

        if can_roll():
            self._faces(Request(pool.label, pool.dice, first, parties))

    def throw_all(self, rolls: Sequence[tuple[Source[Character], Pool]], then: Callable[[list[Throw]], None]) -> None:
        """Real dice are asked for one roll at a time, and nothing comes of them until the last is in."""
        if not self.real_dice:
            then([Throw(pool, dice.roll(self.rng, pool.dice)) for _, pool in rolls])
            return
        throws: list[Throw] = []

        def ask() -> None:
            if len(throws) == len(rolls):
                then(throws)
                return
            who, pool = rolls[len(throws)]
            progress = f" ({len(throws) + 1} of {len(rolls)})" if len(rolls) > 1 else ""
            self._faces(Request(f"{who.value.title}, {pool.label}{progress}", pool.dice, told, (who, None)))

        def told(faces: Faces) -> None:
            throws.append(Throw(rolls[len(throws)][1], faces))
            ask()

        ask()

    def roll_gain(self, gain: Gain, who: Source[Character]) -> None:
        def lands(roll: LiveRoll, before: Result | None) -> None:
            earlier = before.throw if before else None
            who.apply(gain.pool.label, lambda character: gains.land(character, gain, roll.result.throw, earlier))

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
            payer.apply(offer.label, lambda character: results.pay(character, offer))
            self._revise(roll, offer.label, results.take(roll.result, offer, faces))
        if reward := results.reward(offer, payer.value):
            self.roll_gain(reward, payer)

    def claim_knack(self, roll: LiveRoll, claim: Pool) -> None:
        self._revise(roll, f"Knack ({claim.knack})", results.claim_knack(roll.result, claim))

    def _revise(self, roll: LiveRoll, name: str, result: Result) -> None:
        before, roll.result = roll.result, result
        self._land(roll, name, before)

    def _land(self, roll: LiveRoll, name: str, before: Result | None) -> None:
        self.latest = roll
        self.request = None
        self.log.record(roll, name if before else "")
        who = roll.parties[0]
        if who and results.owes_leech(roll.result, roll.characters[1]):
            roll.result = replace(roll.result, leeched=True)
            with who.root.batch(name, roll.group):
                who.apply("Leech", acts.leech)
        if roll.lands:
            with who.root.batch(name, roll.group) if who else nullcontext():
                roll.lands(roll, before)
        self.log.load()
        self.rolled.emit()

    def show(self, roll: LiveRoll) -> None:
        """Put a roll that was made elsewhere in the tray."""
        self.latest = roll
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
