"""Forecasting how a fight will go, by simulating it many times with one simple policy.

Attacks and hits follow the same rules functions as a real fight. For speed, each is worked out once and then looked up.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate
from operator import attrgetter
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from davegui.rules.basics import odds
from davegui.rules.basics.dice import CLAIMED_KEY, SIDES, Pool, Throw
from davegui.rules.basics.values import Refused
from davegui.rules.basics.words import capitalized, percent, with_count
from davegui.rules.character import figures, health
from davegui.rules.character.character import Character
from davegui.rules.play import combat, conditions, dice_pools
from davegui.rules.play.combat import Hit
from davegui.rules.play.trackers import with_play

MAX_ROUNDS = 50  # a fight that lasts this many rounds is not won
ENERGY_PER_WOUND = 10  # how much Energy a Wound counts as when the party looks for the weakest foe
POLICY = (
    "All start as they are now and make their best free attack. The party goes for the weakest foe, and foes pick at "
    f"random. Spark only negates Wounds. {MAX_ROUNDS} rounds is no win."
)
# Fights are played until every chance is within 2.5 points, 99 times in 100.
MIN_FIGHTS = 600
_FIGHTS_PER_VARIANCE = (2.576 / 0.025) ** 2
_BATCH_SIZE = 100


class MemberForecast(NamedTuple):
    """The forecast for one party member: the chance of being Knocked Out, and the average Energy lost."""

    who: Character
    knocked_out: Fraction
    energy_lost: float


class Forecast(NamedTuple):
    """The results of the fights simulated so far: how many there were, the chance to win, and the average rounds."""

    fights: int
    win: Fraction
    rounds: float
    likely_rounds: tuple[int, int]  # four fights in five last between these numbers of rounds
    fates: tuple[MemberForecast, ...]  # one for each member of the party

    @property
    def energy_lost(self) -> float:
        """The average Energy that the whole party loses."""
        return sum(fate.energy_lost for fate in self.fates)

    @property
    def is_sure(self) -> bool:
        """Whether enough fights have been simulated for every chance to be within 2.5 points, 99 times in 100."""
        chances = (self.win, *(fate.knocked_out for fate in self.fates))
        return self.fights >= max(MIN_FIGHTS, _FIGHTS_PER_VARIANCE * max(chance * (1 - chance) for chance in chances))

    @property
    def headline(self) -> str:
        """The chance to win, as text."""
        return f"{capitalized(chance_words(self.win))} to win"

    @property
    def cost(self) -> str:
        """The likely length of the fight and the Energy that it costs the party, as text."""
        fewest, most = self.likely_rounds
        rounds = with_count(most, "round") if fewest == most else f"{fewest} to {most} rounds"
        return f"Likely {rounds}. The party loses about {round(self.energy_lost):,} Energy."


def chance_words(chance: Fraction) -> str:
    """Return a chance as a percentage that is never exactly 0 or 100.

    A result that never came up in the simulation may still be possible.
    """
    margin = Fraction(1, 1000)
    return percent(min(max(chance, margin), 1 - margin))


@lru_cache(maxsize=128)
def _all_totals(pool: Pool) -> list[int]:
    """Return the total for every way that the dice can fall, so that one random pick from the list is one roll."""
    ways = SIDES**pool.dice
    return [total for total, chance in odds.distribution(pool).items() for _ in range(int(chance * ways))]


def _possible_totals(pool: Pool) -> list[int]:
    """Return `_all_totals` for a pool, first dropping what does not affect the dice so that the cache stays small."""
    knack = CLAIMED_KEY if pool.knack else ""
    return _all_totals(Pool("", pool.dice, pool.rules, pool.kind, None, knack, "", pool.exhausted, bonus=pool.bonus))


def _throw_scoring(pool: Pool, successes: int) -> Throw:
    """Return a throw of the pool that scores exactly this many Successes."""
    return Throw(replace(pool, announced=successes), ())


def best_attack(character: Character) -> Pool | None:
    """Return the free attack with the highest average damage, or None if the character cannot act.

    Attacks against a Bane are left out, because only the Director can say whether a Bane applies.
    """
    if health.why_not_act(character):
        return None

    def average(pool: Pool) -> Fraction:
        chances = odds.distribution(pool).items()
        return sum((_throw_scoring(pool, total).damage * chance for total, chance in chances), Fraction())

    return max(
        (pool for pool in dice_pools.attacks(character) if not dice_pools.cost_line(pool) and not pool.bane),
        key=average,
    )


class _CombatProfile:
    """A character under one set of conditions and Guard: their best attack, and the harm that attacks do them.

    Identical fighters share a profile, so that each result is worked out only once.
    """

    def __init__(self, character: Character) -> None:
        self.character = character
        self.attack = best_attack(character)
        self.totals = _possible_totals(self.attack) if self.attack else []
        self.leech = character.rules.leech_energy if self.attack and self.attack.leech else 0
        self.changes_each_turn = character.play.guarding or conditions.counts_rounds(character)
        self.harm_by_attack: dict[tuple[_CombatProfile, int], tuple[int, int]] = {}
        self._by_hit: dict[Hit, tuple[int, int]] = {}

    @cached_property
    def unguarded(self) -> "_CombatProfile":
        """The profile once the character's Guard has ended."""
        return _CombatProfile(with_play(self.character, guarding=False)) if self.character.play.guarding else self

    @cached_property
    def after_turn(self) -> "_CombatProfile":
        """The profile once a turn has taken a round off the character's conditions."""
        return (
            _CombatProfile(conditions.next_round(self.character)) if conditions.counts_rounds(self.character) else self
        )

    @cached_property
    def terminal(self) -> "_CombatProfile":
        """The profile once the character has become Terminal."""
        return _CombatProfile(with_play(self.character, contamination=self.character.rules.terminal_points))

    def work_out_harm(self, attacker: "_CombatProfile", successes: int) -> tuple[int, int]:
        """Return and remember the damage and the Contamination that an attack with this many Successes deals."""
        assert attacker.attack is not None
        hit = combat.hit_of(_throw_scoring(attacker.attack, successes))
        if hit not in self._by_hit:
            outcome = combat.resolve_hit(self.character, hit, combat.automatic_defences(self.character))
            self._by_hit[hit] = outcome.dealt, outcome.after.play.contamination - self.character.play.contamination
        self.harm_by_attack[attacker, successes] = self._by_hit[hit]
        return self._by_hit[hit]


class _Fighter:
    """One fighter's numbers, which change during a simulated fight, and their totals over all the fights."""

    __slots__ = (
        "character", "contamination", "energy", "initiatives", "is_star", "knockouts", "most_energy", "on_party_side",
        "order_key", "profile", "spark", "start", "tie_break", "total_energy_lost", "wounds_left",
    )  # fmt: skip

    def __init__(self, character: Character, profile: _CombatProfile, on_party_side: bool) -> None:
        self.character = character
        self.is_star = character.rank == "star"
        self.most_energy = figures.energy_max(character)
        self.initiatives = _possible_totals(dice_pools.initiative_pool(character))
        self.tie_break = 0.5 if character.rules.players_act_first and character.is_player else 0
        wounds_left = 0 if health.is_down(character) else figures.wound_limit(character) - character.play.wounds
        self.start = (
            profile,
            on_party_side,
            figures.energy(character),
            wounds_left,
            figures.spark(character),
            character.play.contamination,
        )
        self.reset()
        self.order_key = 0.0
        self.knockouts = 0
        self.total_energy_lost = 0

    def reset(self) -> None:
        """Put the fighter's numbers back to what they are at the start of a fight."""
        self.profile, self.on_party_side, self.energy, self.wounds_left, self.spark, self.contamination = self.start

    def strength(self) -> int:
        """Return how hard the fighter is to bring down. The party attacks the foe for whom this is lowest."""
        return self.energy + ENERGY_PER_WOUND * self.wounds_left

    def take_wounds(self, damage: int) -> None:
        """Take damage that uses up all Energy. A Star negates as many of the Wounds as their Spark allows."""
        rules = self.character.rules
        wounds = combat.wounds_from(rules, damage, self.energy)
        self.energy = 0
        if self.is_star:
            negated = combat.negatable_wounds(rules, wounds, self.spark)
            self.spark -= negated * rules.negate_spark
            wounds -= negated
        self.wounds_left -= wounds


class FightSimulation:
    """A simulation that plays one fight many times and collects the results.

    The same fighters always give the same forecast, unless another random generator is passed in.
    """

    def __init__(self, party: Sequence[Character], foes: Sequence[Character], rng: Random | None = None) -> None:
        if all(map(health.is_down, party)):
            raise Refused("There is no Player Character standing to forecast for.")
        if all(map(health.is_down, foes)):
            raise Refused("There is no foe standing to forecast against.")
        self._sides = party, foes
        self._random = (rng or Random(0)).random
        self._fighters: list[_Fighter] = []
        self._party: list[_Fighter] = []
        self._wins = 0
        self._fights_by_rounds: Counter[int] = Counter()

    def so_far(self) -> Forecast | None:
        """Return the forecast from the fights simulated so far, or None if no fight has finished."""
        fights = self._fights_by_rounds.total()
        if not fights:
            return None
        lengths = sorted(self._fights_by_rounds)
        shares = list(zip(lengths, accumulate(self._fights_by_rounds[each] for each in lengths), strict=True))
        fewest, most = (
            next(each for each, cumulative in shares if cumulative >= fights * share) for share in (0.1, 0.9)
        )
        rounds = sum(each * times for each, times in self._fights_by_rounds.items()) / fights
        fates = tuple(
            MemberForecast(each.character, Fraction(each.knockouts, fights), each.total_energy_lost / fights)
            for each in self._party
        )
        return Forecast(fights, Fraction(self._wins, fights), rounds, (fewest, most), fates)

    def steps(self) -> Iterator[None]:
        """Run the whole simulation, yielding so often that the window stays responsive between steps."""
        party, foes = self._sides
        profiles: dict[Character, _CombatProfile] = {}
        for number, character in enumerate((*party, *foes)):
            anonymous = replace(character, id="", name="", seat=0)
            if anonymous not in profiles:
                profiles[anonymous] = _CombatProfile(character)
            self._fighters.append(_Fighter(character, profiles[anonymous], number < len(party)))
            yield
        self._party = self._fighters[: len(party)]
        while not ((found := self.so_far()) and found.is_sure):
            for _ in range(_BATCH_SIZE):
                yield from self._simulate_fight()

    def _simulate_fight(self) -> Iterator[None]:
        """Play one fight to its end, and add its result to the totals."""
        random = self._random
        for each in self._fighters:
            each.reset()
            each.order_key = -each.initiatives[int(random() * len(each.initiatives))] - each.tie_break
        order = sorted(self._fighters, key=attrgetter("order_key"))
        party = [each for each in self._party if each.wounds_left]
        foes = sorted(
            (each for each in self._fighters if each.wounds_left and not each.on_party_side), key=_Fighter.strength
        )
        rounds = 0
        while party and foes and rounds < MAX_ROUNDS:
            rounds += 1
            for actor in order:
                if actor.wounds_left <= 0:
                    continue
                profile = actor.profile
                if profile.changes_each_turn:
                    profile = profile.unguarded
                    actor.profile = profile.after_turn
                totals = profile.totals
                if not totals or not (successes := totals[int(random() * len(totals))]):
                    continue
                # Damage only makes the weakest foe weaker, so that foe stays first in the list.
                target = foes[0] if actor.on_party_side else party[int(random() * len(party))]
                harm = target.profile.harm_by_attack.get((profile, successes))
                if harm is None:
                    harm = target.profile.work_out_harm(profile, successes)
                    yield
                damage, points = harm
                if damage < target.energy:
                    target.energy -= damage
                elif damage:
                    target.take_wounds(damage)
                    if target.wounds_left <= 0:
                        side = party if target.on_party_side else foes
                        side.remove(target)
                if profile.leech and damage:
                    actor.energy = min(actor.most_energy, actor.energy + profile.leech)
                    foes.sort(key=_Fighter.strength)
                if points:
                    _contaminate(target, points, party, foes)
                if not (party and foes):
                    break
            yield
        self._wins += bool(party) and not foes
        self._fights_by_rounds[rounds] += 1
        for each in self._party:
            each.knockouts += each.wounds_left <= 0
            each.total_energy_lost += each.start[2] - each.energy


def _contaminate(target: _Fighter, points: int, party: list[_Fighter], foes: list[_Fighter]) -> None:
    """Add Contamination to a fighter. A Player Character who becomes Terminal changes to the Director's side."""
    target.contamination += points
    if target.contamination >= target.character.rules.terminal_points and target.wounds_left > 0:
        target.profile = target.profile.terminal
        if target.character.is_player:
            target.on_party_side = False
            party.remove(target)
            foes.append(target)
            foes.sort(key=_Fighter.strength)


def forecast(party: Sequence[Character], foes: Sequence[Character], rng: Random | None = None) -> Forecast:
    """Run a whole simulation without pausing, and return its forecast."""
    simulation = FightSimulation(party, foes, rng)
    for _ in simulation.steps():
        pass
    found = simulation.so_far()
    assert found is not None
    return found
