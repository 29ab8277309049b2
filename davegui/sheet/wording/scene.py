"""What a character can do in a scene: attacks, Knacks and abilities."""

from typing import NamedTuple

from davegui.rules.basics.dice import Pool
from davegui.rules.basics.effects import Ability, Evade, Mechanic
from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.basics.words import capital, dice, joined
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.play import abilities, pools


class Attack(NamedTuple):
    name: str
    stat: Stat | None
    roll: str
    damage: str
    remarks: str


class KnackWhen(NamedTuple):
    stat: Stat
    when: str
    giver: str


class Feat(NamedTuple):
    """An ability of the character's own."""

    price: str
    name: str
    does: str


def attacks_of(character: Character) -> tuple[Attack, ...]:
    return tuple(dict.fromkeys(_attack(pool) for pool in pools.attacks(character, stowed=True)))


def _attack(pool: Pool) -> Attack:
    damage, _, remarks = pools.damage_line(pool).partition(", ")
    if pool.contaminates and pool.rules.contamination:
        remarks = joined(", ", remarks, "contaminates")
    return Attack(pool.label, pool.stat, dice(pool.dice) + (", Knack" if pool.knack else ""), damage, remarks)


def knacks_of(character: Character) -> tuple[KnackWhen, ...]:
    return tuple(
        KnackWhen(stat, knack.occasion, entry.title)
        for stat in STATS
        for entry, knack, _ in pools.knacks(character, stat)
    )


def feats_of(character: Character) -> tuple[Feat, ...]:
    """Those that cost Spark come first. What any Star can do is among the reminders, and potions are gear."""
    anybodys = abilities.actions(Character(rules=character.rules, rank=character.rank))
    own = [
        (each.name, each.ability) for each in abilities.actions(character) if each.item is None and each not in anybodys
    ]
    fuelled: dict[Mechanic, int] = {"reflect": character.rules.reflect_spark, "bulwark": character.rules.bulwark_spark}
    for mechanic, spark in fuelled.items():
        own += [(entry.title, Ability(str(power), spark)) for entry, power, _ in figures.powers(character, mechanic)]
    for entry, evade, _ in figures.active(character, Evade):
        if evade.spark:
            own.append((entry.title, Ability(str(evade).partition(": ")[2], evade.spark)))
    if character.rank != "star":
        own = [(name, ability) for name, ability in own if not (ability.spark or ability.energy)]
    own.sort(key=lambda pair: (not pair[1].spark, not pair[1].energy))
    return tuple(dict.fromkeys(Feat(ability.price, name, capital(ability.does.strip())) for name, ability in own))


def initiative_of(character: Character) -> str:
    pool = pools.initiative_pool(character)
    return f"{pool.dice}d6" + (f" {pool.bonus:+,}" if pool.bonus else "")
