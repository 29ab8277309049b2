"""The attacks in a fight at the Table, from when they are rolled until they are applied to their targets."""

from typing import NamedTuple

from msgspec.structs import replace

from davegui.rules.basics.dice import Pool, RolledDice
from davegui.rules.basics.stats import HIGHEST_RATING
from davegui.rules.basics.values import MAX_NUMBER, append_at, put_at
from davegui.rules.character.character import Character
from davegui.rules.directing.table import FightHit, Table, edit_members, member_at, members_at
from davegui.rules.play import combat, incoming_hit, roll_costs
from davegui.rules.play.combat import Defence, HitOutcome
from davegui.rules.play.incoming_hit import IncomingHit
from davegui.rules.play.roll_results import RollResult

MAX_KEPT_HITS = 40  # how many applied attacks are kept for the Director to look back on


class PlannedAttack(NamedTuple):
    """An attack that is about to be rolled, on one target or on everybody in an area. Fighters are given by seat."""

    attacker: int
    pool: Pool
    targets: tuple[int, ...]


def pending_indexes(table: Table) -> list[int]:
    """Return the indexes, in `Fight.blows`, of the attacks that have not been applied yet."""
    return [index for index, blow in enumerate(table.fight.blows) if blow.dealt is None]


def next_attack(table: Table) -> int:
    """Return the number that identifies the next attack."""
    return max((blow.attack for blow in table.fight.blows), default=0) % MAX_NUMBER + 1


def result_of(table: Table, blow: FightHit) -> RollResult | None:
    """Return the result of an attack's stored dice, or None if it has none, as a Reflected hit does not."""
    if member_at(table, blow.attacker) is None or not 0 < len(blow.dice.faces) <= HIGHEST_RATING:
        return None
    return RollResult(blow.weapon, table.rules, (blow.dice,))


def make_attack(table: Table, attack_number: int, planned: PlannedAttack, dice: RolledDice) -> Table:
    """Make the attacker pay for an attack, and add a pending hit for each target.

    The fight is then under way, so a later Initiative roll cannot take the turn from the fighter who has it.
    """
    attacker, pool, targets = planned
    table = edit_members(table, [attacker], lambda character: roll_costs.pay_for_roll(character, pool))
    blow = FightHit(attack_number, attacker, 0, pool.label, combat.hit_of(pool, dice.total), dice, pool.leech)
    new_blows = (replace(blow, target=character.seat) for character in members_at(table, targets))
    fight = table.fight
    excess = len(fight.blows) - len(pending_indexes(table)) - MAX_KEPT_HITS
    kept = (blow for place, blow in enumerate(fight.blows) if place >= excess or blow.dealt is None)
    stage = "under-way" if fight.order else fight.stage
    return replace(table, fight=replace(fight, blows=(*kept, *new_blows), stage=stage))


def rerolled(table: Table, attack_number: int, result: RollResult) -> Table:
    """Give an attack's pending hits the dice of a new result. The defences that were already chosen still stand."""
    for index in pending_indexes(table):
        if (blow := table.fight.blows[index]).attack == attack_number:
            table = put_at(
                table,
                ("fight", "blows", index),
                replace(blow, hit=combat.rescored(blow.hit, result.dice), dice=result.dice),
            )
    return table


def _as_incoming_hit(blow: FightHit) -> IncomingHit:
    return IncomingHit(blow.hit, None, frozenset(blow.taken), frozenset(blow.declined), blow.most_negated)


def decide(blow: FightHit, defence: Defence, wanted: bool) -> FightHit:
    """Record that the target of an attack takes or declines a defence."""
    decided = incoming_hit.decide(_as_incoming_hit(blow), defence, wanted)
    return replace(blow, taken=tuple(sorted(decided.taken)), declined=tuple(sorted(decided.declined)))


def with_damage(blow: FightHit, damage: int) -> FightHit:
    """Return the attack with its damage replaced by a typed number."""
    return replace(blow, hit=incoming_hit.with_damage(_as_incoming_hit(blow), damage).hit)


def predicted_outcomes(table: Table) -> dict[int, HitOutcome]:
    """Return what each pending hit would do if all were applied in order, keyed by its index in `Fight.blows`."""
    found = {}
    after_earlier_hits: dict[int, Character] = {}
    for index in pending_indexes(table):
        blow = table.fight.blows[index]
        if target := after_earlier_hits.get(blow.target) or member_at(table, blow.target):
            found[index] = incoming_hit.outcome(target, _as_incoming_hit(blow))
            after_earlier_hits[blow.target] = found[index].after
    return found


def negate_all(table: Table) -> Table:
    """Have every Star choose to negate the Wounds of the pending hits, for as long as their Spark lasts."""
    for index, outcome in predicted_outcomes(table).items():
        if outcome.negatable:
            table = put_at(table, ("fight", "blows", index), decide(table.fight.blows[index], "negate", True))
    return table


def apply_hit(table: Table, index: int) -> Table:
    """Apply the pending hit at `index` to its target.

    A Reflected hit is applied to the opponent at once too, unless the opponent could spend Spark against it.
    """
    blow = table.fight.blows[index]
    [target] = members_at(table, [blow.target])
    outcome = incoming_hit.outcome(target, _as_incoming_hit(blow))
    already_leeched = any(other.attack == blow.attack and other.dealt for other in table.fight.blows)
    table = edit_members(table, [blow.target], lambda _: outcome.after)
    table = put_at(table, ("fight", "blows", index), replace(blow, dealt=outcome.dealt, outcome=outcome.text))
    if blow.leech and outcome.dealt and not already_leeched:
        table = edit_members(table, [blow.attacker], roll_costs.apply_leech)
    if "reflect" in outcome.taken and (opponent := blow.reflect_on or blow.attacker):
        reflected = FightHit(next_attack(table), blow.target, opponent, f"{blow.weapon}, Reflected", blow.hit)
        table = append_at(table, ("fight", "blows"), reflected)
        last = len(table.fight.blows) - 1
        if not any(option.spark for option in predicted_outcomes(table)[last].options):
            table = apply_hit(table, last)
    return table


def apply_all_hits(table: Table) -> Table:
    """Apply all the hits that are pending now, in order."""
    for index in pending_indexes(table):
        table = apply_hit(table, index)
    return table
