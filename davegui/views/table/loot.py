"""The Loot page of a Table, where the Director hands out money and gear."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import CharacterGroup
from davegui.models.documents.document import Source
from davegui.rules.basics.entries import Gear
from davegui.rules.basics.values import name_key
from davegui.rules.basics.words import english_list, with_count, with_quantity
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.directing import loot
from davegui.rules.directing.table import Table
from davegui.rules.setting.setting import allowed_entries
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.table.group_actions import for_whom
from davegui.views.widgets.combo import TextCombo
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.number_edit import NumberEdit

MAX_NAMED = 6  # the message after handing out loot names this many members, and counts the rest


class LootForm(Form):
    """The widgets of the Loot page."""

    file = "table/loot"

    who: ElidedLabel
    controls: QWidget
    money: NumberEdit
    give_money: QPushButton
    share_money: QPushButton
    item: TextCombo
    number: NumberEdit
    give_item: QPushButton
    share_item: QPushButton
    rations_label: QLabel
    rations: ElidedLabel
    pool: QPushButton


class LootPage(View[Table, LootForm]):
    """The page that gives money and gear to the selected members of a Table, and pools their Rations."""

    def __init__(self, doc: Source[Table], context: AppContext, group: CharacterGroup) -> None:
        super().__init__(LootForm, doc, context)
        ui = self.ui
        self._group = group
        ui.item.lineEdit().setPlaceholderText("Choose an item, or type its name")
        on_click(ui.give_money, lambda: self._give_money(shared=False))
        on_click(ui.share_money, lambda: self._give_money(shared=True))
        on_click(ui.give_item, lambda: self._give_item(shared=False))
        on_click(ui.share_item, lambda: self._give_item(shared=True))
        on_click(ui.pool, self._pool_rations)

    def _setting_gear(self) -> dict[str, Gear]:
        return allowed_entries(self.context.setting_of(self.doc.value), "gear")

    def refresh(self) -> None:
        ui = self.ui
        members = self._group.characters()
        several = len(members) > 1
        ui.who.setText(for_whom(members))
        ui.controls.setEnabled(bool(members))
        ui.item.suggest(item.name for item in self._setting_gear().values())
        for button in (ui.give_money, ui.give_item):
            button.setText("Give each" if several else "Give")
        for button in (ui.share_money, ui.share_item, ui.pool):
            button.setEnabled(several)
        for widget in (ui.rations_label, ui.rations, ui.pool):
            widget.setVisible(self.doc.value.rules.survival)
        rations = sum(map(equipment.rations, members))
        needed = sum(map(figures.rations_per_day, members))
        ui.rations.setText(
            f"{rations:,}, which is {with_count(rations // needed, 'day')}" if needed else f"{rations:,}"
        )

    def _hand_out(
        self,
        undo_name: str,
        amounts: dict[int, int],
        give: Callable[[Character, int], Character],
        in_words: Callable[[int], str],
        opening: str = "Gave",
    ) -> None:
        """Apply `give` to each selected member, and tell the Director who got what. `amounts` is keyed by seat."""
        members = self._group.characters()
        if self._group.apply(undo_name, lambda character: give(character, amounts[character.seat])):
            recipients = [f"{in_words(amounts[each.seat])} to {each.title}" for each in members[:MAX_NAMED]]
            if len(members) > MAX_NAMED:
                recipients.append(with_count(len(members) - MAX_NAMED, "other"))
            self.context.message.emit(f"{opening} {english_list(recipients)}.")

    def _give_money(self, shared: bool) -> None:
        """Give the amount to each selected member, or divide it among them if `shared` is true."""
        amounts = loot.portions(self._group.characters(), self.ui.money.value(), shared)
        currency = self.doc.value.rules.currency
        self._hand_out(f"Give {currency}", amounts, equipment.earn, lambda amount: f"{amount:,} {currency}")

    def _give_item(self, shared: bool) -> None:
        """Give the items to each selected member, or divide them if `shared`. An unknown name makes new gear."""
        name = self.ui.item.currentText().strip()
        item = self._setting_gear().get(name_key(name)) or Gear(name)
        amounts = loot.portions(self._group.characters(), self.ui.number.value(), shared)
        self._hand_out(
            f"Give {item.title}",
            amounts,
            lambda character, number: loot.give(character, item, number),
            partial(with_quantity, item.title),
        )

    def _pool_rations(self) -> None:
        amounts = loot.pooled_rations(self._group.characters())
        self._hand_out("Pool Rations", amounts, equipment.set_rations, "{:,}".format, "Pooled Rations:")
