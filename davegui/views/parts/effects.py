"""An entry's effects: a list of sentences, and a small form for the one that is selected."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from davegui.models.document import Source, part_at
from davegui.models.rows import Cell, RowsModel
from davegui.models.session import Session
from davegui.rules import effects
from davegui.rules.entries import Edge, Entry, Quality, Species
from davegui.rules.setting import HOLDABLE, Setting, Shelf, offered
from davegui.rules.values import append_at, remove_at
from davegui.views import controls, dialogs
from davegui.views.view import Panel

# What can be added, and to which kind of entry.
KINDS: list[tuple[str, effects.Effect, type[Entry]]] = [
    ("Knack on a kind of roll", effects.Knack(), Entry),
    ("An ability that costs Spark or Energy", effects.Ability(spark=1), Entry),
    ("A changed number", effects.Change(by=5), Entry),
    ("A built-in rule", effects.Power(), Entry),
    ("Needs a Stat", effects.Needs(), Entry),
    ("Needs a Boon, Edge, Secret or Species", effects.Requires(), Entry),
    ("A choice to make", effects.Choice(), Entry),
    ("A free Boon or Edge", effects.Grants(), Species),
    ("The gear that it goes on", effects.Fits(), Quality),
]


class EffectsEditor(Panel):
    form = "effects"

    def __init__(self, doc: Source[Entry], session: Session, setting: Callable[[], Setting]) -> None:
        super().__init__(session)
        ui, self.doc, self._setting = self.ui, doc, setting
        self._rows: RowsModel[tuple[int, effects.Effect]] = RowsModel(lambda row: Cell(str(row[1])), lambda row: row[0])
        ui.list.attach(self._rows)
        ui.list.picked.connect(self._show_effect)
        controls.fill(ui.number, effects.NUMBER_WORDS.items())
        controls.fill(ui.mechanic, effects.MECHANIC_WORDS.items())
        self._effect = part_at(doc, lambda: ("effects", ui.list.current[0]) if ui.list.current else None)
        self._forms: dict[type, tuple[QWidget, controls.Binder]] = {}
        for _, effect, _ in KINDS:
            pane = getattr(ui, f"{type(effect).__name__.lower()}_form")
            self._forms[type(effect)] = pane, controls.Binder(self, pane.findChildren(QWidget), self._effect, {})
        self._grade = controls.Binder(self, [ui.second_grade], self._effect, {})
        self.on_click(add=self._offer_kinds, remove=self._remove)

    def refresh(self) -> None:
        held = self.doc.value.effects if self.doc.exists else ()
        self._rows.show(list(enumerate(held)))
        self.ui.list.setFixedHeight(28 * min(5, len(held)) + 10)
        self.ui.list.setVisible(bool(held))
        self.ui.none.setVisible(not held)
        self.ui.remove.setEnabled(bool(held))
        self._show_effect()

    def _show_effect(self) -> None:
        effect = self._effect.value if self._effect.exists else None
        if isinstance(effect, effects.Requires):
            self._suggest(self.ui.required, *HOLDABLE)
        elif isinstance(effect, effects.Grants):
            self._suggest(self.ui.granted, "boons", "edges")
        for kind, (pane, binder) in self._forms.items():
            pane.setVisible(type(effect) is kind)
            if type(effect) is kind:
                binder.model.sync()
        self.ui.second_grade.setVisible(effect is not None and isinstance(self.doc.value, Edge))
        if effect:
            self._grade.model.sync()

    def _suggest(self, combo: Any, *shelves: Shelf) -> None:
        if not combo.hasFocus():
            names = sorted(entry.name for shelf in shelves for entry in offered(self._setting(), shelf).values())
            controls.fill(combo, zip(names, names, strict=True))

    def _offer_kinds(self) -> None:
        kinds = [(text, partial(self._add, effect)) for text, effect, on in KINDS if isinstance(self.doc.value, on)]
        dialogs.drop_menu(self.ui.add, kinds)

    def _add(self, effect: effects.Effect) -> None:
        if isinstance(effect, effects.Knack):
            effect = effects.Knack(getattr(self.doc.value, "stat", None) or effect.stat)
        if self.doc.apply("Add an effect", lambda entry: append_at(entry, ("effects",), effect)):
            self.ui.list.select(len(self.doc.value.effects) - 1)

    def _remove(self) -> None:
        self.doc.apply("Remove an effect", lambda entry: remove_at(entry, ("effects",), self.ui.list.current[0]))
