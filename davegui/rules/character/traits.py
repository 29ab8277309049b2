"""What a character has now: the choices of creation, the Species' gifts and the purchases, added up."""

from collections import Counter
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from davegui.rules.basics.effects import Needs, Power, Requires
from davegui.rules.basics.entries import Boon, Edge, Entry, Secret
from davegui.rules.basics.memory import remembered, remembered_by
from davegui.rules.basics.stats import BEST, STATS, Stat, Stats
from davegui.rules.basics.values import Value, key
from davegui.rules.basics.words import joined
from davegui.rules.character.character import Character

# Enough for every member of a large Table, now and at creation, before and after an edit.
CACHED_CHARACTERS = 2400


class HeldEdge(Value, frozen=True):
    edge: Edge
    grade: int

    @property
    def title(self) -> str:
        """The grade is in the brackets with the answer, so that in a list it is not taken for another Edge."""
        name = "".join(self.edge.grade_names[self.grade - 1 : self.grade]).strip()
        grade = name or ("second grade" if self.grade > 1 else "")
        return replace(self.edge, choice=joined(", ", self.edge.choice, grade)).title


class Traits(Struct, frozen=True):
    stats: Stats
    boons: tuple[Boon, ...]
    boons_of: Counter[Stat | None]  # as counted toward each Stat's cap
    edges: dict[str, HeldEdge]
    secrets: tuple[Secret, ...]
    languages: tuple[str, ...]
    names: frozenset[str]  # of all that can meet a requirement
    singles: frozenset[tuple[type[Entry], str]]  # by name and by id: those that can be had only once
    craft_grade: int  # 0 without a Strangecraft's Edge
    energy_bought: int
    xp_earned: int
    xp_left: int


# All that the traits depend on. Play changes none of it.
_CHOSEN = ("species", "species_boons", "species_edges", "stats", "boons", "edges", "secrets", "languages")
BUILD = (*_CHOSEN, "awards", "purchases", "rules")


@remembered_by(CACHED_CHARACTERS, attrgetter(*BUILD))
def traits(character: Character) -> Traits:
    taken = [*((boon, "") for boon in character.boons), *((p.boon, p.replaces) for p in character.purchases if p.boon)]
    replaced_at = {key(replaces): place for place, (_, replaces) in enumerate(taken) if replaces}
    boons = [boon for place, (boon, _) in enumerate(taken) if place >= replaced_at.get(key(boon.name), 0)]
    capped = [*boons, *character.species_boons] if character.rules.species_boons_count else boons

    edges: dict[str, HeldEdge] = {}
    for edge in (*character.species_edges, *character.edges, *(p.edge for p in character.purchases if p.edge)):
        held = edges.get(key(edge.name))
        edges[key(edge.name)] = HeldEdge(held.edge, held.grade + 1) if held else HeldEdge(edge, 1)

    raised = Counter(p.stat for p in character.purchases)
    secrets = (*character.secrets, *(p.secret for p in character.purchases if p.secret))
    named = (*character.species_boons, *boons, *secrets, *filter(None, [character.species]))
    earned = sum(award.xp for award in character.awards)
    return Traits(
        stats=Stats(*(min(BEST, character.stats[stat] + raised[stat]) for stat in STATS)),
        boons=(*character.species_boons, *boons),
        boons_of=Counter(boon.stat for boon in capped),
        edges=edges,
        secrets=secrets,
        languages=(*character.languages, *(p.language for p in character.purchases if p.language)),
        names=frozenset(edges).union(key(entry.name) for entry in named),
        singles=frozenset((type(entry), mark) for entry in named for mark in (key(entry.name), entry.identity)),
        craft_grade=max((held.grade for held in edges.values() if gives_craft(held.edge, held.grade)), default=0),
        energy_bought=sum(p.energy for p in character.purchases),
        xp_earned=earned,
        xp_left=earned - sum(p.xp for p in character.purchases),
    )


@remembered(CACHED_CHARACTERS)
def at_creation(character: Character) -> Character:
    """The character before any purchase, which is what the creation budget is checked against."""
    return replace(character, purchases=()) if character.purchases else character


def gives_craft(edge: Edge, grade: int = 1) -> bool:
    return any(power.mechanic == "strangecraft" for power in edge.each(Power, grade))


def is_strong(character: Character) -> bool:
    """Whether the character's Secrets are the stronger ones, which come with the craft's Weakness."""
    return min(2, traits(character).craft_grade) == character.rules.strong_grade


def own_entries(character: Character) -> list[tuple[Entry, int]]:
    """All that the character is, as against what it carries, each with its grade."""
    has = traits(character)
    found: list[tuple[Entry, int]] = [(entry, 1) for entry in (*filter(None, [character.species]), *has.boons)]
    if has.craft_grade:
        grade = 2 if is_strong(character) else 1
        found += [(entry, grade) for entry in (*filter(None, [character.craft]), *has.secrets)]
    return found + [(each.edge, each.grade) for each in has.edges.values()]


def has_already(has: Traits, entry: Entry) -> bool:
    """Of a Boon or Secret, which the Setting may since have renamed."""
    return (type(entry), key(entry.name)) in has.singles or (type(entry), entry.identity) in has.singles


def held_edge(has: Traits, edge: Edge) -> HeldEdge | None:
    return next((held for held in has.edges.values() if held.edge.is_same(edge)), None)


def grade_of(has: Traits, edge: Edge) -> int:
    held = held_edge(has, edge)
    return held.grade if held else 0


@lru_cache(maxsize=32_768)
def demands(entry: Entry) -> tuple[Needs | Requires, ...]:
    """Kept, because a picker asks about every entry of its list, and most demand nothing."""
    return tuple(effect for effect in entry.effects if isinstance(effect, Needs | Requires))


def lacking(has: Traits, entry: Entry, grade: int = 1) -> str:
    """What `entry` needs first and the character has not, such as "Vigor 3; you have 2", or ""."""
    for effect in demands(entry):
        if effect.second_grade and grade < 2:
            continue
        if isinstance(effect, Needs) and has.stats[effect.stat] < effect.rating:
            return f"{effect.stat.title()} {effect.rating}; you have {has.stats[effect.stat]}"
        if isinstance(effect, Requires) and effect.name and key(effect.name) not in has.names:
            return effect.name
    return ""


def unmet(has: Traits, entry: Entry, grade: int = 1) -> str:
    needed = lacking(has, entry, grade)
    return f"Needs {needed}" if needed else ""
