"""The About page of the Setting editor."""

from msgspec.structs import replace
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QPlainTextEdit, QPushButton

from davegui.art import art_of
from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.item_models.fields import Field
from davegui.rules.basics.rule_numbers import FLAVOUR_WORDS, Flavour
from davegui.rules.basics.words import with_count
from davegui.rules.setting import bulk_edits, sheet_look
from davegui.rules.setting.editing import build_on_default
from davegui.rules.setting.setting import CATEGORIES, Setting
from davegui.rules.setting.sheet_look import ACCENT_WORDS, EMBLEM_WORDS, Accent, emblem_icon
from davegui.sheet.drawing.colours import ACCENTS
from davegui.storage.formats import default_setting
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.entries.art_picker import ArtPicker
from davegui.views.theme import glyph_pixmap, tone_of
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.emblem import Emblem, Picture
from davegui.views.widgets.heading import Heading
from davegui.views.widgets.tinted_frame import TintedFrame

BUILDS_ON_DEFAULT: Field[Setting, bool] = Field(
    lambda setting: setting.builds_on_default, lambda setting, on: build_on_default(setting, default_setting(), on)
)


class AboutSettingForm(Form):
    """The widgets of a Setting's About page."""

    file = "setting/about"
    edits = (Setting,)

    banner: TintedFrame
    picture: Emblem
    names_heading: Heading
    name: QLineEdit
    text: QPlainTextEdit
    currency: QLineEdit
    accent: Combo[Accent]
    emblem: Combo[sheet_look.Emblem]
    trademark_items: QCheckBox
    survival: QCheckBox
    contamination: QCheckBox
    flavour: Combo[Flavour]
    builds_on_default: QCheckBox
    strike_stand_ins: QPushButton
    stand_ins_count: QLabel
    given_names: QPlainTextEdit
    family_names: QPlainTextEdit
    languages: QPlainTextEdit
    legend_names: QPlainTextEdit


class AboutPage(View[Setting, AboutSettingForm]):
    """The page that edits a Setting's name, description, look, optional rules, and lists of names and languages."""

    def __init__(self, doc: Source[Setting], context: AppContext) -> None:
        super().__init__(AboutSettingForm, doc, context, {"builds_on_default": BUILDS_ON_DEFAULT})
        self.ui.flavour.offer(FLAVOUR_WORDS.items())
        self.ui.accent.offer(ACCENT_WORDS.items())
        self.ui.emblem.offer(EMBLEM_WORDS.items())
        for row, accent in enumerate(ACCENT_WORDS):
            swatch = QPixmap(self.ui.accent.iconSize())
            swatch.fill(ACCENTS[accent])
            self.ui.accent.setItemIcon(row, swatch)
        on_click(
            self.ui.strike_stand_ins,
            lambda: self.apply_removal("Keep only the book's entries", bulk_edits.strike_stand_ins),
        )
        on_click(self.ui.picture, lambda: ArtPicker(self.ui.picture, art_of(doc.value), self._set_art))
        self.setFocusProxy(self.ui.name)

    def _set_art(self, art: str) -> None:
        self.doc.apply("Change the icon", lambda setting: replace(setting, art=art))

    def refresh(self) -> None:
        tone = tone_of(self.doc.value)
        self.ui.banner.show_tone(tone)
        self.ui.picture.show_picture(Picture(art_of(self.doc.value), tone))
        stand_in_count = sum(len(bulk_edits.stand_in_names(self.doc.value, list_name)) for list_name in CATEGORIES)
        self.ui.strike_stand_ins.setEnabled(bool(stand_in_count))
        self.ui.stand_ins_count.setText(
            f"This Setting uses {with_count(stand_in_count, 'entry', 'entries')} written for davegui"
        )
        for row, emblem in enumerate(EMBLEM_WORDS):  # set at every refresh, because the theme's colour may change
            if emblem != "none":
                self.ui.emblem.setItemIcon(row, glyph_pixmap(emblem_icon(emblem), "text"))
