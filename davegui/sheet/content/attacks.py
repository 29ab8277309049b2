"""Describes a character's attacks. One weapon is one row, which lists the other ways to attack with it."""

from typing import NamedTuple

from davegui.art import art_of
from davegui.rules.basics.dice import Pool, RollKey
from davegui.rules.basics.effects import Ability, Attack, Evade, Immune, Power
from davegui.rules.basics.entries import Entry
from davegui.rules.basics.stats import Stat
from davegui.rules.basics.words import capitalized, joined, successes
from davegui.rules.character import figures, gear_in_use, owned_gear, qualities
from davegui.rules.character.character import Character
from davegui.rules.play import dice_pools, supplies
from davegui.rules.play.supplies import Supply
from davegui.sheet.content.entries import Remark, entry_text
from davegui.sheet.content.gear import base_if_renamed

ATTACK_RULE = "An attack is a Half Action, once a turn"
_UNARMED_ART = "fist"


class AttackVariant(NamedTuple):
    """Another way to make an attack: thrown, or against the enemy type of a Bane."""

    label: str  # such as "Thrown" or "Against Giants"
    text: str  # what differs from the plain attack
    pool: Pool  # the attack with only this variant switched on
    art: str


class AttackText(NamedTuple):
    """One weapon or other attack, with its variants and the pools to roll."""

    name: str
    art: str
    roll: str  # such as "4 dice, Knack"
    damage: str  # such as "5 damage per Success, +3"
    remarks: str  # such as "heat, 8 Energy"
    pools: tuple[Pool, ...]  # the plain attack, and then every combination of its variants
    variants: tuple[AttackVariant, ...]
    qualities: tuple[Remark, ...]  # what the weapon's Qualities do, apart from Bane and those that are abilities
    supplies: tuple[Supply, ...]  # the shots and charges that are counted
    stowed: bool  # whether the weapon must be drawn first
    base: str = ""  # what kind of weapon it is, if its owner has renamed it

    @property
    def pool(self) -> Pool:
        """The plain attack."""
        return self.pools[0]

    @property
    def stat(self) -> Stat | None:
        return self.pool.stat

    @property
    def line(self) -> str:
        """The roll, the damage, the remarks and the variants as one line, for a stat block."""
        variants = (f"{each.label}: {each.text}" for each in self.variants)
        return joined("; ", self.roll, joined(", ", self.damage, self.remarks), *variants)

    def pool_with(self, *variants: AttackVariant) -> Pool:
        """Return the pool to roll with these variants switched on. If there are several Banes, the last counts."""
        bane = next((each.pool.bane for each in reversed(variants) if each.pool.bane), "")
        reach = next((each.pool.range for each in variants if not each.pool.bane), self.pool.range)
        return next(pool for pool in self.pools if (pool.bane, pool.range) == (bane, reach))


def attacks_of(character: Character) -> tuple[AttackText, ...]:
    """Return a row for each weapon, stowed or not, then for each attack that an entry gives, then for bare hands."""
    grouped: dict[RollKey, list[Pool]] = {}
    for pool in dice_pools.attacks(character, stowed=True):
        grouped.setdefault(pool.key[:2] if pool.key[0] == "attack" else pool.key[:4], []).append(pool)
    return tuple(_attack(character, tuple(pools)) for pools in grouped.values())


def _attack(character: Character, pools: tuple[Pool, ...]) -> AttackText:
    plain = pools[0]
    is_weapon = plain.key[0] == "attack"
    item = owned_gear.find(character, plain.weapon) if is_weapon else None
    source = item if is_weapon else _entry_giving(character, plain)
    counted = item.item_id if item else plain.charged_item
    contaminates = "contaminates" if plain.contaminates and plain.rules.contamination else ""
    return AttackText(
        plain.label,
        art_of(source) if source else _UNARMED_ART,
        dice_pools.roll_text(plain),
        dice_pools.damage_text(plain),
        joined(", ", "ranged" if plain.range == "ranged" else "", dice_pools.damage_remarks(plain), contaminates),
        pools,
        _variants(character, pools),
        _qualities(character, item.item_id) if item else (),
        tuple(supplies.supplies_of(character, counted)) if counted else (),
        item is not None and item.item_id not in gear_in_use.in_use(character),
        base_if_renamed(item) if item else "",
    )


def _entry_giving(character: Character, pool: Pool) -> Entry:
    return next(each.entry for each in figures.active_effects(character, Attack) if each.entry.title == pool.label)


def _variants(character: Character, pools: tuple[Pool, ...]) -> tuple[AttackVariant, ...]:
    plain = pools[0]
    entries = {each.entry.title: each.entry for each in figures.attack_effects(character, Power, plain.weapon)}
    found = []
    for pool in pools[1:]:
        if not pool.bane:
            damage = dice_pools.damage_text(pool)
            text = joined("; ", dice_pools.roll_text(pool), "" if damage == dice_pools.damage_text(plain) else damage)
            found.append(AttackVariant("Thrown", text, pool, "sprint"))
        elif pool.range == plain.range:
            bane = entries[pool.bane]
            label = f"Against {bane.choice}" if bane.choice else bane.title
            found.append(AttackVariant(label, f"each 6 is {successes(pool.scores[-1])}", pool, art_of(bane)))
    return tuple(found)


def _qualities(character: Character, item_id: str) -> tuple[Remark, ...]:
    """Say what each Quality of a weapon does. A built-in mechanic is described with the character's own numbers."""
    rules = character.rules
    wording = {
        "leech": f"regain {rules.leech_energy:,} Energy whenever it deals damage",
        "jackpot": f"defeating a worthy foe pays {rules.jackpot_dice}d6 × {rules.jackpot_money:,} {rules.currency}",
    }
    found = []
    for holder, quality in qualities.working_qualities(character):
        mechanics = [power.mechanic for power in quality.effects_of(Power)]
        has_own_row = any(isinstance(effect, Ability | Attack | Evade | Immune) for effect in quality.effects)
        if holder == item_id and not has_own_row and not {"bane", "reflect", "bulwark"} & set(mechanics):
            built_in = joined(", ", *(wording.get(mechanic, "") for mechanic in mechanics)).strip()
            found.append(Remark(quality.title, f"{capitalized(built_in)}." if built_in else entry_text(quality).text))
    return tuple(found)
