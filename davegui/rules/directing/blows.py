"""A fight's attacks, from the roll until they are applied."""

from typing import NamedTuple

from msgspec.structs import replace

from davegui.rules.basics.dice import Pool, Throw
from davegui.rules.basics.stats import BEST
from davegui.rules.basics.values import LARGEST, append_at, clamp, put_at
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Blow, Table, Thrown, change, member, members
from davegui.rules.play import acts, combat, incoming
from davegui.rules.play.combat import Defence, Hit, Outcome
from davegui.rules.play.incoming import Incoming
from davegui.rules.play.results import Result

KEPT = 40  # of those that have been applied, for the Director to look back on


class Strike(NamedTuple):
    """An attack that is about to be rolled: on one target, or on all in an area."""

    attacker: int
    pool: Pool
    targets: tuple[int, ...]


def waiting(table: Table) -> list[int]:
    """The places of the blows that have not been applied."""
    return [place for place, blow in enumerate(table.fight.blows) if blow.dealt is None]


def next_attack(table: Table) -> int:
    return max((blow.attack for blow in table.fight.blows), default=0) % LARGEST + 1


def _hit(throw: Throw) -> Hit:
    return replace(combat.hit_of(throw), damage=clamp(throw.damage))


def _thrown(result: Result) -> Thrown:
    throw = result.throw
    pool = throw.pool
    dice = Thrown(throw.faces, throw.set_aside, throw.rerolls, throw.forced, result.choosing is not None)
    scored = replace(dice, stat=pool.stat, knack=pool.knack, bane=pool.bane, exhausted=pool.exhausted)
    return replace(scored, per_success=clamp(pool.per_success), bonus=clamp(pool.bonus, -LARGEST), jackpot=pool.jackpot)


def result_of(table: Table, blow: Blow) -> Result | None:
    """As its dice lie. A hit that was Reflected has none."""
    dice, hit = blow.dice, blow.hit
    attacker = member(table, blow.attacker)
    if attacker is None or not 0 < len(dice.faces) <= BEST:
        return None
    pool = Pool(
        blow.weapon,
        len(dice.faces),
        table.rules,
        "attack",
        dice.stat,
        dice.knack,
        dice.bane,
        dice.exhausted,
        bonus=dice.bonus,
        player=attacker.is_player,
        per_success=dice.per_success,
        contaminates=hit.contaminates,
        damage_kind=hit.kind,
        range=hit.range,
        pierce=hit.pierce,
        leech=blow.leech,
        jackpot=dice.jackpot,
    )
    throw = Throw(pool, dice.faces, dice.set_aside, dice.rerolls, dice.forced)
    return Result((throw,), choosing=0 if dice.choosing and dice.set_aside else None)


def strike(table: Table, attack: int, made: Strike, throw: Throw) -> Table:
    """The attacker pays for it, and its blows wait. From then on the turn stays with its owner."""
    attacker, pool, targets = made
    table = change(table, [attacker], lambda character: acts.make(character, pool))
    blow = Blow(attack, attacker, 0, pool.label, _hit(throw), _thrown(Result((throw,))), pool.leech)
    struck = (replace(blow, target=character.seat) for character in members(table, targets))
    fight = table.fight
    stale = len(fight.blows) - len(waiting(table)) - KEPT
    kept = (blow for place, blow in enumerate(fight.blows) if place >= stale or blow.dealt is None)
    stage = "under-way" if fight.order else fight.stage
    return replace(table, fight=replace(fight, blows=(*kept, *struck), stage=stage))


def rerolled(table: Table, attack: int, result: Result) -> Table:
    """What was decided about the first throw still stands."""
    for place in waiting(table):
        if (blow := table.fight.blows[place]).attack == attack:
            table = put_at(
                table, ("fight", "blows", place), replace(blow, hit=_hit(result.throw), dice=_thrown(result))
            )
    return table


def _incoming(blow: Blow) -> Incoming:
    return Incoming(blow.hit, None, frozenset(blow.taken), frozenset(blow.declined), blow.most_negated)


def decide(blow: Blow, defence: Defence, wanted: bool) -> Blow:
    decided = incoming.decide(_incoming(blow), defence, wanted)
    return replace(blow, taken=tuple(sorted(decided.taken)), declined=tuple(sorted(decided.declined)))


def with_damage(blow: Blow, damage: int) -> Blow:
    return replace(blow, hit=incoming.with_damage(_incoming(blow), damage).hit)


def foreseen(table: Table) -> dict[int, Outcome]:
    """What each blow that waits would do, by its place, if all were applied in their order."""
    found = {}
    hurt: dict[int, Character] = {}
    for place in waiting(table):
        blow = table.fight.blows[place]
        if target := hurt.get(blow.target) or member(table, blow.target):
            found[place] = incoming.outcome(target, _incoming(blow))
            hurt[blow.target] = found[place].after
    return found


def negate_all(table: Table) -> Table:
    """Every Star spends Spark on the Wounds that are coming, as far as it lasts."""
    for place, outcome in foreseen(table).items():
        if outcome.negatable:
            table = put_at(table, ("fight", "blows", place), decide(table.fight.blows[place], "negate", True))
    return table


def land(table: Table, place: int) -> Table:
    """A hit that is Reflected lands on the opponent too, unless they have Spark to think about."""
    blow = table.fight.blows[place]
    [target] = members(table, [blow.target])
    outcome = incoming.outcome(target, _incoming(blow))
    leeched = any(other.attack == blow.attack and other.dealt for other in table.fight.blows)
    table = change(table, [blow.target], lambda _: outcome.after)
    table = put_at(table, ("fight", "blows", place), replace(blow, dealt=outcome.dealt, outcome=outcome.text))
    if blow.leech and outcome.dealt and not leeched:
        table = change(table, [blow.attacker], acts.leech)
    if "reflect" in outcome.taken and (opponent := blow.reflect_on or blow.attacker):
        turned = Blow(next_attack(table), blow.target, opponent, f"{blow.weapon}, Reflected", blow.hit)
        table = append_at(table, ("fight", "blows"), turned)
        last = len(table.fight.blows) - 1
        if not any(option.spark for option in foreseen(table)[last].options):
            table = land(table, last)
    return table


def land_all(table: Table) -> Table:
    for place in waiting(table):
        table = land(table, place)
    return table
