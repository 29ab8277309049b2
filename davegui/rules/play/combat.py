"""Taking a hit: the defences on offer, and what is left after them."""

from typing import Literal, NamedTuple, get_args

from davegui.rules.basics.dice import Throw
from davegui.rules.basics.values import Refused, Value, key
from davegui.rules.basics.words import spelt
from davegui.rules.character import condition, figures
from davegui.rules.character.character import Character
from davegui.rules.play import trackers

DamageKind = Literal["physical", "energy", "heat", "cold", "magic"]
DAMAGE_WORDS: dict[DamageKind, str] = {kind: kind.title() for kind in get_args(DamageKind)}
Defence = Literal["guard", "absorb", "bulwark", "reflect", "negate"]


class Hit(Value, frozen=True):
    damage: int
    kind: DamageKind = "physical"
    successes: int = 1
    per_success: int = 0  # what a Success is worth to Guard; 0 for an even share of the damage
    contaminates: bool = False


class Option(NamedTuple):
    defence: Defence
    label: str
    spark: int = 0


class Outcome(NamedTuple):
    after: Character
    text: str
    dealt: int  # the damage that got past every defence
    options: list[Option]  # those taken, and those that still could be
    taken: frozenset[Defence]


def hit_of(attack: Throw) -> Hit:
    pool = attack.pool
    return Hit(attack.damage, "physical", attack.total, pool.per_success, pool.contaminates)


def can_guard(c: Character) -> bool:
    return bool(figures.powers(c, "shield")) and any(item.kind == "shield" and item.in_use for item in c.gear)


def guard(c: Character, on: bool) -> Character:
    if on and not can_guard(c):
        raise Refused("Guard needs a shield in hand, and the training to use it.")
    return trackers.with_play(c, guarding=on)


def usual_defences(c: Character) -> frozenset[Defence]:
    """Those that cost nothing and need no decision."""
    return frozenset(("absorb", "guard") if c.play.guarding else ("absorb",))


def _blocks(c: Character, hit: Hit) -> list[Option]:
    """The ways to stop the whole hit."""
    absorbing = [p for p in figures.powers(c, "absorb") if key(p.entry.choice) == hit.kind]
    found = [Option("absorb", p.entry.title) for p in absorbing[:1]]
    if hit.kind == "physical":
        found += [Option("bulwark", p.entry.title, c.rules.bulwark_spark) for p in figures.powers(c, "bulwark")[:1]]
    elif hit.kind != "magic":
        found += [Option("reflect", p.entry.title, c.rules.reflect_spark) for p in figures.powers(c, "reflect")[:1]]
    return found


def resolve(c: Character, hit: Hit, wanted: frozenset[Defence] = frozenset()) -> Outcome:
    """Work the hit through in order. A defence that is not on offer when its turn comes is passed over."""
    rules, after = c.rules, c
    options: list[Option] = []
    taken: set[Defence] = set()

    def takes(option: Option) -> bool:
        nonlocal after
        if trackers.why_not_pay(after, option.spark):
            return False
        options.append(option)
        if option.defence in wanted:
            taken.add(option.defence)
            after = trackers.pay(after, option.spark)
        return option.defence in wanted

    damage, successes, steps = hit.damage, hit.successes, [f"{hit.damage:,} damage"]
    if damage and can_guard(c) and takes(Option("guard", "Guard")):
        worth = hit.per_success or damage // max(1, successes)
        successes = max(0, successes - rules.guard_successes)
        damage = max(0, damage - rules.guard_successes * worth) if successes else 0
        steps.append(f"Guard leaves {damage:,}")
    for block in _blocks(c, hit):
        if damage and takes(block):
            damage = 0
            steps.append(f"{block.label} {'turns it on an opponent' if block.defence == 'reflect' else 'stops it'}")
    if damage and (armor := figures.armor_rating(c)[0]):
        damage = max(0, damage - armor * (1 if rules.armor_once else max(1, successes)))
        steps.append(f"armor {armor}")

    results, energy = [], figures.energy(c)
    if damage and energy:
        after = trackers.gain_energy(after, -damage)
        results.append(f"Energy {energy} to {figures.energy(after)}")
    wounding = damage > energy or (0 < damage == energy and rules.zero_wounds)
    if wounds := rules.wounds_per_hit if wounding else 0:
        negated = min(wounds, figures.spark(after) // rules.negate_spark) if rules.negate_spark else wounds
        label = f"Negate {spelt(negated, 'Wound')}"
        if negated and c.rank == "star" and takes(Option("negate", label, negated * rules.negate_spark)):
            wounds -= negated
            results.append(f"{spelt(negated, 'Wound')} negated")
    if wounds:
        after = trackers.set_wounds(after, c.play.wounds + wounds)
        results.append(spelt(wounds, "Wound"))
    if hit.contaminates and rules.contamination and successes >= rules.taint_successes and "reflect" not in taken:
        after = trackers.with_play(after, contamination=c.play.contamination + rules.taint_points)
        results.append(f"Contamination {c.play.contamination} to {after.play.contamination}")
    if condition.status(after) != condition.status(c):
        results.append(condition.status(after))
    return Outcome(after, f"{', '.join(steps)}: {', '.join(results) or 'no harm'}", damage, options, frozenset(taken))
