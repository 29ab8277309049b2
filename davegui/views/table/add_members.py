"""The Table page with a short form that adds Co-Stars and Extras to the cast."""

from collections.abc import Callable

from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.rules.basics.stats import RANK_WORDS, Rank, Stats
from davegui.rules.building import creation, equipment
from davegui.rules.character.character import Character
from davegui.rules.directing import roster
from davegui.rules.directing.table import Table
from davegui.rules.setting.setting import allowed_entries
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.pips import Pips


class AddMembersForm(Form):
    """The widgets of the page that adds members to a Table."""

    file = "table/add_members"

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


class AddMembersPage(View[Table, AddMembersForm]):
    """The page that makes one or many new members from a name, a rank, four Stats, a weapon and armor."""

    def __init__(self, doc: Source[Table], context: AppContext, on_added: Callable[[int], None]) -> None:
        """`on_added` is called with the number of members that have just been added."""
        super().__init__(AddMembersForm, doc, context)
        ui = self.ui
        self._on_added = on_added
        self._ratings = (ui.vigor, ui.agility, ui.smarts, ui.presence)
        ui.rank.offer(reversed(RANK_WORDS.items()))
        ui.rank.on_change(lambda _: self._show_points())
        for pips in self._ratings:
            pips.on_change(lambda _: self._show_points())
        on_click(ui.add, lambda: self._add(at_random=False))
        on_click(ui.random, lambda: self._add(at_random=True))

    def refresh(self) -> None:
        table = self.doc.value
        shop = allowed_entries(self.context.setting_of(table), "gear")
        for combo, kind in ((self.ui.weapon, "weapon"), (self.ui.armor, "armor")):
            options = [
                (name, f"{item.name}: {equipment.summary(table.rules, item)}")
                for name, item in shop.items()
                if item.kind == kind
            ]
            combo.offer([("", "None"), *options])
        self._show_points()

    def _character_from_form(self) -> Character:
        ui = self.ui
        table = self.doc.value
        stats = Stats(*(pips.value() for pips in self._ratings))
        gear = (ui.weapon.value or "", ui.armor.value or "")
        setting = self.context.setting_of(table)
        return roster.quick_character(
            table, setting, ui.name.text(), ui.concept.text(), ui.rank.value or "extra", stats, gear
        )

    def _show_points(self) -> None:
        left = creation.points_left(self._character_from_form())
        self.ui.points.setText(f"Points left: {left}" if left >= 0 else f"{-left} over the rank's points")

    def _add(self, at_random: bool) -> None:
        """Add the members that the form describes. With `at_random`, their remaining choices are made at random."""
        number = self.ui.copies.value()
        character = self._character_from_form()
        rng = self.context.rng if at_random else None
        if self.doc.apply(
            "Add to the cast",
            lambda table: roster.add_copies(table, self.context.setting_of(table), character, number, rng),
        ):
            self._on_added(number)
