"""Random characters that hang together: a concept leans the Stats, the Boons, the Edges and the gear."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from random import Random
from typing import Any

from msgspec.structs import replace

from davegui.rules.basics.effects import Needs, Requires
from davegui.rules.basics.entries import Boon, Concept
from davegui.rules.basics.identity import new_id
from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.stats import BEST, STATS, Rank, Stats
from davegui.rules.basics.values import Refused, key, put_at
from davegui.rules.building import creation, sense
from davegui.rules.building.outfit import outfit
from davegui.rules.building.review import Note, review
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.character.kit import rules_out
from davegui.rules.character.traits import at_creation, gives_craft, traits, unmet
from davegui.rules.setting.setting import Setting, find, offered, on_offer

ATTEMPTS = 25
FAVOUR = 12  # how much likelier something is when the concept names it
SAMPLE = 200  # of a longer list, only this many are weighed at a time


def surprise(setting: Setting, rank: Rank, rng: Random, rules: Numbers | None = None) -> Character:
    blank = Character(setting=setting.name, setting_id=setting.id, rules=rules or setting.rules, rank=rank)
    return replace(finish(blank, setting, rng), id=new_id(rng))


def finish(character: Character, setting: Setting, rng: Random) -> Character:
    """Fill what is open and keep every choice. Placing earned Qualities is left to the player."""
    known = {note for note in review(character) if note.problem}
    left: list[Note] = []
    filled: list[tuple[int, Character]] = []
    for _ in range(ATTEMPTS):
        done = _attempt(character, setting, rng)
        left = [note for note in review(done) if note not in known and note.section not in ("forge", "play")]
        if not left:
            return done
        if known and all(note.problem for note in left):
            filled.append((len(left), done))
    # A problem that was there before may read differently now, and is no fault of the Setting.
    if filled:
        return min(filled, key=lambda each: each[0])[1]
    still_open = " ".join(note.text for note in left)
    raise Refused(f"The Setting {setting.name} has too little to finish this character. Still open: {still_open}")


def _attempt(character: Character, setting: Setting, rng: Random) -> Character:
    concept = _leaning(find(setting, "concepts", character.concept) or _nearest(character, setting, rng), rng)
    character = replace(character, name=character.name if character.name.strip() else name(setting, rng))
    character = replace(character, concept=character.concept if character.concept.strip() else concept.name)
    character = _boon_stats(_species_and_stats(character, setting, concept, rng))
    if boon := _signature(setting, concept):
        character = _take_signature(character, setting, boon)
    character = _boon_stats(_picks(character, "boons", list(offered(setting, "boons").values()), concept.boons, rng))
    crafts = list(offered(setting, "crafts").values())
    edges = [edge for edge in offered(setting, "edges").values() if crafts or not gives_craft(edge, 2)]
    character = _picks(character, "edges", edges, concept.edges, rng)
    if traits(character).craft_grade and character.craft is None and crafts:
        character = creation.choose_craft(character, rng.choice(crafts))
    character = _picks(character, "secrets", list(offered(setting, "secrets").values()), (), rng)
    return outfit(_languages(_answers(character, rng), setting, rng), setting, concept, rng)


def stats_for(character: Character, setting: Setting, concept: Concept, rng: Random) -> Stats:
    """One draw of those that `finish` would give."""
    return _species_and_stats(character, setting, _leaning(concept, rng), rng).stats


def _leaning(concept: Concept, rng: Random) -> Concept:
    return concept if concept.stats else replace(concept, stats=tuple(rng.sample(STATS, 2)))


def name(setting: Setting, rng: Random) -> str:
    return " ".join(rng.choice(names) for names in (setting.given_names, setting.family_names) if names)


def legend_name(character: Character, setting: Setting, rng: Random) -> str:
    used = {key(item.name) for item in character.gear}
    names = [each for each in setting.legend_names if key(each) not in used]
    if not names:
        raise Refused(f"The Setting {setting.name} has no more names of legend to suggest.")
    return rng.choice(names)


def _nearest(character: Character, setting: Setting, rng: Random) -> Concept:
    """A concept that suits what is chosen already; any whose first Boon is of use, for a blank character."""
    concepts = list(on_offer(setting, Concept).values()) or [Concept(name="Adventurer")]
    names = traits(character).names
    best = max(character.stats[stat] for stat in STATS)

    def suits(concept: Concept) -> bool:
        boon = _signature(setting, concept)
        return all(character.stats[stat] == best for stat in concept.stats[:1]) and (
            boon is None or sense.suits(character, boon)
        )

    def fit(concept: Concept) -> int:
        leaning = sum(character.stats[stat] - 1 for stat in concept.stats[:2])
        return leaning + sum(key(each) in names for each in (*concept.boons, *concept.edges))

    concepts = [concept for concept in concepts if suits(concept)] or concepts
    return rng.choices(concepts, [3 ** fit(concept) for concept in concepts])[0]


@lru_cache(maxsize=8)
def _spreads(rules: Numbers, points: int) -> list[tuple[Stats, int]]:
    every = (Stats(*ratings) for ratings in product(range(1, BEST + 1), repeat=len(STATS)))
    return [(stats, cost) for stats in every if (cost := creation.points_spent(rules, stats)) <= points]


def _misfits(character: Character, stats: Stats, concept: Concept, boon: Boon | None) -> int:
    """In how many ways the Stats fail the concept: its lead Stat is not the best, or its first Boon is out of reach."""
    found = sum(stats[lead] < stats[stat] for lead in concept.stats[:1] for stat in STATS)
    if boon:
        found += sum(stats[need.stat] < need.rating for need in boon.each(Needs))
        found += bool(boon.stat and not character.rules.cap(stats[boon.stat]))
    return found


def _species_and_stats(character: Character, setting: Setting, concept: Concept, rng: Random) -> Character:
    """A Species whose demands can be met and whose gifts are not chosen already; if any suits the concept, that."""
    boon = _signature(setting, concept)
    species = [] if character.species else list(offered(setting, "species").values())
    legal = []
    for each in rng.sample(species, len(species)):
        trial = _stats(creation.choose_species(character, setting, each), concept, boon, rng)
        gifts = (*trial.species_boons, *trial.species_edges)
        if (
            not unmet(traits(at_creation(trial)), each)
            and not {key(gift.name) for gift in gifts} & traits(character).names
        ):
            sensible = all(sense.suits(character, gift) for gift in gifts) and not any(
                rules_out(each, it) for it in character.gear
            )
            if sensible and not _misfits(character, trial.stats, concept, boon):
                return trial
            legal.append(trial)
    if legal:
        return legal[0]
    return _stats(
        creation.choose_species(character, setting, rng.choice(species)) if species else character, concept, boon, rng
    )


def _stats(character: Character, concept: Concept, boon: Boon | None, rng: Random) -> Character:
    highest = {stat: creation.highest_rating(character, stat) for stat in STATS}
    spreads = [
        (stats, cost)
        for stats, cost in _spreads(character.rules, character.rules.of_rank(character.rank, "points"))
        if all(character.stats[stat] <= stats[stat] <= highest[stat] for stat in STATS)
    ]
    if not spreads:
        return character
    needs = [
        need
        for entry in (*filter(None, [character.species]), *character.boons, *character.edges)
        for need in entry.each(Needs)
    ]
    held = traits(at_creation(character)).boons_of
    bought = traits(character).energy_bought
    lean = dict(zip(concept.stats, (1.5, 0.9, 0.4), strict=False))

    def faults(stats: Stats) -> int:
        past_cap = bought and stats.vigor * character.rules.energy_per_vigor + bought > figures.energy_cap(character)
        crowded = sum(character.rules.cap(stats[stat]) < held[stat] for stat in STATS)
        return past_cap + crowded + sum(stats[need.stat] < need.rating for need in needs)

    def appeal(spread: tuple[Stats, int]) -> tuple[int, int, int, float]:
        # Spend all that can be spent. The square root keeps most characters away from 5, 3, 1, 1.
        stats, cost = spread
        suits = sum((1 + lean.get(stat, 0)) * stats[stat] ** 0.5 for stat in STATS)
        return -faults(stats), cost, -_misfits(character, stats, concept, boon), suits + rng.random() * 1.2

    return replace(character, stats=max(spreads, key=appeal)[0])


def _boon_stats(character: Character) -> Character:
    """A Boon that was written without a Stat goes to the one with the most room."""
    for address, entry in creation.held_entries(character):
        if isinstance(entry, Boon) and entry.stat is None:
            has = traits(at_creation(character) if address[0] == "boons" else character)
            room = {stat: character.rules.cap(has.stats[stat]) - has.boons_of[stat] for stat in STATS}
            character = put_at(character, (*address, "stat"), max(STATS, key=room.__getitem__))
    return character


def _signature(setting: Setting, concept: Concept) -> Boon | None:
    """The concept's first Boon, which is what makes a doctor a doctor."""
    boon: Boon | None = find(setting, "boons", concept.boons[0]) if concept.boons else None
    return boon


def _take_signature(character: Character, setting: Setting, boon: Boon, depth: int = 0) -> Character:
    """After the Boons that it requires, if all can be had."""
    trial = character
    for required in boon.each(Requires) if depth < creation.picks_left(character, "boons") else ():
        if first := find(setting, "boons", required.name):
            trial = _take_signature(trial, setting, first, depth + 1)
    return character if creation.why_not_take(trial, "boons")(boon) else creation.take(trial, "boons", boon)


def _picks(
    character: Character, pick: creation.Pick, entries: list[Any], favoured: Iterable[str], rng: Random
) -> Character:
    liked = {key(each) for each in favoured}
    while creation.picks_left(character, pick) > 0:
        why_not = creation.why_not_take(character, pick)
        few = rng.sample(entries, SAMPLE) if len(entries) > SAMPLE else entries
        legal = [entry for entry in few if not why_not(entry)] or [entry for entry in entries if not why_not(entry)]
        if not legal:
            break
        # A weighted shuffle, so that only the first few have to be judged.
        legal.sort(key=lambda entry: rng.expovariate(FAVOUR if key(entry.name) in liked else 1))
        character = creation.take(
            character, pick, next((entry for entry in legal if sense.suits(character, entry)), legal[0])
        )
    return character


def _answers(character: Character, rng: Random) -> Character:
    held = creation.held_entries(character)
    answers = {key(entry.name): entry.choice for _, entry in held if entry.choice.strip()}
    for address, entry in held:
        if entry.question and not entry.choice.strip() and address[0] != "gear":
            answer = rng.choice(entry.question.options or ("the Director's choice",))
            character = put_at(character, (*address, "choice"), answers.setdefault(key(entry.name), answer))
    return character


def _languages(character: Character, setting: Setting, rng: Random) -> Character:
    """The Setting's first language is the one that everybody speaks."""
    spoken = {key(language) for language in traits(character).languages}
    others = [*setting.languages[:1], *rng.sample(setting.languages[1:], len(setting.languages[1:]))]
    new = [language for language in others if key(language) not in spoken]
    return replace(
        character,
        languages=(
            *character.languages,
            *new[: max(0, figures.languages_allowed(character) - len(character.languages))],
        ),
    )
