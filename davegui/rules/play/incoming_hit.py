"""A hit on a character with the defences that its target has decided on, and the ways in which it can still change.

A hit applies at once. To amend it, resolve the amended hit against the character as they were before the hit.
"""

from typing import NamedTuple

from msgspec.structs import replace

from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.stats import ANY_ARMOR, CODE_WORDS, DAMAGE_WORDS, DamageCode
from davegui.rules.basics.values import MAX_NUMBER, Value
from davegui.rules.basics.words import with_count_in_words, with_spark_cost
from davegui.rules.character.character import Character
from davegui.rules.play import combat
from davegui.rules.play.combat import Defence, DefenceOption, Hit

MAX_NEGATE_CHOICES = 4  # besides the choice that negates as many Wounds as possible


class IncomingHit(Value, frozen=True):
    """A hit, with the defences that its target has taken or declined so far."""

    hit: Hit = Hit(0)
    code: DamageCode | None = None  # None until the user chooses a Damage Code, which is never guessed
    taken: frozenset[Defence] = frozenset()
    declined: frozenset[Defence] = frozenset()
    most_negated: int = MAX_NUMBER
    kind_is_assumed: bool = False  # True if only a number was typed, so that the hit counts as physical


class Amendment(NamedTuple):
    """One way to change a hit that has been applied. Choosing a defence that `is_taken` gives that defence up."""

    label: str
    incoming: IncomingHit  # the hit after the change
    is_taken: bool = False
    spark: int = 0  # what the change costs the target


def with_attack(incoming: IncomingHit, rules: Numbers, successes: int, code: DamageCode | None) -> IncomingHit:
    """Set the attack's Successes and Damage Code. Once both are known, the damage is computed from them."""
    per_success = rules.damage(code) if code else 0
    damage = successes * per_success if successes and code else incoming.hit.damage
    hit = replace(incoming.hit, damage=damage, successes=successes, per_success=per_success)
    return replace(incoming, code=code, hit=hit)


def with_damage(incoming: IncomingHit, damage: int) -> IncomingHit:
    """Set the damage directly. This clears a Damage Code that has Successes, because the two no longer give it."""
    if incoming.hit.successes:
        incoming = replace(incoming, code=None, hit=replace(incoming.hit, per_success=0))
    return replace(incoming, hit=replace(incoming.hit, damage=damage))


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
    """Return what the hit does to the character, using the automatic and the chosen defences unless declined.

    No Spark is spent on an Evade until the hit's numbers show what the Evade takes off.
    """
    wanted = (combat.automatic_defences(character) | incoming.taken) - incoming.declined
    found = combat.resolve_hit(character, incoming.hit, wanted, incoming.most_negated)
    if "evade" in found.taken and not (incoming.hit.successes or incoming.hit.per_success):
        unpaid = combat.resolve_hit(character, incoming.hit, wanted - {"evade"}, incoming.most_negated)
        return found._replace(after=unpaid.after, text=unpaid.text)
    return found


def _negations(rules: Numbers, incoming: IncomingHit, found: combat.HitOutcome) -> list[Amendment]:
    """Return an amendment for each number of Wounds that Spark could negate."""
    negated = min(found.negatable, incoming.most_negated) if "negate" in found.taken else 0
    counts = [count for count in range(1, MAX_NEGATE_CHOICES + 1) if count < found.negatable]
    return [
        Amendment(
            with_spark_cost(f"Negate {with_count_in_words(count, 'Wound')}", count * rules.negate_spark),
            replace(decide(incoming, "negate", count != negated), most_negated=count),
            count == negated,
            count * rules.negate_spark,
        )
        for count in ([*counts, found.negatable] if found.negatable else [])
    ]


def _defence(incoming: IncomingHit, option: DefenceOption, is_taken: bool) -> Amendment:
    label = with_spark_cost(option.label, option.spark)
    return Amendment(label, decide(incoming, option.defence, not is_taken), is_taken, option.spark)


def _defences_if_not_physical(character: Character, incoming: IncomingHit, known: list[Defence]) -> list[Amendment]:
    """Return the defences, such as Reflect, that would apply if a hit of an assumed kind were of another kind."""
    found: dict[str, Amendment] = {}
    for kind in DAMAGE_WORDS:
        other = replace(incoming, hit=replace(incoming.hit, kind=kind), kind_is_assumed=False)
        for option in outcome(character, other).options:
            if option.defence in ("absorb", "reflect") and option.defence not in known:
                defence = _defence(other, option, False)
                found.setdefault(defence.label, defence._replace(label=f"It was {kind}: {defence.label}"))
    return list(found.values())


def amendments(character: Character, incoming: IncomingHit) -> list[Amendment]:
    """Return everything that can still change the hit. `character` is the target as they were before the hit."""
    found = outcome(character, incoming)
    defences = [option for option in found.options if option.defence != "negate"]
    choices = _negations(character.rules, incoming, found)
    choices += [_defence(incoming, option, option.defence in found.taken) for option in defences]
    if incoming.kind_is_assumed:
        choices += _defences_if_not_physical(character, incoming, [option.defence for option in defences])
    needs_code = found.unknown and not incoming.hit.per_success
    has_only_code = incoming.code and not incoming.hit.successes
    if (needs_code or has_only_code) and any(option.successes for option in defences):
        for code, word in CODE_WORDS.items():
            is_chosen = code == incoming.code
            amended = with_attack(incoming, character.rules, 0, None if is_chosen else code)
            choices.append(Amendment(f"Code {word}", amended, is_chosen))
    return choices
