"""The chips that show, add and end conditions, on one character or on several at once."""

from functools import partial
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtWidgets import QLabel, QPushButton

from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import CharacterGroup
from davegui.models.documents.document import Source
from davegui.models.rolling.notice import Offer
from davegui.rules.basics.entries import Condition
from davegui.rules.basics.values import name_key
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.play import conditions
from davegui.rules.setting.setting import Setting, allowed_entries, offered_entries
from davegui.views.binding.form import Form, embed
from davegui.views.binding.panel import Panel
from davegui.views.binding.view import View
from davegui.views.files.dialogs import pop_up_menu
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.combo import TextCombo
from davegui.views.widgets.controls import on_click, show_message
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.popover import Popover

T = TypeVar("T", bound=Character | Table)

ADD = "+ Condition"
MAX_LISTED = 24  # A menu lists at most this many conditions. The form suggests them all.


def _add_to(group: CharacterGroup, condition: Condition) -> bool:
    return group.apply(f"Add {condition.name}", lambda character: conditions.add_condition(character, condition))


class ConditionsForm(Form):
    """The widgets of the conditions panel."""

    file = "character/conditions"

    chips: ButtonBar
    effects: QLabel


class ConditionsPanel(View[T, ConditionsForm]):
    """A chip for each condition of a group of characters, with a line below that says what each one does."""

    def __init__(self, doc: Source[T], context: AppContext, group: CharacterGroup) -> None:
        super().__init__(ConditionsForm, doc, context)
        self._group = group

    def refresh(self) -> None:
        self.setEnabled(bool(self._group.characters()))
        chips = self.chips()
        self.ui.chips.offer([*chips, Offer(ADD, self.choose_condition)])
        effects = (f"{chip.text.removesuffix(' ×')}: {chip.tip}" for chip in chips if chip.tone and chip.tip)
        show_message(self.ui.effects, "   ".join(effects))

    def chips(self) -> list[Offer]:
        """Return the chips. A chip that has a tone is in force, so its tip is shown below the chips too."""
        held = {name_key(each.name): each for member in self._group.characters() for each in member.play.conditions}
        return [
            Offer(
                f"{conditions.condition_label(each)} ×",
                partial(self._end, each),
                conditions.effect_of(each),
                tone="bad",
            )
            for each in held.values()
        ]

    def _listed(self) -> list[Condition]:
        """Return the Setting's conditions. At a Table, those that are only for the Director are listed too."""
        available_entries = allowed_entries if isinstance(self.doc.root.value, Table) else offered_entries
        return list(available_entries(self.context.setting_of(self.doc.value), "conditions").values())

    def choose_condition(self) -> None:
        listed = self._listed()[:MAX_LISTED]
        items = [(conditions.condition_label(each), partial(_add_to, self._group, each)) for each in listed]
        pop_up_menu(self.ui.chips.button(ADD), [*items, ("Another condition, or a number of rounds…", self._open_form)])

    def _open_form(self) -> None:
        popover = Popover(self.ui.chips.button(ADD))
        form = embed(popover, NewCondition, self.context, self._group, self.context.setting_of(self.doc.value))
        form.ui.name.suggest(each.name for each in self._listed())
        popover.open(form.ui.name)

    def _end(self, condition: Condition) -> None:
        self._group.apply(f"End {condition.name}", lambda character: conditions.remove_condition(character, condition))


class NewConditionForm(Form):
    """The widgets that name a condition and its rounds."""

    file = "character/new_condition"

    name: TextCombo
    rounds: NumberEdit
    add: QPushButton


class NewCondition(Panel[NewConditionForm]):
    """A form that adds a condition of any name, for any number of rounds."""

    def __init__(self, context: AppContext, group: CharacterGroup, setting: Setting) -> None:
        super().__init__(NewConditionForm, context)
        ui = self.ui
        self._group = group
        self._setting = setting
        ui.name.on_change(lambda name: ui.rounds.show_value(conditions.condition_named(setting, name).rounds))
        ui.name.lineEdit().returnPressed.connect(self._add)
        ui.rounds.on_enter(self._add)
        on_click(ui.add, self._add)

    def _add(self) -> None:
        condition = conditions.condition_named(self._setting, self.ui.name.currentText())
        if _add_to(self._group, replace(condition, rounds=self.ui.rounds.value())):
            self.window().close()
