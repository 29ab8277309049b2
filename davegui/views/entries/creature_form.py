"""The one form on which the Director writes a creature. It is laid out like the creature's stat block."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QPlainTextEdit, QPushButton

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.item_models.fields import Field
from davegui.models.item_models.shared_fields import MONEY
from davegui.rules.basics.entries import Gear
from davegui.rules.basics.stats import CODE_WORDS, RANGE_WORDS, RANK_WORDS, DamageCode, Range, Rank
from davegui.rules.basics.words import dice, joined, with_quantity
from davegui.rules.building import creature_edits
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.play import dice_pools
from davegui.rules.setting.setting import Setting, allowed_entries
from davegui.sheet.content.entries import entry_text
from davegui.views.binding.form import Form
from davegui.views.binding.tab_order import scroll_areas_around, scroll_into_view
from davegui.views.binding.view import View
from davegui.views.entries.art_picker import ArtPicker
from davegui.views.widgets.button_bar import ButtonBar, Offer
from davegui.views.widgets.combo import Combo, TextCombo
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.emblem import Emblem, picture_of
from davegui.views.widgets.heading import Heading
from davegui.views.widgets.input_behaviour import ENTER_KEYS
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.pending_edit import PendingEdit
from davegui.views.widgets.reflow import Reflow
from davegui.views.widgets.tinted_frame import TintedFrame

_FIELDS: dict[str, Field[Character, Any]] = {
    "rank": Field(lambda creature: creature.rank, creature_edits.set_rank),
    "armor": Field(lambda creature: figures.armor_rating(creature)[0], creature_edits.set_armor_rating),
    "wounds": Field(figures.wound_limit, creature_edits.set_wound_limit),
    **MONEY,
    "energy": Field(figures.energy_max, creature_edits.set_energy_max),
}


def _gear_label(creature: Character, item: Gear) -> str:
    """Return an item's name and, for a weapon, its dice and damage."""
    name = with_quantity(item.title, item.quantity)
    if item.kind != "weapon":
        return name
    pool = dice_pools.attack_pool(creature, item.item_id)
    return f"{name}: {dice(pool.dice)}, {pool.per_success} damage per Success"


class CreatureFields(Form):
    """The widgets of the creature form."""

    file = "entries/creature_form"
    edits = (Character,)

    card: TintedFrame
    emblem: Emblem
    name: PendingEdit
    rank: Combo[Rank]
    types: QLineEdit
    vigor_tile: TintedFrame
    vigor: NumberEdit
    agility_tile: TintedFrame
    agility: NumberEdit
    smarts_tile: TintedFrame
    smarts: NumberEdit
    presence_tile: TintedFrame
    presence: NumberEdit
    armor: NumberEdit
    wounds: NumberEdit
    energy_label: QLabel
    energy: NumberEdit
    money: NumberEdit
    incorporeal: QCheckBox
    attacks_heading: Heading
    gear: ButtonBar
    new_attack: Reflow
    attack: TextCombo
    code: Combo[DamageCode]
    reach: Combo[Range]
    add_attack: QPushButton
    boons_heading: Heading
    boons: ButtonBar
    boon: TextCombo
    add_boon: QPushButton
    tactics_heading: Heading
    tactics: QPlainTextEdit
    directors_notes: QPlainTextEdit


class CreatureForm(View[Character, CreatureFields]):
    """A form for a creature's numbers, attacks, Boons and notes. No budget limits what is written on it."""

    def __init__(self, doc: Source[Character], context: AppContext, setting: Callable[[], Setting]) -> None:
        super().__init__(CreatureFields, doc, context, _FIELDS)
        ui = self.ui
        self._setting = setting
        ui.rank.offer(RANK_WORDS.items())
        ui.reach.offer(RANGE_WORDS.items())
        ui.attack.lineEdit().setPlaceholderText("Bite, or an item")
        ui.boon.lineEdit().setPlaceholderText("Pick one, or type “Slimy: hard to grab”")
        ui.attack.on_change(self._show_whether_listed)
        ui.attack.lineEdit().returnPressed.connect(self._add_attack)
        ui.boon.lineEdit().returnPressed.connect(self._add_boon)
        on_click(ui.emblem, lambda: ArtPicker(ui.emblem, ui.emblem.picture.art, self._set_art))
        on_click(ui.add_attack, self._add_attack)
        on_click(ui.add_boon, self._add_boon)
        self.setFocusProxy(ui.name)
        for widget in (self, *scroll_areas_around(self)):
            widget.installEventFilter(self)

    def refresh(self) -> None:
        ui, creature, setting = self.ui, self.doc.value, self._setting()
        ui.emblem.show_picture(picture_of(creature, "bad"))
        for widget in (ui.energy_label, ui.energy):
            widget.setVisible(creature.rank == "star")
        codes = ((code, f"{word}, {creature.rules.damage(code)}") for code, word in CODE_WORDS.items())
        ui.code.offer(codes, ui.code.value or "yellow")
        ui.attack.suggest(item.name for item in allowed_entries(setting, "gear").values())
        ui.boon.suggest(boon.name for boon in allowed_entries(setting, "boons").values())
        gear = (item for item in creature.build.gear if item.kind != "armor" or not item.is_part_of_body)
        ui.gear.offer(
            [
                self._chip(_gear_label(creature, item), item.text, partial(creature_edits.remove_gear, item=item))
                for item in gear
            ]
        )
        ui.boons.offer(
            [
                self._chip(boon.title, entry_text(boon).text, partial(creature_edits.remove_boon, boon=boon))
                for boon in creature.build.boons
            ]
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keep the field that is being typed in on screen, when the form grows or the room for the form shrinks."""
        if isinstance(event, QResizeEvent) and event.size().height() != event.oldSize().height():
            for field in (self.ui.attack, self.ui.boon):
                if field.hasFocus():
                    QTimer.singleShot(0, field, partial(scroll_into_view, field))  # after Qt has laid the page out
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.focusWidget() in (self.ui.code, self.ui.reach):
            self._add_attack()
        else:
            super().keyPressEvent(event)

    def add_what_is_typed(self) -> None:
        """Add an attack or a Boon whose name has been typed, but which the Director has not added yet."""
        for field, add in ((self.ui.attack, self._add_attack), (self.ui.boon, self._add_boon)):
            if field.currentText().strip():
                add()

    def _set_art(self, art: str) -> None:
        self.doc.apply("Change the icon", lambda creature: replace(creature, art=art))

    def _chip(self, label: str, about: str, remove: Callable[[Character], Character]) -> Offer:
        command = partial(self.doc.apply, f"Remove {label.partition(':')[0]}", remove)
        return Offer(f"{label} ×", command, joined("\n", about, "Click to remove"))

    def _show_whether_listed(self, name: str) -> None:
        """Disable the Damage Code and the range for an item of the Setting, which has its own."""
        for widget in (self.ui.code, self.ui.reach):
            widget.setEnabled(creature_edits.listed_gear(self._setting(), name) is None)

    def _add_attack(self) -> None:
        ui = self.ui
        name, code, reach = ui.attack.currentText(), ui.code.value or "yellow", ui.reach.value or "close"
        if self.doc.apply(
            f"Add {name}", lambda old: creature_edits.add_attack(old, self._setting(), name, code, reach)
        ):
            ui.attack.clearEditText()

    def _add_boon(self) -> None:
        typed = self.ui.boon.currentText()
        if self.doc.apply("Add a Boon", lambda old: creature_edits.add_boon(old, self._setting(), typed)):
            self.ui.boon.clearEditText()
