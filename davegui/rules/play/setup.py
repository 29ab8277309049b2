"""A roll that is being set up. What the Dice panel shows and what it rolls both come from this one value."""

from collections.abc import Sequence

from msgspec.structs import replace

from davegui.rules.basics import odds, words
from davegui.rules.basics.dice import CLAIMED, Pool, RollKey
from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.stats import BEST
from davegui.rules.basics.values import Value, clamp
from davegui.rules.character.character import Character
from davegui.rules.play import pools

ANY_POOL: RollKey = ("any",)
ANY_POOL_DICE = 3


class Tweaks(Value, frozen=True):
    """One of a roller's pools, and what was changed by hand. None leaves a thing as the roller has it."""

    roll: RollKey = ()
    more_dice: int = 0
    knack: bool | None = None
    bane: bool | None = None
    needs: int | None = None


class Setup(Value, frozen=True):
    mine: Tweaks = Tweaks()
    theirs: Tweaks | None = None  # in a contest
    announced: int | None = None  # in a contest against a number


def choices(character: Character | None, rules: Numbers) -> list[Pool]:
    """All that can be set up for the character, or for nobody."""
    free = pools.any_pool(character, ANY_POOL_DICE) if character else pools.plain_test(rules, ANY_POOL_DICE)
    own = pools.every_pool(character) if character else []
    return [*own, replace(free, label="Any pool", key=ANY_POOL), pools.plain_dice(rules, 1), pools.plain_dice(rules, 2)]


def their_choices(opponent: Character | None, rules: Numbers) -> list[Pool]:
    if opponent:
        return pools.contest_pools(opponent)
    return [pools.plain_test(rules, count, player=False) for count in range(1, BEST + 1)]


def chosen(offered: Sequence[Pool], roll: RollKey) -> Pool:
    """The first stands in for a roll that is not on offer, such as that of a weapon since sold."""
    return next((pool for pool in offered if pool.key == roll), offered[0])


def _switched(source: str, on: bool | None, by_hand: str) -> str:
    if on is None:
        return source
    return source or by_hand if on else ""


def tweaked(base: Pool, tweaks: Tweaks) -> Pool:
    if base.adds_faces:
        return base
    count = clamp(base.dice + tweaks.more_dice, 1, BEST)
    bane = _switched(base.bane, tweaks.bane, "Bane")
    change = count - base.dice
    circumstances = f"{words.dice(abs(change))} {'more' if change > 0 else 'fewer'} for circumstances"
    return replace(
        base,
        note=words.joined("; ", base.note, circumstances if change and base.key != ANY_POOL else ""),
        kind="attack" if bane else base.kind,
        label=words.dice(count) if base.key == ANY_POOL else base.label,
        dice=count,
        knack=_switched(base.knack, tweaks.knack, CLAIMED),
        bane=bane,
        needs=tweaks.needs or base.needs,
    )


def can_bane(pool: Pool) -> bool:
    return pool.kind == "attack" or pool.stat is None


def odds_lines(pool: Pool, against: Pool | None, has_spark: bool) -> list[str]:
    if pool.adds_faces:
        average = sum(total * chance for total, chance in odds.distribution(pool).items())
        return [f"Average {float(average):g}"]
    if against:
        chance, tie = odds.contest(pool, against)
        better, _ = odds.contest(pool, against, reroll=True)
        headline = f"{words.percent(chance)} to win"
        if tie:
            headline += f", {words.percent(tie)} to tie"
    else:
        chance = odds.chance_to_pass(pool)
        better = odds.chance_to_pass(pool, reroll=True)
        headline = f"{words.percent(chance)} to {'hit' if pool.kind == 'attack' else 'pass'}"
    lines = [headline, f"Exactly {chance}"]
    if has_spark and pool.rules.rerolls:
        lines.append(f"{words.percent(better)} with a Spark")
    return lines
