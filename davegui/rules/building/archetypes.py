"""A Setting's concept as a whole character to start from, the same every time."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from davegui.rules.basics.entries import Concept, Gear, Species
from davegui.rules.basics.spelling import folded
from davegui.rules.basics.values import key
from davegui.rules.building import creation, equipment, generate, sense, updates
from davegui.rules.building.outfit import outfit
from davegui.rules.character.character import Character
from davegui.rules.setting.setting import Setting, find, on_offer

# What an archetype decides. All the rest stays the player's.
_DECIDED = (
    "species",
    "species_boons",
    "species_edges",
    "stats",
    "boons",
    "edges",
    "craft",
    "secrets",
    "gear",
    "money_change",
)
_DRAWS = 12  # of Stats, in search of some that have room for every listed Boon
_LITTLE_WORDS = frozenset({"and", "the", "for", "with", "from", "who", "that", "his", "her", "their"})


def _with_listed(character: Character, setting: Setting, pick: creation.Pick, names: Iterable[str]) -> Character:
    for entry in filter(None, (find(setting, pick, name) for name in names)):
        if creation.picks_left(character, pick) <= 0:
            break
        if not creation.why_not_take(character, pick)(entry) and sense.suits(character, entry):
            character = creation.take(character, pick, entry)
    return character


def _with_stats_and_boons(character: Character, setting: Setting, concept: Concept, rng: Random) -> Character:
    listed = (find(setting, "boons", name) for name in concept.boons)
    wanted = min(creation.picks_left(character, "boons"), sum(sense.suits(character, boon) for boon in listed if boon))
    trials = []
    for _ in range(_DRAWS):
        rated = replace(character, stats=generate.stats_for(character, setting, concept, rng))
        trials.append(_with_listed(rated, setting, "boons", concept.boons))
        if len(trials[-1].boons) >= wanted:
            break
    return max(trials, key=lambda trial: len(trial.boons))


def _kindred_boons(setting: Setting, concept: Concept) -> list[str]:
    """Those that other concepts list beside this one's, the closest first."""
    own = set(map(key, concept.boons))
    closeness: Counter[str] = Counter()
    for other in on_offer(setting, Concept).values():
        names = [key(name) for name in other.boons]
        if shared := len(own.intersection(names)):
            closeness.update({name: shared**2 for name in names if name not in own})
    return [name for name, _ in closeness.most_common()]


def _with_kit(character: Character, setting: Setting, concept: Concept, rng: Random) -> Character:
    """A concept that lists a weapon of use gets no other, unless a Boon calls for one: a scholar has no long gun."""
    full = outfit(character, setting, concept, rng)
    listed: list[Gear] = [item for name in concept.gear if (item := find(setting, "gear", name))]
    character = full
    for index, item in reversed(list(enumerate(full.gear))):
        if item.kind == "weapon" and not any(map(item.is_same, listed)):
            character = equipment.sell(character, index)
    for item in listed:
        if (
            not any(map(item.is_same, character.gear))
            and sense.suits_gear(character, item)
            and not equipment.why_not_buy(character, item)
        ):
            character = equipment.buy(character, item)
    armed = any(item.kind == "weapon" for item in character.gear)
    served = all(sense.suits(character, boon) or not sense.suits(full, boon) for boon in character.boons)
    return character if armed and served and character.rank != "extra" else full


@lru_cache(maxsize=64)
def _built(blank: Character, setting: Setting, concept: Concept) -> Character:
    rng = Random(concept.identity)
    character = _with_stats_and_boons(replace(blank, name=concept.name, concept=concept.name), setting, concept, rng)
    character = _with_kit(_with_listed(character, setting, "edges", concept.edges), setting, concept, rng)
    return generate.finish(_with_listed(character, setting, "boons", _kindred_boons(setting, concept)), setting, rng)


def built(character: Character, setting: Setting, concept: Concept) -> Character:
    """Of the character's rank and Species, or failing that of the Setting's first."""
    species = character.species or next(iter(on_offer(setting, Species).values()), None)
    return _built(
        creation.choose_species(replace(updates.blank_like(character), player=""), setting, species), setting, concept
    )


def take(character: Character, setting: Setting, concept: Concept) -> Character:
    """A concept or languages that the player wrote are kept."""
    made = built(character, setting, concept)
    own_concept = character.concept.strip() and find(setting, "concepts", character.concept) is None
    own = character.languages if set(character.languages) - set(setting.languages) else ()
    more = [language for language in made.languages if key(language) not in map(key, own)]
    return replace(
        character,
        concept=character.concept if own_concept else concept.name,
        languages=(*own, *more[: max(0, len(made.languages) - len(own))]),
        **{name: getattr(made, name) for name in _DECIDED},
    )


def is_taken(character: Character, setting: Setting, concept: Concept) -> bool:
    made = built(character, setting, concept)
    return (character.stats, character.boons, character.edges) == (made.stats, made.boons, made.edges)


def suited(character: Character, setting: Setting) -> frozenset[str]:
    """The keys of the names that go with the concept: its archetype's, or those of any that shares a word with it."""
    words = concept_words(character)
    exact = find(setting, "concepts", character.concept)
    like = [exact] if exact else [each for each in on_offer(setting, Concept).values() if words & _words(each.name)]
    return frozenset(key(name) for each in like for name in (*each.boons, *each.edges, *each.gear))


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w{3,}", folded(text))) - _LITTLE_WORDS


def concept_words(character: Character) -> frozenset[str]:
    """Without the little ones, such as "of" and "the"."""
    return _words(character.concept)
