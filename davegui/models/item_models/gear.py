"""The Gear page's lists: what a character owns, and what the shop sells."""

from collections.abc import Hashable
from typing import Literal

from msgspec.structs import replace

from davegui.art import art_of
from davegui.models.documents.document import Source
from davegui.models.item_models.rows import Cell, EditableRows, RowsModel
from davegui.rules.basics.entries import Gear
from davegui.rules.basics.words import capitalized, joined, with_quantity
from davegui.rules.building import equipment
from davegui.rules.character import figures, gear_in_use
from davegui.rules.character.character import Character
from davegui.rules.play import previews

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
        cell = replace(_gear_cell(character, row), text=with_quantity(row.title, row.quantity))
        if row.kind == "other":
            return replace(cell, icon="package", tone="muted", dim=not row.quantity)
        cell = replace(cell, check=row.equipped)
        if reason := gear_in_use.idle_reasons(character).get(row.item_id) or character.unless_permitted(
            gear_in_use.why_forbidden(character, row)
        ):
            return replace(cell, badge="No effect", tone="bad", dim=True, reason=reason)
        if row.kind == "shield" and not figures.powers(character, "shield"):
            return replace(cell, dim=True, reason="You need an Edge or a Boon that lets you use a shield")
        return replace(cell, badge=IN_USE[row.kind]) if row.equipped else replace(cell, badge="Packed", tone="muted")

    def tick(self, row: Gear, on: bool) -> bool:
        name = f"{'Equip' if on else 'Unequip'} {row.title}"
        return self.doc.apply(name, lambda character: equipment.equip(character, row.item_id, on))


def _summary(character: Character, item: Gear) -> str:
    """Return the item's numbers. For supplies, leave out any that the item's text states in the same words."""
    summary = equipment.plain_summary(character.rules, item)
    if item.kind != "other":
        return summary
    text = item.text.lower().replace(" d6", " 1d6")
    return capitalized(", ".join(part for part in summary.split(", ") if part.lower() not in text))


def _gear_cell(character: Character, item: Gear) -> Cell:
    """Return a row with the item's art, its numbers, how a weapon would do in this character's hands, and its text."""
    in_hand = previews.weapon_line(character, item) if item.kind == "weapon" else ""
    line = joined(". ", _summary(character, item), in_hand and f"You roll {in_hand}")
    return Cell(item.title, joined(" ", f"{line}." if line else "", item.text), tone="accent", art=art_of(item))


def shop_cell(character: Character, item: Gear) -> Cell:
    """Return the shop's row for an item, which is dimmed if it cannot be bought, and says if it cannot be used."""
    reason = equipment.why_not_buy(character, item)
    dim = bool(character.unless_permitted(reason))
    unusable = gear_in_use.why_forbidden(character, item)
    return replace(_gear_cell(character, item), badge=item.price_text(), dim=dim, tip=reason, reason=unusable)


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
