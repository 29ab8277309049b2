"""The effects that are active on a character, and the numbers derived from them, such as Energy and Speed."""

from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from davegui.rules.basics.effects import Change, Effect, Evade, Harm, Immune, Mechanic, NumberName, Power
from davegui.rules.basics.entries import Entry, Gear
from davegui.rules.basics.stats import DAMAGE_WORDS
from davegui.rules.basics.values import name_key
from davegui.rules.character import gear_in_use, owned_gear, qualities
from davegui.rules.character.character import Character
from davegui.rules.character.traits import CACHED_CHARACTERS, at_creation, own_entries, traits

E = TypeVar("E")


class ActiveEffect(NamedTuple, Generic[E]):
    """An effect that applies to a character, with the entry that it comes from."""

    entry: Entry
    effect: E
    weapon: str | None  # the id of the weapon that has the effect; it helps only attacks with that weapon


@lru_cache(maxsize=CACHED_CHARACTERS)
def _effects_by_type(character: Character) -> dict[type, list[ActiveEffect[Effect]]]:
    """Return every effect that applies to the character, grouped by the effect's class."""
    sources: list[tuple[Entry, int, str | None]] = [(entry, grade, None) for entry, grade in own_entries(character)]
    sources += [(condition, 1, None) for condition in character.play.conditions]
    gear = gear_in_use.in_use(character)
    # Several copies of one item give its effects only once.
    first_copies = {
        (name_key(item.base or item.name), item.effects): item_id for item_id, item in reversed(gear.items())
    }
    first_ids = set(first_copies.values())
    carried: list[tuple[str, Entry]] = [pair for pair in gear.items() if pair[0] in first_ids]
    for item_id, entry in (*carried, *qualities.working_qualities(character)):
        if item_id in gear:
            weapon = item_id if gear[item_id].kind == "weapon" else None
            sources.append((entry, 1, weapon))
    by_type: dict[type, list[ActiveEffect[Effect]]] = {}
    for source, grade, weapon in sources:
        for effect in source.at_grade(grade):
            if not effect.conferred:
                by_type.setdefault(type(effect), []).append(ActiveEffect(source, effect, weapon))
    # Only somebody who may use a shield can block with it.
    if not any(isinstance(each.effect, Power) and each.effect.mechanic == "shield" for each in by_type.get(Power, ())):
        by_type[Evade] = [evade for evade in by_type.get(Evade, ()) if not _is_shield(evade.entry)]
    return by_type


def _is_shield(entry: Entry) -> bool:
    return isinstance(entry, Gear) and entry.kind == "shield"


def active_effects(character: Character, kind: type[E]) -> list[ActiveEffect[E]]:
    """Return the effects of type `kind` that apply to the character now."""
    return _effects_by_type(character.essentials()).get(kind, [])  # type: ignore[return-value]


def attack_effects(character: Character, kind: type[E], weapon: str | None) -> list[ActiveEffect[E]]:
    """Return the effects of type `kind` that apply to an attack with the item whose id is `weapon`.

    They include that weapon's own effects, whether or not it is drawn, and no effects of any other weapon.
    """
    found = [each for each in active_effects(character, kind) if each.weapon is None]
    item = owned_gear.find(character, weapon)
    if item and item.kind == "weapon":
        entries = [
            item,
            *(quality for item_id, quality in qualities.working_qualities(character) if item_id == weapon),
        ]
        found += [ActiveEffect(entry, effect, weapon) for entry in entries for effect in entry.effects_of(kind)]
    return found


def immunity(character: Character, harm: Harm) -> str:
    """Return the title of the entry that makes the character immune to `harm`, or ""."""
    sources = [each.entry for each in active_effects(character, Immune) if each.effect.to == harm]
    if harm in DAMAGE_WORDS:
        sources += [each.entry for each in powers(character, "absorb") if name_key(each.entry.choice) == harm]
    return sources[0].title if sources else ""


def powers(character: Character, mechanic: Mechanic) -> list[ActiveEffect[Power]]:
    """Return the active Power effects that switch on `mechanic`."""
    return [each for each in active_effects(character, Power) if each.effect.mechanic == mechanic]


def bonus(character: Character, number: NumberName) -> int:
    """Return the sum of the active Change effects on `number`."""
    return sum(each.effect.by for each in active_effects(character, Change) if each.effect.number == number)


def energy_cap(character: Character) -> int:
    """Return the limit that the character's maximum Energy cannot be raised past."""
    return character.rules.energy_cap + bonus(character, "energy-cap")


def base_energy(character: Character) -> int:
    """Return the Energy that comes from Vigor at creation and from XP, before bonuses and the cap.

    Vigor that is bought later adds nothing.
    """
    return character.build.stats.vigor * character.rules.energy_per_vigor + traits(character).energy_bought


def energy_invested(character: Character) -> int:
    """Return the Energy that always-on Secrets take off the maximum."""
    owned = traits(character)
    return sum(secret.invests for secret in owned.secrets) if owned.craft_grade else 0


def energy_max(character: Character) -> int:
    """Return the character's maximum Energy. Only Stars have any."""
    if character.rank != "star":
        return 0
    capped = min(energy_cap(character), base_energy(character) + bonus(character, "energy"))
    return max(0, capped + character.build.extra_energy - energy_invested(character))


def energy(character: Character) -> int:
    return max(0, energy_max(character) - character.play.energy_lost)


def spark_max(character: Character) -> int:
    """Return the size of the character's full Spark pool. Only Stars have one."""
    return max(0, character.rules.spark_pool + bonus(character, "spark")) if character.rank == "star" else 0


def spark(character: Character) -> int:
    return max(0, spark_max(character) - character.play.spark_spent)


def wound_limit(character: Character) -> int:
    """Return the number of Wounds at which the character is Knocked Out."""
    usual = character.rules.of_rank(character.rank, "wounds")
    return max(1, usual + character.build.extra_wounds + bonus(character, "wounds"))


def speed(character: Character) -> int:
    return max(0, character.rules.speed + bonus(character, "speed"))


def money(character: Character) -> int:
    """Return the money that the character has now, which is negative if it is overspent."""
    # Only what the character had at creation affects starting money. An Edge that is bought later brings none.
    return max(0, character.rules.money + bonus(at_creation(character), "money")) + character.build.money_change


def languages_allowed(character: Character) -> int:
    """Return how many languages the character may choose at creation."""
    from_smarts = character.build.stats.smarts * character.rules.languages_per_smarts
    return max(0, from_smarts + bonus(at_creation(character), "languages"))


def heirloom_limit(character: Character) -> int:
    """Return how many Heirlooms the character can have attuned at once."""
    from_presence = traits(character).stats.presence * character.rules.heirlooms_per_presence
    return max(0, from_presence + bonus(character, "heirlooms"))


def session_xp(character: Character) -> int:
    """Return the XP that the character earns for one game session."""
    return max(0, character.rules.session_xp + bonus(character, "session-xp"))


def rations_per_day(character: Character) -> int:
    rules = character.rules
    appetite = rules.hungry_rations if traits(character).stats.vigor >= rules.hungry_vigor else 0
    for_age = rules.child_rations if character.play.child else rules.adult_rations
    usual = for_age + appetite
    return max(min(usual, rules.fewest_rations), usual + bonus(character, "rations"))


def exposure_hours(character: Character) -> int:
    """Return the most hours that the character can spend outside a Safe Zone without a test."""
    return max(1, traits(character).stats.vigor + character.rules.exposure_hours + bonus(character, "exposure-hours"))


def recovery_days(character: Character) -> int:
    """Return the days of safe rest that the character needs to recover from Exhaustion."""
    return max(1, character.rules.recovery_days - traits(character).stats.vigor + bonus(character, "recovery-days"))


def natural_armor(character: Character) -> tuple[int, str]:
    """Return the best natural Armor Rating and the title of its source, or (0, "") if there is none."""
    ratings = [
        (change.effect.by, change.entry.title)
        for change in active_effects(character, Change)
        if change.effect.number == "natural-armor"
    ]
    return max([(0, ""), *ratings], key=lambda rating: rating[0])


def armor_rating(character: Character) -> tuple[int, str]:
    """Return the best Armor Rating, worn or natural, and the title of its source. Ratings never add up."""
    worn = ("armor", "shield") if powers(character, "shield") else ("armor",)
    ratings = [(item.armor, item.title) for item in gear_in_use.in_use(character).values() if item.kind in worn]
    return max([(0, ""), *ratings, natural_armor(character)], key=lambda rating: rating[0])
