"""Resolving a hit on a character: the defences on offer, then armor, Energy, Wounds and Contamination."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from davegui.rules.basics import words
from davegui.rules.basics.dice import Pool, RolledDice
from davegui.rules.basics.effects import Evade
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.stats import DamageKind, Range
from davegui.rules.basics.values import MAX_NUMBER, Count, Refused, Value, refuse
from davegui.rules.basics.words import with_count_in_words
from davegui.rules.character import figures, gear_in_use, health
from davegui.rules.character.character import Character
from davegui.rules.play import trackers

# "cover" stands for any Evade effect that costs no Spark, and "absorb" stands for any immunity.
Defence = Literal["absorb", "reflect", "bulwark", "guard", "cover", "evade", "negate"]


class Hit(Value, frozen=True):
    """An attack as it reaches its target, before any defence or armor."""

    damage: Count = 0
    kind: DamageKind = "physical"
    successes: Count = 0  # 0 when only the damage is known
    per_success: Count = 0  # 0 when the Damage Code is not known
    contaminates: bool = False
    range: Range = "close"
    pierce: Count = 0  # the highest Armor Rating that the hit ignores
    mundane: bool = False  # whether it comes from bare hands or a weapon, with no magic or Ghost-Touch


class DefenceOption(NamedTuple):
    """A defence that the target can use against a hit, with its cost in Spark."""

    defence: Defence
    label: str
    spark: int = 0
    successes: int = 0  # the Successes that this defence takes off the attack


class HitOutcome(NamedTuple):
    """The result of resolving a hit: the target afterwards, a description, and the defences that were on offer."""

    after: Character
    text: str
    dealt: int  # the damage that got past every defence
    options: list[DefenceOption]  # the defences that were taken, and those that still could be
    taken: frozenset[Defence]
    negatable: int  # the most Wounds that Spark could negate
    unknown: str  # what must still be entered about the attack before the hit can be applied, or ""


def hit_of(attack: Pool, successes: int) -> Hit:
    """Return the hit of an attack that scores this many Successes."""
    return Hit(
        attack.damage_for(successes),
        attack.damage_kind,
        successes,
        attack.per_success,
        attack.contaminates,
        attack.range or "close",
        attack.pierce,
        attack.mundane,
    )


def rescored(hit: Hit, dice: RolledDice) -> Hit:
    """Return an attack's hit after a re-roll has changed its dice."""
    return replace(hit, damage=dice.damage, successes=dice.total, per_success=dice.per_success)


def can_guard(character: Character) -> bool:
    """Return whether the character has a shield in use and the training for it, and is able to act."""
    trained = bool(figures.powers(character, "shield"))
    return (
        trained
        and any(item.kind == "shield" for item in gear_in_use.in_use(character).values())
        and not health.why_not_act(character)
    )


def guard(character: Character, on: bool) -> Character:
    """Start or stop the Guard action. Refuse to start it if the character cannot Guard."""
    if on and not can_guard(character):
        refuse(health.why_not_act(character))
        raise Refused("Guard needs a shield in hand, and the training to use it.")
    return trackers.with_play(character, guarding=on)


def automatic_defences(character: Character) -> frozenset[Defence]:
    """Return the defences that apply automatically, because they cost nothing and need no decision."""
    if character.play.guarding:
        return frozenset(("absorb", "cover", "guard"))
    return frozenset(("absorb", "cover"))


def depends_on_range(character: Character) -> bool:
    """Return whether any of the character's defences depends on whether an attack is close or ranged."""
    return any(each.effect.range != "any" for each in figures.active_effects(character, Evade))


def wounds_from(rules: Numbers, damage: int, energy: int) -> int:
    """Return how many Wounds this damage deals to a target who has this much Energy."""
    past_energy = damage - energy
    if not damage or past_energy < 0 or (past_energy == 0 and not rules.zero_wounds):
        return 0
    if not rules.damage_per_wound:
        return rules.wounds_per_hit
    rounded_up = (past_energy + rules.damage_per_wound - 1) // rules.damage_per_wound
    return max(rules.wounds_per_hit, rounded_up)


def negatable_wounds(rules: Numbers, wounds: int, spark: int) -> int:
    """Return how many of the Wounds a Star with this much Spark can negate."""
    return min(wounds, spark // rules.negate_spark) if rules.negate_spark else wounds


def _blocking_options(character: Character, hit: Hit, can_act: bool) -> list[DefenceOption]:
    """Return the defences that stop the whole hit: an immunity, Bulwark or Reflect."""
    passes_through = hit.mundane and character.build.incorporeal
    source = "Being incorporeal" if passes_through else figures.immunity(character, hit.kind)
    found = [DefenceOption("absorb", source)] if source else []
    if can_act and hit.kind == "physical":
        found += [
            DefenceOption("bulwark", power.entry.title, character.rules.bulwark_spark)
            for power in figures.powers(character, "bulwark")[:1]
        ]
    elif can_act and hit.kind != "magic":
        found += [
            DefenceOption("reflect", power.entry.title, character.rules.reflect_spark)
            for power in figures.powers(character, "reflect")[:1]
        ]
    return found


def _reducing_options(character: Character, hit: Hit) -> list[DefenceOption]:
    """Return the defences that take Successes off the hit.

    They are Guard, the best free Evade, and the best Evade that costs Spark and that the character can pay for.
    """
    found = [DefenceOption("guard", "Guard", successes=character.rules.guard_successes)] if can_guard(character) else []
    evades = [
        DefenceOption("evade" if evade.spark else "cover", entry.title, evade.spark, evade.successes)
        for entry, evade, _ in figures.active_effects(character, Evade)
        if evade.range in ("any", hit.range) and not trackers.why_not_pay(character, evade.spark)
    ]
    for defence in ("cover", "evade"):
        if candidates := [option for option in evades if option.defence == defence]:
            found.append(max(candidates, key=lambda option: (option.successes, -option.spark)))
    return found


def _damage_after_losing(hit: Hit, successes_lost: int) -> int:
    """Return the hit's damage after it loses some Successes.

    If the Damage Code is not known, each Success counts as an equal share of the damage.
    """
    if hit.successes and successes_lost >= hit.successes:
        return 0
    if hit.per_success:
        return max(0, hit.damage - successes_lost * hit.per_success)
    return hit.damage * (hit.successes - successes_lost) // hit.successes if hit.successes else hit.damage


class _HitResolver:
    """The working state of one hit while `resolve_hit` takes it through defences, armor and damage.

    A wanted defence is skipped if it is not on offer when its step comes.
    """

    def __init__(self, character: Character, hit: Hit, wanted: frozenset[Defence]) -> None:
        self.character = character
        self.hit = hit
        self.wanted = wanted
        self.damage = hit.damage
        self.successes = hit.successes
        self.options: list[DefenceOption] = []
        self.taken: set[Defence] = set()
        self.steps = [words.damage(hit.damage, hit.kind)]
        self.results: list[str] = []
        self.negatable = 0
        self.unknown = ""

    def offer(self, option: DefenceOption) -> bool:
        """List the option if the character can pay for it, and take it if it is wanted. Return whether it was taken."""
        if trackers.why_not_pay(self.character, option.spark):
            return False
        self.options.append(option)
        if option.defence in self.wanted:
            self.taken.add(option.defence)
            self.character = trackers.pay(self.character, option.spark)
        return option.defence in self.wanted

    def apply_defences(self) -> None:
        """Apply the wanted defences. Free ones come first, so that no Spark is spent on a hit that they stop."""
        hit = self.hit
        can_act = not health.why_not_act(self.character)
        options = _blocking_options(self.character, hit, can_act)
        if can_act:
            options += _reducing_options(self.character, hit)
        successes_lost = 0
        for option in sorted(options, key=lambda option: option.spark > 0):
            if not self.damage or not self.offer(option):
                continue
            if option.defence in ("absorb", "bulwark", "reflect"):
                self.damage = 0
                self.steps.append(f"{option.label} {'turns it away' if option.defence == 'reflect' else 'stops it'}")
            elif hit.successes or hit.per_success:
                successes_lost += option.successes
                self.successes = max(0, hit.successes - successes_lost)
                self.damage = _damage_after_losing(hit, successes_lost)
                self.steps.append(f"less {words.successes(option.successes)} for {option.label} ({self.damage:,} left)")
            else:
                self.unknown = f"{option.label} needs the attack's Successes or its Damage Code"

    def apply_armor(self) -> None:
        """Take the Armor Rating off the damage, unless the hit pierces the armor."""
        armor = figures.armor_rating(self.character)[0]
        if not self.damage or not armor:
            return
        if armor <= self.hit.pierce:
            self.steps.append(f"armor {armor} ignored")
            return
        if not self.character.rules.armor_once and not self.hit.successes:
            self.unknown = "Armor needs the attack's Successes"
        times = 1 if self.character.rules.armor_once else max(1, self.successes)
        self.damage = max(0, self.damage - armor * times)
        self.steps.append(f"less armor {armor}")

    def apply_damage(self, most_negated: int) -> None:
        """Take the damage off Energy, and deal the Wounds that are not negated."""
        rules = self.character.rules
        energy = figures.energy(self.character)
        if self.damage and energy:
            self.character = trackers.gain_energy(self.character, -self.damage)
            self.results.append(f"Energy {energy} to {figures.energy(self.character)}")
        wounds = wounds_from(rules, self.damage, energy)
        if wounds and self.character.rank == "star":
            self.negatable = negatable_wounds(rules, wounds, figures.spark(self.character))
        negated = min(self.negatable, most_negated)
        if negated and self.offer(
            DefenceOption("negate", f"Negate {with_count_in_words(negated, 'Wound')}", negated * rules.negate_spark)
        ):
            wounds -= negated
            self.results.append(f"{with_count_in_words(negated, 'Wound')} negated")
        if wounds:
            self.character = trackers.set_wounds(self.character, self.character.play.wounds + wounds)
            taken = with_count_in_words(wounds, "Wound")
            self.results.append(f"{taken} taken" if "negate" in self.taken else taken)

    def apply_contamination(self) -> None:
        """Add Contamination if the hit contaminates and still has enough Successes."""
        character = self.character
        if not self.hit.contaminates or "reflect" in self.taken or not health.can_be_contaminated(character):
            return
        if self.hit.mundane and character.build.incorporeal:
            return
        if self.hit.damage and not self.hit.successes:
            self.unknown = "Contamination needs the attack's Successes"
        if self.successes >= character.rules.taint_successes:
            self.character = trackers.contaminate(character, character.rules.taint_points)
            self.results.append(f"Contamination {character.play.contamination} to {self.character.play.contamination}")


def resolve_hit(
    character: Character, hit: Hit, wanted: frozenset[Defence] = frozenset(), most_negated: int = MAX_NUMBER
) -> HitOutcome:
    """Return what the hit does to the character, who uses the `wanted` defences.

    If Reflect is taken, the caller must next resolve the whole hit against an opponent.
    """
    resolver = _HitResolver(trackers.break_rest(character) if hit.damage or hit.successes else character, hit, wanted)
    resolver.apply_defences()
    resolver.apply_armor()
    resolver.apply_damage(most_negated)
    resolver.apply_contamination()
    if health.status_text(resolver.character) != health.status_text(character):
        resolver.results.append(health.status_text(resolver.character))
    text = f"{', '.join(resolver.steps)}: {', '.join(resolver.results) or 'no harm'}"
    return HitOutcome(
        resolver.character,
        text,
        resolver.damage,
        resolver.options,
        frozenset(resolver.taken),
        resolver.negatable,
        resolver.unknown,
    )
