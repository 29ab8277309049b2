"""What a character owns, what the shop sells, and the rolls that come of it."""

from collections.abc import Hashable
from typing import Any

from davegui.models.documents.document import Source
from davegui.models.items.rows import Cell, EditableRows
from davegui.rules.basics import words
from davegui.rules.basics.dice import Pool
from davegui.rules.basics.entries import Gear
from davegui.rules.basics.stats import STAT_COVERS
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.play import pools

ICONS = {"weapon": "sword", "armor": "shirt", "shield": "shield", "heirloom": "gem", "other": "package"}
IN_USE = {"weapon": "Wielded", "armor": "Worn", "shield": "In hand", "heirloom": "Attuned"}


class InventoryModel(EditableRows[tuple[int, Gear]]):
    def __init__(self, doc: Source[Character]) -> None:
        super().__init__()
        self.doc = doc

    def key(self, row: tuple[int, Gear]) -> Hashable:
        return row[0]

    def cells(self, row: tuple[int, Gear]) -> Cell:
        c, item = self.doc.value, row[1]
        name = item.title + (f" × {item.quantity:,}" if item.quantity != 1 else "")
        sub = equipment.summary(c.rules, item) or item.text
        if item.kind == "other":
            return Cell(name, sub, icon=ICONS[item.kind], tone="muted", dim=not item.quantity)
        if item.kind == "shield" and not figures.powers(c, "shield"):
            return Cell(name, "Of no use without the training for a shield", check=item.equipped, dim=True)
        return Cell(name, sub, IN_USE[item.kind] if item.equipped else "Packed", "muted", check=item.equipped)

    def edit(self, row: tuple[int, Gear], column: int, value: Any) -> bool:
        name = f"{'Use' if value else 'Pack'} {row[1].title}"
        return self.doc.apply(name, lambda c: equipment.equip(c, row[0], value))


def shop_cell(c: Character, item: Gear) -> Cell:
    reason = equipment.why_not_buy(c, item)
    sub = reason or equipment.summary(c.rules, item) or item.text
    tip = f"{item.title}\n{item.text}"
    return Cell(item.title, sub, f"{item.price:,}", "accent", ICONS[item.kind], dim=bool(reason), tip=tip)


def pool_cell(pool: Pool) -> Cell:
    parts = [f"Knack ({pool.knack})"] * bool(pool.knack) + [f"damage {pools.damage_line(pool)}"] * bool(
        pool.per_success
    )
    parts += ["Exhausted"] * (pool.exhausted and not pool.adds_faces)
    if pool.adds_faces:
        parts = ["add the faces" + (f", {pool.bonus:+}" if pool.bonus else "")]
    sub = ", ".join(parts) or (STAT_COVERS[pool.stat] if pool.stat else "")
    icon = "swords" if pool.kind == "attack" else "timer" if pool.adds_faces else pool.stat or "dices"
    return Cell(pool.label, sub[:1].upper() + sub[1:], words.dice(pool.dice), pool.stat or "accent", icon)
