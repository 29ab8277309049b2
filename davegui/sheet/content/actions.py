"""Describes what a character can do in a scene: attacks, Knacks and abilities."""

from typing import NamedTuple

from davegui.rules.basics.dice import Pool
from davegui.rules.basics.effects import Ability, Evade, Mechanic
from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.basics.words import capitalized, dice, joined
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.play import abilities, dice_pools


class AttackText(NamedTuple):
    """One row of the table of attacks."""

    name: str
    stat: Stat | None
    roll: str
    damage: str
    remarks: str


class KnackText(NamedTuple):
    """One Knack: its Stat, when it applies, and the entry that gives it."""

    stat: Stat
    when: str
    giver: str


class AbilityText(NamedTuple):
    """One row of the table of abilities: its cost, its name and what it does."""

    price: str
    name: str
    does: str


def attacks_of(character: Character) -> tuple[AttackText, ...]:
    return tuple(dict.fromkeys(_attack(pool) for pool in dice_pools.attacks(character, stowed=True)))


def _attack(pool: Pool) -> AttackText:
    damage, _, remarks = dice_pools.damage_line(pool).partition(", ")
    if pool.contaminates and pool.rules.contamination:
        remarks = joined(", ", remarks, "contaminates")
    return AttackText(pool.label, pool.stat, dice(pool.dice) + (", Knack" if pool.knack else ""), damage, remarks)


def knacks_of(character: Character) -> tuple[KnackText, ...]:
    return tuple(
        KnackText(stat, knack.occasion, entry.title)
        for stat in STATS
        for entry, knack, _ in dice_pools.knacks(character, stat)
    )


def abilities_of(character: Character) -> tuple[AbilityText, ...]:
    """Return the character's own abilities, starting with those that cost Spark.

    Abilities that every Star has are listed with the rule reminders instead, and potions are listed as gear.
    """
    common = abilities.usable_abilities(Character(rules=character.rules, rank=character.rank))
    own = [
        (each.name, each.ability)
        for each in abilities.usable_abilities(character)
        if each.item is None and each not in common
    ]
    fuelled: dict[Mechanic, int] = {"reflect": character.rules.reflect_spark, "bulwark": character.rules.bulwark_spark}
    for mechanic, spark in fuelled.items():
        own += [(entry.title, Ability(str(power), spark)) for entry, power, _ in figures.powers(character, mechanic)]
    for entry, evade, _ in figures.active_effects(character, Evade):
        if evade.spark:
            own.append((entry.title, Ability(str(evade).partition(": ")[2], evade.spark)))
    if character.rank != "star":
        own = [(name, ability) for name, ability in own if not (ability.spark or ability.energy)]
    own.sort(key=lambda pair: (not pair[1].spark, not pair[1].energy))
    return tuple(
        dict.fromkeys(
            AbilityText(ability.price, name, capitalized(ability.description.strip())) for name, ability in own
        )
    )


def initiative_of(character: Character) -> str:
    pool = dice_pools.initiative_pool(character)
    return f"{pool.dice}d6" + (f" {pool.bonus:+,}" if pool.bonus else "")
