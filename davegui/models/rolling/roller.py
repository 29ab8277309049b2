"""Rolls dice or asks for real ones, and keeps the latest roll. Undo never takes back a roll."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from davegui.models.documents.document import Document, Source, UndoGroup
from davegui.models.rolling.live_roll import LiveRoll, Party, ResultHandler
from davegui.models.rolling.log import LogModel
from davegui.models.rolling.notice import Notice, Offer
from davegui.rules.basics import dice
from davegui.rules.basics.dice import Faces, Pool, RolledDice
from davegui.rules.character.character import Character
from davegui.rules.play import reward_rolls, roll_costs, roll_results
from davegui.rules.play.reward_rolls import RewardRoll
from davegui.rules.play.roll_results import ResultOffer, RollResult
from davegui.storage.preferences import Preferences


class FacesRequest(NamedTuple):
    """A request for the faces of some dice, with the function to call when they are known."""

    label: str
    dice: int
    then: Callable[[Faces], None]
    parties: tuple[Party, Party]


class Roller(QObject):
    """Makes every roll, logs it, and carries out the re-rolls and other offers that players take on it."""

    rolled = Signal()  # There is a new result to show, or real dice are being asked for.
    changed = Signal()

    def __init__(self, rng: Random, preferences: Preferences) -> None:
        super().__init__()
        self.rng = rng
        self._preferences = preferences
        self.latest: LiveRoll | None = None
        self.notice: Notice | None = None  # Shown in place of the latest roll, until the next roll.
        self._notice_step = 0  # How many undo steps the notice's document had when the notice was made.
        self.request: FacesRequest | None = None
        self.log = LogModel()

    @property
    def real_dice(self) -> bool:
        """Whether players roll real dice and type in the faces."""
        return self._preferences.real_dice

    def _get_faces(self, request: FacesRequest) -> None:
        """Roll the dice of a request at once or, with real dice, ask the player and wait for `supply_faces`."""
        if request.dice and self.real_dice:
            self.request = request
            self.rolled.emit()
        else:
            request.then(dice.roll(self.rng, request.dice))

    def supply_faces(self, faces: Faces | None) -> None:
        """Give the faces of the real dice that were asked for, or None to cancel the roll."""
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
        on_result: ResultHandler | None = None,
        group: UndoGroup | None = None,
    ) -> None:
        """Roll a pool for the character `who`, pay its costs, and show the result.

        `against` is the opposing pool in a contest. `other` is the opponent in a contest, or the target of an attack.
        `on_result` is called with the first result, and again whenever the result changes.
        """
        parties = who, other
        rolling_sides = [(party, own_pool) for party, own_pool in ((who, pool), (other, against)) if party and own_pool]

        def can_roll() -> bool:
            for party, own_pool in rolling_sides:
                if reason := roll_costs.why_not_roll(party.value, own_pool):
                    party.root.message.emit(reason)
                    return False
            return True

        def finish(*sides: RolledDice) -> None:
            if not can_roll():  # Check again: the characters may have changed while real dice were typed.
                return
            roll = LiveRoll(roll_results.result_of(pool, *sides), parties, on_result, group)
            for party, own_pool in rolling_sides:
                if roll_costs.pay_for_roll(party.value, own_pool) is not party.value:
                    with party.root.batch(own_pool.label, roll.group):
                        party.apply(own_pool.label, partial(roll_costs.pay_for_roll, pool=own_pool))
            self._publish_result(roll, pool.label, None)

        def on_own_faces(faces: Faces) -> None:
            mine = pool.rolled(faces)
            if against is None:
                finish(mine)
            else:
                label = f"The opponent's {against.label}"
                self._get_faces(
                    FacesRequest(label, against.dice, lambda theirs: finish(mine, against.rolled(theirs)), parties)
                )

        if can_roll():
            self._get_faces(FacesRequest(pool.label, pool.dice, on_own_faces, parties))

    def roll_all(
        self, rolls: Sequence[tuple[Source[Character], Pool]], on_rolled: Callable[[list[RolledDice]], None]
    ) -> None:
        """Roll a pool for each character, and pass all the dice to `on_rolled`.

        Real dice are asked for one roll at a time, and nothing happens until the last roll has been entered.
        """
        if not self.real_dice:
            on_rolled([pool.rolled(dice.roll(self.rng, pool.dice)) for _, pool in rolls])
            return
        entered: list[RolledDice] = []

        def ask_next() -> None:
            if len(entered) == len(rolls):
                on_rolled(entered)
                return
            who, pool = rolls[len(entered)]
            progress = f" ({len(entered) + 1} of {len(rolls)})" if len(rolls) > 1 else ""
            self._get_faces(
                FacesRequest(f"{who.value.title}, {pool.label}{progress}", pool.dice, on_faces, (who, None))
            )

        def on_faces(faces: Faces) -> None:
            entered.append(rolls[len(entered)][1].rolled(faces))
            ask_next()

        ask_next()

    def roll_gain(self, gain: RewardRoll, who: Source[Character]) -> None:
        """Roll for something that a character gains, and apply the gain. A re-roll corrects the amount."""

        def apply_gain(roll: LiveRoll, before: RollResult | None) -> None:
            earlier = before.dice if before else None
            who.apply(
                gain.pool.label,
                lambda character: reward_rolls.apply_reward(character, gain, roll.result.dice, earlier),
            )

        self.roll(gain.pool, who, on_result=apply_gain)

    def offer_buttons(self, roll: LiveRoll) -> list[Offer]:
        """Return a button for each offer that can be taken on a roll, and for accepting a test that waits."""
        offers = [Offer(roll.label(offer), partial(self.take, roll, offer)) for offer in roll.offers()]
        return [*offers, Offer("Accept the harm", roll.accept)] if roll.accept and roll.is_open else offers

    def take(self, roll: LiveRoll, offer: ResultOffer) -> None:
        """Take an offer on a roll, such as a re-roll, after getting the faces of any dice that it needs."""
        self._get_faces(FacesRequest(offer.label, offer.dice, partial(self._apply_offer, roll, offer), roll.parties))

    def _apply_offer(self, roll: LiveRoll, offer: ResultOffer, faces: Faces) -> None:
        """Pay for an offer and change the roll's result, unless the offer has lapsed while its dice were awaited."""
        payer = roll.parties[offer.party]
        if payer is None or offer not in roll.offers():
            return
        with payer.root.batch(offer.label, roll.group):
            payer.apply(offer.label, lambda character: roll_results.pay_for_offer(character, offer))
            self._change_result(roll, offer.label, roll_results.take_offer(roll.result, offer, faces))
        if reward := roll_results.reward(offer, payer.value):
            self.roll_gain(reward, payer)

    def claim_knack(self, roll: LiveRoll, claim: Pool) -> None:
        """Apply a Knack to a roll that has already been made."""
        self._change_result(roll, f"Knack ({claim.knack})", roll_results.claim_knack(roll.result, claim))

    def _change_result(self, roll: LiveRoll, name: str, result: RollResult) -> None:
        """Give a roll a new result, and publish it."""
        before, roll.result = roll.result, result
        self._publish_result(roll, name, before)

    def _publish_result(self, roll: LiveRoll, name: str, before: RollResult | None) -> None:
        """Show and log a new or changed result, and apply its effects. `before` is the previous result, if any."""
        self.latest = roll
        self.request = self.notice = None
        self.log.record(roll, name if before else "")
        who = roll.parties[0]
        if who and roll_results.owes_leech(roll.result, roll.characters[1]):
            roll.result = replace(roll.result, leeched=True)
            with who.root.batch(name, roll.group):
                who.apply("Leech", roll_costs.apply_leech)
        if roll.on_result:
            batch = who.root.batch(name, roll.group) if who else nullcontext()
            with batch:
                roll.on_result(roll, before)
        self._load_log()
        self.rolled.emit()

    def _load_log(self) -> None:
        if self.notice is None:
            self.log.on_show = self.log.last_line_of(self.latest)
        self.log.load()

    def show(self, roll: LiveRoll) -> None:
        """Show a roll that was made elsewhere as the latest roll."""
        self.latest = roll
        self.notice = None
        self._load_log()
        self.rolled.emit()

    def report(self, notice: Notice, replaces: Notice | None = None) -> None:
        """Show and log something that is not a roll. It `replaces` an earlier notice of the same thing, if given."""
        if replaces is not None and replaces is self.notice:
            self.log.withdraw(self.log.on_show)
        self.notice = notice
        self._notice_step = notice.who.root.stack.index()
        self.request = None
        self.log.on_show = self.log.note(notice)
        self.log.load()
        self.rolled.emit()

    def follow(self, doc: Document[Any]) -> None:
        """Watch a document that has been opened, so that a notice about it goes away when its edit is undone."""
        doc.stepped.connect(self._on_step)

    def _on_step(self, doc: Document[Any], _: str, undone: bool) -> None:
        # While a step is being undone, the stack's index still counts that step.
        if undone and self.notice and self.notice.who.root is doc and doc.stack.index() <= self._notice_step:
            self.notice = None
            self.log.withdraw(self.log.on_show)
            self._load_log()
            self.changed.emit()

    def forget(self, closed_document: object) -> None:
        """Detach the latest roll and any request for dice from a closed document, so that no offer can edit it."""

        def concerns(roll: LiveRoll | FacesRequest | None) -> bool:
            return roll is not None and any(party and party.root is closed_document for party in roll.parties)

        if self.latest and concerns(self.latest):
            self.latest.parties = None, None
            self.latest.closed = True
        if self.notice and self.notice.who.root is closed_document:
            self.notice = None
            self._load_log()
        if concerns(self.request):
            self.request = None
        self.changed.emit()
