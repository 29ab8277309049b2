"""Making a character: the budgets, why something cannot be taken, and the taking."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from msgspec.structs import replace

from davegui.rules.basics.effects import Grants
from davegui.rules.basics.entries import Boon, Edge, Entry, Secret, Species, Strangecraft
from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.stats import BEST, STATS, Stat, Stats
from davegui.rules.basics.values import Address, Refused, append_at, get_at, key, put_at, refuse, remove_at
from davegui.rules.basics.words import count
from davegui.rules.character.character import Character
from davegui.rules.character.traits import Traits, at_creation, demands, grade_of, has_already, traits, unmet
from davegui.rules.setting.editing import following
from davegui.rules.setting.setting import Setting, granted, offered

Pick = Literal["boons", "edges", "secrets"]
PICK_WORDS: dict[Pick, str] = {"boons": "Boon", "edges": "Edge pick", "secrets": "Secret"}


def new_character(setting: Setting) -> Character:
    c = Character(setting=setting.name, setting_id=setting.id, rules=setting.rules)
    species = list(offered(setting, "species").values())
    return choose_species(c, setting, species[0]) if len(species) == 1 else c


def choose_species(c: Character, setting: Setting, species: Species | None) -> Character:
    gifts = [granted(setting, gift.name) for gift in species.each(Grants)] if species else []
    return replace(
        c,
        species=species,
        species_boons=tuple(gift for gift in gifts if isinstance(gift, Boon)),
        species_edges=tuple(gift for gift in gifts if isinstance(gift, Edge)),
    )


def switch_rule(c: Character, name: str, value: object) -> Character:
    """Set an optional rule on this character, whatever its Setting says now or later."""
    return replace(put_at(c, ("rules", name), value), own_rules=tuple(sorted({*c.own_rules, name})))


def points_spent(rules: Numbers, stats: Stats) -> int:
    return sum(rules.cost(stats[stat]) for stat in STATS)


def points_left(c: Character) -> int:
    return c.rules.of_rank(c.rank, "points") - points_spent(c.rules, c.stats)


def price_of_rating(c: Character, stat: Stat, rating: int) -> int:
    return c.rules.cost(rating) - c.rules.cost(c.stats[stat])


def highest_rating(c: Character, stat: Stat) -> int:
    """The most that the rating at creation can be, with the raises bought since on top of it."""
    return max(c.stats[stat], BEST - sum(purchase.stat == stat for purchase in c.purchases))


def why_not_rate(c: Character, stat: Stat, rating: int) -> str:
    if rating > highest_rating(c, stat):
        return f"With the raises you have bought, {stat.title()} would pass {BEST}"
    price, left = price_of_rating(c, stat, rating), points_left(c)
    if price > max(0, left):
        return f"{stat.title()} {rating} costs {count(price, 'more point')}; you have {max(0, left)} left"
    return ""


def can_raise_any(c: Character) -> bool:
    return any(c.stats[stat] < BEST and not why_not_rate(c, stat, c.stats[stat] + 1) for stat in STATS)


def rate(c: Character, stat: Stat, rating: int) -> Character:
    if not 1 <= rating <= BEST:
        raise Refused(f"A Stat is rated from 1 to {BEST}.")
    refuse(c.barred(why_not_rate(c, stat, rating)))
    return put_at(c, ("stats", stat), rating)


def allowance(c: Character, pick: Pick) -> int:
    if pick == "secrets":
        return min(2, traits(at_creation(c)).craft_grade) * c.rules.secrets_per_grade
    return c.rules.of_rank(c.rank, pick)


def picks_left(c: Character, pick: Pick) -> int:
    return allowance(c, pick) - len(getattr(c, pick))


def at_cap(c: Character, has: Traits, stat: Stat | None) -> str:
    """Why the Stat has no room for another Boon, or ""."""
    if stat is None or has.boons_of[stat] < (cap := c.rules.cap(has.stats[stat])):
        return ""
    return f"{stat.title()} {has.stats[stat]} allows {count(cap, 'Boon') if cap else 'no Boons'}"


def ineligible(c: Character, has: Traits, entry: Entry) -> str:
    """Why the entry is out of reach, whatever there is to pay with, or ""."""
    if isinstance(entry, Edge):
        grade = grade_of(has, entry)
        return "You already have it" if grade >= entry.grades else unmet(has, entry, grade + 1)
    if has_already(has, entry):
        return "You already have it"
    if isinstance(entry, Secret):
        if not has.craft_grade:
            return "Needs an Edge that gives a Strangecraft"
        if c.craft is None or key(c.craft.name) != key(entry.craft):
            return f"Needs the Strangecraft {entry.craft}"
    return unmet(has, entry)


def why_not_take(c: Character, pick: Pick) -> Callable[[Any], str]:
    """Gives the reason for each entry of a list. What all of them share is worked out once, for long lists."""
    has, now = traits(at_creation(c)), traits(c)
    caps = {stat: at_cap(c, has, stat) or at_cap(c, now, stat) for stat in STATS}
    total = allowance(c, pick)
    spent = ""
    if picks_left(c, pick) <= 0:
        spent = f"You have used your {count(total, PICK_WORDS[pick])}" if total else f"You have no {PICK_WORDS[pick]}s"

    def reason(entry: Any) -> str:
        found = ineligible(c, has, entry) or (ineligible(c, now, entry) if c.purchases else "")
        return found or (caps.get(entry.stat, "") if pick == "boons" else "") or spent

    return reason


def can_take(c: Character, pick: Pick) -> Callable[[Any], bool]:
    """`why_not_take` as a yes or no for thousands of entries. Boons that are alike get one answer."""
    why_not = why_not_take(c, pick)
    held = {mark for _, mark in traits(c).singles | traits(at_creation(c)).singles}
    answers: dict[object, bool] = {}

    def can(entry: Any) -> bool:
        if pick != "boons" or key(entry.name) in held or entry.identity in held:
            return not why_not(entry)
        kind = entry.stat, demands(entry)
        if kind not in answers:
            answers[kind] = not why_not(entry)
        return answers[kind]

    return can


def take(c: Character, pick: Pick, entry: Entry) -> Character:
    refuse(c.barred(why_not_take(c, pick)(entry)))
    return append_at(c, (pick,), entry)


def times_taken(c: Character, pick: Pick, entry: Entry) -> int:
    return sum(other.is_same(entry) for other in getattr(c, pick))


def drop(c: Character, pick: Pick, entry: Entry) -> Character:
    """Give back one pick: an Edge taken twice keeps its first grade."""
    places = [index for index, other in enumerate(getattr(c, pick)) if other.is_same(entry)]
    return remove_at(c, (pick,), places[-1]) if places else c


def choose_craft(c: Character, craft: Strangecraft | None) -> Character:
    return replace(c, craft=craft)


def held_entries(c: Character) -> list[tuple[Address, Entry]]:
    """Every definition that the character carries from its Setting, with its place. Gear is the owner's."""
    found: list[tuple[Address, Entry]] = [((n,), e) for n in ("species", "craft") if (e := getattr(c, n))]
    for name in ("species_boons", "species_edges", "boons", "edges", "secrets"):
        found += [((name, index), entry) for index, entry in enumerate(getattr(c, name))]
    for index, p in enumerate(c.purchases):
        if p.entry:
            found += [(("purchases", index, n), e) for n in ("boon", "edge", "secret") if (e := getattr(p, n))]
    for index, item in enumerate(c.gear):
        found += [(("gear", index, "qualities", socket), quality) for socket, quality in enumerate(item.qualities)]
    return found


def rewrite(c: Character, newer: Callable[[Entry], Entry]) -> Character:
    """Put `newer` of each held entry in its place. Whatever else named an entry that is renamed follows it."""
    renamed: dict[type[Entry], dict[str, str]] = {}
    untouched: list[Address] = [("gear", index) for index in range(len(c.gear))]
    for address, entry in held_entries(c):
        if (new := newer(entry)) == entry:
            untouched.append(address)
        else:
            c = put_at(c, address, new)
            if new.name != entry.name:
                renamed.setdefault(type(entry), {})[key(entry.name)] = new.name
    for kind, names in renamed.items():
        c = _follow(c, untouched, kind, names)
    return c


def _follow(c: Character, addresses: list[Address], kind: type[Entry], renamed: Mapping[str, str]) -> Character:
    for address in addresses:
        c = put_at(c, address, following(get_at(c, address), kind, renamed))
    for index, purchase in enumerate(c.purchases):
        if kind is Boon and key(purchase.replaces) in renamed:
            c = put_at(c, ("purchases", index, "replaces"), renamed[key(purchase.replaces)])
    return c
