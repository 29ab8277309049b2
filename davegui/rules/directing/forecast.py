"""How a fight will go, found by playing it out many times under one plain policy.

Every attack comes from `pools` and every hit from `combat`. Each is worked out once, and after that looked up.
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
from davegui.rules.basics.dice import CLAIMED, SIDES, Pool, Throw
from davegui.rules.basics.values import Refused
from davegui.rules.basics.words import capital, count, percent
from davegui.rules.character import condition, figures
from davegui.rules.character.character import Character
from davegui.rules.play import combat, pools, scene
from davegui.rules.play.combat import Hit
from davegui.rules.play.trackers import with_play

LONGEST = 50  # rounds
WOUND_WORTH = 10  # in Energy, when the party chooses its target
POLICY = (
    "All start as they are now and make their best free attack. The party goes for the weakest foe, and foes pick at "
    f"random. Spark only negates Wounds. {LONGEST} rounds is no win."
)
# Fights are played until every chance is within 2.5 points, 99 times in 100.
FEWEST = 600
_SURE = (2.576 / 0.025) ** 2
_BATCH = 100


class Fate(NamedTuple):
    who: Character
    knocked_out: Fraction
    energy_lost: float


class Forecast(NamedTuple):
    fights: int
    win: Fraction
    rounds: float
    likely_rounds: tuple[int, int]  # four fights in five fall between these
    fates: tuple[Fate, ...]  # of the party

    @property
    def energy_lost(self) -> float:
        return sum(fate.energy_lost for fate in self.fates)

    @property
    def is_sure(self) -> bool:
        chances = (self.win, *(fate.knocked_out for fate in self.fates))
        return self.fights >= max(FEWEST, _SURE * max(chance * (1 - chance) for chance in chances))

    @property
    def headline(self) -> str:
        return f"{capital(chance_words(self.win))} to win"

    @property
    def cost(self) -> str:
        fewest, most = self.likely_rounds
        rounds = count(most, "round") if fewest == most else f"{fewest} to {most} rounds"
        return f"Likely {rounds}. The party loses about {round(self.energy_lost):,} Energy."


def chance_words(chance: Fraction) -> str:
    """That a thing never came up does not make it impossible."""
    hair = Fraction(1, 1000)
    return percent(min(max(chance, hair), 1 - hair))


@lru_cache(maxsize=128)
def _outcomes(pool: Pool) -> list[int]:
    """The total of every way that the dice can fall, so that one random pick is one roll."""
    ways = SIDES**pool.dice
    return [total for total, chance in odds.distribution(pool).items() for _ in range(int(chance * ways))]


def _totals(pool: Pool) -> list[int]:
    """Kept by the dice alone, of which there are few kinds."""
    knack = CLAIMED if pool.knack else ""
    return _outcomes(Pool("", pool.dice, pool.rules, pool.kind, None, knack, "", pool.exhausted, bonus=pool.bonus))


def _throw(pool: Pool, successes: int) -> Throw:
    return Throw(replace(pool, announced=successes), ())


def best_attack(character: Character) -> Pool | None:
    """The free attack with the highest average damage. Whether a Bane applies is the Director's to say."""
    if condition.why_not_act(character):
        return None

    def average(pool: Pool) -> Fraction:
        chances = odds.distribution(pool).items()
        return sum((_throw(pool, total).damage * chance for total, chance in chances), Fraction())

    return max((pool for pool in pools.attacks(character) if not pools.cost_line(pool) and not pool.bane), key=average)


class _Stance:
    """A fighter with some conditions and Guard: what it attacks with, and what gets through to it."""

    def __init__(self, character: Character) -> None:
        self.c = character
        self.attack = best_attack(character)
        self.totals = _totals(self.attack) if self.attack else []
        self.leech = character.rules.leech_energy if self.attack and self.attack.leech else 0
        self.passing = character.play.guarding or scene.counts_rounds(character)
        self.known: dict[tuple[_Stance, int], tuple[int, int]] = {}
        self._by_hit: dict[Hit, tuple[int, int]] = {}

    @cached_property
    def unguarded(self) -> "_Stance":
        return _Stance(with_play(self.c, guarding=False)) if self.c.play.guarding else self

    @cached_property
    def a_turn_later(self) -> "_Stance":
        return _Stance(scene.end_turn(self.c)) if scene.counts_rounds(self.c) else self

    @cached_property
    def terminal(self) -> "_Stance":
        return _Stance(with_play(self.c, contamination=self.c.rules.terminal_points))

    def learn(self, attacker: "_Stance", successes: int) -> tuple[int, int]:
        """The damage that gets through, and the Contamination."""
        assert attacker.attack is not None
        hit = combat.hit_of(_throw(attacker.attack, successes))
        if hit not in self._by_hit:
            outcome = combat.resolve(self.c, hit, combat.usual_defences(self.c))
            self._by_hit[hit] = outcome.dealt, outcome.after.play.contamination - self.c.play.contamination
        self.known[attacker, successes] = self._by_hit[hit]
        return self._by_hit[hit]


class _Fighter:
    """The numbers that change in a fight."""

    __slots__ = (
        "c", "downs", "energy", "initiatives", "is_star", "lost", "most_energy", "ours", "points", "rank", "spark",
        "stance", "start", "tie", "wounds_left",
    )  # fmt: skip

    def __init__(self, character: Character, stance: _Stance, ours: bool) -> None:
        self.c = character
        self.is_star = character.rank == "star"
        self.most_energy = figures.energy_max(character)
        self.initiatives = _totals(pools.initiative_pool(character))
        self.tie = 0.5 if character.rules.players_act_first and character.is_player else 0
        wounds_left = 0 if condition.is_down(character) else figures.wound_limit(character) - character.play.wounds
        self.start = (
            stance,
            ours,
            figures.energy(character),
            wounds_left,
            figures.spark(character),
            character.play.contamination,
        )
        self.stance, self.ours, self.energy, self.wounds_left, self.spark, self.points = self.start
        self.rank = 0.0
        self.downs = 0
        self.lost = 0

    def strength(self) -> int:
        return self.energy + WOUND_WORTH * self.wounds_left

    def wound(self, damage: int) -> None:
        rules = self.c.rules
        wounds = combat.wounds_from(rules, damage, self.energy)
        self.energy = 0
        if self.is_star:
            negated = combat.negatable(rules, wounds, self.spark)
            self.spark -= negated * rules.negate_spark
            wounds -= negated
        self.wounds_left -= wounds


class Rehearsal:
    """The fights that have been played so far. The same fighters always give the same forecast."""

    def __init__(self, party: Sequence[Character], foes: Sequence[Character], rng: Random | None = None) -> None:
        if all(map(condition.is_down, party)):
            raise Refused("There is no Player Character standing to forecast for.")
        if all(map(condition.is_down, foes)):
            raise Refused("There is no foe standing to forecast against.")
        self._sides = party, foes
        self._random = (rng or Random(0)).random
        self._all: list[_Fighter] = []
        self._party: list[_Fighter] = []
        self._wins = 0
        self._lengths: Counter[int] = Counter()

    def so_far(self) -> Forecast | None:
        fights = self._lengths.total()
        if not fights:
            return None
        lengths = sorted(self._lengths)
        shares = list(zip(lengths, accumulate(self._lengths[each] for each in lengths), strict=True))
        fewest, most = (next(each for each, upto in shares if upto >= fights * share) for share in (0.1, 0.9))
        rounds = sum(each * times for each, times in self._lengths.items()) / fights
        fates = tuple(Fate(each.c, Fraction(each.downs, fights), each.lost / fights) for each in self._party)
        return Forecast(fights, Fraction(self._wins, fights), rounds, (fewest, most), fates)

    def steps(self) -> Iterator[None]:
        """The whole work, in pieces so small that a window can be answered between any two."""
        party, foes = self._sides
        stances: dict[Character, _Stance] = {}
        for number, character in enumerate((*party, *foes)):
            likeness = replace(character, id="", name="", seat=0)
            if likeness not in stances:
                stances[likeness] = _Stance(character)
            self._all.append(_Fighter(character, stances[likeness], number < len(party)))
            yield
        self._party = self._all[: len(party)]
        while not ((found := self.so_far()) and found.is_sure):
            for _ in range(_BATCH):
                yield from self._fight()

    def _fight(self) -> Iterator[None]:
        random = self._random
        for each in self._all:
            each.stance, each.ours, each.energy, each.wounds_left, each.spark, each.points = each.start
            each.rank = -each.initiatives[int(random() * len(each.initiatives))] - each.tie
        order = sorted(self._all, key=attrgetter("rank"))
        party = [each for each in self._party if each.wounds_left]
        foes = sorted((each for each in self._all if each.wounds_left and not each.ours), key=_Fighter.strength)
        rounds = 0
        while party and foes and rounds < LONGEST:
            rounds += 1
            for actor in order:
                if actor.wounds_left <= 0:
                    continue
                stance = actor.stance
                if stance.passing:
                    stance = stance.unguarded
                    actor.stance = stance.a_turn_later
                totals = stance.totals
                if not totals or not (successes := totals[int(random() * len(totals))]):
                    continue
                # Damage only makes the weakest foe weaker, so that one stays first.
                target = foes[0] if actor.ours else party[int(random() * len(party))]
                harm = target.stance.known.get((stance, successes))
                if harm is None:
                    harm = target.stance.learn(stance, successes)
                    yield
                damage, points = harm
                if damage < target.energy:
                    target.energy -= damage
                elif damage:
                    target.wound(damage)
                    if target.wounds_left <= 0:
                        (party if target.ours else foes).remove(target)
                if stance.leech and damage:
                    actor.energy = min(actor.most_energy, actor.energy + stance.leech)
                    foes.sort(key=_Fighter.strength)
                if points:
                    _contaminate(target, points, party, foes)
                if not (party and foes):
                    break
            yield
        self._wins += bool(party) and not foes
        self._lengths[rounds] += 1
        for each in self._party:
            each.downs += each.wounds_left <= 0
            each.lost += each.start[2] - each.energy


def _contaminate(target: _Fighter, points: int, party: list[_Fighter], foes: list[_Fighter]) -> None:
    """At Terminal a Player Character passes to the Director."""
    target.points += points
    if target.points >= target.c.rules.terminal_points and target.wounds_left > 0:
        target.stance = target.stance.terminal
        if target.c.is_player:
            target.ours = False
            party.remove(target)
            foes.append(target)
            foes.sort(key=_Fighter.strength)


def forecast(party: Sequence[Character], foes: Sequence[Character], rng: Random | None = None) -> Forecast:
    rehearsal = Rehearsal(party, foes, rng)
    for _ in rehearsal.steps():
        pass
    found = rehearsal.so_far()
    assert found is not None
    return found
