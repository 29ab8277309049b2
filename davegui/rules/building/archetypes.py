"""Builds a complete starting character from one of a Setting's concepts, with the same result every time."""

import re
from collections.abc import Iterable
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from davegui.rules.basics.entries import CONCEPT_LISTS, Concept, Species
from davegui.rules.basics.stats import Stats
from davegui.rules.basics.values import MAX_NUMBER, clamp, name_key
from davegui.rules.basics.words import search_form
from davegui.rules.building import creation, equipment, random_characters, setting_updates, suitability
from davegui.rules.building.starting_gear import buy_concept_gear
from davegui.rules.character import figures
from davegui.rules.character.build import with_build
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits, why_unmet
from davegui.rules.setting.setting import Setting, find_entry, offered_of_type

_STOP_WORDS = frozenset({"and", "the", "for", "with", "from", "who", "that", "his", "her", "their"})


def _with_stats(character: Character, setting: Setting, concept: Concept, rng: Random) -> Character:
    """Give the character the concept's ratings. If it has none, or the rules do not allow them, choose similar ones."""
    rated = with_build(character, stats=Stats(**dict(zip(concept.stats, concept.ratings, strict=False))))
    species = rated.build.species
    if creation.points_left(rated) < 0 or (species and why_unmet(traits(rated), species)):
        rated = character
    return random_characters.with_species_and_stats(rated, setting, concept, rng)


def _take_named(character: Character, setting: Setting, pick: creation.Pick, names: Iterable[str]) -> Character:
    """Take each of the named entries that is legal and of some use to the character, until the picks run out."""
    for name in names:
        entry = find_entry(setting, pick, name)
        if entry and not creation.why_not_take(character, pick)(entry) and not suitability.is_useless(character, entry):
            character = creation.take(character, pick, entry)
    return character


@lru_cache(maxsize=64)
def _built(blank: Character, setting: Setting, concept: Concept) -> Character:
    """Build the archetype on a blank character. The concept's id is the random seed, so the result never varies."""
    rng = Random(concept.identity)
    character = _with_stats(replace(blank, name=concept.name, concept=concept.name), setting, concept, rng)
    character = _take_named(character, setting, "boons", concept.boons)
    character = _take_named(character, setting, "edges", concept.edges)
    character = random_characters.with_craft(character, setting, concept, rng)
    character = _take_named(character, setting, "secrets", concept.secrets)
    character = with_build(character, languages=concept.languages[: figures.languages_allowed(character)])
    return random_characters.finish_at_random(buy_concept_gear(character, setting, concept, rng), setting, rng)


def _players_species(character: Character, setting: Setting) -> Species | None:
    """Return the character's Species if the player chose it, or None if it came with an archetype.

    A character does not record which it was. It counts as an archetype's if the character has that archetype's Species,
    and also its name or its Stats.
    """
    species = character.build.species
    for concept in offered_of_type(setting, Concept).values():
        ratings = tuple(character.build.stats[stat] for stat in concept.stats)
        looks_taken = name_key(concept.name) == name_key(character.concept) or (ratings and ratings == concept.ratings)
        if species and looks_taken and name_key(concept.species) == name_key(species.name):
            return None
    return species


def built(character: Character, setting: Setting, concept: Concept) -> Character:
    """Return the archetype as a complete character of the same rank as `character`.

    A Species that the player chose is kept. A concept that names no Species gets the Setting's first.
    """
    species = (
        _players_species(character, setting)
        or find_entry(setting, "species", concept.species)
        or next(iter(offered_of_type(setting, Species).values()), None)
    )
    blank = replace(setting_updates.blank_like(character), player="")
    return _built(creation.choose_species(blank, setting, species), setting, concept)


def take(character: Character, setting: Setting, concept: Concept) -> Character:
    """Replace the character's choices with the archetype's.

    The player's own concept, emblem and languages stay, and so do the XP and the money that the character has earned.
    """
    archetype = built(character, setting, concept)
    own_concept = character.concept.strip() and find_entry(setting, "concepts", character.concept) is None
    own_languages = character.build.languages if set(character.build.languages) - set(setting.languages) else ()
    other_languages = [
        language for language in archetype.build.languages if name_key(language) not in map(name_key, own_languages)
    ]
    mine = character.build
    payments = (*equipment.earnings(character), *archetype.build.payments)
    build = replace(
        archetype.build,
        languages=(*own_languages, *other_languages[: max(0, len(archetype.build.languages) - len(own_languages))]),
        awards=mine.awards,
        purchases=mine.purchases,
        wishes=mine.wishes,
        spares=mine.spares,
        payments=payments,
        money_change=clamp(sum(payment.amount for payment in payments), -MAX_NUMBER),
    )
    own_emblem = character.art not in ("", *(each.art for each in setting.concepts))
    return replace(
        character,
        concept=character.concept if own_concept else concept.name,
        art=character.art if own_emblem else concept.art,
        build=build,
    )


def is_taken(character: Character, setting: Setting, concept: Concept) -> bool:
    """Return whether the character has exactly the archetype's Stats, Boons and Edges."""
    mine, archetype = character.build, built(character, setting, concept).build
    return (mine.stats, mine.boons, mine.edges) == (archetype.stats, archetype.boons, archetype.edges)


def suited(character: Character, setting: Setting) -> frozenset[str]:
    """Return the name keys of the Boons, Edges, Secrets and gear that suit the character's concept.

    They come from the archetype of that name or, if there is none, from each archetype that shares a word with it.
    """
    words = concept_words(character)
    exact = find_entry(setting, "concepts", character.concept)
    similar = (
        [exact] if exact else [each for each in offered_of_type(setting, Concept).values() if words & _words(each.name)]
    )
    return frozenset(name_key(name) for each in similar for field in CONCEPT_LISTS for name in getattr(each, field))


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w{3,}", search_form(text))) - _STOP_WORDS


def concept_words(character: Character) -> frozenset[str]:
    """Return the words of the character's concept, without little words such as "of" and "the"."""
    return _words(character.concept)
