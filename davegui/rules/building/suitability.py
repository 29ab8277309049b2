"""Judges whether an entry is a sensible choice for a character, by its effects and never by its name."""

from davegui.rules.basics.effects import (
    Ability,
    Attack,
    Change,
    Choice,
    Dice,
    Effect,
    Evade,
    Forbids,
    Immune,
    Knack,
    Needs,
    Power,
    Requires,
)
from davegui.rules.basics.entries import Entry, Gear
from davegui.rules.basics.stats import Range, Stat
from davegui.rules.character import figures, gear_in_use
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits, why_unmet

_RANGES: tuple[Range, ...] = ("close", "ranged")
_A_SHIELD = Gear(kind="shield")


def _is_wasted(character: Character, effect: Effect) -> bool:
    """Return whether the effect is useless to the character.

    It is if it needs Spark or Energy, which only Stars have, or an optional rule that is switched off.
    """
    is_star, rules = character.rank == "star", character.rules
    if isinstance(effect, Knack | Dice):
        if effect.roll == "hunger":
            return not rules.survival
        return effect.roll == "exposure" and not rules.contamination
    if isinstance(effect, Change):
        if effect.number in ("energy", "energy-cap", "energy-price", "spark"):
            return not is_star
        if effect.number in ("rations", "recovery-days"):
            return not rules.survival
        return effect.number == "exposure-hours" and not rules.contamination
    if isinstance(effect, Ability) and effect.feeds and not rules.survival:
        return True
    if isinstance(effect, Ability) and effect.cleanses and not rules.contamination:
        return True
    if isinstance(effect, Ability | Attack):
        return bool(effect.spark or effect.energy) and not is_star
    if isinstance(effect, Evade):
        return bool(effect.spark) and not is_star
    if isinstance(effect, Power):
        return effect.mechanic == "strangecraft" and not is_star
    return isinstance(effect, Immune) and effect.to == "contamination" and not rules.contamination


def is_useless(character: Character, entry: Entry) -> bool:
    """Return whether the entry has benefits and every one of them is wasted on this character."""
    not_benefits = Needs | Requires | Choice | Forbids
    benefits = [effect for effect in entry.at_grade(1) if not effect.conferred and not isinstance(effect, not_benefits)]
    return bool(benefits) and all(_is_wasted(character, effect) for effect in benefits)


def _natural_armor_from(entry: Entry) -> int:
    return max([0, *(change.by for change in entry.effects_of(Change) if change.number == "natural-armor")])


def _ranges_helped_by(knacks: list[Knack], changes: list[Change]) -> list[Range]:
    """Return the ranges at which these effects give Knack or more damage."""
    helped = {*(knack.roll for knack in knacks), *(change.number for change in changes if change.by > 0)}
    return [attack_range for attack_range in _RANGES if attack_range in helped or f"{attack_range}-damage" in helped]


def suits(character: Character, entry: Entry) -> bool:
    """Return whether a Boon, Edge or Secret is a sensible choice for the character.

    A character who already has gear is assumed to get no more.
    """
    if is_useless(character, entry):
        return False
    gear = list(gear_in_use.in_use(character).values())
    can_use_shield = bool(figures.powers(character, "shield"))
    if _natural_armor_from(entry) and (can_use_shield or figures.armor_rating(character)[0]):
        return False
    if any(gear_in_use.forbids(entry, item) for item in gear) or (
        can_use_shield and gear_in_use.forbids(entry, _A_SHIELD)
    ):
        return False
    if any(power.mechanic == "shield" for power in entry.effects_of(Power)):
        has_shield = any(item.kind == "shield" for item in gear)
        needless = (
            can_use_shield or figures.natural_armor(character)[0] or gear_in_use.why_forbidden(character, _A_SHIELD)
        )
        return not needless and (has_shield or not character.build.gear)
    shoots = any(item.kind == "weapon" and (item.range == "ranged" or item.throwable) for item in gear)
    return (
        not character.build.gear
        or shoots
        or "ranged" not in _ranges_helped_by(entry.effects_of(Knack), entry.effects_of(Change))
    )


def weapon_stat(character: Character, item: Gear) -> Stat:
    """Return the Stat that the character rolls to attack with `item`."""
    return item.stat or character.rules.attack_stat(item.range)


def ranges_helped(character: Character) -> list[Range]:
    """Return the ranges at which the character has Knack or deals more damage."""
    knacks = [each.effect for each in figures.active_effects(character, Knack)]
    return _ranges_helped_by(knacks, [each.effect for each in figures.active_effects(character, Change)])


def ranges_wanted(character: Character) -> list[Range]:
    """Return the ranges that the character needs a weapon for: that of the better Stat, and any that effects help."""
    stats = traits(character).stats
    close, ranged = stats[character.rules.close_stat], stats[character.rules.ranged_stat]
    from_stats: list[Range] = []
    if close != ranged:
        from_stats.append("close" if close > ranged else "ranged")
    return list(dict.fromkeys((*from_stats, *ranges_helped(character))))


def suits_gear(character: Character, item: Gear) -> bool:
    """Return whether `item` is a sensible thing for the character to buy."""
    if why_unmet(traits(character), item) or gear_in_use.why_forbidden(character, item):
        return False
    if item.use == "ration" and not character.rules.survival:
        return False
    if item.use == "restorative" and not (character.rules.contamination or item.effects):
        return False
    can_use_shield = bool(figures.powers(character, "shield"))
    if item.kind == "weapon":
        return not (can_use_shield and gear_in_use.forbids(item, _A_SHIELD))
    if item.kind not in gear_in_use.ONE_AT_A_TIME:
        return not is_useless(character, item)
    if any(other.kind == item.kind for other in character.build.gear):
        return False
    if item.kind == "shield":
        return can_use_shield
    # Only the higher rating counts, so worn armor either makes natural armor useless or adds nothing to it.
    natural_armor = figures.natural_armor(character)[0]
    return not natural_armor or (item.armor < natural_armor and bool(item.effects) and not is_useless(character, item))
