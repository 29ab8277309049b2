"""The editor for an entry's effects, which is part of the entry editor."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.documents.part import part_at
from davegui.models.item_models.rows import Cell, RowsModel
from davegui.rules.basics import effects
from davegui.rules.basics.entries import Boon, Edge, Entry, Secret
from davegui.rules.basics.values import Address, append_at, remove_at
from davegui.rules.setting.setting import Setting
from davegui.views.binding.form import Form, embed
from davegui.views.binding.tab_order import tab_stops
from davegui.views.binding.view import View
from davegui.views.entries.effect_forms import ANY_STAT, HOW_OFTEN, KINDS, AbilityForm, AttackForm, EffectForm
from davegui.views.files import dialogs
from davegui.views.theme import px
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.heading import Heading
from davegui.views.widgets.rows_view import RowsView

MOST_LIST_HEIGHT = 240


class EffectRow(NamedTuple):
    """One row in the list of effects: an effect and its position in the entry."""

    place: int
    effect: effects.Effect


class EffectPanel(View[effects.BaseEffect, EffectForm]):
    """A panel that edits the selected effect, using the form for that kind of effect."""

    def __init__(
        self,
        form: type[EffectForm],
        doc: Source[effects.BaseEffect],
        context: AppContext,
        setting: Callable[[], Setting],
    ) -> None:
        super().__init__(form, doc, context, {"any_stat": ANY_STAT, "how_often": HOW_OFTEN})
        self._setting = setting

    def refresh(self) -> None:
        self.ui.fill(self._setting())

    def start_typing(self) -> None:
        """Focus the first field that takes words, or the first field if there is none."""
        fields = tab_stops(self)
        next((field for field in fields if isinstance(field, QLineEdit)), fields[0]).setFocus()


class AbilityPanel(EffectPanel):
    """The panel for an ability. It starts with two fields, and shows each of the others when it is needed."""

    def __init__(
        self,
        form: type[EffectForm],
        doc: Source[effects.BaseEffect],
        context: AppContext,
        setting: Callable[[], Setting],
    ) -> None:
        super().__init__(form, doc, context, setting)
        assert isinstance(self.ui, AbilityForm)
        self._form = self.ui
        self._place: Hashable = None
        self._shown_details: set[QWidget] = set()
        self._hidden_details: list[QWidget] = []
        on_click(self._form.more, self._offer_details)

    def refresh(self) -> None:
        """Show the details that the ability has. A detail that is emptied stays until another effect is selected."""
        super().refresh()
        form, ability = self._form, self.doc.value
        assert isinstance(ability, effects.Ability)
        if self.doc.place != self._place:
            self._place, self._shown_details = self.doc.place, set()
        details = form.details(ability)
        self._shown_details |= {field for field, is_needed in details.items() if is_needed}
        for field in details:
            form.fields.setRowVisible(field, field in self._shown_details)
        dependent = (form.target, form.absorbs, form.rounds)
        self._hidden_details = [field for field in details if field not in (*self._shown_details, *dependent)]
        form.more.setVisible(bool(self._hidden_details))

    def _offer_details(self) -> None:
        items = [(field.accessibleName(), partial(self._show_detail, field)) for field in self._hidden_details]
        dialogs.pop_up_menu(self._form.more, items)

    def _show_detail(self, field: QWidget) -> None:
        self._shown_details.add(field)
        self.invalidate()
        field.setFocus()


class EffectsForm(Form):
    """The widgets of the effects editor."""

    file = "entries/effects"
    edits = (effects.BaseEffect,)

    effects_heading: Heading
    add: QPushButton
    remove: QPushButton
    empty_hint: QLabel
    list: RowsView[EffectRow]
    detail_slot: QWidget
    second_grade: QCheckBox
    conferred: QCheckBox


class EffectsEditor(View[Entry, EffectsForm]):
    """An editor that lists an entry's effects as sentences, and shows a small form for the selected effect."""

    def __init__(self, doc: Source[Entry], context: AppContext, setting: Callable[[], Setting]) -> None:
        super().__init__(
            EffectsForm, doc, context, fields_of=part_at(doc, effects.BaseEffect, self._selected_effect_address)
        )
        ui = self.ui
        self._setting = setting
        self._rows: RowsModel[EffectRow] = RowsModel(lambda row: Cell(str(row.effect)), lambda row: row.place)
        self.panels: dict[type, EffectPanel] = {}
        ui.list.attach(self._rows)
        ui.list.on_pick(self.invalidate)
        ui.list.verticalHeader().sectionResized.connect(self._fit_list)
        on_click(ui.add, self._show_add_menu)
        on_click(ui.remove, ui.list.with_current(self._remove))

    def _selected_effect_address(self) -> Address | None:
        row = self.ui.list.current
        return ("effects", row.place) if row else None

    def refresh(self) -> None:
        ui = self.ui
        entry = self.doc.value
        self._rows.show([EffectRow(place, effect) for place, effect in enumerate(entry.effects)])
        self._fit_list()
        ui.list.setVisible(bool(entry.effects))
        ui.empty_hint.setVisible(not entry.effects)
        ui.remove.setVisible(bool(entry.effects))
        ui.second_grade.setVisible(bool(entry.effects) and isinstance(entry, Edge | Secret))
        ui.second_grade.setText("Only when stronger" if isinstance(entry, Secret) else "Only at the second grade")
        gives_condition = any(ability.condition for ability in entry.effects_of(effects.Ability, 2))
        row = ui.list.current
        is_conferred = row is not None and row.effect.conferred
        can_be_conferred = row is not None and gives_condition and effects.can_confer(row.effect)
        ui.conferred.setVisible(is_conferred or can_be_conferred)
        selected_type = type(row.effect) if row else None
        if selected_type and selected_type not in self.panels:
            form = next(kind.form for kind in KINDS if type(kind.blank) is selected_type)
            part: Source[effects.BaseEffect] = part_at(self.doc, selected_type, self._selected_effect_address)
            panel_class = AbilityPanel if form is AbilityForm else EffectPanel
            self.panels[selected_type] = embed(ui.detail_slot, panel_class, form, part, self.context, self._setting)
        for kind, panel in self.panels.items():
            if isinstance(panel.ui, AbilityForm | AttackForm):  # A Secret has its own cost, which this one adds to.
                label = "Extra Energy cost" if isinstance(entry, Secret) else "Energy cost"
                panel.ui.energy_label.setText(label)
                panel.ui.energy.setAccessibleName(label)
            panel.setVisible(kind is selected_type)
            panel.invalidate()

    def _fit_list(self) -> None:
        """Make the list as tall as its rows, up to a limit that keeps the selected effect's form near."""
        rows = self.ui.list
        rows.setFixedHeight(min(rows.verticalHeader().length(), px(MOST_LIST_HEIGHT)) + 2 * rows.frameWidth())

    def _show_add_menu(self) -> None:
        """Show a menu of the kinds of effect that can be added to this entry."""
        kinds = (kind for kind in KINDS if isinstance(self.doc.value, kind.goes_on))
        dialogs.pop_up_menu(self.ui.add, [(kind.label, partial(self._add, kind.blank)) for kind in kinds])

    def _add(self, effect: effects.Effect) -> None:
        """Add `effect` to the entry and start editing it. A Knack on a Boon starts with the Boon's Stat."""
        entry = self.doc.value
        if isinstance(effect, effects.Knack) and isinstance(entry, Boon) and entry.stat:
            effect = replace(effect, stat=entry.stat)
        if self.doc.apply("Add an effect", lambda entry: append_at(entry, ("effects",), effect)):
            self.ui.list.select(len(self.doc.value.effects) - 1)
            self.panels[type(effect)].start_typing()

    def _remove(self, row: EffectRow) -> None:
        self.apply_removal("Remove an effect", lambda entry: remove_at(entry, ("effects",), row.place))
