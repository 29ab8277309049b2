"""A roll that is being set up. What the roller shows and what it rolls both come from this one value."""

from collections.abc import Sequence

from msgspec.structs import replace

from davegui.rules.basics import odds, words
from davegui.rules.basics.dice import CLAIMED_KEY, Pool, RollKey
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.stats import HIGHEST_RATING
from davegui.rules.basics.values import Value, clamp
from davegui.rules.character.character import Character
from davegui.rules.play import dice_pools

ANY_POOL: RollKey = ("any",)
ANY_POOL_DICE = 3


class PoolAdjustments(Value, frozen=True):
    """Which of a roller's pools is chosen, and what the user changed by hand. A field of None changes nothing."""

    roll: RollKey = ()
    more_dice: int = 0
    knack: bool | None = None
    bane: bool | None = None
    needs: int | None = None


class RollSetup(Value, frozen=True):
    """The next roll as the user has set it up: the roller's side and, in a contest, the other side."""

    mine: PoolAdjustments = PoolAdjustments()
    theirs: PoolAdjustments | None = None  # the opponent's roll, in a contest
    announced: int | None = None  # the Successes that the Director announced, in a contest against a number


def choices(character: Character | None, rules: Numbers) -> list[Pool]:
    """Return every roll that can be set up for the character, or the plain rolls if there is no character."""
    any_pool = (
        dice_pools.custom_pool(character, ANY_POOL_DICE) if character else dice_pools.plain_test(rules, ANY_POOL_DICE)
    )
    own = dice_pools.every_pool(character) if character else []
    return [
        *own,
        replace(any_pool, label="Any pool", key=ANY_POOL),
        dice_pools.plain_dice(rules, 1),
        dice_pools.plain_dice(rules, 2),
    ]


def their_choices(opponent: Character | None, rules: Numbers) -> list[Pool]:
    """Return the rolls that the opponent can make in a contest, or plain tests if there is no opponent."""
    if opponent:
        return dice_pools.contest_pools(opponent)
    return [dice_pools.plain_test(rules, count, player=False) for count in range(1, HIGHEST_RATING + 1)]


def chosen(offered: Sequence[Pool], roll: RollKey) -> Pool:
    """Return the pool with the key `roll`, or the first pool if that roll is gone, as when a weapon has been sold."""
    return next((pool for pool in offered if pool.key == roll), offered[0])


def moved_to(tweaks: PoolAdjustments, old: RollKey, new: RollKey) -> PoolAdjustments:
    """Return the adjustments that were set for the roll `old`, as they apply to the roll `new`.

    What the player added goes with them. Switching a Knack or a Bane off, or sizing a plain pool, was for `old` alone.
    """
    if new == old:
        return replace(tweaks, roll=new)
    more_dice = 0 if ANY_POOL in (old, new) else tweaks.more_dice
    return PoolAdjustments(new, more_dice, tweaks.knack or None, tweaks.bane or None, tweaks.needs)


def _source_after_switch(source: str, on: bool | None, manual_source: str) -> str:
    """Return the name of what gives a Knack or Bane after the user has switched it on or off, or "" if it is off."""
    if on is None:
        return source
    if not on:
        return ""
    return source or manual_source


def adjusted(base: Pool, tweaks: PoolAdjustments) -> Pool:
    """Return the pool with the user's adjustments applied. A roll that adds up its faces cannot be adjusted."""
    if base.adds_faces:
        return base
    count = clamp(base.dice + tweaks.more_dice, 1, HIGHEST_RATING)
    bane = _source_after_switch(base.bane, tweaks.bane, "Bane") if can_bane(base) else ""
    change = count - base.dice
    circumstances = f"{words.dice(abs(change))} {'more' if change > 0 else 'fewer'} for circumstances"
    return replace(
        base,
        note=words.joined("; ", base.note, circumstances if change and base.key != ANY_POOL else ""),
        kind="attack" if bane else base.kind,
        label=words.dice(count) if base.key == ANY_POOL else base.label,
        dice=count,
        knack=_source_after_switch(base.knack, tweaks.knack, CLAIMED_KEY),
        bane=bane,
        needs=base.needs if base.kind == "attack" else tweaks.needs or base.needs,
    )


def can_bane(pool: Pool) -> bool:
    """Return whether Bane can be switched on for the pool, which must be an attack or a roll with no Stat."""
    return pool.kind == "attack" or pool.stat is None


def odds_text(pool: Pool, against: Pool | None, has_spark: bool) -> tuple[str, str]:
    """Return a roll's odds as a figure and the words that follow it, such as "70%" and "to pass (19/27)"."""
    if pool.adds_faces:
        average = sum(total * chance for total, chance in odds.distribution(pool).items())
        return f"{float(average):g}", "on average"
    if against:
        chance, tie = odds.contest(pool, against)
        chance_with_reroll, _ = odds.contest(pool, against, reroll=True)
        goal = f"to win, and {words.percent(tie)} to tie" if tie else f"to win ({chance})"
    else:
        chance = odds.chance_to_pass(pool)
        chance_with_reroll = odds.chance_to_pass(pool, reroll=True)
        goal = f"to {'hit' if pool.kind == 'attack' else 'pass'} ({chance})"
    with_spark = f"{words.percent(chance_with_reroll)} with Spark" if has_spark and pool.rules.rerolls else ""
    return words.percent(chance), words.joined("\n", goal, with_spark)
