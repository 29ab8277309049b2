"""Builds a complete starting character from one of a Setting's concepts, with the same result every time."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from davegui.rules.basics.entries import Concept, Gear, Species
from davegui.rules.basics.values import name_key
from davegui.rules.basics.words import search_form
from davegui.rules.building import creation, equipment, random_characters, setting_updates, suitability
from davegui.rules.building.starting_gear import buy_starting_gear
from davegui.rules.character.build import with_build
from davegui.rules.character.character import Character
from davegui.rules.setting.setting import Setting, find_entry, offered_of_type

_STAT_ATTEMPTS = 12  # how many random sets of Stats to try, to find one with room for every Boon of the concept
_STOP_WORDS = frozenset({"and", "the", "for", "with", "from", "who", "that", "his", "her", "their"})


def _take_named(character: Character, setting: Setting, pick: creation.Pick, names: Iterable[str]) -> Character:
    """Take each of the named entries that is legal and suitable, until the picks run out."""
    for name in names:
        entry = find_entry(setting, pick, name)
        if entry is None:
            continue
        if creation.picks_left(character, pick) <= 0:
            break
        if not creation.why_not_take(character, pick)(entry) and suitability.suits(character, entry):
            character = creation.take(character, pick, entry)
    return character


def _with_stats_and_boons(character: Character, setting: Setting, concept: Concept, rng: Random) -> Character:
    """Try several random sets of Stats, and keep the one that allows the most of the concept's Boons."""
    listed = (find_entry(setting, "boons", name) for name in concept.boons)
    wanted = min(
        creation.picks_left(character, "boons"), sum(suitability.suits(character, boon) for boon in listed if boon)
    )
    attempts = []
    for _ in range(_STAT_ATTEMPTS):
        rated = with_build(character, stats=random_characters.random_stats(character, setting, concept, rng))
        attempts.append(_take_named(rated, setting, "boons", concept.boons))
        if len(attempts[-1].build.boons) >= wanted:
            break
    return max(attempts, key=lambda attempt: len(attempt.build.boons))


def _related_boons(setting: Setting, concept: Concept) -> list[str]:
    """Return the name keys of the Boons that other concepts list together with this one's, closest first."""
    own = set(map(name_key, concept.boons))
    closeness: Counter[str] = Counter()
    for other in offered_of_type(setting, Concept).values():
        names = [name_key(name) for name in other.boons]
        if shared := len(own.intersection(names)):
            closeness.update({name: shared**2 for name in names if name not in own})
    return [name for name, _ in closeness.most_common()]


def _with_gear(character: Character, setting: Setting, concept: Concept, rng: Random) -> Character:
    """Buy starting gear that keeps to the concept's own list where it can.

    A concept that lists a usable weapon gets no other, unless a Boon calls for one. So a scholar gets no long gun.
    """
    fully_equipped = buy_starting_gear(character, setting, concept, rng)
    listed: list[Gear] = [item for name in concept.gear if (item := find_entry(setting, "gear", name))]
    character = fully_equipped
    for item in fully_equipped.build.gear:
        if item.kind == "weapon" and not any(map(item.is_same, listed)):
            character = equipment.sell(character, item.item_id)
    for item in listed:
        if (
            not any(map(item.is_same, character.build.gear))
            and suitability.suits_gear(character, item)
            and not equipment.why_not_buy(character, item)
        ):
            character = equipment.buy(character, item)
    armed = any(item.kind == "weapon" for item in character.build.gear)
    boons_still_useful = all(
        suitability.suits(character, boon) or not suitability.suits(fully_equipped, boon)
        for boon in character.build.boons
    )
    return character if armed and boons_still_useful and character.rank != "extra" else fully_equipped


@lru_cache(maxsize=64)
def _built(blank: Character, setting: Setting, concept: Concept) -> Character:
    """Build the archetype on a blank character. The concept's id is the random seed, so the result never varies."""
    rng = Random(concept.identity)
    character = _with_stats_and_boons(replace(blank, name=concept.name, concept=concept.name), setting, concept, rng)
    character = _with_gear(_take_named(character, setting, "edges", concept.edges), setting, concept, rng)
    return random_characters.finish_at_random(
        _take_named(character, setting, "boons", _related_boons(setting, concept)), setting, rng
    )


def built(character: Character, setting: Setting, concept: Concept) -> Character:
    """Return the archetype as a complete character with the rank and Species of `character`.

    If `character` has no Species yet, the Setting's first Species is used.
    """
    species = character.build.species or next(iter(offered_of_type(setting, Species).values()), None)
    blank = replace(setting_updates.blank_like(character), player="")
    return _built(creation.choose_species(blank, setting, species), setting, concept)


def take(character: Character, setting: Setting, concept: Concept) -> Character:
    """Replace the character's choices with the archetype's. The player's own concept, emblem and languages stay."""
    archetype = built(character, setting, concept)
    own_concept = character.concept.strip() and find_entry(setting, "concepts", character.concept) is None
    own_languages = character.build.languages if set(character.build.languages) - set(setting.languages) else ()
    other_languages = [
        language for language in archetype.build.languages if name_key(language) not in map(name_key, own_languages)
    ]
    mine = character.build
    build = replace(
        archetype.build,
        languages=(*own_languages, *other_languages[: max(0, len(archetype.build.languages) - len(own_languages))]),
        awards=mine.awards,
        purchases=mine.purchases,
        wishes=mine.wishes,
        spares=mine.spares,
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
    archetype = built(character, setting, concept)
    return (character.build.stats, character.build.boons, character.build.edges) == (
        archetype.build.stats,
        archetype.build.boons,
        archetype.build.edges,
    )


def suited(character: Character, setting: Setting) -> frozenset[str]:
    """Return the name keys of the Boons, Edges and gear that suit the character's concept.

    They come from the archetype of that name or, if there is none, from each archetype that shares a word with it.
    """
    words = concept_words(character)
    exact = find_entry(setting, "concepts", character.concept)
    similar = (
        [exact] if exact else [each for each in offered_of_type(setting, Concept).values() if words & _words(each.name)]
    )
    return frozenset(name_key(name) for each in similar for name in (*each.boons, *each.edges, *each.gear))


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w{3,}", search_form(text))) - _STOP_WORDS


def concept_words(character: Character) -> frozenset[str]:
    """Return the words of the character's concept, without little words such as "of" and "the"."""
    return _words(character.concept)
