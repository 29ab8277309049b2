"""Rolls the attacks of a fight with the roller, and offers Spark on the rolls of the hits that are still open."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject

from davegui.models.documents.character_sources import member_source
from davegui.models.documents.document import Source
from davegui.models.rolling.live_roll import LiveRoll
from davegui.models.rolling.notice import Offer
from davegui.models.rolling.roller import Roller
from davegui.rules.basics.dice import RolledDice
from davegui.rules.character import health
from davegui.rules.directing import fight_hits
from davegui.rules.directing.fight_hits import PlannedAttack
from davegui.rules.directing.table import FightHit, Table, members_at
from davegui.rules.play import roll_costs, roll_results
from davegui.rules.play.roll_results import ResultOffer, RollResult

TableEdit = Callable[[Table], Table]


class FightRolls(QObject):
    """Makes a fight's attacks and changes their rolls. The Table holds the dice, so the offers outlast a restart."""

    def __init__(self, parent: QObject, doc: Source[Table], roller: Roller) -> None:
        super().__init__(parent)
        self._doc = doc
        self._roller = roller
        self.revised_roll: LiveRoll | None = None  # the roll on which an offer was last taken
        doc.watch(self._close_stale_offer)

    def _close_stale_offer(self) -> None:
        """Let an offer lapse if the Table changes while its real dice are awaited, because its hit may have changed."""
        if self.revised_roll and self._roller.request:
            self.revised_roll.closed = True

    def _why_not(self, attack: PlannedAttack) -> str:
        seated = self._doc.value.seated
        if not seated.keys() >= {attack.attacker, *attack.targets}:
            return "Somebody in that attack has left the fight."
        return roll_costs.why_not_roll(seated[attack.attacker], attack.pool)

    def _possible(self, attacks: Sequence[PlannedAttack]) -> list[PlannedAttack]:
        """Return the attacks that can be made. If there are none, tell the Director why."""
        possible = [attack for attack in attacks if not self._why_not(attack)]
        if not possible:
            self._doc.root.message.emit(self._why_not(attacks[0]) if attacks else "Click a target first.")
        return possible

    def roll(self, attacks: Sequence[PlannedAttack], then: TableEdit | None = None) -> None:
        """Roll and apply the attacks that are possible, and then apply the edit `then`, all as one undo step."""
        if possible := self._possible(attacks):
            rolls = [(member_source(self._doc, attack.attacker), attack.pool) for attack in possible]
            self._roller.roll_all(rolls, partial(self._apply, possible, then=then))

    def announce(self, attacks: Sequence[PlannedAttack], successes: int, damage: int | None = None) -> None:
        """Apply attacks that were rolled at the table, given their Successes and perhaps the damage that they deal."""
        if possible := self._possible(attacks):
            self._apply(possible, [attack.pool.announce(successes) for attack in possible], damage=damage)

    def _apply(
        self,
        attacks: Sequence[PlannedAttack],
        rolled: list[RolledDice],
        then: TableEdit | None = None,
        damage: int | None = None,
    ) -> None:
        doc = self._doc
        # Check again, because the Table may have changed while real dice were typed.
        made = [(attack, dice) for attack, dice in zip(attacks, rolled, strict=True) if not self._why_not(attack)]
        if damage is None:
            for attack, dice in made:
                parties = member_source(doc, attack.attacker), member_source(doc, attack.targets[0])
                self._roller.log.record(LiveRoll(roll_results.result_of(attack.pool, dice), parties))
        self._roller.log.load()
        with doc.root.batch("Attack"):
            doc.apply("Attack", lambda table: fight_hits.make_attacks(table, made, damage))
            if then:
                doc.apply("Attack", then)

    def correct(self, hit: FightHit, successes: int) -> None:
        """Change the Successes of an attack that has been made."""
        if self._doc.apply("Change the Successes", lambda table: fight_hits.with_successes(table, hit, successes)):
            corrected = next(each for each in self._doc.value.fight.blows if each.number == hit.number)
            if corrected.dice != hit.dice and (roll := self._roll_of(corrected)):
                self._roller.log.record(roll, "Changed")
                self._roller.log.load()

    def _roll_of(self, hit: FightHit) -> LiveRoll | None:
        """Return the roll that an open hit came from, or None if nobody rolled for it."""
        doc, table = self._doc, self._doc.value
        result = fight_hits.result_of(table, hit)
        if result is None:
            return None

        def store_result(roll: LiveRoll, _: RollResult | None) -> None:
            roll.closed = True  # Any further offer is made on a new roll, from the dice that the Table then holds.
            doc.apply("Re-roll", lambda table: fight_hits.with_result(table, hit, roll.result))

        # In an area, the roll is against a Player Character if there is one, because only they can force a re-roll.
        # Otherwise it is against somebody who fell, for whom a Jackpot may be due.
        in_area = (each.target for each in fight_hits.open_hits(table) if fight_hits.is_same_roll(each, hit))
        target = max(members_at(table, (hit.target, *in_area)), key=lambda each: (each.is_player, health.is_down(each)))
        return LiveRoll(result, (member_source(doc, hit.attacker), member_source(doc, target.seat)), store_result)

    def offers(self, hit: FightHit) -> list[Offer]:
        """Return what either side can still do about the roll of an open hit."""
        roll = self._roll_of(hit)
        return [Offer(roll.label(each), partial(self._take, roll, each)) for each in roll.offers()] if roll else []

    def _take(self, roll: LiveRoll, offer: ResultOffer) -> None:
        self.revised_roll = roll
        self._roller.take(roll, offer)
        if offer.spark and not offer.dice:
            self._doc.root.message.emit("Roll the dice again, and click the Successes of the result that stands.")

    def cancel_request(self) -> None:
        """Stop waiting for real dice, because the turn that they were for is over."""
        if self._roller.request:
            self._roller.supply_faces(None)
