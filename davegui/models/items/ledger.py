"""The Advance page's lists: what XP can buy, and the ledger."""

from collections.abc import Hashable
from typing import Literal

from msgspec.structs import replace

from davegui.models.documents.document import Source
from davegui.models.items.rows import Cell, RowsModel
from davegui.models.items.search import catalogue, matching
from davegui.rules.basics.entries import Boon, Edge, Secret
from davegui.rules.basics.stats import BEST, STATS
from davegui.rules.basics.values import key
from davegui.rules.building import advancement, homemade
from davegui.rules.building.advancement import LedgerLine
from davegui.rules.character import figures
from davegui.rules.character.character import Character, Purchase
from davegui.rules.character.traits import traits
from davegui.rules.setting.setting import Setting

Aisle = Literal["basics", "boons", "edges", "secrets"]
Ware = str | Boon | Edge | Secret  # a Stat, "energy", "language", "own", or an entry


class WaresModel(RowsModel[Ware]):
    def __init__(self, doc: Source[Character]) -> None:
        super().__init__()
        self.doc = doc
        self._blank: Boon | Edge | Secret = Boon()

    def load(self, setting: Setting, aisle: Aisle, query: str) -> None:
        if aisle == "basics":
            self.show([*STATS, "energy", "language"])
        else:
            self._blank = homemade.blank(self.doc.value, setting, aisle, bought=True)
            self.show([*matching(catalogue(setting, aisle), query), "own"])

    def purchase(self, ware: Ware, language: str = "", replaces: str = "") -> Purchase:
        c = self.doc.value
        if ware == "own":
            ware = self._blank
        if isinstance(ware, Edge) and (held := traits(c).edges.get(key(ware.name))):
            ware = held.edge
        if not isinstance(ware, str):
            return advancement.entry_offer(c, ware, replaces)
        if ware in STATS:
            return advancement.stat_offer(c, ware)
        return advancement.energy_offer(c) if ware == "energy" else advancement.language_offer(c, language)

    def cells(self, row: Ware) -> Cell:
        c, purchase = self.doc.value, self.purchase(row)
        if purchase.boon and (others := advancement.replaceable(c, purchase.boon)):
            purchase = replace(purchase, replaces=others[0].name)
        reason, tone, icon = advancement.why_not_buy(c, purchase), "accent", "pencil"
        if not isinstance(row, str):
            second = isinstance(row, Edge) and row.grades > 1 and key(row.name) in traits(c).edges
            text, sub = row.title + ", second grade" * second, "Replaces a Boon" if purchase.replaces else row.text
            tone = icon = (row.stat if isinstance(row, Boon) else None) or "accent"
            icon = icon if icon in STATS else "zap"
        elif purchase.stat:
            rating, tone = traits(c).stats[purchase.stat], purchase.stat
            text, sub, icon = f"{row.title()} {min(BEST, rating + 1)}", f"You have {rating}", tone
        elif row == "energy":
            text, sub, icon = (
                f"Energy +{purchase.energy}",
                f"Your maximum is {figures.energy_max(c)}",
                "battery-charging",
            )
        elif row == "language":
            text, sub, icon = "A language", "The higher your Smarts, the cheaper", "languages"
        else:
            text, sub = "One of your own", "Buy it here, then write it on its page"
        return Cell(text, reason or sub, f"{purchase.xp} XP", tone, icon, dim=bool(reason) and not c.permission)


class LedgerModel(RowsModel[LedgerLine]):
    def key(self, row: LedgerLine) -> Hashable:
        return row.book, row.place

    def cells(self, row: LedgerLine) -> Cell:
        event = row.event
        what = advancement.describe(event) if isinstance(event, Purchase) else ""
        sub = " · ".join(filter(None, (event.date, f"{row.balance:,} left", event.note if what else "")))
        return Cell(what or event.note or "Award", sub, f"{row.change:+,}", "good" if row.change > 0 else "muted")
