"""Random characters that hang together: a concept leans the Stats, the Boons, the Edges and the gear."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from random import Random
from typing import Any

from msgspec.structs import replace

from davegui.rules.basics.effects import Ability, Change, Knack, Needs, Power
from davegui.rules.basics.entries import Boon, Concept, Edge, Entry, Gear
from davegui.rules.basics.identity import new_id
from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.stats import BEST, STATS, Rank, Stats
from davegui.rules.basics.values import Refused, key, put_at
from davegui.rules.building import creation, equipment
from davegui.rules.building.review import Note, review
from davegui.rules.character import figures, qualities
from davegui.rules.character.character import Character
from davegui.rules.character.traits import at_creation, gives_craft, traits, unmet
from davegui.rules.setting.setting import Setting, find, offered

ATTEMPTS = 25
FAVOUR = 12  # how much likelier something is when the concept names it
SAMPLE = 200  # of a longer list, only this many are weighed at a time


def surprise(setting: Setting, rank: Rank, rng: Random, rules: Numbers | None = None) -> Character:
    blank = Character(setting=setting.name, setting_id=setting.id, rules=rules or setting.rules, rank=rank)
    return replace(finish(blank, setting, rng), id=new_id(rng))


def finish(c: Character, setting: Setting, rng: Random) -> Character:
    """Fill what is open and keep every choice. Placing earned Qualities is left to the player."""
    known = {note for note in review(c) if note.problem}
    left: list[Note] = []
    filled: list[tuple[int, Character]] = []
    for _ in range(ATTEMPTS):
        done = _attempt(c, setting, rng)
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


def _attempt(c: Character, setting: Setting, rng: Random) -> Character:
    concepts = list(offered(setting, "concepts").values()) or [Concept(name="Adventurer")]
    concept: Concept = find(setting, "concepts", c.concept) or _nearest(c, concepts, rng)
    if not concept.stats:
        concept = replace(concept, stats=tuple(rng.sample(STATS, 2)))
    c = replace(c, name=c.name if c.name.strip() else name(setting, rng))
    c = replace(c, concept=c.concept if c.concept.strip() else concept.name)
    c = _boon_stats(_species_and_stats(c, setting, concept, rng))
    c = _boon_stats(_picks(c, "boons", list(offered(setting, "boons").values()), concept.boons, rng))
    c = _picks(c, "edges", list(offered(setting, "edges").values()), concept.edges, rng)
    if traits(c).craft_grade and c.craft is None and (crafts := list(offered(setting, "crafts").values())):
        c = creation.choose_craft(c, rng.choice(crafts))
    c = _picks(c, "secrets", list(offered(setting, "secrets").values()), (), rng)
    return _gear(_languages(_answers(c, rng), setting, rng), setting, concept, rng)


def name(setting: Setting, rng: Random) -> str:
    return " ".join(rng.choice(names) for names in (setting.given_names, setting.family_names) if names)


def legend_name(c: Character, setting: Setting, rng: Random) -> str:
    used = {key(item.name) for item in c.gear}
    names = [each for each in setting.legend_names if key(each) not in used]
    if not names:
        raise Refused(f"The Setting {setting.name} has no more names of legend to suggest.")
    return rng.choice(names)


def _nearest(c: Character, concepts: list[Concept], rng: Random) -> Concept:
    """A concept that suits what is chosen already; any, for a blank character."""
    names = traits(c).names

    def fit(concept: Concept) -> int:
        leaning = sum(c.stats[stat] - 1 for stat in concept.stats[:2])
        return leaning + sum(key(each) in names for each in (*concept.boons, *concept.edges))

    return rng.choices(concepts, [3 ** fit(concept) for concept in concepts])[0]


@lru_cache(maxsize=8)
def _spreads(rules: Numbers, points: int) -> list[tuple[Stats, int]]:
    every = (Stats(*ratings) for ratings in product(range(1, BEST + 1), repeat=len(STATS)))
    return [(stats, cost) for stats in every if (cost := creation.points_spent(rules, stats)) <= points]


def _species_and_stats(c: Character, setting: Setting, concept: Concept, rng: Random) -> Character:
    """A Species whose demands can still be met, and whose gifts are not chosen already."""
    species = [] if c.species else list(offered(setting, "species").values())
    for each in rng.sample(species, len(species)):
        trial = _stats(creation.choose_species(c, setting, each), concept, rng)
        gifts = {key(gift.name) for gift in (*trial.species_boons, *trial.species_edges)}
        if not unmet(traits(at_creation(trial)), each) and not gifts & traits(c).names:
            return trial
    return _stats(creation.choose_species(c, setting, rng.choice(species)) if species else c, concept, rng)


def _stats(c: Character, concept: Concept, rng: Random) -> Character:
    highest = {stat: creation.highest_rating(c, stat) for stat in STATS}
    spreads = [
        (stats, cost)
        for stats, cost in _spreads(c.rules, c.rules.of_rank(c.rank, "points"))
        if all(c.stats[stat] <= stats[stat] <= highest[stat] for stat in STATS)
    ]
    if not spreads:
        return c
    needs = [need for entry in (*filter(None, [c.species]), *c.boons, *c.edges) for need in entry.each(Needs)]
    held = traits(at_creation(c)).boons_of
    bought = traits(c).energy_bought
    lean = dict(zip(concept.stats, (1.5, 0.9, 0.4), strict=False))

    def faults(stats: Stats) -> int:
        past_cap = bought and stats.vigor * c.rules.energy_per_vigor + bought > figures.energy_cap(c)
        crowded = sum(c.rules.cap(stats[stat]) < held[stat] for stat in STATS)
        return past_cap + crowded + sum(stats[need.stat] < need.rating for need in needs)

    def appeal(spread: tuple[Stats, int]) -> tuple[int, int, float]:
        # Spend all that can be spent. The square root keeps most characters away from 5, 3, 1, 1.
        stats, cost = spread
        suits = sum((1 + lean.get(stat, 0)) * stats[stat] ** 0.5 for stat in STATS)
        return -faults(stats), cost, suits + rng.random() * 1.2

    return replace(c, stats=max(spreads, key=appeal)[0])


def _boon_stats(c: Character) -> Character:
    """A Boon that was written without a Stat goes to the one with the most room."""
    for address, entry in creation.held_entries(c):
        if isinstance(entry, Boon) and entry.stat is None:
            has = traits(at_creation(c) if address[0] == "boons" else c)
            room = {stat: c.rules.cap(has.stats[stat]) - has.boons_of[stat] for stat in STATS}
            c = put_at(c, (*address, "stat"), max(STATS, key=room.__getitem__))
    return c


def _for_stars(entry: Entry) -> bool:
    """Whether all that it gives runs on Spark or Energy, which only Stars have."""
    if isinstance(entry, Edge) and gives_craft(entry):
        return True
    gains = [bool(ability.spark or ability.energy) for ability in entry.each(Ability)]
    gains += [change.number in ("energy", "energy-cap", "energy-price", "spark") for change in entry.each(Change)]
    return bool(gains) and all(gains) and not entry.each(Knack) and not entry.each(Power)


def _picks(c: Character, pick: creation.Pick, entries: list[Any], favoured: Iterable[str], rng: Random) -> Character:
    liked = {key(each) for each in favoured}
    while creation.picks_left(c, pick) > 0:
        why_not = creation.why_not_take(c, pick)
        few = rng.sample(entries, SAMPLE) if len(entries) > SAMPLE else entries
        legal = [entry for entry in few if not why_not(entry)] or [entry for entry in entries if not why_not(entry)]
        if not legal:
            break
        legal = [entry for entry in legal if c.rank == "star" or not _for_stars(entry)] or legal
        weights = [FAVOUR if key(entry.name) in liked else 1 for entry in legal]
        c = creation.take(c, pick, rng.choices(legal, weights)[0])
    return c


def _answers(c: Character, rng: Random) -> Character:
    held = creation.held_entries(c)
    answers = {key(entry.name): entry.choice for _, entry in held if entry.choice.strip()}
    for address, entry in held:
        if entry.question and not entry.choice.strip() and address[0] != "gear":
            answer = rng.choice(entry.question.options or ("the Director's choice",))
            c = put_at(c, (*address, "choice"), answers.setdefault(key(entry.name), answer))
    return c


def _languages(c: Character, setting: Setting, rng: Random) -> Character:
    """The Setting's first language is the one that everybody speaks."""
    spoken = {key(language) for language in traits(c).languages}
    others = [*setting.languages[:1], *rng.sample(setting.languages[1:], len(setting.languages[1:]))]
    new = [language for language in others if key(language) not in spoken]
    return replace(c, languages=(*c.languages, *new[: max(0, figures.languages_allowed(c) - len(c.languages))]))


def _gear(c: Character, setting: Setting, concept: Concept, rng: Random) -> Character:
    if c.gear:
        return c
    shop: list[Gear] = list(offered(setting, "gear").values())
    kit: list[Gear] = [item for each in concept.gear if (item := find(setting, "gear", each))]
    trained = [k.effect.roll for k in figures.active(c, Knack) if k.effect.roll in ("close", "ranged")]
    stats = traits(c).stats
    reach = trained[0] if trained else "close" if stats[c.rules.close_stat] > stats[c.rules.ranged_stat] else "ranged"
    arms = [item for item in shop if item.kind == "weapon" and item.range == reach and item.price <= figures.money(c)]
    if arms and not any(item.kind == "weapon" and (item.range == reach or not trained) for item in kit):
        kit.insert(0, rng.choice(arms))
    if c.rank == "extra":
        kit = [item for item in kit if item.kind in qualities.FORGEABLE][:2]
    elif c.rules.survival:
        kit += [item for item in shop if item.use == "ration"][:1] * 2 * figures.rations_per_day(c)
    for item in kit:
        usable = (item.kind != "shield" or figures.powers(c, "shield")) and not unmet(traits(c), item)
        if usable and not equipment.why_not_buy(c, item):
            c = equipment.buy(c, item)
    return c
