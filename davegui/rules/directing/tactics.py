"""Who attacks whom, where one click stands for many attacks."""

from collections.abc import Sequence

from davegui.rules.basics.dice import Pool, RollKey
from davegui.rules.basics.values import Refused
from davegui.rules.character import condition
from davegui.rules.character.character import Character
from davegui.rules.directing import blows, fight
from davegui.rules.directing.blows import Strike
from davegui.rules.directing.forecast import best_attack
from davegui.rules.directing.table import Table, Turn, in_party, members
from davegui.rules.play import pools, setup
from davegui.rules.play.setup import Tweaks


def attacks(character: Character) -> list[Pool]:
    return [pool for pool in pools.every_pool(character) if pool.kind == "attack" and pool.range]


def usual_attack(character: Character) -> RollKey:
    return (best_attack(character) or attacks(character)[0]).key


def strike(character: Character, tweaks: Tweaks, targets: Sequence[int]) -> Strike:
    """Each of a mob has a pool of its own, since one may have a condition that the others lack."""
    return Strike(character.seat, setup.tweaked(setup.chosen(attacks(character), tweaks.roll), tweaks), tuple(targets))


def likeliest(table: Table, turn: Turn) -> list[int]:
    """The seats of a turn, first those who will still be up once the hits that wait are applied."""
    hurt = {outcome.after.seat: outcome.after for outcome in blows.foreseen(table).values()}
    cast = sorted(
        members(table, turn.seats),
        key=lambda character: (condition.is_down(hurt.get(character.seat) or character), condition.is_down(character)),
    )
    return [character.seat for character in cast]


def spread(table: Table, attackers: Sequence[tuple[Character, Tweaks]]) -> list[Strike]:
    """Evenly over the other side. It carries on from the last attack, so that the odd ones do not all go to one."""
    targets = fight.foes(table, attackers[0][0]) if attackers else []
    if not targets:
        raise Refused("There is nobody standing to attack.")
    last = next((blow.target for blow in reversed(table.fight.blows) if blow.target in targets), targets[-1])
    return [
        strike(character, tweaks, [targets[number % len(targets)]])
        for number, (character, tweaks) in enumerate(attackers, targets.index(last) + 1)
    ]


def is_rabble(table: Table, character: Character) -> bool:
    """Whether it is an Extra who is against the party, whose attack seldom needs a thought."""
    return character.rank == "extra" and not in_party(table, character)


def has_attacked(table: Table, turn: Turn) -> bool:
    return any(table.fight.blows[place].attacker in turn.seats for place in blows.waiting(table))


def rabble_is_next(table: Table) -> bool:
    """Whether this turn's attack is made, and the next turn is such an Extra's."""
    now, upcoming = fight.current(table), fight.upcoming(table)
    return bool(now and has_attacked(table, now) and upcoming and is_rabble(table, fight.front(table, upcoming)))


def extras_in_a_row(table: Table) -> list[Turn]:
    """The turns of the Director's Extras, from this one until somebody else's or the end of the round."""
    found = []
    for turn in table.fight.order[table.fight.turn :]:
        character = fight.front(table, turn)
        if condition.is_down(character):
            continue
        if not is_rabble(table, character):
            break
        found.append(turn)
    return found


def pass_to(table: Table, turn: Turn) -> Table:
    """On through this round, with the hits still waiting."""
    while any(each.seat == turn.seat for each in table.fight.order[table.fight.turn + 1 :]) and fight.standing(
        table, turn
    ):
        table = fight.pass_turn(table)
    return table
