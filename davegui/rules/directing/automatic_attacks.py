"""Choosing attacks and targets automatically, so that one click can make many attacks."""

from collections.abc import Sequence

from davegui.rules.basics.dice import Pool, RollKey
from davegui.rules.basics.values import Refused
from davegui.rules.character import health
from davegui.rules.character.character import Character
from davegui.rules.directing import fight, fight_hits
from davegui.rules.directing.fight_hits import PlannedAttack
from davegui.rules.directing.table import Table, Turn, in_party, members_at
from davegui.rules.play import dice_pools, previews, roll_costs, roll_setup
from davegui.rules.play.roll_setup import PoolAdjustments


def attacks(character: Character) -> list[Pool]:
    """Return the character's close and ranged attacks."""
    return [pool for pool in dice_pools.every_pool(character) if pool.kind == "attack" and pool.range]


def usual_attack(character: Character) -> RollKey:
    """Return the key of the character's best free attack, or of their first attack if they cannot act."""
    pools = attacks(character)
    free = (pool for pool in pools if not dice_pools.cost_line(pool) and not pool.bane)
    possible = (pool for pool in free if not roll_costs.why_not_roll(character, pool))
    return max(possible, key=previews.average_damage, default=pools[0]).key


def plan_attack(character: Character, tweaks: PoolAdjustments, targets: Sequence[int]) -> PlannedAttack:
    """Return the character's planned attack on these targets, with the user's adjustments applied.

    Each member of a mob gets its own pool, because one may have a condition that the others lack.
    """
    return PlannedAttack(
        character.seat, roll_setup.adjusted(roll_setup.chosen(attacks(character), tweaks.roll), tweaks), tuple(targets)
    )


def target_order(table: Table, turn: Turn) -> list[int]:
    """Return a turn's seats in the order to target them: first those who will be standing after the pending hits."""
    after_pending_hits = {
        outcome.after.seat: outcome.after for outcome in fight_hits.predicted_outcomes(table).values()
    }

    def sort_key(character: Character) -> tuple[bool, bool]:
        will_be_down = health.is_down(after_pending_hits.get(character.seat) or character)
        return will_be_down, health.is_down(character)

    cast = sorted(members_at(table, turn.seats), key=sort_key)
    return [character.seat for character in cast]


def spread_attacks(table: Table, attackers: Sequence[tuple[Character, PoolAdjustments]]) -> list[PlannedAttack]:
    """Return an attack for each attacker, with the targets spread evenly over the other side.

    The spread carries on from the last attack's target, so that the attacks left over do not always go to the same foe.
    """
    targets = fight.foes(table, attackers[0][0]) if attackers else []
    if not targets:
        raise Refused("There is nobody standing to attack.")
    last = next((blow.target for blow in reversed(table.fight.blows) if blow.target in targets), targets[-1])
    return [
        plan_attack(character, tweaks, [targets[number % len(targets)]])
        for number, (character, tweaks) in enumerate(attackers, targets.index(last) + 1)
    ]


def is_enemy_extra(table: Table, character: Character) -> bool:
    """Return whether the character is an Extra who is against the party. Such an Extra's attack seldom needs a
    decision.
    """
    return character.rank == "extra" and not in_party(table, character)


def has_attacked(table: Table, turn: Turn) -> bool:
    """Return whether any fighter of this turn has an attack that is still pending."""
    return any(table.fight.blows[place].attacker in turn.seats for place in fight_hits.pending_indexes(table))


def enemy_extras_are_next(table: Table) -> bool:
    """Return whether the current turn has made its attack, and the next turn belongs to an enemy Extra."""
    now, upcoming = fight.current_turn(table), fight.upcoming_turn(table)
    return bool(
        now and has_attacked(table, now) and upcoming and is_enemy_extra(table, fight.leader_of(table, upcoming))
    )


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
    """Pass turns until this turn of the current round is reached. Pending hits stay pending."""
    while _is_still_to_come(table, turn) and fight.standing(table, turn):
        table = fight.pass_turn(table)
    return table
