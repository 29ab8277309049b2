"""A hit that is being entered: its numbers, and the defences that its target has decided on."""

from msgspec.structs import replace

from davegui.rules.basics.dice import Throw
from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.stats import Code
from davegui.rules.basics.values import Value
from davegui.rules.character.character import Character
from davegui.rules.play import combat
from davegui.rules.play.combat import Defence, Hit


class Incoming(Value, frozen=True):
    hit: Hit
    code: Code
    taken: frozenset[Defence] = frozenset()
    declined: frozenset[Defence] = frozenset()


def blank(rules: Numbers) -> Incoming:
    return with_attack(Incoming(Hit(0), "yellow"), rules, 1, "yellow")


def with_attack(incoming: Incoming, rules: Numbers, successes: int, code: Code) -> Incoming:
    worth = rules.damage(code)
    return replace(
        incoming, code=code, hit=replace(incoming.hit, damage=successes * worth, successes=successes, per_success=worth)
    )


def with_damage(incoming: Incoming, damage: int) -> Incoming:
    """The Successes become the fewest that deal so much."""
    successes = -(-damage // max(1, incoming.hit.per_success))
    return replace(incoming, hit=replace(incoming.hit, damage=damage, successes=successes))


def of_attack(attack: Throw, rerolled: Incoming | None = None) -> Incoming:
    """After a re-roll, what was decided about the first throw still stands."""
    hit, code = combat.hit_of(attack), attack.pool.code or attack.pool.rules.unarmed_code
    if rerolled is None:
        return Incoming(hit, code)
    return replace(rerolled, hit=replace(hit, kind=rerolled.hit.kind), code=code)


def decide(incoming: Incoming, defence: Defence, wanted: bool) -> Incoming:
    if wanted:
        return replace(incoming, taken=incoming.taken | {defence}, declined=incoming.declined - {defence})
    return replace(incoming, taken=incoming.taken - {defence}, declined=incoming.declined | {defence})


def undecided(incoming: Incoming) -> Incoming:
    """The same hit, ready to be taken again. Spark is never spent twice on one decision."""
    return Incoming(incoming.hit, incoming.code)


def outcome(c: Character, incoming: Incoming) -> combat.Outcome:
    return combat.resolve(c, incoming.hit, (combat.usual_defences(c) | incoming.taken) - incoming.declined)
