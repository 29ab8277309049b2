"""An entry's effects: a list of sentences, and a small form for the one that is selected."""

from collections.abc import Callable
from functools import partial

from davegui.models.documents.document import Source, part_at
from davegui.models.items.rows import Cell, RowsModel
from davegui.models.session import Session
from davegui.rules.basics import effects
from davegui.rules.basics.entries import Edge, Entry, Quality, Species
from davegui.rules.basics.values import append_at, remove_at
from davegui.rules.setting.setting import HOLDABLE, Setting, Shelf, offered
from davegui.views.binding import controls
from davegui.views.binding.view import Panel, View
from davegui.views.files import dialogs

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
# The effects that name an entry, and where they look for it.
NAMING: dict[type, tuple[Shelf, ...]] = {effects.Requires: HOLDABLE, effects.Grants: ("boons", "edges")}


class EffectForm(View[effects.Effect]):
    """The form of one kind of effect: ui/effect_KIND.ui."""

    def __init__(self, doc: Source[effects.Effect], session: Session, setting: Callable[[], Setting]) -> None:
        self._kind, self._setting = type(doc.value), setting
        self.form = f"entries/effect_{self._kind.__name__.lower()}"
        super().__init__(doc, session)

    def _update(self) -> None:
        if type(self.doc.value) is self._kind:  # the selection may have moved on to another kind
            super()._update()

    def prepare(self) -> None:
        if self._kind is effects.Change:
            controls.fill(self.ui.number, effects.NUMBER_WORDS.items())
        elif self._kind is effects.Power:
            controls.fill(self.ui.mechanic, effects.MECHANIC_WORDS.items())
        elif self._kind in NAMING and not self.ui.name.hasFocus():
            names = sorted(e.name for shelf in NAMING[self._kind] for e in offered(self._setting(), shelf).values())
            controls.fill(self.ui.name, zip(names, names, strict=True))


class EffectsEditor(Panel):
    form = "entries/effects"

    def __init__(self, doc: Source[Entry], session: Session, setting: Callable[[], Setting]) -> None:
        super().__init__(session)
        ui, self.doc, self._setting = self.ui, doc, setting
        self._rows: RowsModel[tuple[int, effects.Effect]] = RowsModel(lambda row: Cell(str(row[1])), lambda row: row[0])
        ui.list.attach(self._rows)
        ui.list.picked.connect(self._show_effect)
        self._effect = part_at(doc, lambda: ("effects", ui.list.current[0]) if ui.list.current else None)
        self.forms: dict[type, EffectForm] = {}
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
        if effect and type(effect) not in self.forms:
            self.forms[type(effect)] = self.put(
                self.ui.detail_slot, EffectForm(self._effect, self.session, self._setting)
            )
        for kind, form in self.forms.items():
            form.setVisible(type(effect) is kind)
            form.invalidate()
        self.ui.second_grade.setVisible(effect is not None and isinstance(self.doc.value, Edge))
        if effect:
            self._grade.model.sync()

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
