"""The Gear page's lists: what a character owns, and what the shop sells."""

from collections.abc import Hashable
from typing import Literal

from davegui.models.documents.document import Source
from davegui.models.item_models.rows import Cell, EditableRows, RowsModel
from davegui.rules.basics.entries import Gear
from davegui.rules.basics.words import capitalized, joined, with_quantity
from davegui.rules.building import equipment
from davegui.rules.character import figures, gear_in_use
from davegui.rules.character.character import Character
from davegui.rules.play import previews

ICONS = {"weapon": "sword", "armor": "shirt", "shield": "shield", "heirloom": "gem", "other": "package"}
IN_USE = {"weapon": "Wielded", "armor": "Worn", "shield": "In hand", "heirloom": "Attuned"}


ShopCategory = Literal["all", "close", "ranged", "armor", "heirloom", "other"]
SHOP_CATEGORY_WORDS: dict[ShopCategory, str] = {
    "all": "Everything",
    "close": "Close weapons",
    "ranged": "Ranged weapons",
    "armor": "Armor and shields",
    "heirloom": "Heirlooms",
    "other": "Supplies",
}


class InventoryModel(EditableRows[Gear]):
    """The list of a character's gear, with a tick box on each item that can be equipped."""

    def __init__(self, doc: Source[Character]) -> None:
        super().__init__()
        self.doc = doc

    def load(self) -> None:
        self.show(self.doc.value.build.gear)

    def key(self, row: Gear) -> Hashable:
        return row.item_id

    def cells(self, row: Gear) -> Cell:
        character = self.doc.value
        item = row
        name = with_quantity(item.title, item.quantity)
        summary = equipment.summary(character.rules, item) or item.text
        if item.kind == "other":
            return Cell(name, summary, icon=ICONS[item.kind], tone="muted", dim=not item.quantity)
        if reason := gear_in_use.idle_reasons(character).get(row.item_id) or character.unless_permitted(
            gear_in_use.why_forbidden(character, item)
        ):
            return Cell(name, f"{reason} · {summary}", "No effect", "bad", check=item.equipped, dim=True, tip=reason)
        if item.kind == "shield" and not figures.powers(character, "shield"):
            return Cell(name, summary, check=item.equipped, dim=True, reason="Needs the training for a shield")
        return Cell(name, summary, IN_USE[item.kind] if item.equipped else "Packed", "muted", check=item.equipped)

    def tick(self, row: Gear, on: bool) -> bool:
        name = f"{'Use' if on else 'Pack'} {row.title}"
        return self.doc.apply(name, lambda character: equipment.equip(character, row.item_id, on))


def gear_line(character: Character, item: Gear) -> str:
    """Return an item's numbers as one line, starting with how a weapon would do in this character's hands."""
    in_hand = previews.weapon_line(character, item) if item.kind == "weapon" else ""
    return joined(" · ", in_hand, equipment.summary(character.rules, item))


def shop_cell(character: Character, item: Gear) -> Cell:
    """Return the shop's cell for an item, with its price and any reason why the character cannot buy it."""
    reason = equipment.why_not_buy(character, item)
    line = gear_line(character, item)
    icon = "bow-arrow" if item.kind == "weapon" and item.range == "ranged" else ICONS[item.kind]
    tip = joined("\n", item.title, line, item.text, reason)
    return Cell(
        item.title,
        line or item.text,
        item.price_text(),
        "accent",
        icon,
        dim=bool(character.unless_permitted(reason)),
        tip=tip,
        reason=reason,
    )


def category_of(item: Gear) -> ShopCategory:
    """Return the shop category that an item is listed under."""
    if item.kind == "weapon":
        return item.range
    return "armor" if item.kind == "shield" else item.kind


class MoneyLedgerModel(RowsModel[int]):
    """The ledger of a character's money, newest first. Each row is the index of a payment."""

    def __init__(self, doc: Source[Character]) -> None:
        super().__init__()
        self._doc = doc

    def load(self) -> None:
        self.show(range(len(self._doc.value.build.payments))[::-1])

    def cells(self, row: int) -> Cell:
        payments = self._doc.value.build.payments
        if row >= len(payments):  # The row is about to be removed.
            return Cell()
        payment = payments[row]
        kind = "Gained" if payment.amount > 0 else "Spent"
        text = capitalized(payment.reason) or ("From the Director" if payment.from_change else kind)
        return Cell(text, badge=f"{payment.amount:+,}", tone="good" if payment.amount > 0 else "muted")
