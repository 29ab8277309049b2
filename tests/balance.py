"""Measures game balance, by duels between the strongest Stars and by forecasts of parties against each boss.

`python -m tests.balance` prints the figures that docs/rules.md gives.
"""

from contextlib import suppress
from functools import cache
from itertools import cycle
from random import Random
from statistics import mean

from davegui.rules.basics import dice, odds
from davegui.rules.basics.effects import Attack, Change, Evade, Knack, Power
from davegui.rules.basics.stats import Stats
from davegui.rules.basics.values import Refused
from davegui.rules.building import archetypes, bestiary, creation, equipment
from davegui.rules.building.random_characters import random_character
from davegui.rules.character import figures, health
from davegui.rules.character.build import with_build
from davegui.rules.play import combat, dice_pools
from davegui.rules.setting.setting import offered_entries, own_part
from davegui.storage.installed_settings import SHIPPED_SETTINGS
from tests.builders import DEFAULT, problems, shipped
from tests.rules.directing.played_fights import first_fights

# Every way to spend 10 points that makes Vigor the best Stat, and is not weaker than another. Agility's mirror them.
SPREADS = [(5, 3, 1, 1), (5, 2, 2, 2), (4, 3, 2, 2)]
ROUNDS = 50
USUAL_ARMOR = 3


@cache
def _chances(pool):
    """Return (Successes, probability) for each result of the pool."""
    return [(total, float(chance)) for total, chance in odds.distribution(pool).items()]


def average_damage(pool, armor=0, lost=0):
    """Return the attack's average damage against that Armor Rating, if the target takes away `lost` Successes."""
    armor = 0 if armor <= pool.pierce else armor
    hits = ((total - lost, chance) for total, chance in _chances(pool) if total > lost)
    return sum(chance * max(0, total * pool.per_success + pool.bonus - armor) for total, chance in hits)


def best_attack(character):
    """Return the character's free attack with the highest average damage."""
    free = (pool for pool in dice_pools.attacks(character) if not dice_pools.cost_line(pool))
    return max(free, key=lambda pool: average_damage(pool, USUAL_ARMOR))


def strength(character):
    """Estimate the damage that the character deals before the strongest usual attack brings them down.

    The estimate only steers the search for builds. Duels decide the results.
    """
    foe = dice.Pool("", 5, character.rules, "attack", knack="Knack", per_success=10, bonus=2)
    evades = [each.effect for each in figures.active_effects(character, Evade)]
    lost = max([0, *(evade.successes for evade in evades if not evade.spark and evade.range == "any")])
    stamina = figures.energy_max(character) + 10 * (figures.wound_limit(character) + figures.spark_max(character))
    turns = stamina / average_damage(foe, figures.armor_rating(character)[0], lost)
    first = dice_pools.initiative_pool(character).bonus / 50
    return average_damage(best_attack(character), USUAL_ARMOR) * (turns + first) + 5 * sum(
        evade.spark for evade in evades
    )


def _matters_in_a_fight(entry):
    """Return something true if the entry has an effect that matters in a fight."""
    rolls = [knack.roll for knack in entry.effects_of(Knack)]
    return entry.effects_of(Change | Evade | Attack | Power) or {"close", "ranged", "attack"} & set(rolls)


def _take_greedily(character, options, take):
    """Keep taking the legal option that adds the most strength, until no option adds any."""
    while True:
        trials = [character]
        for option in options:
            with suppress(Refused):
                trials.append(take(character, option))
        best = next(
            each for each in sorted(trials, key=strength, reverse=True) if each is character or not problems(each)
        )
        if best is character:
            return character
        character = best


def _builds(setting, bare):
    """Yield the bare character built up for close and for ranged combat, with and without the richest Edge."""
    boons, edges = (
        [entry for entry in offered_entries(setting, category).values() if _matters_in_a_fight(entry)]
        for category in ("boons", "edges")
    )
    shop = [item for item in offered_entries(setting, "gear").values() if item.kind != "other" and item.use == "none"]
    richest = max(edges, key=lambda edge: figures.money(creation.take(bare, "edges", edge)))
    for start in (bare, creation.take(bare, "edges", richest)):
        for reach in ("close", "ranged"):
            arms = [item for item in shop if item.kind == "weapon" and item.range == reach]
            character = _take_greedily(start, arms, equipment.buy)
            character = _take_greedily(
                character, boons, lambda character, boon: creation.take(character, "boons", boon)
            )
            character = _take_greedily(
                character, edges, lambda character, edge: creation.take(character, "edges", edge)
            )
            yield _take_greedily(character, [item for item in shop if item.kind != "weapon"], equipment.buy)


def best_builds(setting, lead, spreads=SPREADS, kinds=None):
    """Return the strongest character for each spread of Stats, with `lead` as the best Stat.

    If `kinds` is given, only that many Species are tried: those that are strongest with nothing else.
    """
    blank, found = creation.new_character(setting), []
    for best, second, *rest in spreads:
        stats = Stats(best, second, *rest) if lead == "vigor" else Stats(second, best, *rest)
        peoples = offered_entries(setting, "species").values()
        bare = [creation.choose_species(with_build(blank, stats=stats), setting, each) for each in peoples]
        bare = sorted((character for character in bare if not problems(character)), key=strength, reverse=True)[:kinds]
        found.append(max((built for character in bare for built in _builds(setting, character)), key=strength))
    return found


def duel(first, second, rng, spends=("negate",)):
    """Fight one duel, and return the winner (0, 1, or None for a draw) and the number of rounds.

    Each fighter makes its best free attack, and uses the defences in `spends` whenever it can.
    """
    fighters, attacks = [first, second], [best_attack(first), best_attack(second)]
    rolls = [
        (pool.rolled(dice.roll(rng, pool.dice)).total, rng.random())
        for pool in map(dice_pools.initiative_pool, fighters)
    ]
    for turn, side in zip(range(2 * ROUNDS), cycle((0, 1) if rolls[0] > rolls[1] else (1, 0))):
        target = fighters[1 - side]
        hit = combat.hit_of(attacks[side], attacks[side].rolled(dice.roll(rng, attacks[side].dice)).total)
        fighters[1 - side] = combat.resolve_hit(target, hit, combat.automatic_defences(target) | set(spends)).after
        if health.is_down(fighters[1 - side]):
            return side, turn // 2 + 1
    return None, ROUNDS


def record(first, second, duels, spends=("negate",)):
    """Fight that many duels, and return the first fighter's share of the wins and the average number of rounds."""
    rng = Random(1)
    results = [duel(first, second, rng, spends) for _ in range(duels)]
    return sum(winner == 0 for winner, _ in results) / duels, sum(rounds for _, rounds in results) / duels


def contest(strong, nimble, duels, spends=("negate",)):
    """Return the duel statistics of the Vigor build that does best against its own toughest Agility opponent."""
    return max(min(record(one, other, duels, spends) for other in nimble) for one in strong)


def bosses(setting):
    """Return the Setting's own bosses as characters: first the even match, and then the boss to run from."""
    own = setting if setting == DEFAULT else own_part(setting, DEFAULT)
    return [bestiary.as_character(creature, setting) for creature in own.creatures if "boss" in creature.tags]


def archetype_parties(setting, number):
    """Return that many parties, each of four different archetypes."""
    rng, blank = Random(1), creation.new_character(setting)
    stars = [archetypes.built(blank, setting, concept) for concept in offered_entries(setting, "concepts").values()]
    return [rng.sample(stars, 4) for _ in range(number)]


def random_parties(setting, number):
    """Return that many parties, each of four Stars as Surprise me makes them."""
    rng = Random(1)
    return [[random_character(setting, "star", rng) for _ in range(4)] for _ in range(number)]


def win_chances(parties, boss, fights):
    """Return each party's share of the wins in that many forecast fights against the boss, lowest first."""
    rng = Random(1)
    return sorted(float(first_fights((party, [boss]), rng, fights).win) for party in parties)


def print_bosses(setting):
    parties = archetype_parties(setting, 100), random_parties(setting, 100)
    for boss in bosses(setting):
        of_archetypes, at_random = (win_chances(each, boss, 100) for each in parties)
        print(
            f"{setting.name}, {boss.name}: archetypes win {mean(of_archetypes):.0%} (the middle half of parties "
            f"{of_archetypes[25]:.0%} to {of_archetypes[74]:.0%}), and random Stars {mean(at_random):.0%}"
        )


if __name__ == "__main__":
    for name in SHIPPED_SETTINGS:
        print_bosses(shipped(name))
        sides = [best_builds(shipped(name), lead) for lead in ("vigor", "agility")]
        for build in (character.build for side in sides for character in side):
            entries = (build.species, *build.boons, *build.edges, *build.gear)
            print(" ", build.stats, ", ".join(entry.name for entry in entries))
        for spends in (("negate",), ("negate", "evade")):
            share, rounds = contest(*sides, 2000, spends)
            print(f"{name}: Vigor wins {share:.0%} in {rounds:.1f} rounds, with Spark for {' and '.join(spends)}")
