"""The result of a roll: what it means, and which uses of Spark and Qualities are legal for it."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from davegui.rules.basics import dice, words
from davegui.rules.basics.dice import Faces, Pool, RolledDice
from davegui.rules.basics.effects import is_claimed
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.values import Value, put_at
from davegui.rules.character import health
from davegui.rules.character.character import Character
from davegui.rules.play import dice_pools, reward_rolls, trackers
from davegui.rules.play.reward_rolls import RewardRoll

OfferKind = Literal["reroll", "force", "keep-first", "keep-new", "stack", "jackpot"]
# The character who rolls, and the opponent or target. Either is None if the app does not know that character.
Parties = tuple[Character | None, Character | None]


class RollResult(Value, frozen=True):
    """A roll or contest whose dice have been rolled, with what has been done about it since."""

    label: str
    rules: Numbers
    sides: tuple[RolledDice, ...]  # the roller's dice, and in a contest the opponent's too
    note: str = ""  # why the roll differed from a plain roll of the Stat
    half_success: bool = False
    leeched: bool = False
    paid_out: bool = False  # whether the attack's Jackpot has been claimed
    dealt: int | None = None  # the damage that got through, once an attack has been applied to its target

    @property
    def dice(self) -> RolledDice:
        """The roller's own dice."""
        return self.sides[0]

    @property
    def is_contest(self) -> bool:
        return len(self.sides) > 1

    @property
    def winner(self) -> int | None:
        """Who wins the contest: 0 for the roller, 1 for the opponent, or None for a tie."""
        return dice.winner(self.sides[0], self.sides[1], self.rules)

    @property
    def choosing(self) -> int | None:
        """The side whose forced re-roll is waiting for a choice, if any."""
        return next((side for side, rolled in enumerate(self.sides) if rolled.choosing and rolled.set_aside), None)


def result_of(pool: Pool, *sides: RolledDice) -> RollResult:
    """Return the result of rolling a pool, given the roller's dice and, in a contest, the opponent's."""
    return RollResult(pool.label, pool.rules, sides, pool.note)


class ResultOffer(NamedTuple):
    """Something that a character may do about a result, such as spending Spark on a re-roll."""

    use: OfferKind
    party: int  # who may take the offer: 0 for the roller, 1 for the opponent or target
    label: str
    spark: int = 0
    dice: int = 0  # how many dice to roll when the offer is taken


def verdict(result: RollResult) -> tuple[str, str]:
    """Return what the dice scored and what that means, such as "2 Successes" and "passed". The first may be empty."""
    rolled, rules = result.dice, result.rules
    scored = words.successes(rolled.total)
    if result.is_contest:
        other = result.sides[1]
        outcome = {0: "wins", 1: "loses", None: "a tie"}[result.winner]
        if result.winner is not None and rolled.total == other.total:
            outcome += " the tie"
        return f"{rolled.total} against {other.total}", outcome
    if rolled.kind == "jackpot":
        return "", f"{rolled.total * rules.jackpot_money:,} {rules.currency}"
    if rolled.kind in ("dose", "restorative"):
        return "", words.with_count(rolled.total, "point")
    if rolled.adds_faces:
        return "", f"Total {rolled.total}"
    if rolled.kind == "attack":
        if not rolled.damage:
            return scored, "a hit" if rolled.total else "a miss"
        return scored, words.damage(rolled.damage, rolled.damage_kind)
    if result.half_success:
        return "It works, with a complication", "Half-Success"
    needed = f", {rolled.needs} needed" if rolled.needs > 1 else ""
    return scored + needed, "passed" if rolled.passed else "failed"


def headline(result: RollResult) -> str:
    """Return the result in a few words, such as "2 Successes: passed"."""
    return words.joined(": ", *verdict(result))


def offers(result: RollResult, parties: Parties) -> list[ResultOffer]:
    """Return everything that either party may do about the result now, and can pay for."""
    if result.choosing is not None:
        rolled, party = result.sides[result.choosing], 1 - result.choosing
        return [
            ResultOffer("keep-first", party, f"Keep the first ({rolled.total})"),
            ResultOffer("keep-new", party, f"Take the new ({rolled.total_of(rolled.set_aside)})"),
        ]
    found = []
    for party, character in enumerate(parties):
        if character is not None and character.rank == "star" and not result.half_success:
            found += [
                offer
                for offer in _spark_offers(result, party, character)
                if not trackers.why_not_pay(character, offer.spark)
            ]
    return found + _jackpot_offers(result, parties)


def _spark_offers(result: RollResult, party: int, character: Character) -> list[ResultOffer]:
    """Return the uses of Spark that the rules allow one party, whether or not they can pay."""
    rules = character.rules
    sides = dict(enumerate(result.sides))
    found = []
    own, other = sides.get(party), sides.get(1 - party)
    if own and own.rerolls < rules.rerolls:
        dice_to_reroll = len(own.faces) - len(dice.kept_in_reroll(own, rules))
        if dice_to_reroll or not own.faces:  # A result that was only announced is rolled again at the table.
            found.append(ResultOffer("reroll", party, "Re-roll", rules.reroll_spark, dice_to_reroll))
    is_forceable = other and not (other.player or other.forced) and (other.faces or other.kind == "attack")
    if other and is_forceable and character.is_player:
        found.append(ResultOffer("force", party, "Force a re-roll", rules.force_spark, len(other.faces)))
    if own and not other and own.kind in ("test", "hunger", "exposure") and not own.passed:
        found.append(ResultOffer("stack", party, "Stack the Deck", rules.stack_spark))
    return found


def _deals_damage(result: RollResult, target: Character | None) -> bool:
    """Return whether the result is an attack that deals damage.

    Against a known target, that is true only once the hit has been applied, because a defence may still stop it. In a
    contest, or with no known target, the dice alone decide.
    """
    rolled = result.dice
    if rolled.kind != "attack" or result.choosing is not None:
        return False
    if result.is_contest:
        return result.winner == 0 and rolled.damage > 0
    return bool(result.dealt if target else rolled.damage)


def owes_leech(result: RollResult, target: Character | None) -> bool:
    """Return whether Leech has yet to give Energy for this attack. It works by itself, once for each attack."""
    return result.dice.leech and not result.leeched and _deals_damage(result, target)


def _jackpot_offers(result: RollResult, parties: Parties) -> list[ResultOffer]:
    """Return the offer of a Jackpot if the attack may have defeated its target, or else an empty list."""
    character, target = parties
    if character is None or not result.dice.jackpot or result.paid_out or not _deals_damage(result, target):
        return []
    target_is_standing = target is not None and not result.is_contest and not health.is_down(target)
    return [] if target_is_standing else [ResultOffer("jackpot", 0, "Jackpot: a worthy foe fell")]


def take_offer(result: RollResult, offer: ResultOffer, faces: Faces = ()) -> RollResult:
    """Return the result after the offer is taken. `faces` holds the new dice, if the offer rolls any."""
    if offer.use == "reroll":
        return put_at(result, ("sides", offer.party), dice.reroll(result.sides[offer.party], faces, result.rules))
    if offer.use == "stack":
        return replace(result, half_success=True)
    if offer.use == "jackpot":
        return replace(result, paid_out=True)
    side = 1 - offer.party
    rolled = result.sides[side]
    if offer.use == "force":
        rolled = replace(rolled, set_aside=faces, forced=True)
    elif offer.use == "keep-new":
        rolled = replace(rolled, faces=rolled.set_aside, set_aside=rolled.faces)
    return put_at(result, ("sides", side), replace(rolled, choosing=offer.use == "force" and bool(faces)))


def pay_for_offer(character: Character, offer: ResultOffer) -> Character:
    """Return the character after paying the offer's cost in Spark."""
    return trackers.pay(character, offer.spark)


def claimable_knacks(result: RollResult, character: Character) -> list[Pool]:
    """Return a pool for each Knack that the player could still claim for the dice that were rolled."""
    rolled = result.dice
    if (
        rolled.kind != "test"
        or rolled.stat is None
        or rolled.knack
        or result.half_success
        or result.choosing is not None
    ):
        return []
    claims = (
        dice_pools.knack_pool(character, each)
        for each in dice_pools.knacks(character, rolled.stat)
        if is_claimed(each.effect)
    )
    return list({claim.key: claim for claim in claims}.values())


def claim_knack(result: RollResult, claim: Pool) -> RollResult:
    """Score the same dice again with the claimed Knack. A Knack for combat also makes the roll a combat roll."""
    return put_at(
        result, ("sides", 0), replace(result.dice, knack=claim.knack, four=result.rules.knack_scores, kind=claim.kind)
    )


def reward(offer: ResultOffer, character: Character) -> RewardRoll | None:
    """Return the further roll that taking the offer leads to, or None. Only a Jackpot has one."""
    return reward_rolls.jackpot(character) if offer.use == "jackpot" else None
