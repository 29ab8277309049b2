"""A finished roll: what it means, and just the uses of Spark and Qualities that are legal for it."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from davegui.rules.basics import dice, words
from davegui.rules.basics.dice import Faces, Throw
from davegui.rules.basics.values import Value, put_at
from davegui.rules.character import condition, figures
from davegui.rules.character.character import Character
from davegui.rules.play import gains, pools, trackers
from davegui.rules.play.gains import Gain

Use = Literal["reroll", "force", "keep-first", "keep-new", "stack", "leech", "jackpot"]
# The roller, and the opponent or target. Either may be nobody that the app knows.
Parties = tuple[Character | None, Character | None]


class Result(Value, frozen=True):
    throws: tuple[Throw, ...]  # two in a contest
    half_success: bool = False
    choosing: int | None = None  # the throw whose forced re-roll waits for a choice
    claimed: tuple[Use, ...] = ()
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
        return f"{scored}: " + ("a miss" if not throw.total else f"{throw.damage} damage" if throw.damage else "a hit")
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
    for party, c in enumerate(parties):
        if c is not None and c.rank == "star" and not result.half_success and result.dealt is None:
            found += [o for o in _spark_offers(result, party, c) if not trackers.why_not_pay(c, o.spark)]
    return found + _weapon_offers(result, parties)


def _spark_offers(result: Result, party: int, c: Character) -> list[Offer]:
    rules, throws, found = c.rules, dict(enumerate(result.throws)), []
    own, other = throws.get(party), throws.get(1 - party)
    if own and own.rerolls < rules.rerolls and (again := own.pool.dice - len(own.kept)):
        found.append(Offer("reroll", party, "Re-roll", rules.reroll_spark, again))
    if other and c.is_player and not other.pool.player and not other.forced:
        found.append(Offer("force", party, "Force a re-roll", rules.force_spark, other.pool.dice))
    if own and not other and own.pool.kind in ("test", "hunger", "exposure") and not own.passed:
        found.append(Offer("stack", party, "Stack the Deck", rules.stack_spark))
    return found


def _weapon_offers(result: Result, parties: Parties) -> list[Offer]:
    (c, target), throw = parties, result.throw
    lost = len(result.throws) > 1 and dice.winner(*result.throws) != 0
    # Against a known target they wait for the hit, which a defence may yet stop.
    aimed = target is not None and len(result.throws) == 1
    if c is None or throw.pool.kind != "attack" or lost or not (result.dealt if aimed else throw.damage):
        return []
    labels: dict[Literal["leech", "jackpot"], str] = {
        "leech": f"Leech: regain {c.rules.leech_energy} Energy",
        "jackpot": "Jackpot: a worthy foe fell",
    }
    if aimed and target and not condition.is_down(target):
        del labels["jackpot"]
    return [
        Offer(use, 0, label)
        for use, label in labels.items()
        if use not in result.claimed and any(p.weapon in (None, throw.pool.weapon) for p in figures.powers(c, use))
    ]


def take(result: Result, offer: Offer, faces: Faces = ()) -> Result:
    """The result once the offer is taken, with `faces` for the dice that it rolls."""
    if offer.use == "reroll":
        return put_at(result, ("throws", offer.party), dice.reroll(result.throws[offer.party], faces))
    if offer.use == "stack":
        return replace(result, half_success=True)
    if offer.use in ("leech", "jackpot"):
        return replace(result, claimed=(*result.claimed, offer.use))
    side = 1 - offer.party
    throw = result.throws[side]
    if offer.use == "force":
        throw = replace(throw, set_aside=faces, forced=True)
    elif offer.use == "keep-new":
        throw = replace(throw, faces=throw.set_aside, set_aside=throw.faces)
    return replace(put_at(result, ("throws", side), throw), choosing=side if offer.use == "force" else None)


def pay(c: Character, offer: Offer) -> Character:
    """What taking the offer does to the character who takes it."""
    c = trackers.pay(c, offer.spark)
    return trackers.gain_energy(c, c.rules.leech_energy) if offer.use == "leech" else c


def claimable_knacks(result: Result, c: Character) -> list[str]:
    """What could still give the roller Knack on the dice as they lie."""
    pool = result.throw.pool
    if pool.kind != "test" or pool.stat is None or pool.knack or result.half_success or result.choosing is not None:
        return []
    return list(dict.fromkeys(k.entry.title for k in pools.knacks(c, pool.stat) if k.effect.roll == "other"))


def claim_knack(result: Result, source: str) -> Result:
    return put_at(result, ("throws", 0, "pool", "knack"), source)


def owed_with(offer: Offer, others: list[Offer]) -> list[Offer]:
    """What else is taken with this offer. A foe who fell for a Jackpot was certainly dealt damage."""
    return [other for other in others if offer.use == "jackpot" and other.use == "leech"]


def reward(offer: Offer, c: Character) -> Gain | None:
    """The roll that taking the offer leads to."""
    return gains.jackpot(c) if offer.use == "jackpot" else None
