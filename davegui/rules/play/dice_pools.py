"""The dice pool for each roll that a character can make, with Knack, bonus dice, Bane and Exhaustion applied."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from davegui.rules.basics.dice import CLAIMED_KEY, Pool, PoolKind
from davegui.rules.basics.effects import Attack, Change, Dice, Knack, Power, RollKind, is_claimed, price_text
from davegui.rules.basics.entries import Entry, Gear, Secret, Strangecraft
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.stats import ANY_ARMOR, HIGHEST_RATING, STATS, DamageCode, Range, Stat
from davegui.rules.basics.values import clamp, name_key, unused_name
from davegui.rules.basics.words import dice, joined, singular_forms
from davegui.rules.character import figures, gear_in_use, health, owned_gear
from davegui.rules.character.character import Character
from davegui.rules.character.figures import ActiveEffect, active_effects, attack_effects
from davegui.rules.character.traits import traits
from davegui.rules.play import supplies


def plain_test(rules: Numbers, count: int, knack: bool = False, player: bool = True) -> Pool:
    """Return a test of `count` dice that belongs to no character."""
    claimed = CLAIMED_KEY if knack else ""
    return Pool(
        dice(count), count, rules, knack=claimed, needs=rules.successes_to_pass, player=player, key=("test", count)
    )


def announced_successes(rules: Numbers, successes: int) -> Pool:
    """Return a pool with no dice that stands for the Successes which the Director says the other side scored."""
    return Pool("The Director's roll", 0, rules, announced=successes, player=False, key=("announced",))


def plain_dice(rules: Numbers, count: int) -> Pool:
    """Return a roll of `count` dice whose faces are added up."""
    return Pool("d6" if count == 1 else f"{count}d6", count, rules, kind="plain", key=("plain", count))


def _applies_automatically(effect: Knack | Dice, stat: Stat | None, rolls: tuple[RollKind, ...]) -> bool:
    """Return whether the effect applies to this roll without the player claiming it.

    An effect on a kind of roll, such as attacks, applies whichever Stat is rolled.
    """
    return effect.roll in rolls or (effect.roll == "always" and effect.stat in (None, stat) and not is_claimed(effect))


def stat_pool(
    character: Character, stat: Stat, rolls: tuple[RollKind, ...] = (), weapon: str | None = None, extra_dice: int = 0
) -> Pool:
    """Return the pool for a test of one Stat. No bonus or penalty takes it outside 1 to 5 dice.

    `rolls` says which kinds of roll this is, and `weapon` is the id of the item that is used.
    """
    dice_changes = [
        each for each in attack_effects(character, Dice, weapon) if _applies_automatically(each.effect, stat, rolls)
    ]
    knack_sources = (
        knack.entry.title
        for knack in attack_effects(character, Knack, weapon)
        if _applies_automatically(knack.effect, stat, rolls)
    )
    return Pool(
        stat.title(),
        clamp(
            traits(character).stats[stat] + sum(each.effect.by for each in dice_changes) + extra_dice, 1, HIGHEST_RATING
        ),
        character.rules,
        stat=stat,
        knack=next(knack_sources, ""),
        exhausted=health.exhaustion(character) >= character.rules.weak_six_level,
        needs=character.rules.successes_to_pass,
        player=character.is_player,
        note=", ".join(f"{each.entry.title} {each.effect.by:+}" for each in dice_changes),
        key=("stat", stat),
    )


def custom_pool(character: Character, count: int) -> Pool:
    """Return a test of `count` dice that the character rolls with no Stat."""
    pool = stat_pool(character, "vigor")
    return replace(pool, label=dice(count), dice=count, stat=None, knack="", note="", key=("test", count))


def knacks(character: Character, stat: Stat | None = None) -> list[ActiveEffect[Knack]]:
    """Return the character's active Knacks, or only those for `stat` if it is given."""
    return [each for each in active_effects(character, Knack) if stat in (None, each.effect.stat)]


def _claimed_pool(character: Character, title: str, effect: Knack | Dice, stat: Stat) -> Pool:
    """Return the pool that the character rolls when the player claims that this effect applies."""
    is_combat = effect.roll in ("combat", "attack", "close", "ranged")
    rolls: tuple[RollKind, ...] = () if effect.roll in ("other", "combat", "always") else (effect.roll,)
    if is_combat:
        rolls = ("attack", *rolls)
    extra_dice = effect.by if isinstance(effect, Dice) else 0
    pool = stat_pool(character, stat, rolls, extra_dice=extra_dice)
    return replace(
        pool,
        label=f"{pool.label}, {title}",
        kind="attack" if is_combat else "test",
        note=joined(", ", str(effect), pool.note),
        key=(type(effect).__name__.lower(), stat, name_key(title), effect.roll),
    )


def knack_pool(character: Character, knack: ActiveEffect[Knack]) -> Pool:
    """Return the pool that the character rolls when the player claims this Knack."""
    title = knack.entry.title
    return replace(_claimed_pool(character, title, knack.effect, knack.effect.stat), knack=title)


def _all_claimed_pools(character: Character) -> list[Pool]:
    """Return the rolls that differ from the plain Stat in circumstances that only the player knows of."""
    found = [
        knack_pool(character, each)
        for each in knacks(character)
        if is_claimed(each.effect) or each.effect.roll in ("hunger", "exposure")
    ]
    for entry, effect, _ in active_effects(character, Dice):
        if is_claimed(effect):
            stats = [effect.stat] if effect.stat else STATS
            found += [_claimed_pool(character, entry.title, effect, stat) for stat in stats]
    merged: dict[object, Pool] = {}
    for pool in found:
        duplicate = merged.get((pool.key, pool.dice))
        merged[pool.key, pool.dice] = replace(duplicate, note=f"{duplicate.note}; {pool.note}") if duplicate else pool
    return list(merged.values())


def _base_attack_pool(
    character: Character, stat: Stat | None, reach: Range, code: DamageCode, weapon: str | None
) -> Pool:
    """Return what all attack pools share. If `stat` is None, the usual Stat for the range is rolled."""
    rules = character.rules
    changes = [each.effect for each in attack_effects(character, Change, weapon)]
    mechanics = {each.effect.mechanic for each in attack_effects(character, Power, weapon)}
    return replace(
        stat_pool(character, stat or rules.attack_stat(reach), ("attack", reach), weapon),
        kind="attack",
        needs=1,
        per_success=rules.damage(code),
        code=code,
        range=reach,
        bonus=sum(change.by for change in changes if change.number == f"{reach}-damage"),
        pierce=max([0, *(change.by for change in changes if change.number == "pierce")]),
        weapon=weapon,
        contaminates=character.is_terminal,
        mundane="ghost-touch" not in mechanics,
        leech="leech" in mechanics,
        jackpot="jackpot" in mechanics,
    )


def attack_pool(character: Character, weapon: str | None, thrown: bool = False) -> Pool:
    """Return the pool for an attack with the item whose id is `weapon`, or with bare hands if that is None."""
    item = Gear("Unarmed", code=character.rules.unarmed_code) if weapon is None else owned_gear.get(character, weapon)
    pool = _base_attack_pool(character, item.stat, "ranged" if thrown else item.range, item.code, weapon)
    return replace(
        pool,
        label=item.title + (", thrown" if thrown else ""),
        damage_kind=item.damage,
        uses_up=item.use == "attack" and not item.charges,
        charged_item=weapon if item.use == "attack" and item.charges else None,
        uses_shot=weapon is not None and not thrown and supplies.counts_shots(character, weapon),
        targets=item.targets,
        mundane=pool.mundane and item.damage != "magic",
        contaminates=pool.contaminates or (item.contaminates and character.rules.weapons_contaminate),
        key=("attack", weapon, thrown),
    )


def _effect_attack_pool(character: Character, power: ActiveEffect[Attack]) -> Pool:
    """Return the pool for an attack that a Secret, a Boon or any other entry gives as an effect."""
    entry, attack, weapon = power
    pool = _base_attack_pool(character, attack.stat, attack.range, attack.code, weapon)
    return replace(
        pool,
        label=entry.title,
        damage_kind=attack.damage,
        pierce=ANY_ARMOR if attack.ignores_armor else pool.pierce,
        spark=attack.spark,
        energy=attack.energy + (entry.cost if isinstance(entry, Secret) else 0),
        charged_item=supplies.charged_item(entry),
        targets=attack.targets,
        mundane=pool.mundane and attack.damage != "magic" and not isinstance(entry, Secret | Strangecraft),
        key=(
            "power",
            entry.item_id if isinstance(entry, Gear) else weapon,
            entry.identity,
            entry.effects.index(attack),
        ),
    )


def _attack_gear(character: Character, stowed: bool) -> list[Gear]:
    """Return the gear in use, and stowed gear if asked. Identical items are listed once."""
    found = {item.single_piece: item for item in reversed(gear_in_use.in_use(character).values())}
    if stowed:
        for item in character.build.gear:
            if item.quantity and not character.unless_permitted(gear_in_use.why_forbidden(character, item)):
                found.setdefault(item.single_piece, item)
    return sorted(found.values(), key=character.build.gear.index)


def attacks(character: Character, stowed: bool = False) -> list[Pool]:
    """Return every attack: weapons in hand (and stowed ones, if asked), then Secrets and Boons, then bare hands.

    An attack gets a further pool for being thrown, and for each of its Banes.
    """
    ways = []
    for item in _attack_gear(character, stowed):
        if item.kind == "weapon":
            ways.append(attack_pool(character, item.item_id))
        if item.throwable and item.kind in ("weapon", "shield") and item.range == "close":
            ways.append(attack_pool(character, item.item_id, thrown=True))
    ways += [_effect_attack_pool(character, power) for power in active_effects(character, Attack)]
    found = []
    for pool in (*ways, attack_pool(character, None)):
        found += [pool, *(with_bane for _, with_bane in _bane_attacks(character, pool))]
    return found


def _bane_attacks(character: Character, attack: Pool) -> list[tuple[Entry, Pool]]:
    """Return each Bane that the character has for a plain attack, with the attack's pool when that Bane applies."""
    banes = [each.entry for each in attack_effects(character, Power, attack.weapon) if each.effect.mechanic == "bane"]
    return [
        (bane, replace(attack, label=f"{attack.label}, {bane.title}", bane=bane.title, key=(*attack.key, bane.title)))
        for bane in banes
    ]


def _is_of_type(character: Character, enemy_type: str) -> bool:
    """Return whether one of the character's types, or its Species, is `enemy_type` in the singular or the plural."""
    species = character.build.species
    names = (*character.build.types, species.name) if species else character.build.types
    wanted = singular_forms(name_key(enemy_type))
    return any(wanted & singular_forms(name_key(name)) for name in names)


def attack_against(attacker: Character, attack: Pool, target: Character) -> Pool:
    """Return a plain attack as it is made on `target`: with Bane switched on if the target is of that Bane's type."""
    matching = (pool for bane, pool in _bane_attacks(attacker, attack) if _is_of_type(target, bane.choice))
    return next(matching, attack)


def cost_line(pool: Pool) -> str:
    """Return the cost of making the attack as text, or "" if it is free."""
    charge = "" if pool.charged_item is None else "1 charge"
    return joined(", ", price_text(pool.spark, pool.energy), charge, "used up" if pool.uses_up else "")


def roll_text(pool: Pool) -> str:
    """Say what is rolled, such as "4 dice, Knack"."""
    return dice(pool.dice) + (", Knack" if pool.knack else "")


def damage_text(pool: Pool) -> str:
    """Describe an attack's damage, such as "7 damage per Success, +1"."""
    return f"{pool.per_success} damage per Success" + (f", {pool.bonus:+}" if pool.bonus else "")


def damage_remarks(pool: Pool) -> str:
    """Describe what is special about an attack, such as "heat, 8 Energy". Physical damage is not mentioned."""
    kind = "" if pool.damage_kind == "physical" else pool.damage_kind
    pierce = "ignores armor" if pool.pierce >= ANY_ARMOR else f"ignores armor of Rating {pool.pierce} or less"
    area = f"hits up to {pool.targets} targets" if pool.targets > 1 else ""
    return joined(", ", kind, pierce if pool.pierce else "", area, cost_line(pool))


def damage_line(pool: Pool) -> str:
    """Describe an attack's damage and cost, such as "7 damage per Success, +1, heat, 8 Energy"."""
    return joined(", ", damage_text(pool), damage_remarks(pool))


def initiative_pool(character: Character) -> Pool:
    return replace(
        stat_pool(character, "agility"),
        label="Initiative",
        kind="initiative",
        knack="",
        bonus=figures.bonus(character, "initiative"),
        key=("initiative",),
    )


def _sum_pool(character: Character, label: str, count: int, kind: PoolKind) -> Pool:
    """Return a roll of the character's in which the faces are added up."""
    return Pool(label, count, character.rules, kind=kind, player=character.is_player, key=(kind,))


def jackpot_pool(character: Character) -> Pool:
    return _sum_pool(character, "Jackpot", character.rules.jackpot_dice, "jackpot")


def restorative_pool(character: Character) -> Pool:
    return _sum_pool(character, "Restorative", character.rules.restorative_dice, "restorative")


def due_pool(character: Character) -> Pool | None:
    """Return the pool for the next roll that game time has forced, or None if no roll is due."""
    due = next(iter(health.rolls_due(character)), None)
    if due is None:
        return None
    if due == "dose":
        return _sum_pool(character, "Contamination gained", character.rules.dose_dice, due)
    return replace(stat_pool(character, "vigor", (due,)), label=f"{due.title()} test", kind=due, key=(due,))


def contest_pools(character: Character) -> list[Pool]:
    """Return the character's rolls that count Successes, and so can be used in a contest."""
    return [pool for pool in every_pool(character) if not pool.adds_faces]


def every_pool(character: Character) -> Sequence[Pool]:
    """Return all the character's rolls: the Stats, Initiative, the attacks, and then those that the player claims."""
    return _every_pool(character.for_rolls())


@lru_cache(maxsize=8)
def _every_pool(character: Character) -> Sequence[Pool]:
    found: dict[str, Pool] = {}
    for pool in (
        *(stat_pool(character, stat) for stat in STATS),
        initiative_pool(character),
        *attacks(character),
        *_all_claimed_pools(character),
    ):
        if pool.label in found:  # two swords must be told apart
            pool = replace(pool, label=unused_name(pool.label, found))
        found[pool.label] = pool
    return tuple(found.values())
