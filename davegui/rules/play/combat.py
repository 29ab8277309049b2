"""Taking a hit: the defences on offer, and what is left after them."""

from typing import Literal, NamedTuple

from davegui.rules.basics import words
from davegui.rules.basics.dice import Throw
from davegui.rules.basics.effects import Evade
from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.stats import DamageKind, Range
from davegui.rules.basics.values import LARGEST, Count, Refused, Value, refuse
from davegui.rules.basics.words import spelt
from davegui.rules.character import condition, figures, kit
from davegui.rules.character.character import Character
from davegui.rules.play import trackers

# Cover is any Evade that is free; absorb is any immunity.
Defence = Literal["absorb", "reflect", "bulwark", "guard", "cover", "evade", "negate"]


class Hit(Value, frozen=True):
    damage: Count = 0
    kind: DamageKind = "physical"
    successes: Count = 0  # 0 when only the damage is known
    per_success: Count = 0  # 0 when the Damage Code is not known
    contaminates: bool = False
    range: Range = "close"
    pierce: Count = 0  # the highest Armor Rating that it ignores


class Option(NamedTuple):
    defence: Defence
    label: str
    spark: int = 0
    successes: int = 0  # that it takes off the attack


class Outcome(NamedTuple):
    after: Character
    text: str
    dealt: int  # the damage that got past every defence
    options: list[Option]  # those taken, and those that still could be
    taken: frozenset[Defence]
    negatable: int  # the most Wounds that Spark could negate
    unknown: str  # what has to be known about the attack before this can land, or ""


def hit_of(attack: Throw) -> Hit:
    pool = attack.pool
    reach = pool.range or "close"
    return Hit(attack.damage, pool.damage_kind, attack.total, pool.per_success, pool.contaminates, reach, pool.pierce)


def can_guard(character: Character) -> bool:
    trained = bool(figures.powers(character, "shield"))
    return (
        trained
        and any(item.kind == "shield" for item in kit.in_use(character).values())
        and not condition.why_not_act(character)
    )


def guard(character: Character, on: bool) -> Character:
    if on and not can_guard(character):
        refuse(condition.why_not_act(character))
        raise Refused("Guard needs a shield in hand, and the training to use it.")
    return trackers.with_play(character, guarding=on)


def usual_defences(character: Character) -> frozenset[Defence]:
    """Those that cost nothing and need no decision."""
    return frozenset(("absorb", "cover", "guard") if character.play.guarding else ("absorb", "cover"))


def minds_range(character: Character) -> bool:
    """Whether it matters to this target if an attack is close or ranged."""
    return any(each.effect.range != "any" for each in figures.active(character, Evade))


def wounds_from(rules: Numbers, damage: int, energy: int) -> int:
    past = damage - energy
    if not damage or past < 0 or (past == 0 and not rules.zero_wounds):
        return 0
    return max(rules.wounds_per_hit, -(-past // rules.damage_per_wound) if rules.damage_per_wound else 0)


def negatable(rules: Numbers, wounds: int, spark: int) -> int:
    """How many of those Wounds a Star with that much Spark can negate."""
    return min(wounds, spark // rules.negate_spark) if rules.negate_spark else wounds


def _blocks(character: Character, hit: Hit, alert: bool) -> list[Option]:
    """The ways to stop the whole hit."""
    source = figures.immunity(character, hit.kind)
    found = [Option("absorb", source)] if source else []
    if alert and hit.kind == "physical":
        found += [
            Option("bulwark", p.entry.title, character.rules.bulwark_spark)
            for p in figures.powers(character, "bulwark")[:1]
        ]
    elif alert and hit.kind != "magic":
        found += [
            Option("reflect", p.entry.title, character.rules.reflect_spark)
            for p in figures.powers(character, "reflect")[:1]
        ]
    return found


def _parries(character: Character, hit: Hit) -> list[Option]:
    """The ways to take Successes off it: Guard, the best Evade that is free, and the best that can be paid for."""
    found = [Option("guard", "Guard", successes=character.rules.guard_successes)] if can_guard(character) else []
    evades = [
        Option("evade" if evade.spark else "cover", entry.title, evade.spark, evade.successes)
        for entry, evade, _ in figures.active(character, Evade)
        if evade.range in ("any", hit.range) and not trackers.why_not_pay(character, evade.spark)
    ]
    for defence in ("cover", "evade"):
        if rivals := [option for option in evades if option.defence == defence]:
            found.append(max(rivals, key=lambda option: (option.successes, -option.spark)))
    return found


def _blunted(hit: Hit, lost: int) -> int:
    """The damage with so many Successes fewer. With no Code known, each is an even share of it."""
    if hit.successes and lost >= hit.successes:
        return 0
    if hit.per_success:
        return max(0, hit.damage - lost * hit.per_success)
    return hit.damage * (hit.successes - lost) // hit.successes if hit.successes else hit.damage


class _Working:
    """A hit on its way in. A defence that is not on offer when its turn comes is passed over."""

    def __init__(self, character: Character, hit: Hit, wanted: frozenset[Defence]) -> None:
        self.c = character
        self.hit = hit
        self.wanted = wanted
        self.damage = hit.damage
        self.successes = hit.successes
        self.options: list[Option] = []
        self.taken: set[Defence] = set()
        self.steps = [words.damage(hit.damage, hit.kind)]
        self.results: list[str] = []
        self.negatable = 0
        self.unknown = ""

    def takes(self, option: Option) -> bool:
        if trackers.why_not_pay(self.c, option.spark):
            return False
        self.options.append(option)
        if option.defence in self.wanted:
            self.taken.add(option.defence)
            self.c = trackers.pay(self.c, option.spark)
        return option.defence in self.wanted

    def defend(self) -> None:
        """What is free comes first, so that no Spark goes on a hit that is already stopped."""
        hit = self.hit
        alert = not condition.why_not_act(self.c)
        options = [*_blocks(self.c, hit, alert), *(_parries(self.c, hit) if alert else ())]
        lost = 0
        for option in sorted(options, key=lambda option: option.spark > 0):
            if not self.damage or not self.takes(option):
                continue
            if option.defence in ("absorb", "bulwark", "reflect"):
                self.damage = 0
                self.steps.append(f"{option.label} {'turns it away' if option.defence == 'reflect' else 'stops it'}")
            elif hit.successes or hit.per_success:
                lost += option.successes
                self.successes = max(0, hit.successes - lost)
                self.damage = _blunted(hit, lost)
                self.steps.append(f"{option.label} leaves {self.damage:,}")
            else:
                self.unknown = f"{option.label} needs the attack's Successes or its Damage Code"

    def meet_armor(self) -> None:
        armor = figures.armor_rating(self.c)[0]
        if not self.damage or not armor:
            return
        if armor <= self.hit.pierce:
            self.steps.append(f"armor {armor} ignored")
            return
        if not self.c.rules.armor_once and not self.hit.successes:
            self.unknown = "Armor needs the attack's Successes"
        self.damage = max(0, self.damage - armor * (1 if self.c.rules.armor_once else max(1, self.successes)))
        self.steps.append(f"armor {armor}")

    def hurt(self, most_negated: int) -> None:
        rules = self.c.rules
        energy = figures.energy(self.c)
        if self.damage and energy:
            self.c = trackers.gain_energy(self.c, -self.damage)
            self.results.append(f"Energy {energy} to {figures.energy(self.c)}")
        wounds = wounds_from(rules, self.damage, energy)
        if wounds and self.c.rank == "star":
            self.negatable = negatable(rules, wounds, figures.spark(self.c))
        negated = min(self.negatable, most_negated)
        if negated and self.takes(Option("negate", f"Negate {spelt(negated, 'Wound')}", negated * rules.negate_spark)):
            wounds -= negated
            self.results.append(f"{spelt(negated, 'Wound')} negated")
        if wounds:
            self.c = trackers.set_wounds(self.c, self.c.play.wounds + wounds)
            self.results.append(spelt(wounds, "Wound"))

    def taint(self) -> None:
        character = self.c
        if not self.hit.contaminates or "reflect" in self.taken or not condition.can_be_contaminated(character):
            return
        if self.hit.damage and not self.hit.successes:
            self.unknown = "Contamination needs the attack's Successes"
        if self.successes >= character.rules.taint_successes:
            self.c = trackers.contaminate(character, character.rules.taint_points)
            self.results.append(f"Contamination {character.play.contamination} to {self.c.play.contamination}")


def resolve(
    character: Character, hit: Hit, wanted: frozenset[Defence] = frozenset(), most_negated: int = LARGEST
) -> Outcome:
    """Work the hit through in order. If Reflect is taken, the whole of it is an opponent's to resolve next."""
    work = _Working(trackers.break_rest(character) if hit.damage or hit.successes else character, hit, wanted)
    work.defend()
    work.meet_armor()
    work.hurt(most_negated)
    work.taint()
    if condition.status(work.c) != condition.status(character):
        work.results.append(condition.status(work.c))
    text = f"{', '.join(work.steps)}: {', '.join(work.results) or 'no harm'}"
    return Outcome(work.c, text, work.damage, work.options, frozenset(work.taken), work.negatable, work.unknown)
