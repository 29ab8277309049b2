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
def _in_force(c: Character) -> dict[type, list[Active[Effect]]]:
    held: list[tuple[Entry, int, int | None]] = [(entry, grade, None) for entry, grade in own_entries(c)]
    held += [(each, 1, None) for each in c.play.conditions]
    gear = kit.in_use(c)
    # Copies of one item give its effects once.
    originals = {(key(item.base or item.name), item.effects): index for index, item in reversed(gear.items())}
    carried: list[tuple[int, Entry]] = [(index, gear[index]) for index in sorted(originals.values())]
    for index, entry in (*carried, *qualities.working(c)):
        if index in gear:
            held.append((entry, 1, index if gear[index].kind == "weapon" else None))
    found: dict[type, list[Active[Effect]]] = {}
    for source, grade, weapon in held:
        for effect in source.at_grade(grade):
            if not effect.conferred:
                found.setdefault(type(effect), []).append(Active(source, effect, weapon))
    return found


def active(c: Character, kind: type[E]) -> list[Active[E]]:
    return _in_force(c).get(kind, [])  # type: ignore[return-value]


def behind_attack(c: Character, kind: type[E], weapon: int | None) -> list[Active[E]]:
    """What bears on an attack with that piece of gear, drawn or not: its own effects, and no other weapon's."""
    found = [each for each in active(c, kind) if each.weapon is None]
    if weapon is not None and c.gear[weapon].kind == "weapon":
        entries = [c.gear[weapon], *(quality for index, quality in qualities.working(c) if index == weapon)]
        found += [Active(entry, effect, weapon) for entry in entries for effect in entry.each(kind)]
    return found


def immunity(c: Character, harm: Harm) -> str:
    """What makes the character immune to it, or ""."""
    for each in active(c, Immune):
        if each.effect.to == harm:
            return each.entry.title
    if harm not in DAMAGE_WORDS:
        return ""
    return next((each.entry.title for each in powers(c, "absorb") if key(each.entry.choice) == harm), "")


def powers(c: Character, mechanic: Mechanic) -> list[Active[Power]]:
    return [each for each in active(c, Power) if each.effect.mechanic == mechanic]


def bonus(c: Character, number: Number) -> int:
    return sum(each.effect.by for each in active(c, Change) if each.effect.number == number)


def energy_cap(c: Character) -> int:
    return c.rules.energy_cap + bonus(c, "energy-cap")


def energy_built(c: Character) -> int:
    """What Vigor at creation and XP have given. The cap applies to this; Vigor bought later adds nothing."""
    return c.stats.vigor * c.rules.energy_per_vigor + traits(c).energy_bought


def energy_invested(c: Character) -> int:
    has = traits(c)
    return sum(secret.invests for secret in has.secrets) if has.craft_grade else 0


def energy_max(c: Character) -> int:
    if c.rank != "star":
        return 0
    return max(0, min(energy_cap(c), energy_built(c) + bonus(c, "energy")) - energy_invested(c))


def energy(c: Character) -> int:
    return max(0, energy_max(c) - c.play.energy_lost)


def spark_max(c: Character) -> int:
    return max(0, c.rules.spark_pool + bonus(c, "spark")) if c.rank == "star" else 0


def spark(c: Character) -> int:
    return max(0, spark_max(c) - c.play.spark_spent)


def wound_limit(c: Character) -> int:
    return max(1, c.rules.of_rank(c.rank, "wounds") + bonus(c, "wounds"))


def speed(c: Character) -> int:
    return max(0, c.rules.speed + bonus(c, "speed"))


def money(c: Character) -> int:
    # Only what was there at creation counts as starting money; an Edge bought later brings none.
    return max(0, c.rules.money + bonus(at_creation(c), "money")) + c.money_change


def languages_allowed(c: Character) -> int:
    return max(0, c.stats.smarts * c.rules.languages_per_smarts + bonus(at_creation(c), "languages"))


def heirloom_limit(c: Character) -> int:
    return max(0, traits(c).stats.presence * c.rules.heirlooms_per_presence + bonus(c, "heirlooms"))


def session_xp(c: Character) -> int:
    return max(0, c.rules.session_xp + bonus(c, "session-xp"))


def rations_per_day(c: Character) -> int:
    rules = c.rules
    appetite = rules.hungry_rations if traits(c).stats.vigor >= rules.hungry_vigor else 0
    usual = (rules.child_rations if c.play.child else rules.adult_rations) + appetite
    return max(min(usual, rules.fewest_rations), usual + bonus(c, "rations"))


def exposure_hours(c: Character) -> int:
    """The most hours outside a Safe Zone without a test."""
    return max(1, traits(c).stats.vigor + c.rules.exposure_hours + bonus(c, "exposure-hours"))


def recovery_days(c: Character) -> int:
    return max(1, c.rules.recovery_days - traits(c).stats.vigor + bonus(c, "recovery-days"))


def natural_armor(c: Character) -> tuple[int, str]:
    ratings = [(e.effect.by, e.entry.title) for e in active(c, Change) if e.effect.number == "natural-armor"]
    return max([(0, ""), *ratings], key=lambda rating: rating[0])


def armor_rating(c: Character) -> tuple[int, str]:
    """The best Armor Rating and what gives it. Ratings never add up."""
    worn = ("armor", "shield") if powers(c, "shield") else ("armor",)
    ratings = [(item.armor, item.title) for item in kit.in_use(c).values() if item.kind in worn]
    return max([(0, ""), *ratings, natural_armor(c)], key=lambda rating: rating[0])
