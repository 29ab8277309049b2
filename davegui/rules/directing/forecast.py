"""The forecast of a fight: the chance to win, what it is likely to cost, and one word for how hard it is."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil
from random import Random
from typing import Literal, NamedTuple

from davegui.rules.basics.values import Refused
from davegui.rules.basics.words import percent, with_count
from davegui.rules.character import health
from davegui.rules.character.character import Character
from davegui.rules.directing.simulated_fight import MAX_ROUNDS, SimulatedFight

POLICY = (
    "Everybody starts as they are now. Each turn they make their best attack that is free, or that costs only Energy "
    "and leaves them half of it. The party attacks the weakest foe, and foes pick targets at random. Spark is spent "
    f"only to negate Wounds. A fight that lasts {MAX_ROUNDS} rounds is not won."
)

Difficulty = Literal["Easy", "Fair", "Hard", "Deadly"]
DIFFICULTY_MEANINGS: dict[Difficulty, str] = {
    "Easy": "The party almost always wins, and nobody is likely to be Knocked Out.",
    "Fair": "The party wins at least four times in five, but somebody may be Knocked Out.",
    "Hard": "The party could well lose. It wins at least one time in three.",
    "Deadly": "The party loses more than two times in three, and should be able to run away.",
}

# Fights are played until, 99 times in 100, each chance is within its margin of the true chance.
_WIN_MARGIN = 0.02
_KNOCKOUT_MARGIN = 0.025
_STANDARD_ERRORS = 2.576
_BATCH_SIZE = 50


def _fights_needed(chance: Fraction, margin: float) -> int:
    """Return how many fights measure a chance to within `margin`. A chance near one half needs the most."""
    rarer = min(0.5, float(min(chance, 1 - chance)) + margin)
    return ceil(rarer * (1 - rarer) * (_STANDARD_ERRORS / margin) ** 2)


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
    def fights_needed(self) -> int:
        """How many fights must be simulated for chances such as these to be accurate."""
        knockouts = (_fights_needed(fate.knocked_out, _KNOCKOUT_MARGIN) for fate in self.fates)
        return max(_fights_needed(self.win, _WIN_MARGIN), *knockouts)

    @property
    def difficulty(self) -> Difficulty:
        """One word for how hard the fight is."""
        if self.win < Fraction(1, 3):
            return "Deadly"
        if self.win < Fraction(4, 5):
            return "Hard"
        risks = (fate.knocked_out for fate in self.fates if fate.who.is_player and not health.is_down(fate.who))
        return "Easy" if self.win >= Fraction(19, 20) and max(risks, default=0) < Fraction(1, 10) else "Fair"

    @property
    def meaning(self) -> str:
        """What the word of `difficulty` means, as a sentence."""
        return DIFFICULTY_MEANINGS[self.difficulty]

    @property
    def headline(self) -> str:
        """The difficulty and the chance to win, such as "Fair: 84% to win"."""
        return f"{self.difficulty}: {chance_words(self.win)} to win"

    @property
    def cost(self) -> str:
        """The likely length of the fight and the Energy that it costs the party, as text."""
        fewest, most = self.likely_rounds
        rounds = with_count(most, "round") if fewest == most else f"{fewest} to {most} rounds"
        return f"It is likely to last {rounds}, and to cost the party about {round(self.energy_lost):,} Energy."


def chance_words(chance: Fraction) -> str:
    """Return a chance as a percentage that is never exactly 0 or 100.

    A result that never came up in the simulation may still be possible.
    """
    margin = Fraction(1, 1000)
    return percent(min(max(chance, margin), 1 - margin))


class FightSimulation:
    """A simulation that plays one fight many times and collects the results.

    The same fighters always give the same forecast, unless another random generator is passed in.
    """

    def __init__(self, party: Sequence[Character], foes: Sequence[Character], rng: Random | None = None) -> None:
        if all(map(health.is_down, party)):
            raise Refused("There is no Player Character standing to forecast for.")
        if all(map(health.is_down, foes)):
            raise Refused("There is no foe standing to forecast against.")
        self._party = party
        self._foes = foes
        self._rng = rng or Random(0)
        self._wins = 0
        self._fights_by_rounds: Counter[int] = Counter()
        self._knockouts = [0] * len(party)
        self._energy_lost = [0] * len(party)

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
            MemberForecast(character, Fraction(knockouts, fights), energy_lost / fights)
            for character, knockouts, energy_lost in zip(self._party, self._knockouts, self._energy_lost, strict=True)
        )
        return Forecast(fights, Fraction(self._wins, fights), rounds, (fewest, most), fates)

    def steps(self) -> Iterator[float]:
        """Run the whole simulation in small steps. After each, yield the share of the work that is done."""
        fight = SimulatedFight(self._rng)
        for characters, in_party in ((self._party, True), (self._foes, False)):
            for character in characters:
                fight.add(character, in_party)
                yield 0.0
        done = 0.0
        while done < 1:
            for _ in range(_BATCH_SIZE):
                for _ in fight.play():
                    yield done
                self._record(fight)
            found = self.so_far()
            assert found is not None
            done = max(done, found.fights / found.fights_needed) if found.fights < found.fights_needed else 1

    def _record(self, fight: SimulatedFight) -> None:
        """Add the result of a fight that has just ended to the totals."""
        self._wins += fight.is_won
        self._fights_by_rounds[fight.rounds] += 1
        for index, fighter in enumerate(fight.fighters[: len(self._party)]):
            self._knockouts[index] += fighter.wounds_left <= 0
            self._energy_lost[index] += fighter.energy_lost
