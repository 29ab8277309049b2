"""The rolls that a character can make, with Knack, Bane and Exhaustion taken from the character."""

from msgspec.structs import replace

from davegui.rules.basics.dice import CLAIMED, Kind, Pool
from davegui.rules.basics.effects import Change, Knack, RollKind
from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.basics.values import key, put_at, unused_name
from davegui.rules.basics.words import dice
from davegui.rules.character import condition, figures
from davegui.rules.character.character import Character
from davegui.rules.character.figures import Active, active
from davegui.rules.character.traits import traits


def plain_test(rules: Numbers, count: int, knack: bool = False, player: bool = True) -> Pool:
    claimed = CLAIMED if knack else ""
    return Pool(
        dice(count), count, rules, knack=claimed, needs=rules.successes_to_pass, player=player, key=("test", count)
    )


def plain_dice(rules: Numbers, count: int) -> Pool:
    return Pool("d6" if count == 1 else f"{count}d6", count, rules, "plain", key=("plain", count))


def stat_pool(c: Character, stat: Stat, knack: str = "") -> Pool:
    return Pool(
        stat.title(),
        traits(c).stats[stat],
        c.rules,
        stat=stat,
        knack=knack,
        exhausted=condition.exhaustion(c) >= c.rules.weak_six_level,
        needs=c.rules.successes_to_pass,
        player=c.is_player,
        key=("stat", stat),
    )


def any_pool(c: Character, count: int) -> Pool:
    """So many dice, of no Stat, in this character's hands."""
    return replace(stat_pool(c, "vigor"), label=dice(count), dice=count, stat=None, key=("test", count))


def knacks(c: Character, stat: Stat | None = None) -> list[Active[Knack]]:
    return [each for each in active(c, Knack) if stat in (None, each.effect.stat)]


def knack_pool(c: Character, knack: Active[Knack]) -> Pool:
    pool = stat_pool(c, knack.effect.stat, knack.entry.title)
    combat = knack.effect.roll in ("close", "ranged")
    return replace(
        pool,
        label=f"{pool.label}, {knack.entry.title}",
        kind="attack" if combat else "test",
        key=("knack", pool.stat, key(knack.entry.title)),
    )


def _knack_on(c: Character, roll: RollKind, weapon: int | None = None) -> str:
    return next((k.entry.title for k in active(c, Knack) if k.effect.roll == roll and k.weapon in (None, weapon)), "")


def attack_pool(c: Character, weapon: int | None, thrown: bool = False) -> Pool:
    """An attack with a piece of gear, or with bare hands for None."""
    rules = c.rules
    item = None if weapon is None else c.gear[weapon]
    close = item is None or (item.range == "close" and not thrown)
    extra = "close-damage" if close else "ranged-damage"
    knack = _knack_on(c, "close" if close else "ranged", weapon)
    code = item.code if item else rules.unarmed_code
    return replace(
        stat_pool(c, rules.close_stat if close else rules.ranged_stat, knack),
        label=(item.title if item else "Unarmed") + (", thrown" if thrown else ""),
        kind="attack",
        needs=1,
        per_success=rules.damage(code),
        code=code,
        key=("attack", weapon, thrown),
        bonus=sum(e.effect.by for e in active(c, Change) if e.effect.number == extra and e.weapon in (None, weapon)),
        weapon=weapon,
        contaminates=condition.is_terminal(c) or bool(item and item.contaminates and rules.weapons_contaminate),
    )


def banes(c: Character, weapon: int | None) -> list[str]:
    return [each.entry.title for each in figures.powers(c, "bane") if each.weapon in (None, weapon)]


def attacks(c: Character, stowed: bool = False) -> list[Pool]:
    """One for each weapon in hand, and for each way to use it: thrown, or against its Bane. Bare hands come last."""
    found = []
    for index, item in enumerate(c.gear):
        if item.quantity and (item.in_use or stowed):
            # A stowed weapon is figured as it will be once drawn.
            holder = c if item.in_use else put_at(c, ("gear", index, "equipped"), True)
            ways = [attack_pool(holder, index)] if item.kind == "weapon" else []
            if item.throwable and item.kind in ("weapon", "shield") and item.range == "close":
                ways.append(attack_pool(holder, index, thrown=True))
            for pool in ways:
                found.append(pool)
                for number, bane in enumerate(banes(holder, index)):
                    found.append(replace(pool, label=f"{pool.label}, {bane}", bane=bane, key=(*pool.key, number)))
    return [*found, attack_pool(c, None)]


def damage_line(pool: Pool) -> str:
    return f"{pool.per_success} a Success" + (f" {pool.bonus:+}" if pool.bonus else "")


def initiative_pool(c: Character) -> Pool:
    return replace(
        stat_pool(c, "agility"),
        label="Initiative",
        kind="initiative",
        bonus=figures.bonus(c, "initiative"),
        key=("initiative",),
    )


def _sum_pool(c: Character, label: str, count: int, kind: Kind) -> Pool:
    return Pool(label, count, c.rules, kind, player=c.is_player, key=(kind,))


def jackpot_pool(c: Character) -> Pool:
    return _sum_pool(c, "Jackpot", c.rules.jackpot_dice, "jackpot")


def restorative_pool(c: Character) -> Pool:
    return _sum_pool(c, "Restorative", c.rules.restorative_dice, "restorative")


def due_pool(c: Character) -> Pool | None:
    """The next roll that game time has forced, if there is one."""
    due = next(iter(condition.rolls_due(c)), None)
    if due is None:
        return None
    if due == "dose":
        return _sum_pool(c, "Contamination gained", c.rules.dose_dice, due)
    return replace(stat_pool(c, "vigor", _knack_on(c, due)), label=f"{due.title()} test", kind=due, key=(due,))


def contest_pools(c: Character) -> list[Pool]:
    """The rolls that count Successes, and so can be set against another's."""
    return [pool for pool in every_pool(c) if not pool.adds_faces]


def every_pool(c: Character) -> list[Pool]:
    """The Stats, Initiative, the attacks, and then the Knacks that no attack already shows."""
    claimed = [knack_pool(c, knack) for knack in knacks(c) if knack.effect.roll not in ("close", "ranged")]
    found: dict[str, Pool] = {}
    for pool in (*(stat_pool(c, stat) for stat in STATS), initiative_pool(c), *attacks(c), *dict.fromkeys(claimed)):
        label = unused_name(pool.label, found) if pool.label in found else pool.label  # two swords must be told apart
        found[label] = pool if label == pool.label else replace(pool, label=label)
    return list(found.values())
