"""The effects in force on a character, and every figure that follows from them."""

from typing import Generic, NamedTuple, TypeVar

from davegui.rules.basics.effects import Change, Effect, Harm, Immune, Mechanic, Number, Power
from davegui.rules.basics.entries import Entry
from davegui.rules.basics.memory import remembered_by
from davegui.rules.basics.stats import DAMAGE_WORDS
from davegui.rules.basics.values import key
from davegui.rules.character import kit, qualities
from davegui.rules.character.character import Character
from davegui.rules.character.traits import CACHED_CHARACTERS, at_creation, own_entries, traits

E = TypeVar("E")


class Active(NamedTuple, Generic[E]):
    entry: Entry
    effect: E
    weapon: int | None  # the weapon that carries it: in an attack it helps that weapon alone


@remembered_by(CACHED_CHARACTERS, kit.OUTFIT)
def _in_force(character: Character) -> dict[type, list[Active[Effect]]]:
    held: list[tuple[Entry, int, int | None]] = [(entry, grade, None) for entry, grade in own_entries(character)]
    held += [(each, 1, None) for each in character.play.conditions]
    gear = kit.in_use(character)
    # Copies of one item give its effects once.
    originals = {(key(item.base or item.name), item.effects): index for index, item in reversed(gear.items())}
    carried: list[tuple[int, Entry]] = [(index, gear[index]) for index in sorted(originals.values())]
    for index, entry in (*carried, *qualities.working(character)):
        if index in gear:
            held.append((entry, 1, index if gear[index].kind == "weapon" else None))
    found: dict[type, list[Active[Effect]]] = {}
    for source, grade, weapon in held:
        for effect in source.at_grade(grade):
            if not effect.conferred:
                found.setdefault(type(effect), []).append(Active(source, effect, weapon))
    return found


def active(character: Character, kind: type[E]) -> list[Active[E]]:
    return _in_force(character).get(kind, [])  # type: ignore[return-value]


def behind_attack(character: Character, kind: type[E], weapon: int | None) -> list[Active[E]]:
    """What bears on an attack with that piece of gear, drawn or not: its own effects, and no other weapon's."""
    found = [each for each in active(character, kind) if each.weapon is None]
    if weapon is not None and character.gear[weapon].kind == "weapon":
        entries = [
            character.gear[weapon],
            *(quality for index, quality in qualities.working(character) if index == weapon),
        ]
        found += [Active(entry, effect, weapon) for entry in entries for effect in entry.each(kind)]
    return found


def immunity(character: Character, harm: Harm) -> str:
    """What makes the character immune to it, or ""."""
    for each in active(character, Immune):
        if each.effect.to == harm:
            return each.entry.title
    if harm not in DAMAGE_WORDS:
        return ""
    return next((each.entry.title for each in powers(character, "absorb") if key(each.entry.choice) == harm), "")


def powers(character: Character, mechanic: Mechanic) -> list[Active[Power]]:
    return [each for each in active(character, Power) if each.effect.mechanic == mechanic]


def bonus(character: Character, number: Number) -> int:
    return sum(each.effect.by for each in active(character, Change) if each.effect.number == number)


def energy_cap(character: Character) -> int:
    return character.rules.energy_cap + bonus(character, "energy-cap")


def energy_built(character: Character) -> int:
    """What Vigor at creation and XP have given. The cap applies to this; Vigor bought later adds nothing."""
    return character.stats.vigor * character.rules.energy_per_vigor + traits(character).energy_bought


def energy_invested(character: Character) -> int:
    has = traits(character)
    return sum(secret.invests for secret in has.secrets) if has.craft_grade else 0


def energy_max(character: Character) -> int:
    if character.rank != "star":
        return 0
    return max(
        0, min(energy_cap(character), energy_built(character) + bonus(character, "energy")) - energy_invested(character)
    )


def energy(character: Character) -> int:
    return max(0, energy_max(character) - character.play.energy_lost)


def spark_max(character: Character) -> int:
    return max(0, character.rules.spark_pool + bonus(character, "spark")) if character.rank == "star" else 0


def spark(character: Character) -> int:
    return max(0, spark_max(character) - character.play.spark_spent)


def wound_limit(character: Character) -> int:
    return max(1, character.rules.of_rank(character.rank, "wounds") + bonus(character, "wounds"))


def speed(character: Character) -> int:
    return max(0, character.rules.speed + bonus(character, "speed"))


def money(character: Character) -> int:
    # Only what was there at creation counts as starting money; an Edge bought later brings none.
    return max(0, character.rules.money + bonus(at_creation(character), "money")) + character.money_change


def languages_allowed(character: Character) -> int:
    return max(
        0, character.stats.smarts * character.rules.languages_per_smarts + bonus(at_creation(character), "languages")
    )


def heirloom_limit(character: Character) -> int:
    return max(
        0, traits(character).stats.presence * character.rules.heirlooms_per_presence + bonus(character, "heirlooms")
    )


def session_xp(character: Character) -> int:
    return max(0, character.rules.session_xp + bonus(character, "session-xp"))


def rations_per_day(character: Character) -> int:
    rules = character.rules
    appetite = rules.hungry_rations if traits(character).stats.vigor >= rules.hungry_vigor else 0
    usual = (rules.child_rations if character.play.child else rules.adult_rations) + appetite
    return max(min(usual, rules.fewest_rations), usual + bonus(character, "rations"))


def exposure_hours(character: Character) -> int:
    """The most hours outside a Safe Zone without a test."""
    return max(1, traits(character).stats.vigor + character.rules.exposure_hours + bonus(character, "exposure-hours"))


def recovery_days(character: Character) -> int:
    return max(1, character.rules.recovery_days - traits(character).stats.vigor + bonus(character, "recovery-days"))


def natural_armor(character: Character) -> tuple[int, str]:
    ratings = [(e.effect.by, e.entry.title) for e in active(character, Change) if e.effect.number == "natural-armor"]
    return max([(0, ""), *ratings], key=lambda rating: rating[0])


def armor_rating(character: Character) -> tuple[int, str]:
    """The best Armor Rating and what gives it. Ratings never add up."""
    worn = ("armor", "shield") if powers(character, "shield") else ("armor",)
    ratings = [(item.armor, item.title) for item in kit.in_use(character).values() if item.kind in worn]
    return max([(0, ""), *ratings, natural_armor(character)], key=lambda rating: rating[0])
