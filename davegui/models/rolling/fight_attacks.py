"""Rolls the attacks of a fight, and keeps their rolls open to Spark until the hits are applied."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QObject

from davegui.models.documents.character_sources import member_source
from davegui.models.documents.document import Source, UndoGroup
from davegui.models.rolling.live_roll import LiveRoll
from davegui.models.rolling.roller import Roller
from davegui.rules.basics.dice import RolledDice
from davegui.rules.directing import fight_hits
from davegui.rules.directing.fight_hits import PlannedAttack
from davegui.rules.directing.table import Table, member_at, members_at
from davegui.rules.play import roll_costs, roll_results
from davegui.rules.play.roll_results import RollResult


class Attacks(QObject):
    """Rolls a fight's attacks, one or many at a time, and keeps the LiveRoll of each by its attack number."""

    def __init__(self, parent: QObject, doc: Source[Table], roller: Roller) -> None:
        super().__init__(parent)
        self._doc = doc
        self._roller = roller
        self._rolls: dict[int, LiveRoll] = {}
        self._take_up()
        doc.watch(self._follow)

    def _take_up(self) -> None:
        """Recreate the rolls of the hits that were waiting when the file was saved."""
        table = self._doc.value
        for blow in (table.fight.blows[place] for place in fight_hits.pending_indexes(table)):
            if blow.attack not in self._rolls and (result := fight_hits.result_of(table, blow)):
                targets = (each.target for each in table.fight.blows if each.attack == blow.attack)
                self._open(blow.attack, blow.attacker, targets, result, UndoGroup())

    def roll_of(self, attack: int) -> LiveRoll | None:
        """Return an attack's roll, or None if the roll can no longer be changed."""
        roll = self._rolls.get(attack)
        return roll if roll and roll.is_open else None

    def undecided(self) -> int | None:
        """Return the number of the attack whose forced re-roll is waiting for a choice, if any."""
        choosing = (attack for attack, roll in self._rolls.items() if roll.result.choosing is not None)
        return next((attack for attack in choosing if self.roll_of(attack)), None)

    def _follow(self) -> None:
        """Update the rolls from the Table. Applying a hit ends its Spark offers, and undoing that restores them."""
        dealt: dict[int, int | None] = {}
        for blow in self._doc.value.fight.blows:
            earlier = dealt.get(blow.attack)
            dealt[blow.attack] = earlier if blow.dealt is None else max(blow.dealt, earlier or 0)
        for attack, roll in self._rolls.items():
            roll.closed = attack not in dealt
            roll.dealt = dealt.get(attack)

    def make(self, name: str, strikes: Sequence[PlannedAttack], then: Callable[[Table], Table] | None = None) -> None:
        """Roll the attacks that are possible, and then apply the edit `then`, all as one undo step."""
        reasons = [self._why_not(strike) for strike in strikes]
        able = [strike for strike, reason in zip(strikes, reasons, strict=True) if not reason]
        if able:
            rolls = [(member_source(self._doc, strike.attacker), strike.pool) for strike in able]
            self._roller.roll_all(rolls, partial(self._rolled, name, able, then))
        elif reasons:
            self._doc.root.message.emit(reasons[0])

    def _why_not(self, strike: PlannedAttack) -> str:
        table = self._doc.value
        character = member_at(table, strike.attacker)
        return (
            roll_costs.why_not_roll(character, strike.pool)
            if character and members_at(table, strike.targets)
            else "They have left"
        )

    def _rolled(
        self,
        name: str,
        strikes: Sequence[PlannedAttack],
        then: Callable[[Table], Table] | None,
        rolled: list[RolledDice],
    ) -> None:
        group = UndoGroup()
        with self._doc.root.batch(name, group):
            for strike, dice in zip(strikes, rolled, strict=True):
                if not self._why_not(strike):  # Check again: the Table may have changed while real dice were typed.
                    self._strike(strike, dice, group)
            if then:
                self._doc.apply(name, then)
            self._roller.log.load()
        self._roller.changed.emit()

    def _open(
        self, attack: int, attacker: int, targets: Iterable[int], result: RollResult, group: UndoGroup
    ) -> LiveRoll:
        doc = self._doc
        # In an area, the roll is against a Player Character if it can be, since only they can force a re-roll.
        target = max(members_at(doc.value, targets), key=lambda character: character.is_player)

        def revised(roll: LiveRoll, _: RollResult | None) -> None:
            doc.apply("Re-roll", lambda table: fight_hits.rerolled(table, attack, roll.result))

        if earlier := self._rolls.get(attack):
            earlier.closed = True
        self._rolls[attack] = LiveRoll(
            result, (member_source(doc, attacker), member_source(doc, target.seat)), revised, group
        )
        return self._rolls[attack]

    def _strike(self, strike: PlannedAttack, dice: RolledDice, group: UndoGroup) -> None:
        attack = fight_hits.next_attack(self._doc.value)
        roll = self._open(attack, strike.attacker, strike.targets, roll_results.result_of(strike.pool, dice), group)
        self._roller.latest = roll
        self._roller.log.record(roll)
        self._doc.apply("Attack", lambda table: fight_hits.make_attack(table, attack, strike, dice))
