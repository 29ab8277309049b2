"""The Advance page's lists: what XP can buy, the wish list and the ledger."""

from collections.abc import Callable, Hashable
from typing import Literal

from msgspec.structs import replace

from davegui.models.documents.document import Source
from davegui.models.items.rows import Cell, RowsModel
from davegui.models.items.search import with_spares
from davegui.rules.basics.entries import Boon, Edge, Secret
from davegui.rules.basics.stats import BEST, STATS, Stat
from davegui.rules.basics.words import capital, joined
from davegui.rules.building import advancement, homemade, wishes
from davegui.rules.building.advancement import LedgerLine
from davegui.rules.building.wishes import Goal
from davegui.rules.character import figures
from davegui.rules.character.character import Character, Purchase
from davegui.rules.character.traits import grade_of, traits
from davegui.rules.setting.setting import Setting

Aisle = Literal["basics", "boons", "edges", "secrets"]
Basic = Stat | Literal["energy", "language", "own"]
Ware = Basic | Boon | Edge | Secret


class WaresModel(RowsModel[Ware]):
    def __init__(self, doc: Source[Character]) -> None:
        super().__init__()
        self.doc = doc
        self._blank: Boon | Edge | Secret = Boon()

    def load(self, setting: Setting, aisle: Aisle, query: str, new_id: Callable[[], str]) -> None:
        if aisle == "basics":
            self.show([*STATS, "energy", "language"])
        else:
            character = self.doc.value
            self._blank = replace(homemade.blank(character, setting, aisle, bought=True), id=new_id())
            self.show([*with_spares(character, setting, aisle).matching(query), "own"])

    def purchase(self, ware: Ware, language: str = "", replaces: str = "") -> Purchase:
        character = self.doc.value
        if not isinstance(ware, str):
            return advancement.entry_offer(character, ware, replaces)
        if ware == "own":
            return advancement.entry_offer(character, self._blank, replaces)
        if ware == "energy":
            return advancement.energy_offer(character)
        if ware == "language":
            return advancement.language_offer(character, language)
        return advancement.stat_offer(character, ware)

    def cells(self, row: Ware) -> Cell:
        character = self.doc.value
        purchase = self.purchase(row)
        if purchase.boon and (others := advancement.replaceable(character, purchase.boon)):
            purchase = replace(purchase, replaces=others[0].name)
        cell = _ware_cell(character, row, purchase)
        return replace(
            cell,
            reason=advancement.why_not_buy(character, purchase),
            badge=f"{purchase.xp} XP",
            dim=bool(advancement.barred(character, purchase)),
        )


def _ware_cell(character: Character, ware: Ware, purchase: Purchase) -> Cell:
    if not isinstance(ware, str):
        second = isinstance(ware, Edge) and ware.grades > 1 and grade_of(traits(character), ware)
        stat = ware.stat if isinstance(ware, Boon) else None
        title = f"{ware.title}, second grade" if second else ware.title
        sub = joined(" · ", "Replaces a Boon" if purchase.replaces else "", ware.text)
        return Cell(title, sub, tone=stat or "accent", icon=stat or "zap")
    if ware == "own":
        return Cell("One of your own", "Buy it here, then write it on its page", tone="accent", icon="pencil")
    if ware == "energy":
        sub = f"Your maximum is {figures.energy_max(character)}"
        return Cell(f"Energy +{purchase.energy}", sub, tone="accent", icon="battery-charging")
    if ware == "language":
        return Cell("A language", "The higher your Smarts, the cheaper", tone="accent", icon="languages")
    rating = traits(character).stats[ware]
    return Cell(f"{ware.title()} {min(BEST, rating + 1)}", f"You have {rating}", tone=ware, icon=ware)


class GoalsModel(RowsModel[Goal]):
    def key(self, row: Goal) -> Hashable:
        return row.place

    def cells(self, row: Goal) -> Cell:
        sub = joined(" · ", capital(wishes.when(row)), row.needs)
        return Cell(row.title, sub, row.price, "good" if row.ready else "accent", "check" if row.ready else "flag")


class LedgerModel(RowsModel[LedgerLine]):
    def key(self, row: LedgerLine) -> Hashable:
        return row.book, row.place

    def cells(self, row: LedgerLine) -> Cell:
        event = row.event
        what = advancement.describe(event) if isinstance(event, Purchase) else ""
        sub = joined(" · ", event.date, f"{row.balance:,} left", event.note if what else "")
        return Cell(what or event.note or "Award", sub, f"{row.change:+,}", "good" if row.change > 0 else "muted")
