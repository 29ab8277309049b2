"""The hits and the healing of a fight. Each applies at once, and stays open to change until the next turn.

An open hit keeps its target's trackers as they were before it, and what it did to them. To amend it, all the open hits
are worked out again in order, and only the difference is applied, so whatever else happened meanwhile still stands.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, dropwhile
from typing import NamedTuple

from msgspec.structs import astuple, replace

from davegui.rules.basics.dice import Pool, RolledDice
from davegui.rules.basics.values import MAX_NUMBER, Refused, clamp, put_at
from davegui.rules.character import figures, health, owned_gear
from davegui.rules.character.character import Character
from davegui.rules.directing.table import (
    FightHit,
    Table,
    TrackerChange,
    UsedGear,
    edit_members,
    members_at,
    with_members,
)
from davegui.rules.play import combat, incoming_hit, roll_costs, trackers
from davegui.rules.play.combat import Hit
from davegui.rules.play.incoming_hit import IncomingHit
from davegui.rules.play.roll_results import RollResult

MAX_KEPT_HITS = 40  # how many hits of earlier turns are kept for the Director to look back on


class PlannedAttack(NamedTuple):
    """An attack that is about to be rolled, on one target or on everybody in an area. Fighters are given by seat."""

    attacker: int
    pool: Pool
    targets: tuple[int, ...]


def _change_between(before: Character, after: Character) -> TrackerChange:
    names = TrackerChange.__struct_fields__
    return TrackerChange(*(getattr(after.play, name) - getattr(before.play, name) for name in names))


def _gear_used(before: Character, after: Character) -> tuple[UsedGear, ...]:
    """Return what paying for an attack took from each of the attacker's items."""
    return tuple(
        UsedGear(
            old.item_id,
            pieces=old.quantity - new.quantity,
            shots=new.shots_used - old.shots_used,
            charges=new.charges_used - old.charges_used,
        )
        for old, new in zip(before.build.gear, after.build.gear, strict=True)
        if old != new
    )


def _added(first: TrackerChange, second: TrackerChange, sign: int = 1) -> TrackerChange:
    return TrackerChange(*(one + sign * other for one, other in zip(astuple(first), astuple(second), strict=True)))


def _changed(character: Character, change: TrackerChange) -> Character:
    """Return the character with the change added to their trackers, each of which stays within its limits."""
    play = character.play
    if change.energy_lost:
        character = trackers.gain_energy(character, -change.energy_lost)
    if change.wounds:
        character = trackers.set_wounds(character, play.wounds + change.wounds)
    if not (change.spark_spent or change.contamination):
        return character
    spark, points = play.spark_spent + change.spark_spent, play.contamination + change.contamination
    return trackers.with_play(character, spark_spent=spark, contamination=points)


def is_open(table: Table, hit: FightHit) -> bool:
    """Return whether the hit can still be changed, which it can until the next turn or until game time passes."""
    return hit.before is not None and hit.before.hours == table.hours


def open_hits(table: Table) -> list[FightHit]:
    return [hit for hit in table.fight.blows if is_open(table, hit)]


def close_hits(table: Table) -> Table:
    """Make the open hits final."""
    final = (replace(hit, before=None, used_gear=()) if hit.before else hit for hit in table.fight.blows)
    return put_at(table, ("fight", "blows"), tuple(final)[-MAX_KEPT_HITS:])


def as_incoming(hit: FightHit) -> IncomingHit:
    taken, declined = frozenset(hit.taken), frozenset(hit.declined)
    return IncomingHit(hit.hit, None, taken, declined, hit.most_negated, hit.kind_is_assumed)


def with_incoming(hit: FightHit, incoming: IncomingHit) -> FightHit:
    """Return the hit with the damage and the defences of `incoming`."""
    return replace(
        hit,
        hit=incoming.hit,
        taken=tuple(sorted(incoming.taken)),
        declined=tuple(sorted(incoming.declined)),
        most_negated=incoming.most_negated,
        kind_is_assumed=incoming.kind_is_assumed,
    )


def target_before(table: Table, hit: FightHit) -> Character:
    """Return an open hit's target as they were before it, less any Spark that they have since spent on other things."""
    target = table.seated[hit.target]
    later = dropwhile(lambda each: each.number != hit.number, open_hits(table))
    spark_spent = target.play.spark_spent - sum(each.change.spark_spent for each in later if each.target == hit.target)
    return trackers.with_play(replace(target, play=hit.before or target.play), spark_spent=spark_spent)


def _resolved(hit: FightHit, target: Character) -> FightHit:
    """Return the hit with a record of what it does to `target`."""
    if hit.healing:
        after = trackers.gain_energy(target, hit.healing)
        text = f"Energy {figures.energy(target):,} to {figures.energy(after):,}"
        return replace(hit, before=target.play, change=_change_between(target, after), outcome=text)
    found = incoming_hit.outcome(target, as_incoming(hit))
    return replace(
        hit,
        before=target.play,
        change=_change_between(target, found.after),
        dealt=found.dealt,
        outcome=found.text,
        is_turned_away="reflect" in found.taken,
        felled=health.is_down(found.after) and not health.is_down(target),
    )


def _consequences(table: Table, hit: FightHit, earlier: Sequence[FightHit]) -> Iterator[FightHit]:
    """Yield what follows from a hit: the hit that Reflect sends on, or the Energy that Leech gives once an attack."""
    follower = partial(FightHit, attack=hit.attack, follows=hit.number)
    if hit.is_turned_away and (opponent := hit.reflect_on or hit.attacker):
        yield follower(attacker=hit.target, target=opponent, weapon=f"{hit.weapon}, Reflected", hit=hit.hit)
    has_leeched = any(each.dealt and is_same_roll(each, hit) for each in earlier)
    if hit.dice.leech and hit.dealt and hit.attacker and table.rules.leech_energy and not has_leeched:
        yield follower(attacker=hit.attacker, target=hit.attacker, weapon="Leech", healing=table.rules.leech_energy)


def is_same_roll(one: FightHit, other: FightHit) -> bool:
    """Return whether two hits come from one roll, as the hits of an area attack do."""
    return (one.attack, one.attacker, one.follows) == (other.attack, other.attacker, other.follows)


def _target_at_this_point(table: Table, hit: FightHit, later: Sequence[FightHit]) -> Character:
    """Return a hit's target as they were when the hit's place in the list was reached, but with their present Spark."""
    now = table.seated[hit.target]
    states = (each.before for each in (hit, *later) if each.target == hit.target and each.before)
    then = next(states, None)
    return replace(now, play=replace(then, spark_spent=now.play.spark_spent)) if then else now


def _worked_out(table: Table, hits: Sequence[FightHit], dropped_attack: int | None = None) -> Table:
    """Make these the open hits, work each out in order, and apply whatever differs from what they did before.

    A hit with no `before` is new. The hits of `dropped_attack` are taken back, and so is a consequence that no longer
    follows.
    """
    corrections: dict[int, TrackerChange] = defaultdict(TrackerChange)
    for hit in hits:  # Spark is given back first, and is then paid again for as long as it lasts.
        corrections[hit.target] = _added(corrections[hit.target], TrackerChange(spark_spent=hit.change.spark_spent), -1)
    numbers = count(max((hit.number for hit in table.fight.blows), default=0) % MAX_NUMBER + 1)
    known = {(hit.follows, hit.target) for hit in hits}
    due: dict[tuple[int, int], FightHit] = {}  # the consequences, by the hit that each follows and by its target
    queue = list(hits)
    done: list[FightHit] = []
    while queue:
        hit = queue.pop(0)
        target = _changed(_target_at_this_point(table, hit, queue), corrections[hit.target])
        corrections[hit.target] = _added(corrections[hit.target], replace(hit.change, spark_spent=0), -1)
        source = due.get((hit.follows, hit.target)) if hit.follows else hit
        if source is None or hit.attack == dropped_attack:
            continue
        hit = _resolved(replace(hit, number=hit.number or next(numbers), hit=source.hit), target)
        corrections[hit.target] = _added(corrections[hit.target], hit.change)
        consequences = {(each.follows, each.target): each for each in _consequences(table, hit, done)}
        due |= consequences
        queue[:0] = [each for key, each in consequences.items() if key not in known]
        done.append(hit)
    final = [hit for hit in table.fight.blows if not is_open(table, hit)]
    table = put_at(table, ("fight", "blows"), (*final, *done))
    seats = [seat for seat, correction in corrections.items() if correction != TrackerChange()]
    return edit_members(table, seats, lambda target: _changed(target, corrections[target.seat]))


def apply_hits(table: Table, hits: Sequence[FightHit]) -> Table:
    """Apply new hits, after those that are open already."""
    table = edit_members(
        table, {hit.target for hit in hits if hit.hit.damage or hit.hit.successes}, trackers.break_rest
    )
    return _worked_out(table, [*open_hits(table), *(hit for hit in hits if hit.target in table.seated)])


def _apply_action(table: Table, hits: Sequence[FightHit]) -> Table:
    """Apply hits as one action, which is undone as a whole. With no turn order, the earlier hits become final."""
    attack = max((hit.attack for hit in table.fight.blows), default=0) % MAX_NUMBER + 1
    return apply_hits(table if table.fight.order else close_hits(table), [replace(hit, attack=attack) for hit in hits])


def make_attacks(table: Table, attacks: Sequence[tuple[PlannedAttack, RolledDice]], damage: int | None = None) -> Table:
    """Have each attacker pay for their attack, and apply its hits. `damage` is typed in place of what the dice give.

    The fight is then under way, so a later Initiative roll cannot take the turn from the fighter who has it.
    """
    hits = []
    for (seat, pool, targets), dice in attacks:
        [before] = members_at(table, [seat])
        after = roll_costs.pay_for_roll(before, pool)
        if after is not before:
            table = with_members(table, [after])
        hit = FightHit(attacker=seat, weapon=pool.label, hit=combat.hit_of(pool, dice.total), dice=dice)
        if damage is not None:
            hit = with_damage(hit, damage)
        cost, used_gear = _change_between(before, after), _gear_used(before, after)
        hits.append(replace(hit, target=targets[0], cost=cost, used_gear=used_gear))
        hits += [replace(hit, target=target) for target in targets[1:]]
    if table.fight.order:
        table = put_at(table, ("fight", "stage"), "under-way")
    return _apply_action(table, hits)


def deal_damage(table: Table, seat: int, damage: int) -> Table:
    """Apply damage that comes from nobody, as that of a trap or a fall does."""
    return _apply_action(table, [FightHit(target=seat, hit=Hit(damage), kind_is_assumed=True)])


def heal(table: Table, seat: int, energy: int) -> Table:
    """Give a Star Energy back. Refuse for anybody else, who has no Energy."""
    [target] = members_at(table, [seat])
    if not figures.energy_max(target):
        raise Refused(f"{target.title} has no Energy. Only medical attention heals a Wound.")
    return _apply_action(table, [FightHit(target=seat, healing=energy)])


def with_damage(hit: FightHit, damage: int) -> FightHit:
    """Return the hit with its damage replaced by a typed number."""
    return with_incoming(hit, incoming_hit.with_damage(as_incoming(hit), damage))


def amend(table: Table, *amended: FightHit) -> Table:
    """Replace each of these open hits, which are known by their numbers, and apply the difference."""
    by_number = {hit.number: hit for hit in amended}
    hits = open_hits(table)
    if not by_number.keys() <= {hit.number for hit in hits}:
        raise Refused("That hit can no longer be changed, because its turn is over.")
    return _worked_out(table, [by_number.get(hit.number, hit) for hit in hits])


def result_of(table: Table, hit: FightHit) -> RollResult | None:
    """Return the roll that a hit came from, or None if nobody rolled for it."""
    if hit.attacker not in table.seated or hit.dice.kind != "attack":
        return None
    hits = [each for each in open_hits(table) if is_same_roll(each, hit)]
    dealt = max((each.dealt for each in hits), default=0)
    has_leeched = hit.dice.leech and dealt > 0
    return RollResult(hit.weapon, table.rules, (hit.dice,), leeched=has_leeched, paid_out=hit.paid_out, dealt=dealt)


def with_result(table: Table, hit: FightHit, result: RollResult) -> Table:
    """Give all the hits of one roll a new result. The defences that were already chosen still stand."""

    def rescored(each: FightHit) -> FightHit:
        is_same_total = each.dice.total == result.dice.total  # If so, damage that was typed is kept.
        new = each.hit if is_same_total else combat.rescored(each.hit, result.dice)
        return replace(each, hit=new, dice=result.dice, paid_out=result.paid_out)

    return amend(table, hit, *(rescored(each) for each in open_hits(table) if is_same_roll(each, hit)))


def with_successes(table: Table, hit: FightHit, successes: int) -> Table:
    """Correct the Successes of the roll that a hit came from."""
    dice = replace(hit.dice, faces=(), set_aside=(), choosing=False, announced=successes)
    hits = [each for each in open_hits(table) if is_same_roll(each, hit)] or [hit]
    return amend(table, *(replace(each, hit=combat.rescored(each.hit, dice), dice=dice) for each in hits))


def undecided_hit(table: Table) -> FightHit | None:
    """Return an open hit whose forced re-roll waits for the choice of which result stands, if there is one."""
    return next((hit for hit in open_hits(table) if hit.dice.choosing), None)


def could_negate(table: Table, hit: FightHit) -> bool:
    """Return whether an open hit dealt Wounds that its target could negate with Spark, and has not."""
    if not hit.change.wounds or "negate" in hit.taken:
        return False
    return bool(incoming_hit.outcome(target_before(table, hit), as_incoming(hit)).negatable)


def negate_all(table: Table) -> Table:
    """Have every Star negate the Wounds of the open hits, for as long as their Spark lasts."""
    stars = [hit for hit in open_hits(table) if table.seated[hit.target].rank == "star" and hit.dealt]
    return amend(table, *(with_incoming(hit, incoming_hit.decide(as_incoming(hit), "negate", True)) for hit in stars))


def _refunded(attacker: Character, hit: FightHit) -> Character:
    """Give the attacker back the Spark, Energy, shots and items that an attack cost."""
    for used in hit.used_gear:
        if item := owned_gear.find(attacker, used.item_id):
            attacker = owned_gear.change(
                attacker,
                used.item_id,
                quantity=clamp(item.quantity + used.pieces),
                shots_used=clamp(item.shots_used - used.shots),
                charges_used=clamp(item.charges_used - used.charges),
            )
    return _changed(attacker, _added(TrackerChange(), hit.cost, -1))


def take_back(table: Table, attack: int) -> Table:
    """Undo one action's open hits, and give back what they cost. Spark that was spent on a re-roll stays spent."""
    hits = open_hits(table)
    table = _worked_out(table, hits, attack)
    for hit in hits:
        if hit.attack == attack:
            table = edit_members(table, [hit.attacker], partial(_refunded, hit=hit))
    return table
