"""The effects in force on a character, and every figure that follows from them."""

from typing import Generic, NamedTuple, TypeVar

from davegui.rules.basics.effects import Change, Effect, Mechanic, Number, Power
from davegui.rules.basics.entries import Entry
from davegui.rules.basics.values import remembered
from davegui.rules.character import qualities
from davegui.rules.character.character import Character
from davegui.rules.character.traits import CACHED_CHARACTERS, at_creation, traits

E = TypeVar("E")


class Active(NamedTuple, Generic[E]):
    entry: Entry
    effect: E
    weapon: int | None  # the weapon that carries it: in an attack it helps that weapon alone


@remembered(CACHED_CHARACTERS)
def _in_force(c: Character) -> dict[type, list[Active[Effect]]]:
    has = traits(c)
    craft = (*filter(None, [c.craft]), *has.secrets) if has.craft_grade else ()
    held: list[tuple[Entry, int, int | None]] = [(e, 1, None) for e in (*filter(None, [c.species]), *has.boons, *craft)]
    held += [(each.edge, each.grade, None) for each in has.edges.values()]
    for index, entry in (*enumerate(c.gear), *qualities.working(c)):
        item = c.gear[index]
        if item.in_use:
            held.append((entry, 1, index if item.kind == "weapon" else None))
    found: dict[type, list[Active[Effect]]] = {}
    for source, grade, weapon in held:
        for effect in source.effects:
            if grade > 1 or not effect.second_grade:
                found.setdefault(type(effect), []).append(Active(source, effect, weapon))
    return found


def active(c: Character, kind: type[E]) -> list[Active[E]]:
    return _in_force(c).get(kind, [])  # type: ignore[return-value]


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
    return max(0, (rules.child_rations if c.play.child else rules.adult_rations) + appetite + bonus(c, "rations"))


def exposure_hours(c: Character) -> int:
    """The most hours outside a Safe Zone without a test."""
    return max(1, traits(c).stats.vigor + c.rules.exposure_hours + bonus(c, "exposure-hours"))


def recovery_days(c: Character) -> int:
    return max(1, c.rules.recovery_days - traits(c).stats.vigor + bonus(c, "recovery-days"))


def armor_rating(c: Character) -> tuple[int, str]:
    """The best Armor Rating and what gives it. Ratings never add up."""
    worn = ("armor", "shield") if powers(c, "shield") else ("armor",)
    ratings = [(item.armor, item.title) for item in c.gear if item.in_use and item.kind in worn]
    ratings += [(e.effect.by, e.entry.title) for e in active(c, Change) if e.effect.number == "natural-armor"]
    return max([(0, ""), *ratings], key=lambda rating: rating[0])
