"""Rolling dice: what each face scores, how a re-roll works, and who wins a contest."""

from random import Random
from typing import Annotated, Literal

from msgspec.structs import replace

from davegui.rules.basics import words
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.stats import DamageCode, DamageKind, Range, Stat
from davegui.rules.basics.values import MAX_NUMBER, Amount, Between, Count, Refused, Value, clamp

Faces = tuple[int, ...]
SIDES = 6
KNACK_FACE = 4  # the face that scores only with Knack
Face = Annotated[int, Between(1, SIDES)]
Score = Annotated[int, Between(0, 99)]
RollKey = tuple[str | int | None, ...]  # identifies one of a character's rolls, whatever its label is

CLAIMED_KEY = "Knack"  # used as the source of a Knack that the player simply claims

# The first four kinds count Successes. The others add up the faces.
PoolKind = Literal["test", "attack", "hunger", "exposure", "initiative", "dose", "restorative", "jackpot", "plain"]


class Scoring(Value, frozen=True, kw_only=True, omit_defaults=True):
    """What a roll is for and how it is judged. A pool passes these fields on to the dice that are rolled from it."""

    kind: PoolKind = "test"
    stat: Stat | None = None
    knack: str = ""  # the name of the source of Knack, or "" for no Knack
    bane: str = ""  # the name of the source of Bane, or "" for no Bane
    exhausted: bool = False
    needs: Count = 1  # the number of Successes that passes
    bonus: Amount = 0  # added to the faces, or to an attack's damage
    announced: Amount = 0  # the result of dice that somebody rolled elsewhere, so that there are no faces here
    player: bool = True  # whether a Player Character rolls, which matters for ties
    per_success: Count = 0  # the damage that an attack deals for each Success
    damage_kind: DamageKind = "physical"
    leech: bool = False
    jackpot: bool = False

    @property
    def adds_faces(self) -> bool:
        """Whether the result is the sum of the faces, and not a number of Successes."""
        return self.kind not in ("test", "attack", "hunger", "exposure")

    def damage_for(self, successes: int) -> int:
        """Return the damage of an attack that scores this many Successes."""
        return clamp(successes * self.per_success + self.bonus) if successes else 0


class RolledDice(Scoring, frozen=True):
    """Dice that have been rolled, with what each face is worth and any re-rolls so far.

    The journal, a fight and a waiting hazard test all store this value as it is, so a result never changes afterwards
    with the character or the rules.
    """

    faces: tuple[Face, ...] = ()
    four: Score = 0  # the Successes that a 4 is worth
    five: Score = 1
    six: Score = 2
    set_aside: tuple[Face, ...] = ()  # after a re-roll, the result that does not count
    rerolls: Count = 0
    forced: bool = False  # whether an opponent has already forced a re-roll
    choosing: bool = False  # whether that opponent has yet to choose between the first result and the forced one

    def score(self, face: int) -> int:
        """Return what one face is worth."""
        return face if self.adds_faces else (0, 0, 0, self.four, self.five, self.six)[face - 1]

    def total_of(self, faces: Faces) -> int:
        """Return the Successes that `faces` would score or, for a roll that adds faces, their sum plus the bonus."""
        return sum(map(self.score, faces)) + (self.bonus if self.adds_faces else 0)

    @property
    def total(self) -> int:
        return self.total_of(self.faces) if self.faces else self.announced

    @property
    def written(self) -> str:
        """The faces as text, such as "6, 4, 1", or "2 announced" if no dice were rolled here."""
        return ", ".join(map(str, self.faces)) or f"{self.total} announced"

    @property
    def passed(self) -> bool:
        return self.total >= self.needs

    @property
    def damage(self) -> int:
        return self.damage_for(self.total)

    def reasons(self) -> list[str]:
        """Return a sentence for each thing that makes the total differ from that of plain dice."""
        if self.adds_faces:
            return [f"The faces add up to {sum(self.faces)}, {self.bonus:+}."] if self.bonus and self.faces else []
        found = []
        if KNACK_FACE in self.faces and self.four:
            source = "" if self.knack in ("", CLAIMED_KEY) else f" from {self.knack}"
            found.append(f"A 4 counts: Knack{source}.")
        if SIDES in self.faces and (self.exhausted or self.bane):
            worth = words.with_count_in_words(self.six, "Success", "Successes")
            found.append(f"A 6 is {worth}: {'Exhaustion' if self.exhausted else self.bane}.")
        return found


class Pool(Scoring, frozen=True):
    """A set of dice that is ready to roll, with what the roll costs and how it is scored."""

    label: str
    dice: int
    rules: Numbers
    weapon: str | None = None  # the id of the item that the attack is made with
    contaminates: bool = False
    code: DamageCode | None = None  # the Damage Code of an attack
    range: Range | None = None
    pierce: int = 0  # the highest Armor Rating that the attack ignores
    spark: int = 0  # the Spark that it costs to make this roll
    energy: int = 0
    uses_up: bool = False  # whether the attack uses up one piece of the weapon
    uses_shot: bool = False  # whether the attack uses one of the weapon's shots
    charged_item: str | None = None  # the id of the item that loses a charge to the attack
    targets: int = 1  # the most foes that the attack hits
    mundane: bool = False  # whether the attack passes through incorporeal creatures, having no magic or Ghost-Touch
    note: str = ""  # explains why the roll differs from a plain roll of the Stat
    key: RollKey = ()

    @property
    def _six_is_weakened(self) -> bool:
        return self.exhausted and (self.rules.exhaustion_beats_bane or not self.bane)

    @property
    def scores(self) -> Faces:
        """The score of each face, from 1 to 6."""
        if self.adds_faces:
            return tuple(range(1, SIDES + 1))
        rules = self.rules
        six = rules.bane_scores if self.bane else rules.six_scores
        if self._six_is_weakened:
            six = rules.weak_six_scores
        return (0, 0, 0, rules.knack_scores if self.knack else 0, rules.five_scores, six)

    def rolled(self, faces: Faces) -> RolledDice:
        """Return this pool's dice as they lie, showing `faces`."""
        scoring = {name: getattr(self, name) for name in Scoring.__struct_fields__}
        scoring["bonus"] = clamp(self.bonus, -MAX_NUMBER)
        if self.adds_faces:
            return RolledDice(faces, **scoring)
        scoring["exhausted"] = self._six_is_weakened
        four, five, six = self.scores[3:]
        return RolledDice(faces, four, five, six, **scoring)

    def announce(self, total: int) -> RolledDice:
        """Return the result of a player who rolled this pool with their own dice, and only said the total."""
        return replace(self.rolled(()), announced=total)


def lower_is_better(scoring: Scoring, rules: Numbers) -> bool:
    """Return whether the lower of two results is the better, as it is for Contamination gained."""
    return scoring.kind == "dose" and rules.reroll_lowers_dose


def scoring_text(rules: Numbers) -> str:
    """Return one line of text that says what each face scores."""
    five = words.with_count_in_words(rules.five_scores, "Success", "Successes")
    six, four = words.number_word(rules.six_scores), words.number_word(rules.knack_scores)
    return f"A 5 is {five} and a 6 is {six}. With Knack, a 4 is {four}."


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


def kept_in_reroll(first: RolledDice, rules: Numbers) -> Faces:
    """Return the dice that a Re-roll leaves alone. There are none unless the Setting re-rolls only misses."""
    if rules.reroll_whole_pool or first.adds_faces:
        return ()
    return tuple(filter(first.score, first.faces))


def reroll(first: RolledDice, new_faces: Faces, rules: Numbers) -> RolledDice:
    """Return the dice after a Re-roll that gave `new_faces`. The better of the two results counts."""
    faces = (*kept_in_reroll(first, rules), *new_faces)
    gain = first.total_of(faces) - first.total
    better = gain < 0 if lower_is_better(first, rules) else gain > 0
    counted, other = (faces, first.faces) if better else (first.faces, faces)
    return replace(first, faces=counted, set_aside=other, rerolls=first.rerolls + 1)


def tie_winner(mine: Scoring, theirs: Scoring, rules: Numbers) -> int | None:
    """Return who wins a tied contest: 0 for the roller, 1 for the opponent, or None if it stays a tie."""
    if mine.player != theirs.player and rules.players_win_ties:
        return 0 if mine.player else 1
    return None if rules.even_ties_stand else 0


def winner(mine: RolledDice, theirs: RolledDice, rules: Numbers) -> int | None:
    """Return who wins a contest: 0 for the roller, 1 for the opponent, or None for a tie."""
    if mine.total == theirs.total:
        return tie_winner(mine, theirs, rules)
    return 0 if mine.total > theirs.total else 1
