"""Choosing attacks and targets automatically, so that one click can make many attacks."""

from collections.abc import Sequence

from davegui.rules.basics.dice import Pool, RollKey
from davegui.rules.basics.values import Refused
from davegui.rules.character import health
from davegui.rules.character.character import Character
from davegui.rules.directing import fight, fight_hits
from davegui.rules.directing.fight_hits import PlannedAttack
from davegui.rules.directing.table import FightHit, Table, Turn, in_party, members_at
from davegui.rules.play import dice_pools, previews, roll_costs, roll_setup
from davegui.rules.play.roll_setup import PoolAdjustments


def attacks(character: Character) -> list[Pool]:
    """Return the character's close and ranged attacks, without Bane, which depends on the target."""
    pools = dice_pools.every_pool(character)
    return [pool for pool in pools if pool.kind == "attack" and pool.range and not pool.bane]


def usual_attack(character: Character) -> RollKey:
    """Return the key of the character's best free attack, or of their first attack if they cannot act."""
    pools = attacks(character)
    possible = (pool for pool in pools if not (dice_pools.cost_line(pool) or roll_costs.why_not_roll(character, pool)))
    return max(possible, key=previews.average_damage, default=pools[0]).key


def attack_pool(character: Character, tweaks: PoolAdjustments, targets: Sequence[Character]) -> Pool:
    """Return the pool of the chosen attack, with the user's adjustments.

    Bane is on if every target is of its type, unless the user has switched it.
    """
    plain = roll_setup.chosen(attacks(character), tweaks.roll)
    against = {dice_pools.attack_against(character, plain, target) for target in targets}
    return roll_setup.adjusted(against.pop() if len(against) == 1 and tweaks.bane is not False else plain, tweaks)


def plan_attack(table: Table, character: Character, tweaks: PoolAdjustments, targets: Sequence[int]) -> PlannedAttack:
    """Return the character's attack on these seats. Each member of a mob has its own, because conditions may differ."""
    return PlannedAttack(character.seat, attack_pool(character, tweaks, members_at(table, targets)), tuple(targets))


def target_order(table: Table, turn: Turn) -> list[int]:
    """Return a turn's seats in the order to target them, which puts those who are standing first."""
    return [character.seat for character in sorted(members_at(table, turn.seats), key=health.is_down)]


def attacks_on(
    table: Table, attackers: Sequence[Character], tweaks: PoolAdjustments, turn: Turn
) -> list[PlannedAttack]:
    """Return an attack for each attacker on the fighters of one turn. A mob against a mob pairs off."""
    targets = target_order(table, turn)[: max(1, len(fight.standing(table, turn)))]
    return [
        plan_attack(table, character, tweaks, [targets[number % len(targets)]])
        for number, character in enumerate(attackers)
    ]


def spread_attacks(table: Table, attackers: Sequence[tuple[Character, PoolAdjustments]]) -> list[PlannedAttack]:
    """Return an attack for each attacker, with the targets spread evenly over the other side.

    The spread carries on from the last attack's target, so that the attacks left over do not always go to the same foe.
    """
    targets = fight.foes(table, attackers[0][0]) if attackers else []
    if not targets:
        raise Refused("There is nobody standing to attack.")
    last = next((hit.target for hit in reversed(table.fight.blows) if hit.target in targets), targets[-1])
    return [
        plan_attack(table, character, tweaks, [targets[number % len(targets)]])
        for number, (character, tweaks) in enumerate(attackers, targets.index(last) + 1)
    ]


def is_enemy_extra(table: Table, character: Character) -> bool:
    """Return whether the character is an Extra who is against the party, whose attack seldom needs a decision."""
    return character.rank == "extra" and not in_party(table, character)


def attacks_made(table: Table, turn: Turn) -> list[FightHit]:
    """Return the open hits of the attacks that the fighters of this turn have made."""
    return [hit for hit in fight_hits.open_hits(table) if hit.attacker in turn.seats and not hit.follows]


def enemy_extras_are_next(table: Table) -> bool:
    """Return whether the next turn belongs to an enemy Extra who has somebody to attack."""
    upcoming = fight.upcoming_turn(table)
    leader = fight.leader_of(table, upcoming) if upcoming else None
    return leader is not None and is_enemy_extra(table, leader) and bool(fight.foes(table, leader))


def extras_in_a_row(table: Table) -> list[Turn]:
    """Return the turns of enemy Extras, from the current turn until somebody else's or the end of the round."""
    found = []
    for turn in table.fight.order[table.fight.turn :]:
        character = fight.leader_of(table, turn)
        if health.is_down(character):
            continue
        if not is_enemy_extra(table, character):
            break
        found.append(turn)
    return found


def _is_still_to_come(table: Table, turn: Turn) -> bool:
    """Return whether the turn comes later in this round than the current turn."""
    return any(each.seat == turn.seat for each in table.fight.order[table.fight.turn + 1 :])


def pass_to(table: Table, turn: Turn) -> Table:
    """Pass turns until this turn of the current round is reached. The open hits stay open."""
    while _is_still_to_come(table, turn) and fight.standing(table, turn):
        table = fight.pass_turn(table)
    return table
