"""Adds up what a character has now: the choices of creation, the Species' free entries and the XP purchases."""

from collections import Counter
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from davegui.rules.basics.effects import Needs, Power, Requires
from davegui.rules.basics.entries import Boon, Edge, Entry, Secret
from davegui.rules.basics.ids import id_from_name
from davegui.rules.basics.stats import HIGHEST_RATING, STATS, Stat, Stats
from davegui.rules.basics.values import Value, name_key
from davegui.rules.basics.words import joined
from davegui.rules.character.build import Build, with_build
from davegui.rules.character.character import Character

CACHED_CHARACTERS = 1024  # enough for every member of a Table of 500, before and after an edit


class HeldEdge(Value, frozen=True):
    """An Edge that a character has, with its grade, which is the number of times that it was taken."""

    edge: Edge
    grade: int

    @property
    def title(self) -> str:
        """The Edge's name, with the player's choice and the grade in brackets.

        The grade is inside the brackets so that, in a list, nobody mistakes it for another Edge.
        """
        name = "".join(self.edge.grade_names[self.grade - 1 : self.grade]).strip()
        if not name and self.grade > 1:
            name = "second grade"
        return replace(self.edge, choice=joined(", ", self.edge.choice, name)).title


class Traits(Struct, frozen=True):
    """The Stats, Boons, Edges, Secrets, languages and XP that a character has now, purchases included."""

    stats: Stats
    boons: tuple[Boon, ...]
    boons_of: Counter[Stat | None]  # the number of Boons that count toward each Stat's cap
    edges: dict[str, HeldEdge]
    secrets: tuple[Secret, ...]
    languages: tuple[str, ...]
    names: frozenset[str]  # the name keys of everything that can meet a requirement
    singles: frozenset[tuple[type[Entry], str]]  # entries that can be had only once, by name key and by id
    craft_grade: int  # the grade of the Edge that gives a Strangecraft, or 0 without one
    energy_bought: int
    xp_earned: int
    xp_left: int


def traits(character: Character) -> Traits:
    """Return what the character has now, by adding the Species' free entries and the purchases to creation."""
    return _traits(character.build, character.rules.species_boons_count)


@lru_cache(maxsize=CACHED_CHARACTERS)
def _traits(build: Build, species_boons_count: bool) -> Traits:
    # Each Boon in the order in which it was taken, with the name of the Boon that it replaced.
    taken = [(boon, "") for boon in build.boons]
    taken += [(purchase.boon, purchase.replaces) for purchase in build.purchases if purchase.boon]
    replaced_at = {name_key(replaces): index for index, (_, replaces) in enumerate(taken) if replaces}
    boons = [boon for index, (boon, _) in enumerate(taken) if index >= replaced_at.get(name_key(boon.name), 0)]
    counted_boons = [*boons, *build.species_boons] if species_boons_count else boons

    edges: dict[str, HeldEdge] = {}
    bought_edges = [purchase.edge for purchase in build.purchases if purchase.edge]
    for edge in (*build.species_edges, *build.edges, *bought_edges):
        held = edges.get(name_key(edge.name))
        edges[name_key(edge.name)] = HeldEdge(held.edge, held.grade + 1) if held else HeldEdge(edge, 1)

    raised = Counter(purchase.stat for purchase in build.purchases)
    secrets = (
        *build.secrets,
        *(purchase.secret for purchase in build.purchases if purchase.secret),
    )
    single_entries: list[Entry] = [*build.species_boons, *boons, *secrets]
    if build.species:
        single_entries.append(build.species)
    earned = sum(award.xp for award in build.awards)
    return Traits(
        stats=Stats(*(min(HIGHEST_RATING, build.stats[stat] + raised[stat]) for stat in STATS)),
        boons=(*build.species_boons, *boons),
        boons_of=Counter(boon.stat for boon in counted_boons),
        edges=edges,
        secrets=secrets,
        languages=(
            *build.languages,
            *(purchase.language for purchase in build.purchases if purchase.language),
        ),
        names=frozenset(edges).union(name_key(entry.name) for entry in single_entries),
        singles=frozenset(
            (type(entry), name_or_id)
            for entry in single_entries
            for name_or_id in (name_key(entry.name), entry.identity)
        ),
        craft_grade=max((held.grade for held in edges.values() if gives_craft(held.edge, held.grade)), default=0),
        energy_bought=sum(purchase.energy for purchase in build.purchases),
        xp_earned=earned,
        xp_left=earned - sum(purchase.xp for purchase in build.purchases),
    )


def at_creation(character: Character) -> Character:
    """Return the character without any purchases, which is what the creation budget is checked against."""
    return with_build(character, purchases=()) if character.build.purchases else character


def gives_craft(edge: Edge, grade: int = 1) -> bool:
    return any(power.mechanic == "strangecraft" for power in edge.effects_of(Power, grade))


def has_strong_secrets(character: Character) -> bool:
    """Return whether the character's Secrets are the stronger ones, which come with the Strangecraft's Weakness."""
    return min(2, traits(character).craft_grade) == character.rules.strong_grade


def own_entries(character: Character) -> list[tuple[Entry, int]]:
    """Return the character's Species, Boons, Strangecraft, Secrets and Edges, each with its grade, but no gear."""
    owned = traits(character)
    entries: list[tuple[Entry, int]] = [(entry, 1) for entry in (character.build.species, *owned.boons) if entry]
    if owned.craft_grade:
        grade = 2 if has_strong_secrets(character) else 1
        entries += [(entry, grade) for entry in (character.build.craft, *owned.secrets) if entry]
    return entries + [(held.edge, held.grade) for held in owned.edges.values()]


def has_already(owned: Traits, entry: Entry) -> bool:
    """Return whether the character has this Boon or Secret, even if the Setting has renamed it since."""
    return (type(entry), name_key(entry.name)) in owned.singles or (type(entry), entry.identity) in owned.singles


def held_edge(owned: Traits, edge: Edge) -> HeldEdge | None:
    """Return the character's own copy of `edge` with its grade, or None."""
    return next((held for held in owned.edges.values() if held.edge.is_same(edge)), None)


def grade_of(owned: Traits, edge: Edge) -> int:
    """Return how many times the character has taken `edge`."""
    held = held_edge(owned, edge)
    return held.grade if held else 0


@lru_cache(maxsize=32_768)
def requirements(entry: Entry) -> tuple[Needs | Requires, ...]:
    """Return the entry's requirements.

    This is cached because a picker asks about every entry in its list, and most entries have no requirements.
    """
    return tuple(effect for effect in entry.effects if isinstance(effect, Needs | Requires))


def missing_requirement(owned: Traits, entry: Entry, grade: int = 1) -> str:
    """Return the first requirement of `entry` that is not met, such as "Vigor 3; you have 2", or ""."""
    for effect in requirements(entry):
        if effect.second_grade and grade < 2:
            continue
        if isinstance(effect, Needs) and owned.stats[effect.stat] < effect.rating:
            return f"{effect.stat.title()} {effect.rating}; you have {owned.stats[effect.stat]}"
        if isinstance(effect, Requires) and not _has_required(owned, effect):
            return effect.needed
    return ""


def _has_required(owned: Traits, effect: Requires) -> bool:
    if effect.name:
        return name_key(effect.name) in owned.names
    return not effect.hidden or effect.hidden in map(id_from_name, owned.names)


def why_unmet(owned: Traits, entry: Entry, grade: int = 1) -> str:
    """Return a message about the first requirement that is not met, such as "Needs Vigor 3; you have 2", or ""."""
    needed = missing_requirement(owned, entry, grade)
    return f"Needs {needed}" if needed else ""
