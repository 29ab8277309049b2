"""The Advance page's lists: what XP can buy, the wish list and the XP ledger."""

from collections.abc import Callable, Hashable
from typing import Any, Literal

from msgspec.structs import replace
from PySide6.QtCore import Qt

from davegui.art import STAT_ART
from davegui.models.documents.document import Source
from davegui.models.item_models.entry_cells import entry_cell
from davegui.models.item_models.rows import Cell, Index, RowsModel
from davegui.models.item_models.search import with_spares
from davegui.rules.basics.entries import Boon, Edge, Secret
from davegui.rules.basics.stats import HIGHEST_RATING, STATS, Stat
from davegui.rules.basics.words import capitalized, joined
from davegui.rules.building import advancement, homemade, wishes
from davegui.rules.building.advancement import LedgerLine
from davegui.rules.building.wishes import Goal
from davegui.rules.character import figures
from davegui.rules.character.build import Purchase
from davegui.rules.character.character import Character
from davegui.rules.character.traits import grade_of, traits
from davegui.rules.setting.setting import Setting

XpCategory = Literal["basics", "boons", "edges", "secrets"]
BasicPurchase = Stat | Literal["energy", "language", "own"]
XpShopItem = BasicPurchase | Boon | Edge | Secret


STAT_BENEFITS: dict[Stat, str] = {
    "vigor": "One more die, and room for more Vigor Boons. It adds no Energy.",
    "agility": "One more die, for Initiative too, and room for more Agility Boons.",
    "smarts": "One more die, and room for more Smarts Boons. It adds no language, but makes languages cheaper.",
    "presence": "One more die, room for more Presence Boons and Heirlooms, and more sockets on Trademark Items.",
}


class XpShopModel(RowsModel[XpShopItem]):
    """The list of what a character can buy with XP in one category, with prices."""

    def __init__(self, doc: Source[Character]) -> None:
        super().__init__()
        self.doc = doc
        self._blank_entry: Boon | Edge | Secret = Boon()

    def load(self, setting: Setting, category: XpCategory, query: str, new_id: Callable[[], str]) -> None:
        """List a category. A category of entries is filtered by the query, and ends with a row for writing your own."""
        if category == "basics":
            self.show([*STATS, "energy", "language"])
        else:
            character = self.doc.value
            self._blank_entry = replace(homemade.blank_entry(character, setting, category, bought=True), id=new_id())
            self.show([*with_spares(character, setting, category).matching(query), "own"])

    def purchase(self, option: XpShopItem, language: str = "", replaces: str = "") -> Purchase:
        """Return the Purchase that buying this row would make."""
        character = self.doc.value
        if not isinstance(option, str):
            return advancement.entry_offer(character, option, replaces)
        if option == "own":
            return advancement.entry_offer(character, self._blank_entry, replaces)
        if option == "energy":
            return advancement.energy_offer(character)
        if option == "language":
            return advancement.language_offer(character, language)
        return advancement.stat_offer(character, option)

    def cells(self, row: XpShopItem) -> Cell:
        character = self.doc.value
        purchase = self.purchase(row)
        if purchase.boon and (others := advancement.replaceable_boons(character, purchase.boon)):
            purchase = replace(purchase, replaces=others[0].name)
        reason = advancement.why_not_buy(character, purchase)
        # The badge has the price, so a row spells out only a reason that would remain if the price could be paid.
        lasting_reason = reason and advancement.why_not_buy(character, replace(purchase, xp=traits(character).xp_left))
        dim = bool(advancement.why_refused(character, purchase))
        return replace(
            _purchasable_cell(character, row, purchase),
            tone="muted" if dim else "accent",  # A price in a Stat's red or green would read as no or yes.
            reason=lasting_reason,
            tip="" if lasting_reason else reason,
            badge=f"{purchase.xp} XP",
            dim=dim,
        )

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        """Add the reason in a row's tooltip to what a screen reader says, because it cannot tell that a row is dim."""
        value = super().data(index, role)
        if role == Qt.ItemDataRole.AccessibleTextRole and value:
            return joined(", ", value, self.cell(index.row(), 0).tip)
        return value


def _purchasable_cell(character: Character, option: XpShopItem, purchase: Purchase) -> Cell:
    """Return the title, description and art of something that XP can buy."""
    if not isinstance(option, str):
        is_second_grade = isinstance(option, Edge) and option.grades > 1 and grade_of(traits(character), option)
        return replace(entry_cell(option), text=f"{option.title}, second grade" if is_second_grade else option.title)
    if option == "own":
        return Cell("Write your own", "Buy it here, and then write what it does.", art="quill-ink")
    if option == "energy":
        subtitle = f"Raises your maximum Energy from {figures.energy_max(character)}, up to the cap."
        return Cell(f"Energy +{purchase.energy}", subtitle, art="power-lightning")
    if option == "language":
        return Cell("A language", "The higher your Smarts, the less a language costs.", art="conversation")
    rating = min(HIGHEST_RATING, traits(character).stats[option] + 1)
    return Cell(f"{option.title()} {rating}", STAT_BENEFITS[option], art=STAT_ART[option])


class WishListModel(RowsModel[Goal]):
    """The wish list: what the player plans to buy, and when each goal can be reached."""

    def key(self, row: Goal) -> Hashable:
        return row.place

    def cells(self, row: Goal) -> Cell:
        subtitle = joined(" · ", capitalized(wishes.when_reachable(row)), row.needs)
        return Cell(row.title, subtitle, row.price, "good" if row.ready else "accent", "check" if row.ready else "flag")


class LedgerModel(RowsModel[LedgerLine]):
    """The list of XP awards and purchases, with the balance after each."""

    def key(self, row: LedgerLine) -> Hashable:
        return row.book, row.place

    def cells(self, row: LedgerLine) -> Cell:
        event = row.event
        bought = advancement.describe(event) if isinstance(event, Purchase) else ""
        subtitle = joined(" · ", event.date, f"{row.balance:,} left", event.note if bought else "")
        return Cell(
            bought or event.note or "Award", subtitle, f"{row.change:+,}", "good" if row.change > 0 else "muted"
        )
