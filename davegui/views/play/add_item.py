"""The form on the Play page that adds loot or a purchase to the pack."""

from PySide6.QtWidgets import QPushButton

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.rules.basics.entries import Gear
from davegui.rules.basics.values import name_key
from davegui.rules.basics.words import with_quantity
from davegui.rules.building import equipment
from davegui.rules.character.character import Character
from davegui.rules.directing import loot
from davegui.rules.setting.setting import offered_entries
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.widgets.combo import TextCombo
from davegui.views.widgets.controls import escape_ampersands, on_click
from davegui.views.widgets.number_edit import NumberEdit


class AddItemForm(Form):
    """The widgets that name an item to add."""

    file = "play/add_item"

    name: TextCombo
    quantity: NumberEdit
    add: QPushButton
    buy: QPushButton


class AddItem(View[Character, AddItemForm]):
    """A form that adds gear from the Setting's list, or anything else by its name, for free or at its price."""

    def __init__(self, doc: Source[Character], context: AppContext) -> None:
        super().__init__(AddItemForm, doc, context)
        ui = self.ui
        self._listed: dict[str, Gear] = offered_entries(self.setting(), "gear")
        ui.name.suggest(item.name for item in self._listed.values())
        ui.name.on_change(lambda _: self.invalidate())
        ui.quantity.on_change(lambda _: self.invalidate())
        ui.name.lineEdit().returnPressed.connect(lambda: self._add(0))
        ui.quantity.on_enter(lambda: self._add(0))
        on_click(ui.add, lambda: self._add(0))
        on_click(ui.buy, lambda: self._add(self._price))

    @property
    def _item(self) -> Gear:
        name = self.ui.name.currentText().strip()
        return self._listed.get(name_key(name)) or Gear(name)

    @property
    def _price(self) -> int:
        return self._item.price * self.ui.quantity.value() if self._item.for_sale else 0

    def refresh(self) -> None:
        self.ui.buy.setVisible(self._price > 0)
        self.ui.buy.setText(escape_ampersands(f"Buy for {self._price:,} {self.doc.value.rules.currency}"))

    def _add(self, price: int) -> None:
        item, number = self._item, self.ui.quantity.value()
        what = with_quantity(item.title, number)

        def add(character: Character) -> Character:
            return loot.give(equipment.spend(character, price, what), item, number)

        if self.doc.apply(f"{'Buy' if price else 'Add'} {what}", add):
            self.window().close()
