"""One fight, played by the forecast's simple policy quickly enough to be repeated thousands of times.

Attacks and hits come from the same rules functions as in a real fight. Each is worked out once and then looked up, so
that only a few plain numbers change while a fight is played.
"""

from bisect import insort
from collections.abc import Iterator
from functools import cached_property
from math import inf
from operator import attrgetter
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from davegui.rules.basics import odds
from davegui.rules.basics.dice import SIDES, Pool
from davegui.rules.basics.stats import DAMAGE_WORDS
from davegui.rules.character import figures, health
from davegui.rules.character.character import Character
from davegui.rules.play import combat, conditions, dice_pools, supplies
from davegui.rules.play.combat import Hit
from davegui.rules.play.previews import average_damage
from davegui.rules.play.trackers import with_play

MAX_ROUNDS = 50  # a fight that lasts this many rounds is not won
ENERGY_PER_WOUND = 10  # how much Energy a Wound counts as when the party looks for the weakest foe


def _every_total(pool: Pool) -> list[int]:
    """Return the total for every way that the dice can fall, so that one random pick from the list is one roll."""
    ways = SIDES**pool.dice
    totals = []
    for total, chance in odds.distribution(pool).items():
        totals += [total] * int(chance * ways)
    return totals


def _costs_only_energy(pool: Pool) -> bool:
    return not (pool.spark or pool.uses_up or pool.charged_item is not None)


class _Attack:
    """An attack that the policy may choose, with the hit that each number of Successes gives."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.average = float(average_damage(pool))

    @cached_property
    def every_hit(self) -> list[Hit | None]:
        """The hit for every way that the dice can fall, or None for a miss."""
        totals = _every_total(self.pool)
        hits = {total: combat.hit_of(self.pool, total) for total in set(totals) if total}
        return list(map(hits.get, totals))


class _Harm(NamedTuple):
    """What a hit does to its target after defences and armor."""

    damage: int
    contamination: int


class _Profile:
    """A character under one set of conditions and Guard: their attacks, and the harm that hits do them.

    Identical fighters share a profile, so that each result is worked out only once.
    """

    def __init__(self, character: Character) -> None:
        self.character = character
        self.immunities = frozenset(kind for kind in DAMAGE_WORDS if figures.immunity(character, kind))
        build = character.build
        # Everything about this character that can change which attack is best against them.
        self.nature = (build.types, build.species.name if build.species else "", build.incorporeal, self.immunities)
        self.attacks_by_nature: dict[object, list[_Attack]] = {}
        self.harm_by_hit: dict[Hit, _Harm] = {}

    @cached_property
    def plain_attacks(self) -> list[_Attack]:
        """The attacks without Bane that are free or cost only Energy. There are none if the character cannot act."""
        pools = [] if health.why_not_act(self.character) else dice_pools.attacks(self.character)
        return [_Attack(pool) for pool in pools if _costs_only_energy(pool) and not pool.bane]

    @cached_property
    def every_initiative(self) -> list[int]:
        return _every_total(dice_pools.initiative_pool(self.character))

    @cached_property
    def unguarded(self) -> "_Profile":
        """The profile once the character's Guard has ended."""
        return _Profile(with_play(self.character, guarding=False)) if self.character.play.guarding else self

    @cached_property
    def next_round(self) -> "_Profile":
        """The profile once a new round has taken one round off the character's conditions."""
        return _Profile(conditions.next_round(self.character)) if conditions.counts_rounds(self.character) else self

    @cached_property
    def terminal(self) -> "_Profile":
        """The profile once the character has become Terminal."""
        return _Profile(with_play(self.character, contamination=self.character.rules.terminal_points))

    def is_unharmed_by(self, pool: Pool) -> bool:
        return pool.damage_kind in self.immunities or (pool.mundane and self.character.build.incorporeal)

    def work_out_attacks(self, target: "_Profile") -> list[_Attack]:
        """Return and remember the attacks that can harm `target`, best first, with Bane on where it applies."""
        attacks = []
        for plain in self.plain_attacks:
            if not target.is_unharmed_by(plain.pool):
                pool = dice_pools.attack_against(self.character, plain.pool, target.character)
                attacks.append(_Attack(pool) if pool.bane else plain)
        attacks.sort(key=attrgetter("average"), reverse=True)
        self.attacks_by_nature[target.nature] = attacks
        return attacks

    def work_out_harm(self, hit: Hit) -> _Harm:
        """Return and remember what the hit does to the character."""
        outcome = combat.resolve_hit(self.character, hit, combat.automatic_defences(self.character))
        harm = _Harm(outcome.dealt, outcome.after.play.contamination - self.character.play.contamination)
        self.harm_by_hit[hit] = harm
        return harm


class Fighter:
    """One fighter's numbers, which change during a simulated fight."""

    def __init__(self, character: Character, profile: _Profile, in_party: bool) -> None:
        self.character = character
        self.most_energy = figures.energy_max(character)
        wounds_left = 0 if health.is_down(character) else figures.wound_limit(character) - character.play.wounds
        self._first_energy = figures.energy(character)
        self._start = (profile, in_party, wounds_left, figures.spark(character), character.play.contamination)
        self._first_shots = {item.item_id: supplies.supply(item, "shots").left for item in character.build.gear}
        self.shots_fired: dict[str | None, int] = {}
        self.place = 0  # the fighter's place among the Table's seats, which settles ties
        self.reset()

    def reset(self) -> None:
        """Put the fighter's numbers back to what they are at the start of a fight."""
        self.profile, self.in_party, self.wounds_left, self.spark, self.contamination = self._start
        self.energy = self._first_energy
        self.shots_fired.clear()

    @property
    def energy_lost(self) -> int:
        return self._first_energy - self.energy

    def toughness(self) -> tuple[int, int]:
        """Return a sort key for how hard the fighter is to bring down. The party attacks the foe with the lowest."""
        return self.energy + ENERGY_PER_WOUND * self.wounds_left, self.place

    def can_afford(self, pool: Pool) -> bool:
        """Return whether the attack leaves at least half of the maximum Energy, and has a shot if it needs one."""
        if pool.energy and 2 * (self.energy - pool.energy) < self.most_energy:
            return False
        if pool.uses_shot and pool.weapon is not None:
            return self.shots_fired.get(pool.weapon, 0) < self._first_shots[pool.weapon]
        return True

    def choose_attack(self, target: _Profile, enemies: int) -> _Attack | None:
        """Return the affordable attack with the highest average damage, added up over all whom it would hit."""
        attacks = self.profile.attacks_by_nature.get(target.nature)
        if attacks is None:
            attacks = self.profile.work_out_attacks(target)
        best, most_damage = None, 0.0
        for attack in attacks:
            damage = attack.average if attack.pool.targets == 1 else attack.average * min(attack.pool.targets, enemies)
            if damage > most_damage and self.can_afford(attack.pool):
                best, most_damage = attack, damage
        return best

    def take_wounds(self, damage: int) -> None:
        """Take damage that uses up all Energy. A Star negates as many of the Wounds as their Spark allows."""
        rules = self.character.rules
        wounds = combat.wounds_from(rules, damage, self.energy)
        self.energy = 0
        if self.character.rank == "star":
            negated = combat.negatable_wounds(rules, wounds, self.spark)
            self.spark -= negated * rules.negate_spark
            wounds -= negated
        self.wounds_left -= wounds


def _seating_order(fighter: Fighter) -> tuple[bool, float]:
    """Return a sort key that gives the order at a Table: its members, then visiting creatures, then companions."""
    character = fighter.character
    is_companion = fighter.in_party and not character.is_player and not character.seat
    return is_companion, character.seat or inf


class SimulatedFight:
    """A fight that can be played again and again. Add every fighter before playing it for the first time."""

    def __init__(self, rng: Random) -> None:
        self.fighters: list[Fighter] = []
        self.rounds = 0
        self._random = rng.random
        self._profiles: dict[Character, _Profile] = {}
        self._party: list[Fighter] = []  # those who are standing
        self._foes: list[Fighter] = []  # those who are standing, weakest first

    def add(self, character: Character, in_party: bool) -> None:
        alike = replace(character.essentials(), play=character.play, directors=character.directors)
        if alike not in self._profiles:
            self._profiles[alike] = _Profile(alike)
        self.fighters.append(Fighter(character, self._profiles[alike], in_party))

    @property
    def is_won(self) -> bool:
        return bool(self._party) and not self._foes

    @cached_property
    def _turns(self) -> list[list[Fighter]]:
        """The fighters who share each turn. Copies of one Extra are a mob, and everybody else has a turn alone."""
        turns: dict[object, list[Fighter]] = {}
        for place, fighter in enumerate(sorted(self.fighters, key=_seating_order)):
            fighter.place = place
            character = fighter.character
            mob = (character.copy_of or character.title, character.build, fighter.in_party)
            if fighter.wounds_left:
                turns.setdefault(mob if character.rank == "extra" else place, []).append(fighter)
        return list(turns.values())

    def _roll_initiative(self, turn: list[Fighter]) -> tuple[int, bool]:
        """Roll Initiative for a turn, and return it as a sort key that puts the first to act first."""
        character = turn[0].character
        totals = turn[0].profile.every_initiative
        return -totals[int(self._random() * len(totals))], character.rules.players_act_first and not character.is_player

    def play(self) -> Iterator[None]:
        """Play the fight from its start to its end, yielding after each round."""
        for fighter in self.fighters:
            fighter.reset()
        order = [fighter for turn in sorted(self._turns, key=self._roll_initiative) for fighter in turn]
        party = self._party = [fighter for fighter in self.fighters if fighter.wounds_left and fighter.in_party]
        foes = self._foes = sorted((fighter for fighter in order if not fighter.in_party), key=Fighter.toughness)
        for round_number in range(1, MAX_ROUNDS + 1):
            self.rounds = round_number
            for actor in order:
                if actor.wounds_left > 0:
                    actor.profile = actor.profile.unguarded
                    self._take_turn(actor)
                    if not (party and foes):
                        yield
                        return
            order = [fighter for fighter in order if fighter.wounds_left > 0]
            for fighter in order:
                fighter.profile = fighter.profile.next_round
            yield

    def _take_turn(self, actor: Fighter) -> None:
        """Choose a target and an attack, pay for the attack, roll it, and apply it to everybody whom it hits."""
        enemies = self._foes if actor.in_party else self._party
        target = enemies[0] if actor.in_party else enemies[int(self._random() * len(enemies))]
        attack = actor.choose_attack(target.profile, len(enemies))
        if attack is None:
            return
        pool = attack.pool
        if pool.energy:
            self._set_energy(actor, actor.energy - pool.energy)
        if pool.uses_shot:
            actor.shots_fired[pool.weapon] = actor.shots_fired.get(pool.weapon, 0) + 1
        hits = attack.every_hit
        hit = hits[int(self._random() * len(hits))]
        if hit is None:
            return
        if pool.targets == 1:
            dealt = self._apply_hit(target, hit)
        else:
            dealt = sum([self._apply_hit(each, hit) for each in self._caught_in_area(target, pool.targets)])
        if pool.leech and dealt:
            self._set_energy(actor, min(actor.most_energy, actor.energy + pool.rules.leech_energy))

    def _caught_in_area(self, target: Fighter, most: int) -> list[Fighter]:
        """Return whom an area attack hits: the weakest foes, or else `target` and others of the party at random."""
        if not target.in_party:
            return self._foes[:most]
        caught = [target]
        others = [fighter for fighter in self._party if fighter is not target]
        while others and len(caught) < most:
            caught.append(others.pop(int(self._random() * len(others))))
        return caught

    def _apply_hit(self, target: Fighter, hit: Hit) -> int:
        """Apply a hit to its target, and return the damage that got through."""
        damage, contamination = target.profile.harm_by_hit.get(hit) or target.profile.work_out_harm(hit)
        if damage < target.energy:
            target.energy -= damage
        elif damage:
            target.take_wounds(damage)
        if target.wounds_left <= 0:
            (self._party if target.in_party else self._foes).remove(target)
            return damage
        if not target.in_party and target is not self._foes[0]:  # the weakest foe can only get weaker
            self._sort_again(target)
        if contamination:
            self._contaminate(target, contamination)
        return damage

    def _set_energy(self, fighter: Fighter, energy: int) -> None:
        fighter.energy = energy
        if not fighter.in_party:
            self._sort_again(fighter)

    def _sort_again(self, foe: Fighter) -> None:
        """Move a foe whose numbers have changed to the right place among the foes."""
        self._foes.remove(foe)
        insort(self._foes, foe, key=Fighter.toughness)

    def _contaminate(self, target: Fighter, points: int) -> None:
        """Add Contamination to a fighter. A Player Character who becomes Terminal changes to the Director's side."""
        target.contamination += points
        if target.contamination >= target.character.rules.terminal_points:
            target.profile = target.profile.terminal
            if target.character.is_player:
                target.in_party = False
                self._party.remove(target)
                insort(self._foes, target, key=Fighter.toughness)
