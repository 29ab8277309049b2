"""The Dice panel, where rolls are set up, made and logged."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication

from davegui.models.app_context import AppContext
from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.character.traits import traits
from davegui.rules.play import dice_pools
from davegui.views.binding.view import Panel
from davegui.views.dice.panel_form import DicePanelForm
from davegui.views.dice.result import ResultControls
from davegui.views.dice.setup import SetupControls
from davegui.views.widgets.controls import on_click, on_toggle, show_checked, show_message


class DicePanel(Panel[DicePanelForm]):
    """The side panel that sets up the next roll, shows the latest result, and lists earlier rolls in a log."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(DicePanelForm, context)
        ui = self.ui
        self._roller = roller = context.roller
        self._setup = SetupControls(ui, context)
        self._result = ResultControls(ui, context)
        self._stat_buttons = dict(zip(STATS, (ui.vigor, ui.agility, ui.smarts, ui.presence), strict=True))
        ui.log.attach(roller.log, keeps_one=False)
        for signal in (context.workspace.changed, context.next_roll.changed, roller.changed):
            signal.connect(self.invalidate)
        for stat, button in self._stat_buttons.items():
            on_click(button, partial(self._roll_stat, stat))
        for count, button in enumerate((ui.pool_1, ui.pool_2, ui.pool_3, ui.pool_4, ui.pool_5), 1):
            on_click(button, partial(context.next_roll.roll_any, count))
        on_toggle(ui.real, context.set_real_dice)
        on_click(ui.roll, context.next_roll.roll)
        on_click(ui.copy, self.copy_log)
        on_click(ui.clear, lambda: self._change_log(roller.log.clear))
        on_click(ui.restore, lambda: self._change_log(roller.log.restore))

    def _roll_stat(self, stat: Stat) -> None:
        if character := self.context.character:
            self.context.next_roll.roll_afresh(dice_pools.stat_pool(character, stat).key)

    def show_roll(self) -> None:
        self.invalidate()
        self._result.ask()

    def copy_log(self) -> None:
        QGuiApplication.clipboard().setText(self._roller.log.text())
        self.context.told.emit("The log is on the clipboard.")

    def _change_log(self, change: Callable[[], None]) -> None:
        change()
        self.invalidate()

    def refresh(self) -> None:
        ui = self.ui
        character = self.context.character
        show_message(ui.who, f"Rolling for {character.title}" if character and character.seat else "")
        ui.stat_row.setVisible(character is not None)
        ui.pool_row.setVisible(character is None)
        if character:
            for stat, button in self._stat_buttons.items():
                button.setText(f"{stat.title()} {traits(character).stats[stat]}")
        show_checked(ui.real, self.context.preferences.real_dice)
        ui.restore.setVisible(self._roller.log.cleared > 0)
        self._setup.refresh()
        ui.felt.setVisible(not self.context.shows_results)
        if not self.context.shows_results:
            self._result.show(self._roller.latest)
