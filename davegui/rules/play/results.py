"""A finished roll: what it means, and just the uses of Spark and Qualities that are legal for it."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from davegui.rules.basics import dice, words
from davegui.rules.basics.dice import Faces, Pool, Throw
from davegui.rules.basics.effects import is_claimed
from davegui.rules.basics.values import Value, put_at
from davegui.rules.character import condition
from davegui.rules.character.character import Character
from davegui.rules.play import gains, pools, trackers
from davegui.rules.play.gains import Gain

Use = Literal["reroll", "force", "keep-first", "keep-new", "stack", "jackpot"]
# The roller, and the opponent or target. Either may be nobody that the app knows.
Parties = tuple[Character | None, Character | None]


class Result(Value, frozen=True):
    throws: tuple[Throw, ...]  # two in a contest
    half_success: bool = False
    choosing: int | None = None  # the throw whose forced re-roll waits for a choice
    leeched: bool = False
    paid_out: bool = False  # its Jackpot
    dealt: int | None = None  # the damage that got through, once an attack has been applied to its target

    @property
    def throw(self) -> Throw:
        return self.throws[0]


class Offer(NamedTuple):
    use: Use
    party: int
    label: str
    spark: int = 0
    dice: int = 0  # to be rolled when it is taken


def headline(result: Result) -> str:
    throw = result.throw
    pool, scored = throw.pool, words.successes(throw.total)
    if len(result.throws) > 1:
        other = result.throws[1]
        winner = dice.winner(throw, other)
        verdict = "a tie" if winner is None else ("wins", "loses")[winner]
        if winner is not None and throw.total == other.total:
            verdict += " the tie"
        return f"{throw.total} against {other.total}: {verdict}"
    if pool.kind == "jackpot":
        return f"{throw.total * pool.rules.jackpot_money:,} {pool.rules.currency}"
    if pool.adds_faces:
        return words.count(throw.total, "point") if pool.kind in ("dose", "restorative") else f"Total {throw.total}"
    if pool.kind == "attack":
        if not throw.damage:
            return f"{scored}: {'a hit' if throw.total else 'a miss'}"
        return f"{scored}: {words.damage(throw.damage, pool.damage_kind)}"
    if result.half_success:
        return "Half-Success: it works, with a complication"
    return f"{scored}: {'passed' if throw.passed else 'failed'}"


def offers(result: Result, parties: Parties) -> list[Offer]:
    if result.choosing is not None:
        throw, party = result.throws[result.choosing], 1 - result.choosing
        return [
            Offer("keep-first", party, f"Keep the first ({throw.total})"),
            Offer("keep-new", party, f"Take the new ({throw.pool.total(throw.set_aside)})"),
        ]
    found = []
    for party, character in enumerate(parties):
        if character is not None and character.rank == "star" and not result.half_success and result.dealt is None:
            found += [
                o for o in _spark_offers(result, party, character) if not trackers.why_not_pay(character, o.spark)
            ]
    return found + _jackpot_offers(result, parties)


def _spark_offers(result: Result, party: int, character: Character) -> list[Offer]:
    rules, throws, found = character.rules, dict(enumerate(result.throws)), []
    own, other = throws.get(party), throws.get(1 - party)
    if own and own.rerolls < rules.rerolls and (again := own.pool.dice - len(own.kept)):
        found.append(Offer("reroll", party, "Re-roll", rules.reroll_spark, again))
    if other and character.is_player and not other.pool.player and other.faces and not other.forced:
        found.append(Offer("force", party, "Force a re-roll", rules.force_spark, other.pool.dice))
    if own and not other and own.pool.kind in ("test", "hunger", "exposure") and not own.passed:
        found.append(Offer("stack", party, "Stack the Deck", rules.stack_spark))
    return found


def deals_damage(result: Result, target: Character | None) -> bool:
    """Against a known target that waits for the hit, which a defence may yet stop. Otherwise the dice say."""
    throw = result.throw
    if throw.pool.kind != "attack" or result.choosing is not None:
        return False
    if len(result.throws) > 1:
        return dice.winner(*result.throws) == 0 and throw.damage > 0
    return bool(result.dealt if target else throw.damage)


def owes_leech(result: Result, target: Character | None) -> bool:
    """It happens by itself, once an attack."""
    return result.throw.pool.leech and not result.leeched and deals_damage(result, target)


def _jackpot_offers(result: Result, parties: Parties) -> list[Offer]:
    character, target = parties
    if character is None or not result.throw.pool.jackpot or result.paid_out or not deals_damage(result, target):
        return []
    standing = target is not None and len(result.throws) == 1 and not condition.is_down(target)
    return [] if standing else [Offer("jackpot", 0, "Jackpot: a worthy foe fell")]


def take(result: Result, offer: Offer, faces: Faces = ()) -> Result:
    """The result once the offer is taken, with `faces` for the dice that it rolls."""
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


def pay(character: Character, offer: Offer) -> Character:
    """What taking the offer does to the character who takes it."""
    return trackers.pay(character, offer.spark)


def claimable_knacks(result: Result, character: Character) -> list[Pool]:
    """The rolls with Knack that the dice as they lie could still turn out to be."""
    pool = result.throw.pool
    if pool.kind != "test" or pool.stat is None or pool.knack or result.half_success or result.choosing is not None:
        return []
    claims = (
        pools.knack_pool(character, each) for each in pools.knacks(character, pool.stat) if is_claimed(each.effect)
    )
    return list({claim.key: claim for claim in claims}.values())


def claim_knack(result: Result, claim: Pool) -> Result:
    """A Knack for combat makes it a combat roll."""
    return put_at(result, ("throws", 0, "pool"), replace(result.throw.pool, knack=claim.knack, kind=claim.kind))


def reward(offer: Offer, character: Character) -> Gain | None:
    """The roll that taking the offer leads to."""
    return gains.jackpot(character) if offer.use == "jackpot" else None
