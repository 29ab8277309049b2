"""Makes random characters that make sense, by letting one concept guide the Stats, Boons, Edges and gear."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from random import Random
from typing import Any

from msgspec.structs import replace

from davegui.rules.basics.effects import Needs, Requires
from davegui.rules.basics.entries import Boon, Concept, Quality
from davegui.rules.basics.ids import new_id
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.stats import HIGHEST_RATING, STATS, Rank, Stats
from davegui.rules.basics.values import Refused, name_key, put_at
from davegui.rules.building import creation, suitability
from davegui.rules.building.review import ReviewNote, review
from davegui.rules.building.starting_gear import buy_starting_gear
from davegui.rules.character import figures
from davegui.rules.character.build import with_build
from davegui.rules.character.character import Character
from davegui.rules.character.gear_in_use import forbids
from davegui.rules.character.traits import at_creation, gives_craft, traits, why_unmet
from davegui.rules.setting.setting import Setting, find_entry, offered_entries, offered_of_type

ATTEMPTS = 25
CONCEPT_WEIGHT = 12  # how much likelier something is when the concept names it
SAMPLE_SIZE = 200  # from a longer list, only this many entries are considered for each pick


def random_character(setting: Setting, rank: Rank, rng: Random, rules: Numbers | None = None) -> Character:
    """Return a complete random character of this rank, with a new id. `rules` replaces the Setting's numbers."""
    blank = Character(setting=setting.name, setting_id=setting.id, rules=rules or setting.rules, rank=rank)
    return replace(finish_at_random(blank, setting, rng), id=new_id(rng))


def finish_at_random(character: Character, setting: Setting, rng: Random) -> Character:
    """Make every open choice at random, and keep those already made. Earned Qualities are left for the player.

    Refuse if the Setting offers too little to finish the character.
    """
    old_problems = {note for note in review(character) if note.problem}
    new_notes: list[ReviewNote] = []
    fallbacks: list[tuple[int, Character]] = []
    for _ in range(ATTEMPTS):
        attempt = _fill_open_choices(character, setting, rng)
        new_notes = [
            note for note in review(attempt) if note not in old_problems and note.section not in ("forge", "play")
        ]
        if not new_notes:
            return attempt
        if old_problems and all(note.problem for note in new_notes):
            fallbacks.append((len(new_notes), attempt))
    # A problem that the character already had may be worded differently now. That is not the Setting's fault.
    if fallbacks:
        return min(fallbacks, key=lambda each: each[0])[1]
    still_open = " ".join(note.text for note in new_notes)
    raise Refused(f"The Setting {setting.name} has too little to finish this character. Still open: {still_open}")


def _fill_open_choices(character: Character, setting: Setting, rng: Random) -> Character:
    """Make one attempt at every open choice. The result may still be incomplete or illegal."""
    concept = _with_preferred_stats(
        find_entry(setting, "concepts", character.concept) or _choose_concept(character, setting, rng), rng
    )
    if not character.name.strip():
        character = replace(character, name=random_name(setting, rng))
    if not character.concept.strip():
        character = replace(character, concept=concept.name, art=character.art or concept.art)
    character = _assign_boon_stats(with_species_and_stats(character, setting, concept, rng))
    if boon := _main_boon(setting, concept):
        character = _take_main_boon(character, setting, boon)
    character = _assign_boon_stats(
        _spend_picks(character, "boons", list(offered_entries(setting, "boons").values()), concept.boons, rng)
    )
    crafts = offered_entries(setting, "crafts")
    edges = [edge for edge in offered_entries(setting, "edges").values() if crafts or not gives_craft(edge, 2)]
    character = _spend_picks(character, "edges", edges, concept.edges, rng)
    character = with_craft(character, setting, concept, rng)
    secrets = list(offered_entries(setting, "secrets").values())
    character = _spend_picks(character, "secrets", secrets, concept.secrets, rng)
    character = _answer_choices(character, concept, rng)
    character = _choose_languages(character, setting, rng)
    return buy_starting_gear(character, setting, concept, rng)


def with_craft(character: Character, setting: Setting, concept: Concept, rng: Random) -> Character:
    """Choose a Strangecraft if the character needs one: that of the concept's first Secret, or else a random one."""
    crafts = list(offered_entries(setting, "crafts").values())
    if not traits(character).craft_grade or character.build.craft or not crafts:
        return character
    secret = find_entry(setting, "secrets", concept.secrets[0]) if concept.secrets else None
    return creation.choose_craft(
        character, (secret and find_entry(setting, "crafts", secret.craft)) or rng.choice(crafts)
    )


def _with_preferred_stats(concept: Concept, rng: Random) -> Concept:
    """Return the concept, with two random Stats as its preferred ones if it lists none."""
    return concept if concept.stats else replace(concept, stats=tuple(rng.sample(STATS, 2)))


def random_name(setting: Setting, rng: Random) -> str:
    """Return a random given name and family name from the Setting's lists."""
    return " ".join(rng.choice(names) for names in (setting.given_names, setting.family_names) if names)


def random_item_name(character: Character, setting: Setting, rng: Random) -> str:
    """Return a random name for a Trademark Item that none of the character's gear has yet."""
    used = {name_key(item.name) for item in character.build.gear}
    names = [each for each in setting.legend_names if name_key(each) not in used]
    if not names:
        raise Refused(f"The Setting {setting.name} has no more item names to suggest.")
    return rng.choice(names)


def _choose_concept(character: Character, setting: Setting, rng: Random) -> Concept:
    """Return a random concept, favouring those that suit what the character has already chosen.

    For a blank character, it can be any concept whose first Boon is useful.
    """
    concepts = list(offered_of_type(setting, Concept).values()) or [Concept(name="Adventurer")]
    names = traits(character).names
    best = max(character.build.stats[stat] for stat in STATS)

    def suits(concept: Concept) -> bool:
        boon = _main_boon(setting, concept)
        main_stat_is_best = not concept.stats or character.build.stats[concept.stats[0]] == best
        return main_stat_is_best and (boon is None or suitability.suits(character, boon))

    def score(concept: Concept) -> int:
        stat_score = sum(character.build.stats[stat] - 1 for stat in concept.stats[:2])
        return stat_score + sum(name_key(each) in names for each in (*concept.boons, *concept.edges))

    concepts = [concept for concept in concepts if suits(concept)] or concepts
    return rng.choices(concepts, [3 ** score(concept) for concept in concepts])[0]


@lru_cache(maxsize=8)
def _affordable_stats(rules: Numbers, points: int) -> list[tuple[Stats, int]]:
    """Return every set of Stats that costs at most `points`, each with its cost."""
    combinations = (Stats(*ratings) for ratings in product(range(1, HIGHEST_RATING + 1), repeat=len(STATS)))
    return [(stats, cost) for stats in combinations if (cost := creation.points_spent(rules, stats)) <= points]


def _concept_mismatches(character: Character, stats: Stats, concept: Concept, boon: Boon | None) -> int:
    """Count the ways in which `stats` fail the concept: its main Stat is not the best, or its Boon is not allowed."""
    mismatches = sum(stats[main_stat] < stats[stat] for main_stat in concept.stats[:1] for stat in STATS)
    if boon:
        mismatches += sum(stats[need.stat] < need.rating for need in boon.effects_of(Needs))
        mismatches += bool(boon.stat and not character.rules.boon_cap(stats[boon.stat]))
    return mismatches


def with_species_and_stats(character: Character, setting: Setting, concept: Concept, rng: Random) -> Character:
    """Choose the Stats, and a Species too if the character has none.

    The Species is one whose requirements can be met and whose free entries are not already chosen. A Species that also
    suits the concept is preferred.
    """
    boon = _main_boon(setting, concept)
    species = [] if character.build.species else list(offered_entries(setting, "species").values())
    legal = []
    for each in rng.sample(species, len(species)):
        candidate = _choose_stats(creation.choose_species(character, setting, each), concept, boon, rng)
        free_entries = (*candidate.build.species_boons, *candidate.build.species_edges)
        already_chosen = {name_key(entry.name) for entry in free_entries} & traits(character).names
        if why_unmet(traits(at_creation(candidate)), each) or already_chosen:
            continue
        useful = all(suitability.suits(character, entry) for entry in free_entries)
        forbids_gear = any(forbids(each, item) for item in character.build.gear)
        if useful and not forbids_gear and not _concept_mismatches(character, candidate.build.stats, concept, boon):
            return candidate
        legal.append(candidate)
    if legal:
        return legal[0]
    if species:
        character = creation.choose_species(character, setting, rng.choice(species))
    return _choose_stats(character, concept, boon, rng)


def _choose_stats(character: Character, concept: Concept, boon: Boon | None, rng: Random) -> Character:
    """Spend the remaining Stat points, and lower no Stat.

    In order of importance: break the fewest rules, spend the most points, suit the concept, and vary at random.
    """
    highest = {stat: creation.highest_rating(character, stat) for stat in STATS}
    options = [
        (stats, cost)
        for stats, cost in _affordable_stats(character.rules, character.rules.of_rank(character.rank, "points"))
        if all(character.build.stats[stat] <= stats[stat] <= highest[stat] for stat in STATS)
    ]
    if not options:
        return character
    chosen = (character.build.species, *character.build.boons, *character.build.edges)
    needs = [need for entry in chosen if entry for need in entry.effects_of(Needs)]
    boon_counts = traits(at_creation(character)).boons_of
    energy_bought = traits(character).energy_bought
    weights = dict(zip(concept.stats, (1.5, 0.9, 0.4), strict=False))

    def broken_rules(stats: Stats) -> int:
        past_cap = (
            energy_bought
            and stats.vigor * character.rules.energy_per_vigor + energy_bought > figures.energy_cap(character)
        )
        over_boon_cap = sum(character.rules.boon_cap(stats[stat]) < boon_counts[stat] for stat in STATS)
        return past_cap + over_boon_cap + sum(stats[need.stat] < need.rating for need in needs)

    def preference(option: tuple[Stats, int]) -> tuple[int, int, int, float]:
        # Spend all that can be spent. The square root keeps most characters away from 5, 3, 1, 1.
        stats, cost = option
        score = sum((1 + weights.get(stat, 0)) * stats[stat] ** 0.5 for stat in STATS)
        return (
            -broken_rules(stats),
            cost,
            -_concept_mismatches(character, stats, concept, boon),
            score + rng.random() * 1.2,
        )

    return with_build(character, stats=max(options, key=preference)[0])


def _assign_boon_stats(character: Character) -> Character:
    """Give each Boon that was written without a Stat to the Stat that has the most room for it."""
    for path, entry in creation.held_entries(character):
        if isinstance(entry, Boon) and entry.stat is None:
            owned = traits(at_creation(character) if "boons" in path else character)
            room = {stat: character.rules.boon_cap(owned.stats[stat]) - owned.boons_of[stat] for stat in STATS}
            character = put_at(character, (*path, "stat"), max(STATS, key=room.__getitem__))
    return character


def _main_boon(setting: Setting, concept: Concept) -> Boon | None:
    """Return the concept's first Boon, which defines it, as Doctor defines a doctor."""
    boon: Boon | None = find_entry(setting, "boons", concept.boons[0]) if concept.boons else None
    return boon


def _take_main_boon(character: Character, setting: Setting, boon: Boon, depth: int = 0) -> Character:
    """Take the Boons that `boon` requires and then `boon` itself. If that is not possible, take nothing."""
    with_required = character
    if depth < creation.picks_left(character, "boons"):
        for required in boon.effects_of(Requires):
            if required_boon := find_entry(setting, "boons", required.name):
                with_required = _take_main_boon(with_required, setting, required_boon, depth + 1)
    return (
        character
        if creation.why_not_take(with_required, "boons")(boon)
        else creation.take(with_required, "boons", boon)
    )


def _spend_picks(
    character: Character, pick: creation.Pick, entries: list[Any], favoured: Iterable[str], rng: Random
) -> Character:
    """Spend the remaining picks on random legal entries, preferring suitable ones and those named in `favoured`."""
    favoured_keys = {name_key(each) for each in favoured}
    while creation.picks_left(character, pick) > 0:
        why_not = creation.why_not_take(character, pick)
        sample = rng.sample(entries, SAMPLE_SIZE) if len(entries) > SAMPLE_SIZE else entries
        legal = [entry for entry in sample if not why_not(entry)] or [entry for entry in entries if not why_not(entry)]
        if not legal:
            break
        # This is a weighted shuffle, so that only the first few entries have to be checked for suitability.
        legal.sort(key=lambda entry: rng.expovariate(CONCEPT_WEIGHT if name_key(entry.name) in favoured_keys else 1))
        chosen = next((entry for entry in legal if suitability.suits(character, entry)), legal[0])
        character = creation.take(character, pick, chosen)
    return character


def _answer_choices(character: Character, concept: Concept, rng: Random) -> Character:
    """Answer each open Choice as the concept does, or else at random. Qualities are left for the player.

    Copies of one entry get the same answer.
    """
    held = creation.held_entries(character)
    answers = {name_key(entry.name): entry.choice for _, entry in held if entry.choice.strip()}
    for path, entry in held:
        if entry.open_question and not isinstance(entry, Quality):
            options = entry.open_question.options or ("the Director's choice",)
            answer = rng.choice([option for option in options if option in concept.choices] or options)
            character = put_at(character, (*path, "choice"), answers.setdefault(name_key(entry.name), answer))
    return character


def _choose_languages(character: Character, setting: Setting, rng: Random) -> Character:
    """Fill the open language slots. The Setting's first language comes first, because everybody speaks it."""
    spoken = {name_key(language) for language in traits(character).languages}
    candidates = [*setting.languages[:1], *rng.sample(setting.languages[1:], len(setting.languages[1:]))]
    new = [language for language in candidates if name_key(language) not in spoken]
    open_slots = max(0, figures.languages_allowed(character) - len(character.build.languages))
    return with_build(character, languages=(*character.build.languages, *new[:open_slots]))
