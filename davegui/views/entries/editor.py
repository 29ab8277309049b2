"""The editor for any kind of entry, such as a Boon, a Species or a piece of gear."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLabel, QLineEdit, QWidget

from davegui.art import art_of
from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.documents.part import Part
from davegui.models.item_models.fields import Field, field_at
from davegui.rules.basics.entries import (
    GEAR_WORDS,
    USE_WORDS,
    Concept,
    Edge,
    Entry,
    Gear,
    GearKind,
    GearUse,
    Secret,
)
from davegui.rules.basics.stats import (
    CODE_WORDS,
    DAMAGE_WORDS,
    RANGE_WORDS,
    STAT_WORDS,
    DamageCode,
    DamageKind,
    Range,
    Stat,
    read_ratings,
    read_stats,
)
from davegui.rules.basics.values import put_at
from davegui.rules.building.setting_updates import with_owner_changes_noted
from davegui.rules.character.character import Character
from davegui.rules.setting.setting import CATEGORIES, Setting, allowed_entries
from davegui.views.binding.form import Form, embed
from davegui.views.binding.view import View
from davegui.views.entries.art_picker import ArtPicker
from davegui.views.entries.effect_forms import ANY_STAT, AnyStat, stat_choices
from davegui.views.entries.effects import EffectsEditor
from davegui.views.entries.growing_text import GrowingText
from davegui.views.widgets.art_button import ArtButton
from davegui.views.widgets.combo import Combo, TextCombo
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.pending_edit import PendingEdit

# The fields of Gear that apply only to some kinds of gear, and the kinds that each field is shown for.
GEAR_FIELDS: dict[str, tuple[GearKind, ...]] = {
    "code": ("weapon", "shield"),
    "range": ("weapon",),
    "damage": ("weapon",),
    "stat": (),
    "attack_stat": ("weapon",),
    "targets": ("weapon",),
    "shots": ("weapon",),
    "bladed": ("weapon",),
    "throwable": ("weapon", "shield"),
    "contaminates": ("weapon",),
    "armor": ("armor", "shield"),
    "use": ("other", "weapon"),
    "restores": ("other",),
}
BEST_STATS: Field[Entry, tuple[str, ...]] = Field(
    field_at("stats").get, lambda concept, words: put_at(concept, ("stats",), read_stats(words))
)
RATINGS: Field[Entry, tuple[str, ...]] = Field(
    lambda concept: tuple(map(str, concept.ratings)) if isinstance(concept, Concept) else (),
    lambda concept, words: put_at(concept, ("ratings",), read_ratings(words)),
)


def _is_field_shown(entry: Entry, field: str) -> bool:
    """Return whether the editor shows `field` for this entry."""
    if isinstance(entry, Gear) and field == "price":
        return entry.for_sale
    if isinstance(entry, Gear) and field in GEAR_FIELDS:
        if field == "restores" and entry.use != "healing":
            return False
        return entry.kind in GEAR_FIELDS[field]
    return field in entry.__struct_fields__


def _can_have_use(item: Gear, use: GearUse) -> bool:
    """Return whether the editor offers `use` for this item. Only weapons have "attack", and they have no other use."""
    if item.kind == "weapon":
        return use in ("none", "attack")
    return use != "attack"


class EntryForm(Form):
    """The widgets of the entry editor, which cover the fields of every kind of entry."""

    file = "entries/editor"
    edits = (*CATEGORIES.values(),)

    fields: QFormLayout
    name: PendingEdit
    stat: Combo[Stat]
    kind: Combo[GearKind]
    craft: TextCombo
    text_label: QLabel
    text: GrowingText
    art: ArtButton
    plays: GrowingText
    tags: QLineEdit
    directors_notes: GrowingText
    drawback: GrowingText
    second: GrowingText
    grade_names: QLineEdit
    weakness: GrowingText
    stronger: GrowingText
    cost: NumberEdit
    invests: NumberEdit
    code: Combo[DamageCode]
    range: Combo[Range]
    damage: Combo[DamageKind]
    attack_stat: Combo[AnyStat]
    targets: NumberEdit
    shots: NumberEdit
    bladed: QCheckBox
    throwable: QCheckBox
    contaminates: QCheckBox
    armor: NumberEdit
    use: Combo[GearUse]
    restores: NumberEdit
    charges: NumberEdit
    rounds: NumberEdit
    quantity: NumberEdit
    for_sale: QCheckBox
    price: NumberEdit
    stats: PendingEdit
    ratings: PendingEdit
    species: QLineEdit
    boons: GrowingText
    edges: GrowingText
    choices: QLineEdit
    secrets: GrowingText
    languages: QLineEdit
    gear: GrowingText
    effects_slot: QWidget


class EntryEditor(View[Entry, EntryForm]):
    """An editor for one entry and its effects. It shows only the fields that this kind of entry has."""

    def __init__(self, doc: Source[Entry], context: AppContext, setting: Callable[[], Setting]) -> None:
        doc = Part(doc, lambda entry: entry, with_owner_changes_noted, lambda: None)
        super().__init__(EntryForm, doc, context, {"stats": BEST_STATS, "ratings": RATINGS, "attack_stat": ANY_STAT})
        ui = self.ui
        self._setting = setting
        self._visible: dict[QWidget, bool] = {}
        self.effects = embed(ui.effects_slot, EffectsEditor, doc, context, setting)
        on_click(ui.art, lambda: ArtPicker(ui.art, ui.art.art, self._set_art))
        ui.stat.offer(STAT_WORDS.items())
        ui.kind.offer(GEAR_WORDS.items())
        ui.code.offer(CODE_WORDS.items())
        ui.range.offer(RANGE_WORDS.items())
        ui.damage.offer(DAMAGE_WORDS.items())
        ui.attack_stat.offer(stat_choices("The usual Stat for its range"))

    def refresh(self) -> None:
        ui = self.ui
        entry = self.doc.value
        if isinstance(entry, Secret):
            ui.craft.suggest(craft.name for craft in allowed_entries(self._setting(), "crafts").values())
        if isinstance(entry, Gear):
            ui.use.offer((use, text) for use, text in USE_WORDS.items() if _can_have_use(entry, use))
        visible = {widget: _is_field_shown(entry, widget.property("field")) for widget in ui.bound_widgets()}
        visible[ui.directors_notes] = bool(entry.directors_notes) or not isinstance(self.doc.root.value, Character)
        visible[ui.tags] = isinstance(self.doc.root.value, Setting)  # Tags only help to search a Setting's lists.
        ui.art.show_art(art_of(entry))
        if visible != self._visible:
            self._visible = visible
            for widget, shown in visible.items():
                ui.fields.setRowVisible(widget, shown)
        ui.text_label.setText("Benefit" if isinstance(entry, Edge) else "Text")
        ui.effects_slot.setVisible(not isinstance(entry, Concept))
        self.effects.invalidate()

    def _set_art(self, art: str) -> None:
        self.doc.apply("Change the icon", lambda entry: put_at(entry, ("art",), art))

    def start_typing(self) -> None:
        """Focus the name field and select its text, so that typing replaces the name."""
        self.ui.name.setFocus()
        self.ui.name.selectAll()
