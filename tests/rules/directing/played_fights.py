"""Plays whole fights by the forecast's policy, using only the functions that the Fight page uses.

`python -m tests.rules.directing.played_fights` compares the forecast with such fights, on many varied encounters.
"""

import sys
from functools import cache
from itertools import product
from random import Random

from msgspec.structs import replace

from davegui.rules.building import bestiary
from davegui.rules.building.random_characters import random_character
from davegui.rules.character import figures, health
from davegui.rules.directing import encounters, fight, fight_hits, forecast
from davegui.rules.directing.fight_hits import PlannedAttack
from davegui.rules.directing.table import Encounter, edit_members, in_party, members_at
from davegui.rules.play import dice_pools, roll_costs
from davegui.rules.play.previews import average_damage
from davegui.rules.play.trackers import with_play
from davegui.storage.installed_settings import SHIPPED_SETTINGS
from tests.builders import acting, forecast_of, shipped, table_of

average = cache(average_damage)


@cache
def every_throw(pool):
    return sorted(product(range(1, 7), repeat=pool.dice), key=lambda faces: pool.rolled(faces).total)


def pick(items, rng):
    return items[int(rng.random() * len(items))]


def thrown(pool, rng):
    return pool.rolled(pick(every_throw(pool), rng))


def toughness(character):
    return figures.energy(character) + 10 * (figures.wound_limit(character) - character.play.wounds)


def chosen_attack(attacker, target, enemies):
    """Return the attack that the policy makes, or None."""
    allowed = [
        dice_pools.attack_against(attacker, pool, target)
        for pool in dice_pools.attacks(attacker)
        if not (pool.bane or dice_pools.cost_line(replace(pool, energy=0)) or roll_costs.why_not_roll(attacker, pool))
        and not (pool.energy and figures.energy(attacker) - pool.energy < figures.energy_max(attacker) / 2)
        and not (figures.immunity(target, pool.damage_kind) or (pool.mundane and target.build.incorporeal))
    ]
    allowed.sort(key=average, reverse=True)
    return max(allowed, key=lambda pool: average(pool) * min(pool.targets, enemies), default=None)


def after_attack(table, attacker, rng):
    enemies = members_at(table, fight.foes(table, attacker))
    players_side = in_party(table, attacker)
    if players_side:
        enemies.sort(key=toughness)
    targets = [enemies[0] if players_side else pick(enemies, rng)]
    pool = chosen_attack(attacker, targets[0], len(enemies))
    if pool is None:
        return table
    throw = thrown(pool, rng)
    while throw.total and len(targets) < min(pool.targets, len(enemies)):
        others = [each for each in enemies if each not in targets]
        targets.append(others[0] if players_side else pick(others, rng))
    planned = PlannedAttack(attacker.seat, pool, tuple(each.seat for each in targets))
    return fight_hits.negate_all(fight_hits.make_attacks(table, [(planned, throw)]))


def played(table, rng):
    """Play the Table's fight to its end. Return the Table afterwards, and the number of rounds."""
    initiatives = {
        turn.seat: thrown(dice_pools.initiative_pool(fight.leader_of(table, turn)), rng).total
        for turn in fight.turns_without_initiative(table)
    }
    table = fight.set_initiative(table, initiatives)
    table = edit_members(table, [acting(table).seat], lambda character: with_play(character, guarding=False))
    while table.fight.round <= 50:
        for attacker in fight.standing(table, fight.current_turn(table)):
            table = after_attack(table, attacker, rng)
            if fight.winners(table):
                return table, table.fight.round
        table = fight.next_turn(table)
    return table, 50


def random_encounter(seed):
    """Return a Table of random Stars, an encounter from the bestiary that could go either way, and their Setting."""
    rng = Random(seed)
    setting = shipped(list(SHIPPED_SETTINGS)[seed % len(SHIPPED_SETTINGS)])
    party = [random_character(setting, "star", rng) for _ in range(rng.randint(1, 4))]
    table = table_of(*party, rules=setting.rules)
    encounter = Encounter("Test")
    while True:
        creature = rng.choice(bestiary.creatures(setting))
        number = rng.randint(2, 5) if creature.rank == "extra" else 1
        larger = encounters.add_creatures(encounter, creature, number, setting)
        win = forecast_of(*encounters.sides(table, larger, setting)).win
        if 0.15 < win < 0.85:
            return table, larger, setting
        encounter = larger if win >= 0.85 else Encounter("Test")


def main(count=10, fights=300):
    """Print, for each encounter, the forecast beside the result of played fights.

    Played fights are slow, so they are compared one by one with simulated fights on the same dice. If all agree, a long
    simulation stands for played fights, and the forecast's distance from it is the forecast's error.
    """
    for seed in range(count):
        table, encounter, setting = random_encounter(seed)
        sides = encounters.sides(table, encounter, setting)
        started = encounters.start(table, encounter, setting)
        differing = 0
        for dice in range(fights):
            after, rounds = played(started, Random(dice))
            simulated = first_fights(sides, Random(dice), 1)
            differing += (simulated.win, simulated.rounds) != (fight.winners(after) == "party", rounds)
        long_run = sum(forecast_of(*sides, Random(each)).win for each in range(1, 9)) / 8
        win = forecast_of(*sides).win
        standing = sum(not health.is_down(each) for each in sides[1])
        print(
            f"{setting.name}, {len(sides[0])} against {standing}: forecast {float(win):.1%}, "
            f"long run {float(long_run):.1%}, {differing} of {fights} played fights differ"
        )


def first_fights(sides, rng, fights):
    """Return the forecast after exactly this many simulated fights."""
    simulation = forecast.FightSimulation(*sides, rng)
    return next(found for _ in simulation.steps() if (found := simulation.so_far()) and found.fights == fights)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
