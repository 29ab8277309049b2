"""Edits to a character's money and gear: buying, selling, equipping and using up."""

from msgspec.structs import replace

from davegui.rules.basics.entries import Gear
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.values import MAX_NUMBER, Refused, append_at, clamp, moved, put_at, refuse, remove_at
from davegui.rules.basics.words import joined, with_count
from davegui.rules.character import figures, gear_in_use
from davegui.rules.character.build import with_build
from davegui.rules.character.character import Character


def earn(character: Character, amount: int) -> Character:
    """Add `amount`, which may be negative, to the character's money."""
    return with_build(character, money_change=clamp(character.build.money_change + amount, -MAX_NUMBER))


def spend(character: Character, amount: int) -> Character:
    """Take `amount` from the character's money. Refuse if the character cannot afford it."""
    refuse(character.unless_permitted(why_not_buy(character, Gear(price=amount))))
    return earn(character, -amount)


def set_money(character: Character, amount: int) -> Character:
    return earn(character, amount - figures.money(character))


def why_not_buy(character: Character, item: Gear) -> str:
    if not item.for_sale:
        return "It has no price, so only the Director can give it"
    money = figures.money(character)
    return f"Costs {item.price:,} {character.rules.currency}; you have {money:,}" if item.price > max(0, money) else ""


def attuned_count(character: Character) -> int:
    """Return how many Heirlooms the character has attuned."""
    return sum(item.kind == "heirloom" and item.in_use for item in character.build.gear)


def why_not_attune(character: Character) -> str:
    limit = figures.heirloom_limit(character)
    return f"Your Presence lets you attune {limit} at a time" if attuned_count(character) >= limit else ""


def why_not_equip(character: Character, item: Gear) -> str:
    return why_not_attune(character) if item.kind == "heirloom" else gear_in_use.why_forbidden(character, item)


def _equipped_of_same_kind(character: Character, item: Gear) -> list[int]:
    """Return the indexes of the armor or shield that would have to come off for `item` to be equipped."""
    if item.kind not in gear_in_use.ONE_AT_A_TIME:
        return []
    return [index for index, other in enumerate(character.build.gear) if other.kind == item.kind and other.equipped]


def add_item(character: Character, item: Gear) -> Character:
    """Add `item` to the character's gear without paying for it.

    The item joins a stack of identical items if there is one. Otherwise it is equipped, provided that it is marked as
    equipped, is allowed, and is better than the armor or shield that it would replace.
    """
    for index, held in enumerate(character.build.gear):
        if held.single_piece == item.single_piece and not held.qualities:
            return put_at(character, ("build", "gear", index, "quantity"), clamp(held.quantity + item.quantity))
    has_better = any(
        character.build.gear[index].in_use and character.build.gear[index].armor >= item.armor
        for index in _equipped_of_same_kind(character, item)
    )
    with_item = append_at(character, ("build", "gear"), replace(item, equipped=False))
    if has_better or not item.equipped or why_not_equip(character, item):
        return with_item
    return equip(with_item, len(character.build.gear), True)


def buy(character: Character, item: Gear) -> Character:
    """Pay for one piece of `item` and add it. `price` is for one piece, so the shop sells one at a time."""
    refuse(character.unless_permitted(why_not_buy(character, item)))
    return earn(add_without_paying(character, item), -item.price)


def add_without_paying(character: Character, item: Gear) -> Character:
    """Add one piece of a shop's `item` for free, and remember the name that it was sold under."""
    return add_item(character, replace(item, base=item.name, quantity=1))


def sell(character: Character, index: int) -> Character:
    """Give back one piece of the gear at `index`, and refund its full price."""
    item = character.build.gear[index]
    if not item.quantity:
        raise Refused(f"You have no {item.title} left to sell.")
    character = earn(character, item.price)
    return use_up(character, index) if item.quantity > 1 else remove_at(character, ("build", "gear"), index)


def equip(character: Character, index: int, on: bool) -> Character:
    """Equip or unequip the gear at `index`. Armor or a shield replaces the one that was equipped."""
    item = character.build.gear[index]
    if on and not item.equipped:
        refuse(character.unless_permitted(why_not_equip(character, item)))
        for other in _equipped_of_same_kind(character, item):
            character = put_at(character, ("build", "gear", other, "equipped"), False)
    return put_at(character, ("build", "gear", index, "equipped"), on)


def use_up(character: Character, index: int, number: int = 1) -> Character:
    """Lower the quantity of the gear at `index` by `number`. Refuse if there is not that much left."""
    item = character.build.gear[index]
    if item.quantity < number:
        raise Refused(f"You have no {item.title} left.")
    return put_at(character, ("build", "gear", index, "quantity"), item.quantity - number)


def use_once(character: Character, index: int) -> Character:
    """Use the gear at `index` once. That takes a charge if it counts charges, and otherwise one piece."""
    item = character.build.gear[index]
    if not item.charges:
        return use_up(character, index)
    if not item.uses_left:
        raise Refused(f"{item.title} has no charges left.")
    return put_at(character, ("build", "gear", index, "charges_used"), item.charges_used + 1)


def restoratives(character: Character) -> int:
    return sum(item.uses_left for item in character.build.gear if item.use == "restorative")


def use_restorative(character: Character) -> Character:
    """Use up one of the character's restoratives. If there is none, somebody else's is used, so nothing changes."""
    carried = [index for index, item in enumerate(character.build.gear) if item.use == "restorative" and item.uses_left]
    return use_once(character, carried[0]) if carried else character


def win_jackpot(character: Character, pips: int) -> Character:
    """Add the money for a Jackpot roll whose faces add up to `pips`."""
    return earn(character, pips * character.rules.jackpot_money)


def rations(character: Character) -> int:
    return sum(item.quantity for item in character.build.gear if item.use == "ration")


def set_rations(character: Character, wanted: int) -> Character:
    """Add or remove food until the character has `wanted` Rations.

    Rations are stored as gear, so that the Rations that are bought and those that are counted are the same.
    """
    change = wanted - rations(character)
    # The cheapest food is eaten first, and added Rations go on its stack.
    for index, item in sorted(enumerate(character.build.gear), key=lambda pair: pair[1].price):
        if item.use == "ration" and change:
            quantity = clamp(item.quantity + change)
            change -= quantity - item.quantity
            character = put_at(character, ("build", "gear", index, "quantity"), quantity)
    if change > 0:
        return append_at(character, ("build", "gear"), Gear(name="Ration", use="ration", quantity=clamp(change)))
    return character


def summary(rules: Numbers, item: Gear) -> str:
    """Return a few words that say what the item is, such as "Yellow (5), close, bladed"."""
    if item.kind == "weapon":
        parts = [f"{item.code.title()} ({rules.damage(item.code)})", item.range]
        if item.damage != "physical":
            parts.append(item.damage)
        if item.stat:
            parts.append(f"rolls {item.stat.title()}")
        parts += [trait for trait in ("bladed", "throwable", "contaminates") if getattr(item, trait)]
        if item.targets > 1:
            parts.append(f"hits up to {item.targets} targets")
        if item.shots and rules.ammunition:
            parts.append(with_count(item.shots, "shot"))
    elif item.kind == "armor":
        parts = [f"Armor Rating {item.armor}"]
    elif item.kind == "shield":
        parts = ["Shield", f"Armor Rating {item.armor}", "throwable" if item.throwable else ""]
    else:
        parts = ["Heirloom"] if item.kind == "heirloom" else []
    uses = {
        "ration": "Food",
        "restorative": "Removes Contamination",
        "healing": f"Restores {item.restores} Energy",
        "attack": "used up",
    }
    if item.charges:
        uses["attack"] = ""  # an attack takes a charge, and leaves the weapon
    charges = with_count(item.charges, "charge") if item.charges else ""
    return joined(", ", *parts, uses.get(item.use, ""), charges)


def move(character: Character, index: int, step: int) -> Character:
    """Move the gear at `index` up or down the list, whose order is also that of the sheet and of the attacks."""
    return with_build(character, gear=moved(character.build.gear, index, step))
