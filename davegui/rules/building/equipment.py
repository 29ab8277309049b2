"""Edits to a character's money and gear: buying, selling, equipping and using up."""

from msgspec.structs import replace

from davegui.rules.basics.entries import Gear
from davegui.rules.basics.rule_numbers import Numbers
from davegui.rules.basics.values import MAX_NUMBER, Refused, clamp, moved, refuse
from davegui.rules.basics.words import joined, with_count
from davegui.rules.character import figures, gear_in_use, owned_gear
from davegui.rules.character.build import Payment, with_build
from davegui.rules.character.character import Character

_COUNTS = ("quantity", "charges_used", "shots_used")  # what adds up when two stacks are joined
_JACKPOT = "a Jackpot"  # the only reason in the ledger that is not something bought or sold


def earn(character: Character, amount: int, reason: str = "") -> Character:
    """Add `amount`, which may be negative, to the character's money and to its ledger."""
    build = character.build
    total = clamp(build.money_change + amount, -MAX_NUMBER)
    if total == build.money_change:
        return character
    payment = Payment(clamp(total - build.money_change, -MAX_NUMBER), reason)
    return with_build(character, money_change=total, payments=(*build.payments, payment))


def spend(character: Character, amount: int, reason: str = "") -> Character:
    """Take `amount` from the character's money. Refuse if the character cannot afford it."""
    refuse(character.unless_permitted(why_not_buy(character, Gear(price=amount))))
    return earn(character, -amount, reason)


def set_money(character: Character, amount: int) -> Character:
    return earn(character, amount - figures.money(character))


def earnings(character: Character) -> tuple[Payment, ...]:
    """Return the lines of the ledger that are not for buying or selling, or none if they add up to no gain."""
    lines = tuple(payment for payment in character.build.payments if payment.reason in ("", _JACKPOT))
    return lines if sum(payment.amount for payment in lines) > 0 else ()


def why_not_buy(character: Character, item: Gear) -> str:
    if not item.for_sale:
        return "It has no price, so only the Director can give it"
    money = figures.money(character)
    return f"Costs {item.price:,} {character.rules.currency}; you have {money:,}" if item.price > max(0, money) else ""


def attuned_count(character: Character) -> int:
    """Return how many Heirlooms the character has attuned."""
    return sum(item.kind == "heirloom" and item.in_use for item in character.build.gear)


def why_not_equip(character: Character, item: Gear) -> str:
    if item.kind != "heirloom":
        return gear_in_use.why_forbidden(character, item)
    limit = figures.heirloom_limit(character)
    return f"Your Presence lets you attune {limit} at a time" if attuned_count(character) >= limit else ""


def _equipped_of_same_kind(character: Character, item: Gear) -> list[Gear]:
    """Return the armor or shield that would have to come off for `item` to be equipped."""
    if item.kind not in gear_in_use.ONE_AT_A_TIME:
        return []
    return [other for other in character.build.gear if other.kind == item.kind and other.equipped]


def add_item(character: Character, item: Gear) -> Character:
    """Add `item` to the character's gear without paying for it.

    The item joins a stack of identical items if there is one. Otherwise it is equipped, provided that it is marked as
    equipped, is allowed, and is better than the armor or shield that it would replace.
    """
    for held in character.build.gear:
        if held.single_piece == item.single_piece and not held.qualities:
            sums = {count: clamp(getattr(held, count) + getattr(item, count)) for count in _COUNTS}
            return owned_gear.change(character, held.item_id, **sums)
    has_better = any(other.in_use and other.armor >= item.armor for other in _equipped_of_same_kind(character, item))
    with_item = owned_gear.append(character, replace(item, equipped=False))
    if has_better or not item.equipped or why_not_equip(character, item):
        return with_item
    return equip(with_item, with_item.build.gear[-1].item_id, True)


def buy(character: Character, item: Gear) -> Character:
    """Pay for one piece of `item` and add it. `price` is for one piece, so the shop sells one at a time."""
    refuse(character.unless_permitted(why_not_buy(character, item)))
    return earn(add_without_paying(character, item), -item.price, item.title)


def add_without_paying(character: Character, item: Gear) -> Character:
    """Add one piece of a shop's `item` for free, and remember the name that it was sold under.

    A spare that its owner had renamed already holds that name in `base`.
    """
    return add_item(character, replace(item, base=item.base or item.name, quantity=1))


def sell(character: Character, item_id: str) -> Character:
    """Give back one piece of the item, and refund its full price."""
    item = owned_gear.get(character, item_id)
    if not item.quantity:
        raise Refused(f"You have no {item.title} left to sell.")
    return without_pieces(earn(character, item.price, f"selling {item.title}"), item_id, 1)


def pieces_of(item: Gear, number: int) -> Gear:
    """Return `number` pieces of a stack. The fullest pieces are taken, so the partly used piece stays behind."""
    staying = item.quantity - number
    return replace(
        item,
        quantity=number,
        charges_used=max(0, item.charges_used - staying * item.charges),
        shots_used=max(0, item.shots_used - staying * item.shots),
    )


def without_pieces(character: Character, item_id: str, number: int) -> Character:
    """Take the pieces that `pieces_of` returns out of the character's gear. Refuse if there are not that many."""
    item = owned_gear.get(character, item_id)
    if item.quantity < number:
        raise Refused(f"There are only {item.quantity:,} of {item.title} left.")
    if item.quantity == number:
        return owned_gear.remove(character, item_id)
    taken = pieces_of(item, number)
    return owned_gear.change(
        character, item_id, **{count: getattr(item, count) - getattr(taken, count) for count in _COUNTS}
    )


def equip(character: Character, item_id: str, on: bool) -> Character:
    """Equip or unequip the item. Armor or a shield replaces the one that was equipped."""
    item = owned_gear.get(character, item_id)
    if on and not item.equipped:
        refuse(character.unless_permitted(why_not_equip(character, item)))
        for other in _equipped_of_same_kind(character, item):
            character = owned_gear.change(character, other.item_id, equipped=False)
    return owned_gear.change(character, item_id, equipped=on)


def use_up(character: Character, item_id: str) -> Character:
    """Lower the quantity of the item by one. Refuse if there is none left."""
    item = owned_gear.get(character, item_id)
    if not item.quantity:
        raise Refused(f"You have no {item.title} left.")
    return owned_gear.change(character, item_id, quantity=item.quantity - 1)


def use_once(character: Character, item_id: str) -> Character:
    """Use the item once. That takes a charge if it counts charges, and otherwise one piece."""
    item = owned_gear.get(character, item_id)
    if not item.charges:
        return use_up(character, item_id)
    if not item.uses_left:
        raise Refused(f"{item.title} has no charges left.")
    return owned_gear.change(character, item_id, charges_used=item.charges_used + 1)


def restoratives(character: Character) -> int:
    return sum(item.uses_left for item in character.build.gear if item.use == "restorative")


def use_restorative(character: Character) -> Character:
    """Use up one of the character's restoratives. If there is none, somebody else's is used, so nothing changes."""
    carried = [item.item_id for item in character.build.gear if item.use == "restorative" and item.uses_left]
    return use_once(character, carried[0]) if carried else character


def win_jackpot(character: Character, pips: int) -> Character:
    """Add the money for a Jackpot roll whose faces add up to `pips`."""
    return earn(character, pips * character.rules.jackpot_money, _JACKPOT)


def rations(character: Character) -> int:
    return sum(item.quantity for item in character.build.gear if item.use == "ration")


def set_rations(character: Character, wanted: int) -> Character:
    """Add or remove food until the character has `wanted` Rations.

    Rations are stored as gear, so that the Rations that are bought and those that are counted are the same.
    """
    change = wanted - rations(character)
    # The cheapest food is eaten first, and added Rations go on its stack.
    for item in sorted(character.build.gear, key=lambda item: item.price):
        if item.use == "ration" and change:
            quantity = clamp(item.quantity + change)
            change -= quantity - item.quantity
            character = owned_gear.change(character, item.item_id, quantity=quantity)
    if change > 0:
        return owned_gear.append(character, Gear(name="Ration", use="ration", quantity=clamp(change)))
    return character


def plain_summary(rules: Numbers, item: Gear) -> str:
    """Return the summary with the Damage Code spelled out, such as "5 damage per Success (Yellow), close, bladed"."""
    code, damage = item.code.title(), rules.damage(item.code)
    return summary(rules, item).replace(f"{code} ({damage})", f"{damage} damage per Success ({code})", 1)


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
        "restorative": f"Removes {rules.restorative_dice}d6 points of Contamination",
        "healing": f"Restores {item.restores} Energy",
        "attack": "used up",
    }
    if item.charges:
        uses["attack"] = ""  # an attack takes a charge, and leaves the weapon
    charges = with_count(item.charges, "charge") if item.charges else ""
    return joined(", ", *parts, uses.get(item.use, ""), charges)


def move(character: Character, item_id: str, step: int) -> Character:
    """Move the item up or down the list, whose order is also that of the sheet and of the attacks."""
    gear = character.build.gear
    return with_build(character, gear=moved(gear, gear.index(owned_gear.get(character, item_id)), step))
