"""Previews of how a Boon, an Edge, a Secret or a piece of gear would change a character, before it is taken."""

from fractions import Fraction

from msgspec.structs import replace

from davegui.rules.basics import odds, words
from davegui.rules.basics.dice import Pool
from davegui.rules.basics.effects import Knack
from davegui.rules.basics.entries import Boon, Edge, Entry, Gear, Secret
from davegui.rules.basics.values import append_at
from davegui.rules.building import advancement, equipment
from davegui.rules.character import figures, owned_gear
from davegui.rules.character.character import Character
from davegui.rules.play import dice_pools
from davegui.rules.setting.setting import CATEGORY_OF


def average_damage(pool: Pool) -> Fraction:
    """Return an attack's average damage, counting a miss as 0."""
    chances = odds.distribution(pool).items()
    return sum((chance * pool.damage_for(total) for total, chance in chances), Fraction())


def _attack_with(character: Character, weapon: Gear) -> Pool:
    """Return the attack that the character would have with this weapon in hand."""
    holder = owned_gear.append(character, replace(weapon, quantity=1, equipped=True))
    return dice_pools.attack_pool(holder, holder.build.gear[-1].item_id)


def weapon_line(character: Character, weapon: Gear) -> str:
    """Describe the character's attack with a weapon, such as "4 dice, 10.0 damage on average". Misses count as 0."""
    pool = _attack_with(character, weapon)
    return f"{words.dice(pool.dice)}, {float(average_damage(pool)):.1f} damage on average"


def _chance_text(pool: Pool) -> str:
    return words.percent(odds.chance_to_pass(pool))


def _preview_figures(character: Character) -> dict[str, str]:
    """Return the figures that a preview compares, as text, keyed by their labels."""
    close = dice_pools.attack_pool(character, None)
    ranged = _attack_with(character, Gear(kind="weapon", range="ranged"))
    found = {
        "close attacks": _chance_text(close),
        "ranged attacks": _chance_text(ranged),
        "close damage": f"{close.bonus:+}",
        "ranged damage": f"{ranged.bonus:+}",
        "Initiative": f"{dice_pools.initiative_pool(character).bonus:+}",
    }
    numbers = {
        "Energy": figures.energy_max(character),
        "Energy cap": figures.energy_cap(character),
        "Spark": figures.spark_max(character),
        "Wounds to go down": figures.wound_limit(character),
        "Armor Rating": figures.armor_rating(character)[0],
        "Speed": figures.speed(character),
        character.rules.currency: figures.money(character),
        "languages": figures.languages_allowed(character),
        "Heirlooms": figures.heirloom_limit(character),
        "XP a session": figures.session_xp(character),
    }
    if character.rules.survival:
        numbers["Rations a day"] = figures.rations_per_day(character)
    if character.rules.contamination:
        numbers["safe hours outside"] = figures.exposure_hours(character)
    return found | {name: f"{number:,}" for name, number in numbers.items()}


def _with_entry(character: Character, entry: Entry, bought: bool) -> Character:
    """Return the character with the entry added. `bought` adds it as a purchase with XP."""
    if isinstance(entry, Gear):
        return equipment.add_without_paying(character, entry)
    if bought and isinstance(entry, Boon | Edge | Secret):
        return append_at(character, ("build", "purchases"), advancement.entry_offer(character, entry))
    return append_at(character, ("build", CATEGORY_OF[type(entry)]), entry)


def what_it_changes(character: Character, entry: Entry, bought: bool = False) -> list[str]:
    """Return a line for each figure that the entry would change, such as "close attacks: 70% to 88%"."""
    after = _with_entry(character, entry, bought)
    before = _preview_figures(character)
    changes = [
        f"{name}: {before[name]} to {now}" for name, now in _preview_figures(after).items() if now != before[name]
    ]
    had = [knack.effect for knack in figures.active_effects(character, Knack) if knack.entry.is_same(entry)]
    for knack in figures.active_effects(after, Knack):
        is_new = knack.entry.is_same(entry) and knack.effect not in had
        if is_new and knack.effect.roll not in ("close", "ranged", "attack"):
            without = _chance_text(dice_pools.stat_pool(character, knack.effect.stat))
            changes.append(f"{knack.effect.occasion}: {without} to {_chance_text(dice_pools.knack_pool(after, knack))}")
    return changes
