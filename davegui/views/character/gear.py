"""The Gear page: what the character owns, the shop, and the ledger of money."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.documents.part import part_at
from davegui.models.item_models.gear import (
    SHOP_CATEGORY_WORDS,
    InventoryModel,
    MoneyLedgerModel,
    ShopCategory,
    category_of,
    shop_cell,
)
from davegui.models.item_models.rows import RowsModel
from davegui.models.item_models.search import with_spares
from davegui.models.item_models.shared_fields import MONEY
from davegui.rules.basics.entries import Entry, Gear
from davegui.rules.basics.values import MAX_NUMBER, Address
from davegui.rules.basics.words import capitalized
from davegui.rules.building import equipment, homemade
from davegui.rules.character import figures, gear_in_use, owned_gear
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits, why_unmet
from davegui.rules.play import previews, supplies
from davegui.views.binding.form import Form, embed
from davegui.views.binding.search_box import SearchBox
from davegui.views.binding.view import View, on_first_visit
from davegui.views.entries.editor import EntryEditor
from davegui.views.entries.entry_html import purchase_html
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click, show_message
from davegui.views.widgets.heading import Heading
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.prose_pane import ProsePane
from davegui.views.widgets.rows_view import RowsView
from davegui.views.widgets.tabs import TabPages


class GearForm(Form):
    """The widgets of the Gear page."""

    file = "character/gear"
    edits = (Character,)

    armor: QLabel
    armor_label: QLabel
    attunement: QWidget
    owned_heading: Heading
    heirlooms: QLabel
    currency: QLabel
    money: NumberEdit
    owned: RowsView[Gear]
    make: QPushButton
    up: QPushButton
    down: QPushButton
    sell: QPushButton
    discard: QPushButton
    supplies: QLabel
    restock: QPushButton
    tabs: TabPages
    search: QLineEdit
    category: Combo[ShopCategory]
    shop: RowsView[Gear]
    text: ProsePane
    buy: QPushButton
    free: QPushButton
    forget: QPushButton
    details_tab: QWidget
    ledger: RowsView[int]
    no_item: QLabel
    editor_slot: QWidget


class GearPage(View[Character, GearForm]):
    """The page where the player buys, sells, reorders and edits gear."""

    def __init__(self, doc: Source[Character], context: AppContext) -> None:
        super().__init__(GearForm, doc, context, MONEY)
        ui = self.ui
        self._owned = InventoryModel(doc)
        self._shop: RowsModel[Gear] = RowsModel(lambda item: shop_cell(doc.value, item))
        self._owned_item = part_at(doc, Entry, self._owned_item_address)
        self.editor: EntryEditor | None = None
        ui.owned.attach(self._owned)
        ui.shop.attach(self._shop)
        self._ledger = MoneyLedgerModel(doc)
        ui.ledger.attach(self._ledger)
        ui.owned.on_pick(self._show_owned_item)
        ui.shop.on_pick(self._show_shop_item)
        ui.shop.on_trigger(self._buy)
        ui.owned.on_trigger(lambda _: ui.tabs.setCurrentWidget(ui.details_tab))
        ui.category.offer(SHOP_CATEGORY_WORDS.items())
        ui.category.on_change(lambda _: self._fill_shop())
        on_click(ui.up, ui.owned.with_current(partial(self._move, -1)))
        on_click(ui.down, ui.owned.with_current(partial(self._move, 1)))
        SearchBox(ui.search, ui.shop, self._fill_shop)
        on_first_visit(ui.tabs, {ui.details_tab: self._make_editor})
        on_click(ui.buy, ui.shop.with_current(self._buy))
        on_click(ui.free, ui.shop.with_current(self._add_without_paying))
        on_click(ui.forget, ui.shop.with_current(self._delete_spare))
        on_click(ui.make, self._create_own_gear)
        on_click(ui.sell, ui.owned.with_current(self._sell))
        on_click(ui.restock, ui.owned.with_current(self._restock))
        on_click(ui.discard, ui.owned.with_current(self._throw_away))
        self.setFocusProxy(ui.search)

    def _owned_item_address(self) -> Address | None:
        row = self.ui.owned.current
        return owned_gear.address(self.doc.value, row.item_id) if row else None

    def _make_editor(self) -> None:
        self.editor = embed(self.ui.editor_slot, EntryEditor, self._owned_item, self.context, self.setting)

    def refresh(self) -> None:
        ui = self.ui
        character = self.doc.value
        rating, source = figures.armor_rating(character)
        ui.armor.setText(str(rating))
        ui.armor_label.setText(f"Best Armor Rating ({source[:24]})" if source else "Armor Rating")
        ui.heirlooms.setText(f"{equipment.attuned_count(character)} of {figures.heirloom_limit(character)}")
        ui.attunement.setVisible(any(item.kind == "heirloom" for item in character.build.gear))
        ui.currency.setText(character.rules.currency[:16])
        # The lower limit is 0 unless the character is in debt, so that typing "-50" means spending 50.
        lowest = min(0, figures.money(character))
        ui.money.set_limits(max(-MAX_NUMBER, lowest), MAX_NUMBER)
        self._owned.load()
        self._ledger.load()
        self._fill_shop()
        self._show_owned_item()

    def _fill_shop(self) -> None:
        """List the gear that is in the selected category and matches the search text."""
        items = with_spares(self.doc.value, self.setting(), "gear").matching(self.ui.search.text())
        if (category := self.ui.category.value) != "all":
            items = [item for item in items if category_of(item) == category]
        self._shop.show(items)
        self._show_shop_item()

    def _show_shop_item(self) -> None:
        """Show the selected shop item's description, and any reason that it cannot be bought or used."""
        ui = self.ui
        character = self.doc.value
        item = ui.shop.current
        ui.buy.setEnabled(item is not None and not character.unless_permitted(equipment.why_not_buy(character, item)))
        ui.free.setEnabled(item is not None)
        ui.forget.setVisible(item in character.build.spares.gear)
        html = ""
        if item:
            reason = (
                why_unmet(traits(character), item)
                or gear_in_use.why_forbidden(character, item)
                or equipment.why_not_buy(character, item)
            )
            html = purchase_html(item, reason, previews.what_it_changes(character, item))
        ui.text.show_html(html)

    def _show_owned_item(self) -> None:
        """Update the buttons and the editor for the item that is selected in the inventory."""
        exists = self._owned_item.exists
        row = self.ui.owned.current
        gear = self.doc.value.build.gear
        self.ui.up.setEnabled(exists and row != gear[0])
        self.ui.down.setEnabled(exists and row != gear[-1])
        self.ui.sell.setEnabled(exists)
        self.ui.discard.setEnabled(exists)
        counted = supplies.supplies_of(self.doc.value, row.item_id) if exists and row else []
        show_message(self.ui.supplies, capitalized(", ".join(supply.text for supply in counted)))
        self.ui.restock.setVisible(bool(counted))
        self.ui.restock.setEnabled(any(supply.left < supply.full for supply in counted))
        self.ui.editor_slot.setVisible(exists)
        self.ui.no_item.setVisible(not exists)
        if self.editor:
            self.editor.invalidate()

    def _trade(self, undo_name: str, edit: Callable[[Character], Character]) -> None:
        """Apply an edit that adds or removes gear, and select what it added, so that Sell and Edit item act on that.

        Homemade gear that is removed is kept at the top of the shop.
        """
        before = self.doc.value.build
        self.doc.apply(undo_name, homemade.keeping_spares(self.setting(), edit))
        after = self.doc.value.build
        if len(after.spares.gear) > len(before.spares.gear):
            self.context.message.emit(f"{after.spares.gear[-1].title} is kept at the top of the shop.")
        quantities = {item.item_id: item.quantity for item in before.gear}
        for item in after.gear:
            if item.quantity > quantities.get(item.item_id, 0):
                self.ui.owned.select(item.item_id)

    def _buy(self, item: Gear) -> None:
        self._trade(f"Buy {item.name}", lambda character: equipment.buy(character, item))

    def _add_without_paying(self, item: Gear) -> None:
        self._trade(f"Add {item.name}", lambda character: equipment.add_without_paying(character, item))

    def _sell(self, row: Gear) -> None:
        self._trade(f"Sell {row.title}", lambda character: equipment.sell(character, row.item_id))

    def _restock(self, row: Gear) -> None:
        def refill(character: Character) -> Character:
            return supplies.restock(supplies.restock(character, row.item_id, "shots"), row.item_id, "charges")

        self.doc.apply(f"Restock {row.title}", refill)

    def _throw_away(self, row: Gear) -> None:
        self._trade(f"Remove {row.title}", lambda character: owned_gear.remove(character, row.item_id))

    def _move(self, offset: int, row: Gear) -> None:
        self.doc.apply(f"Move {row.title}", lambda character: equipment.move(character, row.item_id, offset))

    def _delete_spare(self, spare: Gear) -> None:
        self.apply_removal(f"Delete {spare.title}", lambda character: homemade.remove_spare(character, spare))

    def _create_own_gear(self) -> None:
        item = Gear("My gear", id=self.context.new_id())
        self._trade("Make your own item", lambda character: owned_gear.append(character, item))
        self.ui.tabs.setCurrentWidget(self.ui.details_tab)
        if self.editor:
            self.editor.start_typing()
