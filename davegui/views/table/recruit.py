"""The short form that makes a Co-Star or an Extra for the Table, or a dozen."""

from collections.abc import Callable

from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton

from davegui.models.documents.document import Source
from davegui.models.session import Session
from davegui.rules.basics.stats import RANK_WORDS, Rank, Stats
from davegui.rules.building import creation, equipment
from davegui.rules.character.character import Character
from davegui.rules.directing import roster
from davegui.rules.directing.table import Table
from davegui.rules.setting.setting import in_play
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.pips import Pips


class RecruitForm(Form):
    file = "table/recruit"

    name: QLineEdit
    concept: QLineEdit
    rank: Combo[Rank]
    copies: NumberEdit
    weapon: Combo[str]
    armor: Combo[str]
    vigor: Pips
    agility: Pips
    smarts: Pips
    presence: Pips
    points: QLabel
    add: QPushButton
    random: QPushButton


class RecruitPage(View[Table, RecruitForm]):
    def __init__(self, doc: Source[Table], session: Session, added: Callable[[int], None]) -> None:
        super().__init__(RecruitForm, doc, session)
        ui = self.ui
        self._added = added
        self._ratings = (ui.vigor, ui.agility, ui.smarts, ui.presence)
        ui.rank.offer(reversed(RANK_WORDS.items()))
        ui.rank.on_change(lambda _: self._show_points())
        for pips in self._ratings:
            pips.on_change(lambda _: self._show_points())
        on_click(ui.add, lambda: self._add(at_random=False))
        on_click(ui.random, lambda: self._add(at_random=True))

    def refresh(self) -> None:
        t = self.doc.value
        shop = in_play(self.session.setting_of(t), "gear")
        for combo, kind in ((self.ui.weapon, "weapon"), (self.ui.armor, "armor")):
            wares = [(name, f"{i.name}: {equipment.summary(t.rules, i)}") for name, i in shop.items() if i.kind == kind]
            combo.offer([("", "None"), *wares])
        self._show_points()

    def _written(self) -> Character:
        ui = self.ui
        t = self.doc.value
        stats = Stats(*(pips.value() for pips in self._ratings))
        gear = (ui.weapon.value or "", ui.armor.value or "")
        setting = self.session.setting_of(t)
        return roster.sketch(t, setting, ui.name.text(), ui.concept.text(), ui.rank.value or "extra", stats, gear)

    def _show_points(self) -> None:
        left = creation.points_left(self._written())
        self.ui.points.setText(f"Points left: {left}" if left >= 0 else f"{-left} over the rank's points")

    def _add(self, at_random: bool) -> None:
        number = self.ui.copies.value()
        character = self._written()
        rng = self.session.rng if at_random else None
        if self.doc.apply(
            "Add to the cast", lambda t: roster.enlist(t, self.session.setting_of(t), character, number, rng)
        ):
            self._added(number)
