"""A hit that the user is entering: its numbers, and the defences that its target has decided on."""

from msgspec.structs import replace

from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.stats import ANY_ARMOR, DamageCode
from davegui.rules.basics.values import MAX_NUMBER, Value
from davegui.rules.character.character import Character
from davegui.rules.play import combat
from davegui.rules.play.combat import Defence, Hit


class IncomingHit(Value, frozen=True):
    """A hit that has not been applied yet, with the defences that its target has taken or declined so far."""

    hit: Hit = Hit(0)
    code: DamageCode | None = None  # None until the user chooses a Damage Code, which is never guessed
    taken: frozenset[Defence] = frozenset()
    declined: frozenset[Defence] = frozenset()
    most_negated: int = MAX_NUMBER


def with_attack(incoming: IncomingHit, rules: Numbers, successes: int, code: DamageCode | None) -> IncomingHit:
    """Set the attack's Successes and Damage Code. Once both are known, the damage is computed from them."""
    per_success = rules.damage(code) if code else 0
    damage = successes * per_success if successes and code else incoming.hit.damage
    hit = replace(incoming.hit, damage=damage, successes=successes, per_success=per_success)
    return replace(incoming, code=code, hit=hit)


def with_damage(incoming: IncomingHit, damage: int) -> IncomingHit:
    """Set the damage directly. This clears the Damage Code, which typed damage may no longer match."""
    return replace(incoming, code=None, hit=replace(incoming.hit, damage=damage, per_success=0))


def ignoring_armor(incoming: IncomingHit, ignores: bool) -> IncomingHit:
    """Set whether the hit ignores all armor."""
    return replace(incoming, hit=replace(incoming.hit, pierce=ANY_ARMOR if ignores else 0))


def decide(incoming: IncomingHit, defence: Defence, wanted: bool) -> IncomingHit:
    """Record that the target takes or declines a defence."""
    if wanted:
        return replace(incoming, taken=incoming.taken | {defence}, declined=incoming.declined - {defence})
    return replace(incoming, taken=incoming.taken - {defence}, declined=incoming.declined | {defence})


def undecided(incoming: IncomingHit) -> IncomingHit:
    """Return the same hit with no defences decided, as it reaches the opponent onto whom it is Reflected."""
    return IncomingHit(incoming.hit, incoming.code)


def outcome(character: Character, incoming: IncomingHit) -> combat.HitOutcome:
    """Return what the hit would do to the character, using the automatic and the chosen defences unless declined."""
    wanted = (combat.automatic_defences(character) | incoming.taken) - incoming.declined
    return combat.resolve_hit(character, incoming.hit, wanted, incoming.most_negated)
