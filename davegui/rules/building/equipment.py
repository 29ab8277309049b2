"""Money and gear."""

from msgspec.structs import replace

from davegui.rules.basics.entries import Gear
from davegui.rules.basics.numbers import Numbers
from davegui.rules.basics.values import LARGEST, Refused, append_at, clamp, moved, put_at, refuse, remove_at
from davegui.rules.basics.words import joined
from davegui.rules.character import figures, kit
from davegui.rules.character.character import Character


def earn(c: Character, amount: int) -> Character:
    return replace(c, money_change=clamp(c.money_change + amount, -LARGEST))


def spend(c: Character, amount: int) -> Character:
    refuse(c.barred(why_not_buy(c, Gear(price=amount))))
    return earn(c, -amount)


def set_money(c: Character, amount: int) -> Character:
    return earn(c, amount - figures.money(c))


def why_not_buy(c: Character, item: Gear) -> str:
    money = figures.money(c)
    return f"Costs {item.price:,} {c.rules.currency}; you have {money:,}" if item.price > max(0, money) else ""


def attuned(c: Character) -> int:
    return sum(item.kind == "heirloom" and item.in_use for item in c.gear)


def why_not_attune(c: Character) -> str:
    limit = figures.heirloom_limit(c)
    return f"Your Presence lets you attune {limit} at a time" if attuned(c) >= limit else ""


def why_not_equip(c: Character, item: Gear) -> str:
    return why_not_attune(c) if item.kind == "heirloom" else kit.forbidden(c, item)


def _rivals(c: Character, item: Gear) -> list[int]:
    """The suit or shield that is on already."""
    if item.kind not in kit.ONE_AT_A_TIME:
        return []
    return [index for index, other in enumerate(c.gear) if other.kind == item.kind and other.equipped]


def acquire(c: Character, item: Gear) -> Character:
    """Add it without paying. It joins a stack of its like, or else goes on if it can and is better than what is on."""
    for index, held in enumerate(c.gear):
        if held.piece == item.piece and not held.qualities:
            return put_at(c, ("gear", index, "quantity"), clamp(held.quantity + item.quantity))
    outdone = any(c.gear[index].in_use and c.gear[index].armor >= item.armor for index in _rivals(c, item))
    stowed = append_at(c, ("gear",), replace(item, equipped=False))
    if outdone or not item.equipped or why_not_equip(c, item):
        return stowed
    return equip(stowed, len(c.gear), True)


def buy(c: Character, item: Gear) -> Character:
    """`price` is for one piece, so the shop sells one at a time."""
    refuse(c.barred(why_not_buy(c, item)))
    return earn(take_free(c, item), -item.price)


def take_free(c: Character, item: Gear) -> Character:
    return acquire(c, replace(item, base=item.name, quantity=1))


def sell(c: Character, index: int) -> Character:
    """Return one piece for its price."""
    item = c.gear[index]
    if not item.quantity:
        raise Refused(f"You have no {item.title} left to sell.")
    c = earn(c, item.price)
    return use_up(c, index) if item.quantity > 1 else remove_at(c, ("gear",), index)


def equip(c: Character, index: int, on: bool) -> Character:
    """A suit or a shield takes the place of the one that was on."""
    item = c.gear[index]
    if on and not item.equipped:
        refuse(c.barred(why_not_equip(c, item)))
        for rival in _rivals(c, item):
            c = put_at(c, ("gear", rival, "equipped"), False)
    return put_at(c, ("gear", index, "equipped"), on)


def use_up(c: Character, index: int, number: int = 1) -> Character:
    item = c.gear[index]
    if item.quantity < number:
        raise Refused(f"You have no {item.title} left.")
    return put_at(c, ("gear", index, "quantity"), item.quantity - number)


def restoratives(c: Character) -> int:
    return sum(item.quantity for item in c.gear if item.use == "restorative")


def use_restorative(c: Character) -> Character:
    """One of the character's own, if there is one. Otherwise somebody else's is used."""
    carried = [index for index, item in enumerate(c.gear) if item.use == "restorative" and item.quantity]
    return use_up(c, carried[0]) if carried else c


def win_jackpot(c: Character, pips: int) -> Character:
    return earn(c, pips * c.rules.jackpot_money)


def rations(c: Character) -> int:
    return sum(item.quantity for item in c.gear if item.use == "ration")


def set_rations(c: Character, wanted: int) -> Character:
    """Rations are gear, so that those bought and those counted are the same ones."""
    change = wanted - rations(c)
    # The cheapest food is eaten first, and is what more Rations are.
    for index, item in sorted(enumerate(c.gear), key=lambda pair: pair[1].price):
        if item.use == "ration" and change:
            quantity = clamp(item.quantity + change)
            change -= quantity - item.quantity
            c = put_at(c, ("gear", index, "quantity"), quantity)
    return append_at(c, ("gear",), Gear(name="Ration", use="ration", quantity=clamp(change))) if change > 0 else c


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


def move(c: Character, index: int, step: int) -> Character:
    """Up or down the list, which is the order of the sheet and of the attacks."""
    return replace(c, gear=moved(c.gear, index, step))
