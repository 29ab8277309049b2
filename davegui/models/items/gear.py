"""What a character owns and what the shop sells."""

from collections.abc import Hashable
from typing import NamedTuple

from davegui.models.documents.document import Source
from davegui.models.items.rows import Cell, EditableRows
from davegui.rules.basics.entries import Gear
from davegui.rules.building import equipment
from davegui.rules.character import figures, kit
from davegui.rules.character.character import Character

ICONS = {"weapon": "sword", "armor": "shirt", "shield": "shield", "heirloom": "gem", "other": "package"}
IN_USE = {"weapon": "Wielded", "armor": "Worn", "shield": "In hand", "heirloom": "Attuned"}


class Owned(NamedTuple):
    place: int
    item: Gear


class InventoryModel(EditableRows[Owned]):
    def __init__(self, doc: Source[Character]) -> None:
        super().__init__()
        self.doc = doc

    def load(self) -> None:
        self.show([Owned(place, item) for place, item in enumerate(self.doc.value.gear)])

    def key(self, row: Owned) -> Hashable:
        return row.place

    def cells(self, row: Owned) -> Cell:
        c = self.doc.value
        item = row.item
        name = item.title + (f" × {item.quantity:,}" if item.quantity != 1 else "")
        sub = equipment.summary(c.rules, item) or item.text
        if item.kind == "other":
            return Cell(name, sub, icon=ICONS[item.kind], tone="muted", dim=not item.quantity)
        if reason := kit.idle(c).get(row.place) or c.barred(kit.forbidden(c, item)):
            return Cell(name, f"{reason} · {sub}", "No effect", "bad", check=item.equipped, dim=True, tip=reason)
        if item.kind == "shield" and not figures.powers(c, "shield"):
            return Cell(name, "Of no use without the training for a shield", check=item.equipped, dim=True)
        return Cell(name, sub, IN_USE[item.kind] if item.equipped else "Packed", "muted", check=item.equipped)

    def tick(self, row: Owned, on: bool) -> bool:
        name = f"{'Use' if on else 'Pack'} {row.item.title}"
        return self.doc.apply(name, lambda c: equipment.equip(c, row.place, on))


def shop_cell(c: Character, item: Gear) -> Cell:
    reason = equipment.why_not_buy(c, item)
    sub = reason or equipment.summary(c.rules, item) or item.text
    tip = f"{item.title}\n{item.text}"
    return Cell(item.title, sub, f"{item.price:,}", "accent", ICONS[item.kind], dim=bool(c.barred(reason)), tip=tip)
