"""Rolling dice: what each face scores, how a re-roll works, and who wins a contest."""

from random import Random
from typing import Literal

from msgspec.structs import replace

from davegui.rules.basics import words
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.stats import DamageCode, DamageKind, Range, Stat
from davegui.rules.basics.values import Refused, Value

Faces = tuple[int, ...]
SIDES = 6
RollKey = tuple[str | int | None, ...]  # identifies one of a character's rolls, whatever its label is

CLAIMED_KEY = "Knack"  # used as the source of a Knack that the player simply claims

# The first four kinds count Successes. The others add up the faces.
PoolKind = Literal["test", "attack", "hunger", "exposure", "initiative", "dose", "restorative", "jackpot", "plain"]


class Pool(Value, frozen=True):
    """A set of dice that is ready to roll, with everything that is needed to score the result."""

    label: str
    dice: int
    rules: Numbers
    kind: PoolKind = "test"
    stat: Stat | None = None
    knack: str = ""  # the name of the source of Knack, or "" for no Knack
    bane: str = ""  # the name of the source of Bane, or "" for no Bane
    exhausted: bool = False
    needs: int = 1  # the number of Successes that passes
    bonus: int = 0  # added to the faces, or to an attack's damage
    announced: int = 0  # the Successes of a pool that somebody else rolled, and so has no dice here
    player: bool = True  # whether a Player Character rolls, which matters for ties
    per_success: int = 0  # the damage that an attack deals for each Success
    weapon: str | None = None  # the id of the item that the attack is made with
    contaminates: bool = False
    code: DamageCode | None = None  # the Damage Code of an attack
    damage_kind: DamageKind = "physical"
    range: Range | None = None
    pierce: int = 0  # the highest Armor Rating that the attack ignores
    spark: int = 0  # the Spark that it costs to make this roll
    energy: int = 0
    uses_up: bool = False  # whether the attack uses up one piece of the weapon
    uses_shot: bool = False  # whether the attack uses one of the weapon's shots
    charged_item: str | None = None  # the id of the item that loses a charge to the attack
    targets: int = 1  # the most foes that the attack hits
    mundane: bool = False  # whether the attack passes through incorporeal creatures, having no magic or Ghost-Touch
    leech: bool = False
    jackpot: bool = False
    note: str = ""  # explains why the roll differs from a plain roll of the Stat
    key: RollKey = ()

    @property
    def adds_faces(self) -> bool:
        """Whether the result is the sum of the faces, and not a number of Successes."""
        return self.kind not in ("test", "attack", "hunger", "exposure")

    @property
    def lower_is_better(self) -> bool:
        return self.kind == "dose" and self.rules.reroll_lowers_dose

    @property
    def scores(self) -> Faces:
        """The score of each face, from 1 to 6."""
        if self.adds_faces:
            return tuple(range(1, SIDES + 1))
        four = self.rules.knack_scores if self.knack else 0
        six, _ = self._score_of_six()
        return (0, 0, 0, four, self.rules.five_scores, six)

    def _score_of_six(self) -> tuple[int, str]:
        """Return what a 6 scores, and the name of whatever changed that score ("" if nothing did)."""
        rules = self.rules
        if self.exhausted and (rules.exhaustion_beats_bane or not self.bane):
            return rules.weak_six_scores, "Exhaustion"
        return (rules.bane_scores, self.bane) if self.bane else (rules.six_scores, "")

    def total(self, faces: Faces) -> int:
        """Return the Successes that `faces` score or, for a pool that adds faces, their sum plus the bonus."""
        scores = self.scores
        total = self.bonus if self.adds_faces else self.announced
        for face in faces:
            total += scores[face - 1]
        return total

    def explain(self, face: int) -> str:
        """Return what `face` scores and why, such as "6: three Successes, Bane (Robots)"."""
        cause = ""
        if face == SIDES:
            _, cause = self._score_of_six()
        elif face == 4 and self.knack:
            cause = CLAIMED_KEY if self.knack == CLAIMED_KEY else f"Knack ({self.knack})"
        score = words.with_count_in_words(self.scores[face - 1], "Success", "Successes")
        return words.joined(", ", f"{face}: {score}", cause)


def scoring_text(rules: Numbers) -> str:
    """Return one line of text that says what each face scores."""
    five = words.with_count_in_words(rules.five_scores, "Success", "Successes")
    six, four = words.number_word(rules.six_scores), words.number_word(rules.knack_scores)
    return f"A 5 is {five} and a 6 is {six}. With Knack, a 4 is {four}."


class Throw(Value, frozen=True):
    """The result of rolling a pool: the faces that came up, and any re-rolls so far."""

    pool: Pool
    faces: Faces
    set_aside: Faces = ()  # after a re-roll, the result that does not count
    rerolls: int = 0
    forced: bool = False  # whether an opponent has already forced a re-roll

    @property
    def total(self) -> int:
        return self.pool.total(self.faces)

    @property
    def written(self) -> str:
        """The faces as text, such as "6, 4, 1", or "2 announced" if no dice were rolled here."""
        return ", ".join(map(str, self.faces)) or f"{self.total} announced"

    @property
    def passed(self) -> bool:
        return self.total >= self.pool.needs

    @property
    def damage(self) -> int:
        return max(0, self.total * self.pool.per_success + self.pool.bonus) if self.total else 0

    @property
    def kept(self) -> Faces:
        """The dice that are not rolled again in a Re-roll. There are none unless the Setting re-rolls only misses."""
        pool = self.pool
        if pool.rules.reroll_whole_pool or pool.adds_faces:
            return ()
        return tuple(face for face in self.faces if pool.scores[face - 1])

    def reasons(self) -> list[str]:
        """Return lines that explain the total: the sum of the faces, or a line for each face that scored."""
        pool = self.pool
        if pool.adds_faces:
            addition = " + ".join(map(str, self.faces))
            if pool.bonus:
                return [f"{addition}, bonus {pool.bonus:+}"]
            return [addition] if len(self.faces) > 1 else []
        return [pool.explain(face) for face in sorted(set(self.faces), reverse=True) if pool.scores[face - 1]]


def roll(rng: Random, dice: int) -> Faces:
    return tuple(rng.randint(1, SIDES) for _ in range(dice))


def read_faces(text: str, dice: int) -> Faces:
    """Return the faces of real dice that a player typed as "6 4 1", "6,4,1" or "641". Refuse any other text."""
    digits = [digit for digit in text if not digit.isspace() and digit not in ",;+"]
    for digit in digits:
        if digit not in "123456":
            raise Refused(f"“{digit}” is not a face of a die. Type numbers from 1 to 6.")
    if len(digits) != dice:
        raise Refused(f"This roll is {words.dice(dice)}; you typed {len(digits)}.")
    return tuple(map(int, digits))


def reroll(throw: Throw, new_faces: Faces) -> Throw:
    """Return the throw after a Re-roll that gave `new_faces`. The better of the two results counts."""
    pool, faces = throw.pool, (*throw.kept, *new_faces)
    gain = pool.total(faces) - throw.total
    better = gain < 0 if pool.lower_is_better else gain > 0
    counted, other = (faces, throw.faces) if better else (throw.faces, faces)
    return replace(throw, faces=counted, set_aside=other, rerolls=throw.rerolls + 1)


def tie_winner(mine: Pool, theirs: Pool) -> int | None:
    """Return who wins a tied contest: 0 for the roller, 1 for the opponent, or None if it stays a tie."""
    if mine.player != theirs.player and mine.rules.players_win_ties:
        return 0 if mine.player else 1
    return None if mine.rules.even_ties_stand else 0


def winner(mine: Throw, theirs: Throw) -> int | None:
    """Return who wins a contest: 0 for the roller, 1 for the opponent, or None for a tie."""
    if mine.total == theirs.total:
        return tie_winner(mine.pool, theirs.pool)
    return 0 if mine.total > theirs.total else 1
