"""What the character owns, the shop, and the attacks that come of it."""

from davegui.models.documents.document import Source, part_at
from davegui.models.items.fields import Field
from davegui.models.items.gear import InventoryModel, pool_cell, shop_cell
from davegui.models.items.rows import RowsModel
from davegui.models.items.search import catalogue, matching
from davegui.models.session import Session
from davegui.rules.basics.dice import Pool
from davegui.rules.basics.entries import Gear
from davegui.rules.basics.values import append_at, remove_at
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits, unmet
from davegui.rules.play import pools
from davegui.views.binding.form import say
from davegui.views.binding.searching import Searching
from davegui.views.binding.view import View
from davegui.views.entries.editor import EntryEditor
from davegui.views.entries.prose import entry_html, show_html


class GearPage(View[Character]):
    form = "character/gear"

    def __init__(self, doc: Source[Character], session: Session) -> None:
        super().__init__(doc, session, {"money": Field(figures.money, equipment.set_money)})
        ui = self.ui
        self._owned = InventoryModel(doc)
        self._shop: RowsModel[Gear] = RowsModel(lambda item: shop_cell(doc.value, item))
        self._attacks: RowsModel[Pool] = RowsModel(pool_cell, lambda pool: pool.label)
        self._item = part_at(doc, lambda: ("gear", ui.owned.current[0]) if ui.owned.current else None)
        self.editor: EntryEditor | None = None
        ui.owned.attach(self._owned)
        ui.shop.attach(self._shop)
        ui.attacks.attach(self._attacks, buttons=True)
        ui.owned.picked.connect(self._show_item)
        ui.owned.triggered.connect(lambda *_: ui.tabs.setCurrentWidget(ui.details_tab))
        ui.shop.picked.connect(self._show_ware)
        ui.shop.triggered.connect(lambda *_: self._buy())
        ui.attacks.triggered.connect(lambda pool, _: session.roller.roll(pool, doc))
        Searching(ui.search, ui.shop, self._stock)
        self.on_first_visit(ui.tabs, {ui.details_tab: self._make_editor})
        self.on_click(buy=self._buy, free=self._take_free, make=self._make_own, sell=self._sell, discard=self._discard)
        self.setFocusProxy(ui.search)

    def _make_editor(self) -> None:
        self.editor = self.put(self.ui.editor_slot, EntryEditor(self._item, self.session, self.its_setting))

    def refresh(self) -> None:
        ui, c = self.ui, self.doc.value
        rating, source = figures.armor_rating(c)
        ui.armor.setText(f"Armor Rating {rating}" + f" ({source[:24]})" * bool(source))
        owns_heirloom = any(item.kind == "heirloom" for item in c.gear)
        say(ui.heirlooms, f"{equipment.attuned(c)} of {figures.heirloom_limit(c)} attuned ·" * owns_heirloom)
        ui.currency.setText(c.rules.currency[:16])
        self._owned.show(list(enumerate(c.gear)))
        self._attacks.show(pools.attacks(c))
        self._stock()
        self._show_item()

    def _stock(self) -> None:
        self._shop.show(matching(catalogue(self.its_setting(), "gear"), self.ui.search.text()))
        self._show_ware()

    def _show_ware(self) -> None:
        ui, c, item = self.ui, self.doc.value, self.ui.shop.current
        ui.buy.setEnabled(bool(item) and (c.permission or not equipment.why_not_buy(c, item)))
        ui.free.setEnabled(bool(item))
        show_html(ui.text, entry_html(item, unmet(traits(c), item) if item else "", brief=True))

    def _show_item(self) -> None:
        exists = self._item.exists
        for widget in (self.ui.sell, self.ui.discard):
            widget.setEnabled(exists)
        self.ui.editor_slot.setVisible(exists)
        self.ui.no_item.setVisible(not exists)
        if self.editor:
            self.editor.invalidate()

    def _buy(self) -> None:
        item = self.ui.shop.current
        self.doc.apply(f"Buy {item.name}", lambda c: equipment.buy(c, item))

    def _take_free(self) -> None:
        item = self.ui.shop.current
        self.doc.apply(f"Take {item.name}", lambda c: equipment.take_free(c, item))

    def _make_own(self) -> None:
        self.doc.apply("Make gear", lambda c: append_at(c, ("gear",), Gear("My gear")))
        self.ui.owned.select(len(self.doc.value.gear) - 1)
        self.ui.tabs.setCurrentWidget(self.ui.details_tab)
        if self.editor:
            self.editor.start_typing()

    def _sell(self) -> None:
        index, item = self.ui.owned.current
        self.doc.apply(f"Sell {item.title}", lambda c: equipment.sell(c, index))

    def _discard(self) -> None:
        index, item = self.ui.owned.current
        self.doc.apply(f"Throw away {item.title}", lambda c: remove_at(c, ("gear",), index))
