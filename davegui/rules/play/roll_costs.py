"""What a roll costs or gives the character who makes it.

A roll can cost Spark, Energy, a shot, a charge or an item, and can interrupt a rest. Leech gives Energy back.
"""

from davegui.rules.basics.dice import Pool
from davegui.rules.basics.values import refuse
from davegui.rules.building import equipment
from davegui.rules.character import health
from davegui.rules.character.character import Character
from davegui.rules.play import supplies, trackers


def _supplies_spent(pool: Pool) -> list[tuple[str, supplies.SupplyKind]]:
    """Return each item that loses a shot or a charge to the roll, with which of the two it loses."""
    spent: list[tuple[str, supplies.SupplyKind]] = []
    if pool.uses_shot and pool.weapon is not None:
        spent.append((pool.weapon, "shots"))
    if pool.charged_item is not None:
        spent.append((pool.charged_item, "charges"))
    return spent


def why_not_roll(character: Character, pool: Pool) -> str:
    """Return the reason why the character cannot make this roll, or "" if they can.

    A character who cannot act may still have to resist something, so being unable to act never prevents a plain test.
    """
    if pool.kind == "attack" and (reason := health.why_not_act(character)):
        return reason
    if pool.kind == "initiative" and health.is_down(character):
        return health.why_not_act(character)
    if pool.uses_up and not any(item.item_id == pool.weapon and item.quantity for item in character.build.gear):
        return f"You have no {pool.label} left"
    for item, kind in _supplies_spent(pool):
        if reason := supplies.why_not_spend(character, item, kind):
            return reason
    return trackers.why_not_pay(character, pool.spark, pool.energy)


def pay_for_roll(character: Character, pool: Pool) -> Character:
    """Return the character after paying for the roll. An attack or an Initiative roll also interrupts their rest.

    The cost is paid once, whether the roll hits or misses, and however often the dice are re-rolled.
    """
    refuse(why_not_roll(character, pool))
    character = trackers.pay(character, pool.spark, pool.energy)
    for item, kind in _supplies_spent(pool):
        character = supplies.spend(character, item, kind)
    if pool.uses_up and pool.weapon is not None:
        character = equipment.use_up(character, pool.weapon)
    return trackers.break_rest(character) if pool.kind in ("attack", "initiative") else character


def apply_leech(character: Character) -> Character:
    """Give the character the Energy that a Leech weapon returns when it deals damage."""
    return trackers.gain_energy(character, character.rules.leech_energy)
