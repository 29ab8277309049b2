"""Money and gear."""

from msgspec.structs import replace

from davegui.rules.basics.entries import Gear
from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.values import LARGEST, Refused, append_at, clamp, moved, put_at, refuse, remove_at
from davegui.rules.basics.words import joined
from davegui.rules.character import figures, kit
from davegui.rules.character.character import Character


def earn(character: Character, amount: int) -> Character:
    return replace(character, money_change=clamp(character.money_change + amount, -LARGEST))


def spend(character: Character, amount: int) -> Character:
    refuse(character.barred(why_not_buy(character, Gear(price=amount))))
    return earn(character, -amount)


def set_money(character: Character, amount: int) -> Character:
    return earn(character, amount - figures.money(character))


def why_not_buy(character: Character, item: Gear) -> str:
    money = figures.money(character)
    return f"Costs {item.price:,} {character.rules.currency}; you have {money:,}" if item.price > max(0, money) else ""


def attuned(character: Character) -> int:
    return sum(item.kind == "heirloom" and item.in_use for item in character.gear)


def why_not_attune(character: Character) -> str:
    limit = figures.heirloom_limit(character)
    return f"Your Presence lets you attune {limit} at a time" if attuned(character) >= limit else ""


def why_not_equip(character: Character, item: Gear) -> str:
    return why_not_attune(character) if item.kind == "heirloom" else kit.forbidden(character, item)


def _rivals(character: Character, item: Gear) -> list[int]:
    """The suit or shield that is on already."""
    if item.kind not in kit.ONE_AT_A_TIME:
        return []
    return [index for index, other in enumerate(character.gear) if other.kind == item.kind and other.equipped]


def acquire(character: Character, item: Gear) -> Character:
    """Add it without paying. It joins a stack of its like, or else goes on if it can and is better than what is on."""
    for index, held in enumerate(character.gear):
        if held.piece == item.piece and not held.qualities:
            return put_at(character, ("gear", index, "quantity"), clamp(held.quantity + item.quantity))
    outdone = any(
        character.gear[index].in_use and character.gear[index].armor >= item.armor for index in _rivals(character, item)
    )
    stowed = append_at(character, ("gear",), replace(item, equipped=False))
    if outdone or not item.equipped or why_not_equip(character, item):
        return stowed
    return equip(stowed, len(character.gear), True)


def buy(character: Character, item: Gear) -> Character:
    """`price` is for one piece, so the shop sells one at a time."""
    refuse(character.barred(why_not_buy(character, item)))
    return earn(take_free(character, item), -item.price)


def take_free(character: Character, item: Gear) -> Character:
    return acquire(character, replace(item, base=item.name, quantity=1))


def sell(character: Character, index: int) -> Character:
    """Return one piece for its price."""
    item = character.gear[index]
    if not item.quantity:
        raise Refused(f"You have no {item.title} left to sell.")
    character = earn(character, item.price)
    return use_up(character, index) if item.quantity > 1 else remove_at(character, ("gear",), index)


def equip(character: Character, index: int, on: bool) -> Character:
    """A suit or a shield takes the place of the one that was on."""
    item = character.gear[index]
    if on and not item.equipped:
        refuse(character.barred(why_not_equip(character, item)))
        for rival in _rivals(character, item):
            character = put_at(character, ("gear", rival, "equipped"), False)
    return put_at(character, ("gear", index, "equipped"), on)


def use_up(character: Character, index: int, number: int = 1) -> Character:
    item = character.gear[index]
    if item.quantity < number:
        raise Refused(f"You have no {item.title} left.")
    return put_at(character, ("gear", index, "quantity"), item.quantity - number)


def restoratives(character: Character) -> int:
    return sum(item.quantity for item in character.gear if item.use == "restorative")


def use_restorative(character: Character) -> Character:
    """One of the character's own, if there is one. Otherwise somebody else's is used."""
    carried = [index for index, item in enumerate(character.gear) if item.use == "restorative" and item.quantity]
    return use_up(character, carried[0]) if carried else character


def win_jackpot(character: Character, pips: int) -> Character:
    return earn(character, pips * character.rules.jackpot_money)


def rations(character: Character) -> int:
    return sum(item.quantity for item in character.gear if item.use == "ration")


def set_rations(character: Character, wanted: int) -> Character:
    """Rations are gear, so that those bought and those counted are the same ones."""
    change = wanted - rations(character)
    # The cheapest food is eaten first, and is what more Rations are.
    for index, item in sorted(enumerate(character.gear), key=lambda pair: pair[1].price):
        if item.use == "ration" and change:
            quantity = clamp(item.quantity + change)
            change -= quantity - item.quantity
            character = put_at(character, ("gear", index, "quantity"), quantity)
    return (
        append_at(character, ("gear",), Gear(name="Ration", use="ration", quantity=clamp(change)))
        if change > 0
        else character
    )


def summary(rules: Numbers, item: Gear) -> str:
    """What the thing is, in a few words: "Yellow (5), close, bladed"."""
    if item.kind == "weapon":
        parts = [f"{item.code.title()} ({rules.damage(item.code)})", item.range]
        parts.append("" if item.damage == "physical" else item.damage)
        parts.append(f"rolls {item.stat.title()}" if item.stat else "")
        parts += [trait for trait in ("bladed", "throwable", "contaminates") if getattr(item, trait)]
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
    return joined(", ", *parts, uses.get(item.use, ""))


def move(character: Character, index: int, step: int) -> Character:
    """Up or down the list, which is the order of the sheet and of the attacks."""
    return replace(character, gear=moved(character.gear, index, step))
