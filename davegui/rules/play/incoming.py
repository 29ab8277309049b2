"""A hit that is being entered: its numbers, and the defences that its target has decided on."""

from msgspec.structs import replace

from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.stats import ANY_ARMOR, Code
from davegui.rules.basics.values import LARGEST, Value
from davegui.rules.character.character import Character
from davegui.rules.play import combat
from davegui.rules.play.combat import Defence, Hit


class Incoming(Value, frozen=True):
    hit: Hit = Hit(0)
    code: Code | None = None  # None until somebody says: it is never guessed
    taken: frozenset[Defence] = frozenset()
    declined: frozenset[Defence] = frozenset()
    most_negated: int = LARGEST


def with_attack(incoming: Incoming, rules: Numbers, successes: int, code: Code | None) -> Incoming:
    """Once both are known, they give the damage."""
    worth = rules.damage(code) if code else 0
    damage = successes * worth if successes and code else incoming.hit.damage
    hit = replace(incoming.hit, damage=damage, successes=successes, per_success=worth)
    return replace(incoming, code=code, hit=hit)


def with_damage(incoming: Incoming, damage: int) -> Incoming:
    """Damage that is typed says nothing of the Code, so one that was chosen before no longer holds."""
    return replace(incoming, code=None, hit=replace(incoming.hit, damage=damage, per_success=0))


def ignoring_armor(incoming: Incoming, ignores: bool) -> Incoming:
    return replace(incoming, hit=replace(incoming.hit, pierce=ANY_ARMOR if ignores else 0))


def decide(incoming: Incoming, defence: Defence, wanted: bool) -> Incoming:
    if wanted:
        return replace(incoming, taken=incoming.taken | {defence}, declined=incoming.declined - {defence})
    return replace(incoming, taken=incoming.taken - {defence}, declined=incoming.declined | {defence})


def undecided(incoming: Incoming) -> Incoming:
    """The same hit with nothing decided, as it reaches the opponent on whom it is Reflected."""
    return Incoming(incoming.hit, incoming.code)


def outcome(character: Character, incoming: Incoming) -> combat.Outcome:
    wanted = (combat.usual_defences(character) | incoming.taken) - incoming.declined
    return combat.resolve(character, incoming.hit, wanted, incoming.most_negated)
