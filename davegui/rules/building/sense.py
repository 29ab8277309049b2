"""Whether a choice makes sense for a character, judged by its effects and never by its name."""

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
from davegui.rules.character import figures, kit
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits, unmet

_RANGES: tuple[Range, ...] = ("close", "ranged")
_A_SHIELD = Gear(kind="shield")


def _is_wasted(character: Character, effect: Effect) -> bool:
    """It needs Spark or Energy, which only Stars have, or an optional rule that is off."""
    star, rules = character.rank == "star", character.rules
    if isinstance(effect, Knack | Dice):
        return {"hunger": not rules.survival, "exposure": not rules.contamination}.get(effect.roll, False)
    if isinstance(effect, Change):
        if effect.number in ("energy", "energy-cap", "energy-price", "spark"):
            return not star
        if effect.number in ("rations", "recovery-days"):
            return not rules.survival
        return effect.number == "exposure-hours" and not rules.contamination
    if isinstance(effect, Ability) and effect.feeds and not rules.survival:
        return True
    if isinstance(effect, Ability) and effect.cleanses and not rules.contamination:
        return True
    if isinstance(effect, Ability | Attack):
        return bool(effect.spark or effect.energy) and not star
    if isinstance(effect, Evade):
        return bool(effect.spark) and not star
    if isinstance(effect, Power):
        return effect.mechanic == "strangecraft" and not star
    return isinstance(effect, Immune) and effect.to == "contamination" and not rules.contamination


def is_useless(character: Character, entry: Entry) -> bool:
    """Whether all that it gives is lost on this character."""
    terms = Needs | Requires | Choice | Forbids
    gifts = [effect for effect in entry.at_grade(1) if not effect.conferred and not isinstance(effect, terms)]
    return bool(gifts) and all(_is_wasted(character, effect) for effect in gifts)


def _hide(entry: Entry) -> int:
    return max([0, *(change.by for change in entry.each(Change) if change.number == "natural-armor")])


def _ranges(effects: list[Knack], changes: list[Change]) -> list[Range]:
    served = {*(knack.roll for knack in effects), *(change.number for change in changes if change.by > 0)}
    return [reach for reach in _RANGES if reach in served or f"{reach}-damage" in served]


def suits(character: Character, entry: Entry) -> bool:
    """Of a Boon, Edge or Secret. Gear that the character has already is all that it will have."""
    if is_useless(character, entry):
        return False
    gear = list(kit.in_use(character).values())
    trained = bool(figures.powers(character, "shield"))
    if _hide(entry) and (trained or figures.armor_rating(character)[0]):
        return False
    if any(kit.rules_out(entry, item) for item in gear) or (trained and kit.rules_out(entry, _A_SHIELD)):
        return False
    if any(power.mechanic == "shield" for power in entry.each(Power)):
        has_shield = any(item.kind == "shield" for item in gear)
        needless = trained or figures.natural_armor(character)[0] or kit.forbidden(character, _A_SHIELD)
        return not needless and (has_shield or not character.gear)
    shoots = any(item.kind == "weapon" and (item.range == "ranged" or item.throwable) for item in gear)
    return not character.gear or shoots or "ranged" not in _ranges(entry.each(Knack), entry.each(Change))


def weapon_stat(character: Character, item: Gear) -> Stat:
    return item.stat or (character.rules.close_stat if item.range == "close" else character.rules.ranged_stat)


def ranges_wanted(character: Character) -> list[Range]:
    """Where the character should be armed: at the range of the better Stat, and wherever it is trained."""
    stats = traits(character).stats
    close, ranged = stats[character.rules.close_stat], stats[character.rules.ranged_stat]
    natural: list[Range] = [] if close == ranged else ["close" if close > ranged else "ranged"]
    knacks = [each.effect for each in figures.active(character, Knack)]
    trained = _ranges(knacks, [each.effect for each in figures.active(character, Change)])
    return list(dict.fromkeys((*natural, *trained)))


def suits_gear(character: Character, item: Gear) -> bool:
    if unmet(traits(character), item) or kit.forbidden(character, item):
        return False
    if {"ration": not character.rules.survival, "restorative": not character.rules.contamination}.get(item.use, False):
        return False
    trained = bool(figures.powers(character, "shield"))
    if item.kind == "weapon":
        return not (trained and kit.rules_out(item, _A_SHIELD))
    if item.kind not in kit.ONE_AT_A_TIME:
        return not is_useless(character, item)
    if any(other.kind == item.kind for other in character.gear):
        return False
    if item.kind == "shield":
        return trained
    # Only the higher rating counts, so armor would either cancel a natural hide or add nothing to it.
    hide = figures.natural_armor(character)[0]
    return not hide or (item.armor < hide and bool(item.effects) and not is_useless(character, item))
