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
    character = Character(setting=setting.name, setting_id=setting.id, rules=setting.rules)
    species = list(offered(setting, "species").values())
    return choose_species(character, setting, species[0]) if len(species) == 1 else character


def choose_species(character: Character, setting: Setting, species: Species | None) -> Character:
    gifts = [granted(setting, gift.name) for gift in species.each(Grants)] if species else []
    return replace(
        character,
        species=species,
        species_boons=tuple(gift for gift in gifts if isinstance(gift, Boon)),
        species_edges=tuple(gift for gift in gifts if isinstance(gift, Edge)),
    )


def switch_rule(character: Character, name: str, value: object) -> Character:
    """Set an optional rule on this character, whatever its Setting says now or later."""
    return replace(put_at(character, ("rules", name), value), own_rules=tuple(sorted({*character.own_rules, name})))


def points_spent(rules: Numbers, stats: Stats) -> int:
    return sum(rules.cost(stats[stat]) for stat in STATS)


def points_left(character: Character) -> int:
    return character.rules.of_rank(character.rank, "points") - points_spent(character.rules, character.stats)


def price_of_rating(character: Character, stat: Stat, rating: int) -> int:
    return character.rules.cost(rating) - character.rules.cost(character.stats[stat])


def highest_rating(character: Character, stat: Stat) -> int:
    """The most that the rating at creation can be, with the raises bought since on top of it."""
    return max(character.stats[stat], BEST - sum(purchase.stat == stat for purchase in character.purchases))


def why_not_rate(character: Character, stat: Stat, rating: int) -> str:
    if rating > highest_rating(character, stat):
        return f"With the raises you have bought, {stat.title()} would pass {BEST}"
    price, left = price_of_rating(character, stat, rating), points_left(character)
    if price > max(0, left):
        return f"{stat.title()} {rating} costs {count(price, 'more point')}; you have {max(0, left)} left"
    return ""


def can_raise_any(character: Character) -> bool:
    return any(
        character.stats[stat] < BEST and not why_not_rate(character, stat, character.stats[stat] + 1) for stat in STATS
    )


def rate(character: Character, stat: Stat, rating: int) -> Character:
    if not 1 <= rating <= BEST:
        raise Refused(f"A Stat is rated from 1 to {BEST}.")
    refuse(character.barred(why_not_rate(character, stat, rating)))
    return put_at(character, ("stats", stat), rating)


def allowance(character: Character, pick: Pick) -> int:
    if pick == "secrets":
        return min(2, traits(at_creation(character)).craft_grade) * character.rules.secrets_per_grade
    return character.rules.of_rank(character.rank, pick)


def picks_left(character: Character, pick: Pick) -> int:
    return allowance(character, pick) - len(getattr(character, pick))


def at_cap(character: Character, has: Traits, stat: Stat | None) -> str:
    """Why the Stat has no room for another Boon, or ""."""
    if stat is None or has.boons_of[stat] < (cap := character.rules.cap(has.stats[stat])):
        return ""
    return f"{stat.title()} {has.stats[stat]} allows {count(cap, 'Boon') if cap else 'no Boons'}"


def ineligible(character: Character, has: Traits, entry: Entry) -> str:
    """Why the entry is out of reach, whatever there is to pay with, or ""."""
    if isinstance(entry, Edge):
        grade = grade_of(has, entry)
        return "You already have it" if grade >= entry.grades else unmet(has, entry, grade + 1)
    if has_already(has, entry):
        return "You already have it"
    if isinstance(entry, Secret):
        if not has.craft_grade:
            return "Needs an Edge that gives a Strangecraft"
        if character.craft is None or key(character.craft.name) != key(entry.craft):
            return f"Needs the Strangecraft {entry.craft}"
    return unmet(has, entry)


def why_not_take(character: Character, pick: Pick) -> Callable[[Any], str]:
    """Gives the reason for each entry of a list. What all of them share is worked out once, for long lists."""
    has, now = traits(at_creation(character)), traits(character)
    caps = {stat: at_cap(character, has, stat) or at_cap(character, now, stat) for stat in STATS}
    total = allowance(character, pick)
    spent = ""
    if picks_left(character, pick) <= 0:
        spent = f"You have used your {count(total, PICK_WORDS[pick])}" if total else f"You have no {PICK_WORDS[pick]}s"

    def reason(entry: Any) -> str:
        found = ineligible(character, has, entry) or (ineligible(character, now, entry) if character.purchases else "")
        return found or (caps.get(entry.stat, "") if pick == "boons" else "") or spent

    return reason


def can_take(character: Character, pick: Pick) -> Callable[[Any], bool]:
    """`why_not_take` as a yes or no for thousands of entries. Boons that are alike get one answer."""
    why_not = why_not_take(character, pick)
    held = {mark for _, mark in traits(character).singles | traits(at_creation(character)).singles}
    answers: dict[object, bool] = {}

    def can(entry: Any) -> bool:
        if pick != "boons" or key(entry.name) in held or entry.identity in held:
            return not why_not(entry)
        kind = entry.stat, demands(entry)
        if kind not in answers:
            answers[kind] = not why_not(entry)
        return answers[kind]

    return can


def take(character: Character, pick: Pick, entry: Entry) -> Character:
    refuse(character.barred(why_not_take(character, pick)(entry)))
    return append_at(character, (pick,), entry)


def times_taken(character: Character, pick: Pick, entry: Entry) -> int:
    return sum(other.is_same(entry) for other in getattr(character, pick))


def drop(character: Character, pick: Pick, entry: Entry) -> Character:
    """Give back one pick: an Edge taken twice keeps its first grade."""
    places = [index for index, other in enumerate(getattr(character, pick)) if other.is_same(entry)]
    return remove_at(character, (pick,), places[-1]) if places else character


def choose_craft(character: Character, craft: Strangecraft | None) -> Character:
    return replace(character, craft=craft)


def held_entries(character: Character) -> list[tuple[Address, Entry]]:
    """Every definition that the character carries from its Setting, with its place. Gear is the owner's."""
    found: list[tuple[Address, Entry]] = [((n,), e) for n in ("species", "craft") if (e := getattr(character, n))]
    for name in ("species_boons", "species_edges", "boons", "edges", "secrets"):
        found += [((name, index), entry) for index, entry in enumerate(getattr(character, name))]
    for index, p in enumerate(character.purchases):
        if p.entry:
            found += [(("purchases", index, n), e) for n in ("boon", "edge", "secret") if (e := getattr(p, n))]
    for index, item in enumerate(character.gear):
        found += [(("gear", index, "qualities", socket), quality) for socket, quality in enumerate(item.qualities)]
    return found


def rewrite(character: Character, newer: Callable[[Entry], Entry]) -> Character:
    """Put `newer` of each held entry in its place. Whatever else named an entry that is renamed follows it."""
    renamed: dict[type[Entry], dict[str, str]] = {}
    untouched: list[Address] = [("gear", index) for index in range(len(character.gear))]
    for address, entry in held_entries(character):
        if (new := newer(entry)) == entry:
            untouched.append(address)
        else:
            character = put_at(character, address, new)
            if new.name != entry.name:
                renamed.setdefault(type(entry), {})[key(entry.name)] = new.name
    for kind, names in renamed.items():
        character = _follow(character, untouched, kind, names)
    return character


def _follow(character: Character, addresses: list[Address], kind: type[Entry], renamed: Mapping[str, str]) -> Character:
    for address in addresses:
        character = put_at(character, address, following(get_at(character, address), kind, renamed))
    for index, purchase in enumerate(character.purchases):
        if kind is Boon and key(purchase.replaces) in renamed:
            character = put_at(character, ("purchases", index, "replaces"), renamed[key(purchase.replaces)])
    return character
