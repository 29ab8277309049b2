"""Dice: what each face scores, one throw of a pool, and who wins a contest."""

from random import Random
from typing import Literal

from msgspec.structs import replace

from davegui.rules.basics import words
from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.stats import Code, DamageKind, Range, Stat
from davegui.rules.basics.values import Refused, Value

Faces = tuple[int, ...]
SIDES = 6
RollKey = tuple[str | int | None, ...]  # says which of a character's rolls a pool is, whatever it is called

CLAIMED = "Knack"  # stands for the source of a Knack that the player simply claims

# The first four count Successes; the rest add the faces.
Kind = Literal["test", "attack", "hunger", "exposure", "initiative", "dose", "restorative", "jackpot", "plain"]


class Pool(Value, frozen=True):
    """Dice ready to roll, with all that is needed to score them."""

    label: str
    dice: int
    rules: Numbers
    kind: Kind = "test"
    stat: Stat | None = None
    knack: str = ""  # what gives it; "" for no Knack
    bane: str = ""  # likewise
    exhausted: bool = False
    needs: int = 1
    bonus: int = 0  # added to the faces, or to an attack's damage
    announced: int = 0  # the Successes of a pool that somebody else rolled, and so has no dice here
    player: bool = True
    per_success: int = 0  # an attack's damage
    weapon: int | None = None  # an index into the attacker's gear
    contaminates: bool = False
    code: Code | None = None  # an attack's
    damage_kind: DamageKind = "physical"
    range: Range | None = None
    pierce: int = 0  # the highest Armor Rating that it ignores
    spark: int = 0  # the cost of making it
    energy: int = 0
    uses_up: bool = False  # one piece of the weapon
    leech: bool = False
    jackpot: bool = False
    note: str = ""  # why the roll is not the bare Stat's
    key: RollKey = ()

    @property
    def adds_faces(self) -> bool:
        return self.kind not in ("test", "attack", "hunger", "exposure")

    @property
    def lower_is_better(self) -> bool:
        return self.kind == "dose" and self.rules.reroll_lowers_dose

    @property
    def scores(self) -> Faces:
        """What the faces 1 to 6 are worth."""
        if self.adds_faces:
            return tuple(range(1, SIDES + 1))
        return (0, 0, 0, self.rules.knack_scores if self.knack else 0, self.rules.five_scores, self._six()[0])

    def _six(self) -> tuple[int, str]:
        rules = self.rules
        if self.exhausted and (rules.exhaustion_beats_bane or not self.bane):
            return rules.weak_six_scores, "Exhaustion"
        return (rules.bane_scores, self.bane) if self.bane else (rules.six_scores, "")

    def total(self, faces: Faces) -> int:
        scores = self.scores
        total = self.bonus if self.adds_faces else self.announced
        for face in faces:
            total += scores[face - 1]
        return total

    def explain(self, face: int) -> str:
        """Such as "6: three Successes, Bane (Robots)"."""
        knack = CLAIMED if self.knack == CLAIMED else f"Knack ({self.knack})"
        cause = self._six()[1] if face == SIDES else knack if face == 4 and self.knack else ""
        return f"{face}: {words.spelt(self.scores[face - 1], 'Success', 'Successes')}" + (f", {cause}" if cause else "")


def scoring(rules: Numbers) -> str:
    """What the faces are worth, in a line."""
    five = words.spelt(rules.five_scores, "Success", "Successes")
    six, four = words.number(rules.six_scores), words.number(rules.knack_scores)
    return f"A 5 is {five} and a 6 is {six}. With Knack, a 4 is {four}."


class Throw(Value, frozen=True):
    pool: Pool
    faces: Faces
    set_aside: Faces = ()  # the other result of a re-roll
    rerolls: int = 0
    forced: bool = False

    @property
    def total(self) -> int:
        return self.pool.total(self.faces)

    @property
    def written(self) -> str:
        return ", ".join(map(str, self.faces)) or f"{self.total} announced"

    @property
    def passed(self) -> bool:
        return self.total >= self.pool.needs

    @property
    def damage(self) -> int:
        return max(0, self.total * self.pool.per_success + self.pool.bonus) if self.total else 0

    @property
    def kept(self) -> Faces:
        """The dice that a Re-roll leaves lying: none, unless the Setting re-rolls only the misses."""
        pool = self.pool
        if pool.rules.reroll_whole_pool or pool.adds_faces:
            return ()
        return tuple(face for face in self.faces if pool.scores[face - 1])

    def reasons(self) -> list[str]:
        pool = self.pool
        if pool.adds_faces:
            working = " + ".join(map(str, self.faces)) + (f", bonus {pool.bonus:+}" if pool.bonus else "")
            return [working] if pool.bonus or len(self.faces) > 1 else []
        return [pool.explain(face) for face in sorted(set(self.faces), reverse=True) if pool.scores[face - 1]]


def roll(rng: Random, dice: int) -> Faces:
    return tuple(rng.randint(1, SIDES) for _ in range(dice))


def read_faces(text: str, dice: int) -> Faces:
    """Real dice as a player types them: "6 4 1", "6,4,1" or "641"."""
    marks = [mark for mark in text if not mark.isspace() and mark not in ",;+"]
    for mark in marks:
        if mark not in "123456":
            raise Refused(f"“{mark}” is not a face of a die. Type numbers from 1 to 6.")
    if len(marks) != dice:
        raise Refused(f"This roll is {words.dice(dice)}; you typed {len(marks)}.")
    return tuple(map(int, marks))


def reroll(throw: Throw, new: Faces) -> Throw:
    """The better result stands."""
    pool, faces = throw.pool, (*throw.kept, *new)
    gain = pool.total(faces) - throw.total
    better = gain < 0 if pool.lower_is_better else gain > 0
    stands, other = (faces, throw.faces) if better else (throw.faces, faces)
    return replace(throw, faces=stands, set_aside=other, rerolls=throw.rerolls + 1)


def tie_winner(mine: Pool, theirs: Pool) -> int | None:
    """Who takes a tie: 0 for the roller, 1 for the opponent, None when it stands."""
    if mine.player != theirs.player and mine.rules.players_win_ties:
        return 0 if mine.player else 1
    return None if mine.rules.even_ties_stand else 0


def winner(mine: Throw, theirs: Throw) -> int | None:
    if mine.total == theirs.total:
        return tie_winner(mine.pool, theirs.pool)
    return 0 if mine.total > theirs.total else 1
