"""An entry's effects: a list of sentences, and a small form for the one that is selected."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QLabel, QPushButton, QWidget

from davegui.models.documents.document import Source
from davegui.models.documents.part import part_at
from davegui.models.items.rows import Cell, RowsModel
from davegui.models.session import Session
from davegui.rules.basics import effects
from davegui.rules.basics.entries import Boon, Edge, Entry, Secret
from davegui.rules.basics.values import Address, append_at, remove_at
from davegui.rules.setting.setting import Setting
from davegui.views.binding.form import Form, embed
from davegui.views.binding.view import View
from davegui.views.entries.effect_forms import ANY_STAT, KINDS, EffectForm
from davegui.views.files import dialogs
from davegui.views.theme import px
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.rows_view import RowsView


class EffectRow(NamedTuple):
    place: int
    effect: effects.Effect


class EffectPanel(View[effects.BaseEffect, EffectForm]):
    def __init__(
        self, form: type[EffectForm], doc: Source[effects.BaseEffect], session: Session, setting: Callable[[], Setting]
    ) -> None:
        super().__init__(form, doc, session, {"any_stat": ANY_STAT})
        self._setting = setting

    def refresh(self) -> None:
        self.ui.fill(self._setting())


class EffectsForm(Form):
    file = "entries/effects"
    edits = (effects.BaseEffect,)

    add: QPushButton
    remove: QPushButton
    empty_hint: QLabel
    list: RowsView[EffectRow]
    detail_slot: QWidget
    second_grade: QCheckBox
    conferred: QCheckBox


class EffectsEditor(View[Entry, EffectsForm]):
    def __init__(self, doc: Source[Entry], session: Session, setting: Callable[[], Setting]) -> None:
        super().__init__(EffectsForm, doc, session, fields_of=part_at(doc, effects.BaseEffect, self._address))
        ui = self.ui
        self._setting = setting
        self._rows: RowsModel[EffectRow] = RowsModel(lambda row: Cell(str(row.effect)), lambda row: row.place)
        self.panels: dict[type, EffectPanel] = {}
        ui.list.attach(self._rows)
        ui.list.on_pick(self.invalidate)
        on_click(ui.add, self._offer_kinds)
        on_click(ui.remove, ui.list.with_current(self._remove))

    def _address(self) -> Address | None:
        row = self.ui.list.current
        return ("effects", row.place) if row else None

    def refresh(self) -> None:
        ui = self.ui
        held = self.doc.value.effects
        self._rows.show([EffectRow(place, effect) for place, effect in enumerate(held)])
        ui.list.setFixedHeight(px(28 * min(5, len(held)) + 10))
        ui.list.setVisible(bool(held))
        ui.empty_hint.setVisible(not held)
        ui.remove.setEnabled(bool(held))
        entry = self.doc.value
        ui.second_grade.setVisible(bool(held) and isinstance(entry, Edge | Secret))
        ui.second_grade.setText("Only when stronger" if isinstance(entry, Secret) else "Only at the second grade")
        gives_one = any(ability.condition for ability in entry.each(effects.Ability, 2))
        row = ui.list.current
        ui.conferred.setVisible(bool(row and (row.effect.conferred or (gives_one and effects.can_confer(row.effect)))))
        chosen = type(row.effect) if row else None
        if chosen and chosen not in self.panels:
            form = next(kind.form for kind in KINDS if type(kind.blank) is chosen)
            part: Source[effects.BaseEffect] = part_at(self.doc, chosen, self._address)
            self.panels[chosen] = embed(ui.detail_slot, EffectPanel, form, part, self.session, self._setting)
        for kind, panel in self.panels.items():
            panel.setVisible(kind is chosen)
            panel.invalidate()

    def _offer_kinds(self) -> None:
        kinds = (kind for kind in KINDS if isinstance(self.doc.value, kind.goes_on))
        dialogs.drop_menu(self.ui.add, [(kind.label, partial(self._add, kind.blank)) for kind in kinds])

    def _add(self, effect: effects.Effect) -> None:
        entry = self.doc.value
        if isinstance(effect, effects.Knack) and isinstance(entry, Boon) and entry.stat:
            effect = replace(effect, stat=entry.stat)
        if self.doc.apply("Add an effect", lambda entry: append_at(entry, ("effects",), effect)):
            self.ui.list.select(len(self.doc.value.effects) - 1)

    def _remove(self, row: EffectRow) -> None:
        self.discard("Remove an effect", lambda entry: remove_at(entry, ("effects",), row.place))
