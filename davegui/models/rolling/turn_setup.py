"""What the Director has chosen on the Fight page: who acts, with what, on whom, and whose stat block is on show."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from davegui.models.documents.document import Source
from davegui.rules.basics.dice import Pool, RollKey
from davegui.rules.character.character import Character
from davegui.rules.directing import automatic_attacks, fight, fight_hits
from davegui.rules.directing.fight_hits import PlannedAttack
from davegui.rules.directing.table import FightHit, Table, Turn, in_party, members_at
from davegui.rules.play.abilities import UsableAbility
from davegui.rules.play.roll_setup import PoolAdjustments


class TurnSetup(QObject):
    """The choices for one turn of a fight. Making a choice never edits the Table.

    Call `follow` before reading anything, so that the choices match the Table as it is now.
    """

    changed = Signal()

    def __init__(self, doc: Source[Table]) -> None:
        super().__init__()
        self._doc = doc
        self._table: Table | None = None
        self._moment: tuple[int, int] | None = None  # the seat that has the turn, and the round
        self._turns: dict[int, Turn] = {}  # the turn of each seat that is in the fight
        self._weapons: dict[int, RollKey] = {}  # the attack that was last chosen for each turn
        self._actor = self._target = self._selected = 0
        self._attack_set_aside = 0  # the attack after which the Director chose to attack again
        self.turns: list[Turn] = []
        self.tweaks = PoolAdjustments()
        self.ability: UsableAbility | None = None  # the ability that is chosen in place of an attack
        self.area: list[int] | None = None  # the seats in the area, or None if the attack has one target

    def follow(self) -> None:
        """Catch up with the Table. When the turn has passed, start afresh with whoever has the turn now."""
        table = self._doc.value
        if table is self._table:
            return
        self._table = table
        self.turns = fight.every_turn(table)
        self._turns = {seat: turn for turn in self.turns for seat in turn.seats}
        now = fight.current_turn(table)
        moment = (now.seat, table.fight.round) if now else (0, 0)
        if moment != self._moment or (self._actor and self.actor is None):
            self._moment = moment
            self._start_turn(moment[0])
        elif self.actor and not self.attack_made and not (self.target and fight.standing(table, self.target)):
            self._target = self._usual_target(self.actor)
        if self.selected is None:
            self._selected = next(iter(self._turns), 0)
        if self.area:
            self.area = [seat for seat in self.area if seat in self._turns]

    def _start_turn(self, seat: int) -> None:
        """Set up a fighter's usual attack, or the one that they have made in this turn, as in a reopened file.

        Select the fighter if they are the Director's, or else their target.
        """
        self._actor, self._target, self._attack_set_aside = seat, 0, 0
        self.ability = self.area = None
        if actor := self.actor:
            leader = fight.leader_of(self._doc.value, actor)
            self._target = self._usual_target(actor)
            if made := self.attack_made:
                self._target = made.target
                for pool in automatic_attacks.attacks(leader):
                    if made.weapon == pool.label or made.weapon.startswith(f"{pool.label}, "):
                        self._weapons[seat] = pool.key
            self._selected = self._target if leader.is_player and self._target else seat
            self._set_attack(self._weapons.get(seat) or automatic_attacks.usual_attack(leader))

    def _usual_target(self, actor: Turn) -> int:
        """Return the foe whom this fighter attacked last, or else whom anybody did, or else the first foe, or 0."""
        table = self._doc.value
        foes = dict.fromkeys(fight.foes(table, fight.leader_of(table, actor)))
        hits = sorted(table.fight.blows, key=lambda hit: hit.attacker in actor.seats)
        attacked = (self._turns[hit.target] for hit in reversed(hits) if hit.target in self._turns)
        return next((seat for turn in attacked for seat in turn.seats if seat in foes), next(iter(foes), 0))

    @property
    def actor(self) -> Turn | None:
        """The turn of whoever acts, which is the current turn unless somebody acts out of turn."""
        return self._turns.get(self._actor)

    @property
    def target(self) -> Turn | None:
        return self._turns.get(self._target)

    @property
    def selected(self) -> Turn | None:
        return self._turns.get(self._selected)

    @property
    def attackers(self) -> list[Character]:
        return fight.standing(self._doc.value, self.actor) if self.actor else []

    @property
    def hits_made(self) -> list[FightHit]:
        """The hits of the attack that the actor has made in this turn, unless the Director chose to attack again."""
        hits = automatic_attacks.attacks_made(self._doc.value, self.actor) if self.actor else []
        return [hit for hit in hits if hit.attack == hits[-1].attack != self._attack_set_aside]

    @property
    def attack_made(self) -> FightHit | None:
        return next(iter(self.hits_made), None)

    def _targets(self) -> list[int]:
        if self.area is not None:
            return self.area
        return automatic_attacks.target_order(self._doc.value, self.target)[:1] if self.target else []

    def pool(self, attacker: Character) -> Pool:
        """Return the chosen attack as `attacker` would make it on the chosen targets."""
        return automatic_attacks.attack_pool(attacker, self.tweaks, members_at(self._doc.value, self._targets()))

    def planned_attacks(self) -> list[PlannedAttack]:
        """Return the attacks on the chosen targets: one for an area, or else one for each attacker."""
        table, attackers = self._doc.value, self.attackers
        if self.area:
            return [automatic_attacks.plan_attack(table, each, self.tweaks, self.area) for each in attackers[:1]]
        if self.area is None and self.target:
            return automatic_attacks.attacks_on(table, attackers, self.tweaks, self.target)
        return []

    def spread_attacks(self, turns: list[Turn]) -> list[PlannedAttack]:
        """Return an attack for each fighter of these turns, spread evenly over the other side."""
        table, attackers = self._doc.value, []
        for turn in turns:
            usual = self._weapons.get(turn.seat) or automatic_attacks.usual_attack(fight.leader_of(table, turn))
            tweaks = self.tweaks if turn == self.actor else PoolAdjustments(usual)
            attackers += [(character, tweaks) for character in fight.standing(table, turn)]
        return automatic_attacks.spread_attacks(table, attackers)

    def is_foe(self, turn: Turn) -> bool:
        """Return whether the turn is on the other side from the actor."""
        table = self._doc.value
        sides = {in_party(table, fight.leader_of(table, each)) for each in (turn, self.actor or turn)}
        return len(sides) > 1

    def select(self, seat: int) -> None:
        """Show a fighter's stat block. A foe who is standing also becomes the target, until the attack is made."""
        self._selected = seat
        turn = self.selected
        if turn and self.is_foe(turn) and fight.standing(self._doc.value, turn) and not self.attack_made:
            self._target = seat
        self.changed.emit()

    def aim_at_selected(self) -> None:
        """Make the selected fighter the target, whichever side they are on."""
        self._target = self._selected
        self.changed.emit()

    def act_as(self, seat: int) -> None:
        self._start_turn(seat)
        self.changed.emit()

    def _set_attack(self, roll: RollKey) -> None:
        """Choose an attack. If it hits several targets, its area starts with the present target."""
        self.tweaks = PoolAdjustments(roll)
        self.ability = self.area = None
        if len(self.attackers) == 1 and (most := self.pool(self.attackers[0]).targets) > 1:
            self.area = self._standing_targets()[:most]

    def _standing_targets(self) -> list[int]:
        return [each.seat for each in fight.standing(self._doc.value, self.target)] if self.target else []

    def choose_attack(self, roll: RollKey) -> None:
        """Choose what to attack with. After an attack, this sets up another."""
        self._weapons[self._actor] = roll
        self._attack_set_aside = max((hit.attack for hit in fight_hits.open_hits(self._doc.value)), default=0)
        self._set_attack(roll)
        self._table = None  # The target may have fallen to the first attack.
        self.select(self._selected)

    def choose_ability(self, ability: UsableAbility | None) -> None:
        self.ability, self.area = ability, None
        self.changed.emit()

    def adjust(self, **changes: int | bool) -> None:
        """Change fields of the attack's `PoolAdjustments`."""
        self.tweaks = replace(self.tweaks, **changes)
        self.changed.emit()

    def switch_area(self) -> None:
        self.area = self._standing_targets()[:1] if self.area is None else None
        self.changed.emit()

    def put_in_area(self, turn: Turn, number: int) -> None:
        """Put this many of a turn's fighters in the area, in place of any of them who were there."""
        others = [seat for seat in self.area or () if seat not in turn.seats]
        self.area = [*others, *automatic_attacks.target_order(self._doc.value, turn)[:number]]
        self.changed.emit()
