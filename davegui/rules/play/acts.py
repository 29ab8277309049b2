"""What making a roll does to whoever makes it: its cost, a broken rest, and what Leech gives back."""

from davegui.rules.basics.dice import Pool
from davegui.rules.basics.values import refuse
from davegui.rules.building import equipment
from davegui.rules.character import condition
from davegui.rules.character.character import Character
from davegui.rules.play import trackers


def why_not_roll(character: Character, pool: Pool) -> str:
    """Someone who cannot act may still be called on to resist, so a plain test is never refused."""
    if pool.kind == "attack" and (reason := condition.why_not_act(character)):
        return reason
    if pool.kind == "initiative" and condition.is_down(character):
        return condition.why_not_act(character)
    if pool.uses_up and not any(index == pool.weapon and item.quantity for index, item in enumerate(character.gear)):
        return f"You have no {pool.label} left"
    return trackers.why_not_pay(character, pool.spark, pool.energy)


def make(character: Character, pool: Pool) -> Character:
    """Paid once, hit or miss, however often the dice are re-rolled."""
    refuse(why_not_roll(character, pool))
    character = trackers.pay(character, pool.spark, pool.energy)
    if pool.uses_up and pool.weapon is not None:
        character = equipment.use_up(character, pool.weapon)
    return trackers.break_rest(character) if pool.kind in ("attack", "initiative") else character


def leech(character: Character) -> Character:
    return trackers.gain_energy(character, character.rules.leech_energy)
