"""Creating a character: the budgets of points and picks, the reasons to refuse a choice, and the choices."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from msgspec.structs import replace

from davegui.rules.basics.effects import Grants, Needs
from davegui.rules.basics.entries import Boon, Edge, Entry, Secret, Species, Strangecraft
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.stats import HIGHEST_RATING, STATS, Stat, Stats
from davegui.rules.basics.values import Address, Refused, append_at, get_at, name_key, put_at, refuse, remove_at
from davegui.rules.basics.words import with_count
from davegui.rules.character.build import with_build
from davegui.rules.character.character import Character
from davegui.rules.character.traits import Traits, at_creation, grade_of, has_already, requirements, traits, why_unmet
from davegui.rules.setting.editing import with_renamed_references
from davegui.rules.setting.setting import Setting, granted_entry, offered_entries

Pick = Literal["boons", "edges", "secrets"]
PICK_WORDS: dict[Pick, str] = {"boons": "Boon", "edges": "Edge pick", "secrets": "Secret"}


def new_character(setting: Setting) -> Character:
    """Return a blank character for the Setting. If the Setting offers only one Species, it is already chosen."""
    character = Character(setting=setting.name, setting_id=setting.id, rules=setting.rules)
    species = list(offered_entries(setting, "species").values())
    return choose_species(character, setting, species[0]) if len(species) == 1 else character


def choose_species(character: Character, setting: Setting, species: Species | None) -> Character:
    """Set the character's Species, together with the free Boons and Edges that it grants."""
    free_entries = [granted_entry(setting, each.name) for each in species.effects_of(Grants)] if species else []
    return with_build(
        character,
        species=species,
        species_boons=tuple(each for each in free_entries if isinstance(each, Boon)),
        species_edges=tuple(each for each in free_entries if isinstance(each, Edge)),
    )


def switch_rule(character: Character, name: str, value: object) -> Character:
    """Set an optional rule on this character, whatever its Setting says now or later."""
    return replace(put_at(character, ("rules", name), value), own_rules=tuple(sorted({*character.own_rules, name})))


def points_spent(rules: Numbers, stats: Stats) -> int:
    return sum(rules.stat_cost(stats[stat]) for stat in STATS)


def points_left(character: Character) -> int:
    return character.rules.of_rank(character.rank, "points") - points_spent(character.rules, character.build.stats)


def price_of_rating(character: Character, stat: Stat, rating: int) -> int:
    """Return the Stat points that it costs to change `stat` to `rating`. Lowering a Stat has a negative cost."""
    return character.rules.stat_cost(rating) - character.rules.stat_cost(character.build.stats[stat])


def highest_rating(character: Character, stat: Stat) -> int:
    """Return the highest rating that `stat` can have at creation, leaving room for the raises bought since."""
    return max(
        character.build.stats[stat],
        HIGHEST_RATING - sum(purchase.stat == stat for purchase in character.build.purchases),
    )


def why_not_set_rating(character: Character, stat: Stat, rating: int) -> str:
    if rating > highest_rating(character, stat):
        return f"With the raises you have bought, {stat.title()} would pass {HIGHEST_RATING}"
    price, left = price_of_rating(character, stat, rating), points_left(character)
    if price > max(0, left):
        return f"{stat.title()} {rating} costs {with_count(price, 'more point')}; you have {max(0, left)} left"
    return ""


def can_still_suit_species(character: Character) -> bool:
    """Return whether a Stat is too low for the character's Species, and the points that are left can put that right."""
    species, stats = character.build.species, character.build.stats
    unmet = [need for need in species.effects_of(Needs) if stats[need.stat] < need.rating] if species else []
    price = sum(price_of_rating(character, need.stat, need.rating) for need in unmet)
    has_room = all(need.rating <= highest_rating(character, need.stat) for need in unmet)
    return bool(unmet) and has_room and price <= points_left(character)


def can_raise_any(character: Character) -> bool:
    return any(
        character.build.stats[stat] < HIGHEST_RATING
        and not why_not_set_rating(character, stat, character.build.stats[stat] + 1)
        for stat in STATS
    )


def set_rating(character: Character, stat: Stat, rating: int) -> Character:
    """Set the rating that `stat` has at creation. Refuse if it is out of range or costs too much."""
    if not 1 <= rating <= HIGHEST_RATING:
        raise Refused(f"A Stat is rated from 1 to {HIGHEST_RATING}.")
    refuse(character.unless_permitted(why_not_set_rating(character, stat, rating)))
    return put_at(character, ("build", "stats", stat), rating)


def picks_allowed(character: Character, pick: Pick) -> int:
    """Return how many Boons, Edge picks or Secrets the character gets at creation."""
    if pick == "secrets":
        return min(2, traits(at_creation(character)).craft_grade) * character.rules.secrets_per_grade
    return character.rules.of_rank(character.rank, pick)


def picks_left(character: Character, pick: Pick) -> int:
    return picks_allowed(character, pick) - len(getattr(character.build, pick))


def why_at_cap(character: Character, owned: Traits, stat: Stat | None) -> str:
    """Return why the Stat has no room for another Boon, or "" if it has room."""
    if stat is None or owned.boons_of[stat] < (cap := character.rules.boon_cap(owned.stats[stat])):
        return ""
    allowed = with_count(cap, "Boon") if cap else "no Boons"
    return f"{stat.title()} {owned.stats[stat]} allows {allowed}"


def why_ineligible(character: Character, owned: Traits, entry: Entry) -> str:
    """Return why the character cannot have the entry however many picks or XP are left, or "" if it can."""
    if isinstance(entry, Edge):
        grade = grade_of(owned, entry)
        return "You already have it" if grade >= entry.grades else why_unmet(owned, entry, grade + 1)
    if has_already(owned, entry):
        return "You already have it"
    if isinstance(entry, Secret):
        if not owned.craft_grade:
            return "Needs an Edge that gives a Strangecraft"
        if character.build.craft is None or name_key(character.build.craft.name) != name_key(entry.craft):
            return f"Needs the Strangecraft {entry.craft}"
    return why_unmet(owned, entry)


def why_not_take(character: Character, pick: Pick) -> Callable[[Any], str]:
    """Return a function that says why an entry cannot be taken at creation, or "" if it can.

    The checks that are the same for every entry are made only once, which keeps long lists fast.
    """
    owned_at_creation, owned_now = traits(at_creation(character)), traits(character)
    caps = {
        stat: why_at_cap(character, owned_at_creation, stat) or why_at_cap(character, owned_now, stat) for stat in STATS
    }
    total = picks_allowed(character, pick)
    no_picks_left = ""
    if picks_left(character, pick) <= 0:
        no_picks_left = (
            f"You have used your {with_count(total, PICK_WORDS[pick])}" if total else f"You have no {PICK_WORDS[pick]}s"
        )

    def reason(entry: Any) -> str:
        found = why_ineligible(character, owned_at_creation, entry)
        if not found and character.build.purchases:
            found = why_ineligible(character, owned_now, entry)
        if not found and pick == "boons":
            found = caps.get(entry.stat, "")
        return found or no_picks_left

    return reason


def can_take(character: Character, pick: Pick) -> Callable[[Any], bool]:
    """Return a function that says whether an entry can be taken at creation.

    It is a faster `why_not_take` for thousands of entries: Boons with the same Stat and requirements share one answer.
    """
    why_not = why_not_take(character, pick)
    held = {name_or_id for _, name_or_id in traits(character).singles | traits(at_creation(character)).singles}
    answers: dict[object, bool] = {}

    def is_allowed(entry: Any) -> bool:
        if pick != "boons" or name_key(entry.name) in held or entry.identity in held:
            return not why_not(entry)
        kind = entry.stat, requirements(entry)
        if kind not in answers:
            answers[kind] = not why_not(entry)
        return answers[kind]

    return is_allowed


def take(character: Character, pick: Pick, entry: Entry) -> Character:
    """Spend one pick of creation on `entry`. Refuse if the rules do not allow it."""
    refuse(character.unless_permitted(why_not_take(character, pick)(entry)))
    return append_at(character, ("build", pick), entry)


def times_taken(character: Character, pick: Pick, entry: Entry) -> int:
    return sum(other.is_same(entry) for other in getattr(character.build, pick))


def drop(character: Character, pick: Pick, entry: Entry) -> Character:
    """Remove `entry` and get one pick back. An Edge that was taken twice keeps its first grade."""
    indexes = [index for index, other in enumerate(getattr(character.build, pick)) if other.is_same(entry)]
    return remove_at(character, ("build", pick), indexes[-1]) if indexes else character


def choose_craft(character: Character, craft: Strangecraft | None) -> Character:
    return with_build(character, craft=craft)


def held_entries(character: Character) -> list[tuple[Address, Entry]]:
    """Return every entry that the character has copied from its Setting, with its path in the character.

    Qualities are included, but gear is not, because the owner may change gear freely.
    """
    found: list[tuple[Address, Entry]] = [
        (("build", field), held) for field in ("species", "craft") if (held := getattr(character.build, field))
    ]
    for name in ("species_boons", "species_edges", "boons", "edges", "secrets"):
        found += [(("build", name, index), entry) for index, entry in enumerate(getattr(character.build, name))]
    for index, purchase in enumerate(character.build.purchases):
        found += [
            (("build", "purchases", index, field), held)
            for field in ("boon", "edge", "secret")
            if (held := getattr(purchase, field))
        ]
    for index, item in enumerate(character.build.gear):
        found += [
            (("build", "gear", index, "qualities", socket), quality) for socket, quality in enumerate(item.qualities)
        ]
    return found


def update_entries(character: Character, update: Callable[[Entry], Entry]) -> Character:
    """Replace each of the character's entries with the result of `update`, and fix references to renamed ones."""
    renamed: dict[type[Entry], dict[str, str]] = {}
    untouched: list[Address] = [("build", "gear", index) for index in range(len(character.build.gear))]
    for path, entry in held_entries(character):
        if (new := update(entry)) == entry:
            untouched.append(path)
        else:
            character = put_at(character, path, new)
            if new.name != entry.name:
                renamed.setdefault(type(entry), {})[name_key(entry.name)] = new.name
    for kind, names in renamed.items():
        character = _update_references(character, untouched, kind, names)
    return character


def _update_references(
    character: Character, paths: list[Address], kind: type[Entry], renamed: Mapping[str, str]
) -> Character:
    """Update references to renamed entries of type `kind`, in the entries at `paths` and in the purchases."""
    for path in paths:
        character = put_at(character, path, with_renamed_references(get_at(character, path), kind, renamed))
    for index, purchase in enumerate(character.build.purchases):
        if kind is Boon and name_key(purchase.replaces) in renamed:
            character = put_at(
                character, ("build", "purchases", index, "replaces"), renamed[name_key(purchase.replaces)]
            )
    return character
