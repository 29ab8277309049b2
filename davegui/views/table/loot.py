"""Money and gear for the selected members of a Table, and their Rations in common."""

from collections.abc import Callable

from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from davegui.models.documents.crowd import Crowd
from davegui.models.documents.document import Source
from davegui.models.session import Session
from davegui.rules.basics.entries import Gear
from davegui.rules.basics.values import key
from davegui.rules.basics.words import count, listed
from davegui.rules.building import equipment
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.directing import loot
from davegui.rules.directing.table import Table
from davegui.rules.setting.setting import in_play
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.table.group import for_whom
from davegui.views.widgets.combo import TextCombo
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.number_edit import NumberEdit

MOST_NAMED = 6


class LootForm(Form):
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
    def __init__(self, doc: Source[Table], session: Session, crowd: Crowd) -> None:
        super().__init__(LootForm, doc, session)
        ui = self.ui
        self._crowd = crowd
        ui.item.lineEdit().setPlaceholderText("The Setting's, or your own")
        on_click(ui.give_money, lambda: self._give_money(shared=False))
        on_click(ui.share_money, lambda: self._give_money(shared=True))
        on_click(ui.give_item, lambda: self._give_item(shared=False))
        on_click(ui.share_item, lambda: self._give_item(shared=True))
        on_click(ui.pool, self._pool)

    def _wares(self) -> dict[str, Gear]:
        return in_play(self.session.setting_of(self.doc.value), "gear")

    def refresh(self) -> None:
        ui = self.ui
        cast = self._crowd.characters()
        several = len(cast) > 1
        ui.who.setText(for_whom(cast))
        ui.controls.setEnabled(bool(cast))
        ui.item.suggest(item.name for item in self._wares().values())
        for button in (ui.give_money, ui.give_item):
            button.setText("Give each" if several else "Give")
        for button in (ui.share_money, ui.share_item, ui.pool):
            button.setEnabled(several)
        for widget in (ui.rations_label, ui.rations, ui.pool):
            widget.setVisible(self.doc.value.rules.survival)
        rations = sum(map(equipment.rations, cast))
        needed = sum(map(figures.rations_per_day, cast))
        ui.rations.setText(f"{rations:,}, which is {count(rations // needed, 'day')}" if needed else f"{rations:,}")

    def _hand_out(
        self, name: str, done: str, amounts: dict[int, int], give: Callable[[Character, int], Character]
    ) -> None:
        cast = self._crowd.characters()
        if self._crowd.apply(name, lambda character: give(character, amounts[character.seat])):
            named = [f"{amounts[character.seat]:,} to {character.title}" for character in cast[:MOST_NAMED]]
            others = [count(len(cast) - MOST_NAMED, "other")] if len(cast) > MOST_NAMED else []
            self.session.told.emit(f"{done}: {listed([*named, *others])}.")

    def _give_money(self, shared: bool) -> None:
        amounts = loot.portions(self._crowd.characters(), self.ui.money.value(), shared)
        currency = self.doc.value.rules.currency
        self._hand_out(f"Give {currency}", f"Gave {currency}", amounts, equipment.earn)

    def _give_item(self, shared: bool) -> None:
        name = self.ui.item.currentText().strip()
        item = self._wares().get(key(name)) or Gear(name)
        amounts = loot.portions(self._crowd.characters(), self.ui.number.value(), shared)
        self._hand_out(
            f"Give {item.title}",
            f"Gave {item.title}",
            amounts,
            lambda character, number: loot.give(character, item, number),
        )

    def _pool(self) -> None:
        self._hand_out(
            "Pool Rations", "Pooled Rations", loot.pooled_rations(self._crowd.characters()), equipment.set_rations
        )
