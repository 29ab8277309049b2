"""The result of a roll: what it means, and which uses of Spark and Qualities are legal for it."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from davegui.rules.basics import dice, words
from davegui.rules.basics.dice import Faces, Pool, Throw
from davegui.rules.basics.effects import is_claimed
from davegui.rules.basics.values import Value, put_at
from davegui.rules.character import health
from davegui.rules.character.character import Character
from davegui.rules.play import dice_pools, reward_rolls, trackers
from davegui.rules.play.reward_rolls import RewardRoll

OfferKind = Literal["reroll", "force", "keep-first", "keep-new", "stack", "jackpot"]
# The character who rolls, and the opponent or target. Either is None if the app does not know that character.
Parties = tuple[Character | None, Character | None]


class RollResult(Value, frozen=True):
    """A roll or contest whose dice have been thrown, with what has been done about it since."""

    throws: tuple[Throw, ...]  # one throw, or two in a contest
    half_success: bool = False
    choosing: int | None = None  # the index of the throw whose forced re-roll is waiting for a choice
    leeched: bool = False
    paid_out: bool = False  # whether the attack's Jackpot has been claimed
    dealt: int | None = None  # the damage that got through, once an attack has been applied to its target

    @property
    def throw(self) -> Throw:
        """The roller's own throw."""
        return self.throws[0]


class ResultOffer(NamedTuple):
    """Something that a character may do about a result, such as spending Spark on a re-roll."""

    use: OfferKind
    party: int  # who may take the offer: 0 for the roller, 1 for the opponent or target
    label: str
    spark: int = 0
    dice: int = 0  # how many dice to roll when the offer is taken


def headline(result: RollResult) -> str:
    """Return the result in a few words, such as "2 Successes: passed"."""
    throw = result.throw
    pool, scored = throw.pool, words.successes(throw.total)
    if len(result.throws) > 1:
        other = result.throws[1]
        winner = dice.winner(throw, other)
        verdict = {0: "wins", 1: "loses", None: "a tie"}[winner]
        if winner is not None and throw.total == other.total:
            verdict += " the tie"
        return f"{throw.total} against {other.total}: {verdict}"
    if pool.kind == "jackpot":
        return f"{throw.total * pool.rules.jackpot_money:,} {pool.rules.currency}"
    if pool.adds_faces:
        return (
            words.with_count(throw.total, "point") if pool.kind in ("dose", "restorative") else f"Total {throw.total}"
        )
    if pool.kind == "attack":
        if not throw.damage:
            return f"{scored}: {'a hit' if throw.total else 'a miss'}"
        return f"{scored}: {words.damage(throw.damage, pool.damage_kind)}"
    if result.half_success:
        return "Half-Success: it works, with a complication"
    return f"{scored}: {'passed' if throw.passed else 'failed'}"


def offers(result: RollResult, parties: Parties) -> list[ResultOffer]:
    """Return everything that either party may do about the result now, and can pay for."""
    if result.choosing is not None:
        throw, party = result.throws[result.choosing], 1 - result.choosing
        return [
            ResultOffer("keep-first", party, f"Keep the first ({throw.total})"),
            ResultOffer("keep-new", party, f"Take the new ({throw.pool.total(throw.set_aside)})"),
        ]
    found = []
    for party, character in enumerate(parties):
        if character is not None and character.rank == "star" and not result.half_success and result.dealt is None:
            found += [
                offer
                for offer in _spark_offers(result, party, character)
                if not trackers.why_not_pay(character, offer.spark)
            ]
    return found + _jackpot_offers(result, parties)


def _spark_offers(result: RollResult, party: int, character: Character) -> list[ResultOffer]:
    """Return the uses of Spark that the rules allow one party, whether or not they can pay."""
    rules = character.rules
    throws = dict(enumerate(result.throws))
    found = []
    own, other = throws.get(party), throws.get(1 - party)
    if own and own.rerolls < rules.rerolls and (dice_to_reroll := own.pool.dice - len(own.kept)):
        found.append(ResultOffer("reroll", party, "Re-roll", rules.reroll_spark, dice_to_reroll))
    if other and character.is_player and not other.pool.player and other.faces and not other.forced:
        found.append(ResultOffer("force", party, "Force a re-roll", rules.force_spark, other.pool.dice))
    if own and not other and own.pool.kind in ("test", "hunger", "exposure") and not own.passed:
        found.append(ResultOffer("stack", party, "Stack the Deck", rules.stack_spark))
    return found


def deals_damage(result: RollResult, target: Character | None) -> bool:
    """Return whether the result is an attack that deals damage.

    Against a known target, that is true only once the hit has been applied, because a defence may still stop it. In a
    contest, or with no known target, the dice alone decide.
    """
    throw = result.throw
    if throw.pool.kind != "attack" or result.choosing is not None:
        return False
    if len(result.throws) > 1:
        return dice.winner(*result.throws) == 0 and throw.damage > 0
    return bool(result.dealt if target else throw.damage)


def owes_leech(result: RollResult, target: Character | None) -> bool:
    """Return whether Leech has yet to give Energy for this attack. Leech is automatic, and works once for each
    attack.
    """
    return result.throw.pool.leech and not result.leeched and deals_damage(result, target)


def _jackpot_offers(result: RollResult, parties: Parties) -> list[ResultOffer]:
    """Return the offer of a Jackpot if the attack may have defeated its target, or else an empty list."""
    character, target = parties
    if character is None or not result.throw.pool.jackpot or result.paid_out or not deals_damage(result, target):
        return []
    target_is_standing = target is not None and len(result.throws) == 1 and not health.is_down(target)
    return [] if target_is_standing else [ResultOffer("jackpot", 0, "Jackpot: a worthy foe fell")]


def take_offer(result: RollResult, offer: ResultOffer, faces: Faces = ()) -> RollResult:
    """Return the result after the offer is taken. `faces` holds the new dice, if the offer rolls any."""
    if offer.use == "reroll":
        return put_at(result, ("throws", offer.party), dice.reroll(result.throws[offer.party], faces))
    if offer.use == "stack":
        return replace(result, half_success=True)
    if offer.use == "jackpot":
        return replace(result, paid_out=True)
    side = 1 - offer.party
    throw = result.throws[side]
    if offer.use == "force":
        throw = replace(throw, set_aside=faces, forced=True)
    elif offer.use == "keep-new":
        throw = replace(throw, faces=throw.set_aside, set_aside=throw.faces)
    return replace(put_at(result, ("throws", side), throw), choosing=side if offer.use == "force" else None)


def pay_for_offer(character: Character, offer: ResultOffer) -> Character:
    """Return the character after paying the offer's cost in Spark."""
    return trackers.pay(character, offer.spark)


def claimable_knacks(result: RollResult, character: Character) -> list[Pool]:
    """Return a pool for each Knack that the player could still claim for the dice that were thrown."""
    pool = result.throw.pool
    if pool.kind != "test" or pool.stat is None or pool.knack or result.half_success or result.choosing is not None:
        return []
    claims = (
        dice_pools.knack_pool(character, each)
        for each in dice_pools.knacks(character, pool.stat)
        if is_claimed(each.effect)
    )
    return list({claim.key: claim for claim in claims}.values())


def claim_knack(result: RollResult, claim: Pool) -> RollResult:
    """Score the same dice again with the claimed Knack. A Knack for combat also makes the roll a combat roll."""
    return put_at(result, ("throws", 0, "pool"), replace(result.throw.pool, knack=claim.knack, kind=claim.kind))


def reward(offer: ResultOffer, character: Character) -> RewardRoll | None:
    """Return the further roll that taking the offer leads to, or None. Only a Jackpot has one."""
    return reward_rolls.jackpot(character) if offer.use == "jackpot" else None
