"""The Concept page: a character's name, rank, Setting, languages, portrait, notes and optional rules."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QPlainTextEdit, QPushButton, QWidget

from davegui.models import new_documents
from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.item_models.shared_fields import switch_fields
from davegui.rules.basics.rule_numbers import FLAVOUR_WORDS, Flavour
from davegui.rules.basics.stats import RANK_WORDS, Rank
from davegui.rules.basics.values import append_at, name_key
from davegui.rules.building import creation, setting_updates
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.directing.table import Table
from davegui.rules.exchange import at_table
from davegui.views.binding.form import Form, embed
from davegui.views.binding.setting_banner import offer_settings
from davegui.views.binding.view import View
from davegui.views.character.name_suggester import NameSuggester
from davegui.views.character.portrait import PortraitBox
from davegui.views.files import dialogs
from davegui.views.theme import tone_of
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.heading import Heading
from davegui.views.widgets.tinted_frame import TintedFrame


class ConceptForm(Form):
    """The widgets of the Concept page."""

    file = "character/concept"
    edits = (Character,)

    surprise: QPushButton
    name: QLineEdit
    random_name: QPushButton
    concept: QLineEdit
    player: QLineEdit
    rank: Combo[Rank]
    about_rank: QPushButton
    directors: QCheckBox
    setting: Combo[str]
    languages: QLineEdit
    languages_count: QLabel
    add_language: QPushButton
    banner: TintedFrame
    portrait_slot: QWidget
    notes_heading: Heading
    notes: QPlainTextEdit
    directors_notes_heading: Heading
    directors_notes: QPlainTextEdit
    switches_label: QLabel
    switches: QWidget
    trademark_items: QCheckBox
    survival: QCheckBox
    contamination: QCheckBox
    flavour: Combo[Flavour]


class ConceptPage(View[Character, ConceptForm]):
    """The page where the player says who the character is, and which Setting and optional rules apply."""

    def __init__(self, doc: Source[Character], context: AppContext, is_creature: bool) -> None:
        super().__init__(ConceptForm, doc, context, switch_fields(creation.switch_rule))
        ui = self.ui
        self.portrait = embed(ui.portrait_slot, PortraitBox, doc, context)
        ui.rank.offer(RANK_WORDS.items())
        ui.flavour.offer(FLAVOUR_WORDS.items())
        ui.setting.on_change(self._choose_setting)
        on_click(ui.surprise, lambda: new_documents.surprise_again(context, doc))
        on_click(ui.random_name, NameSuggester(self))
        on_click(ui.add_language, self._show_language_menu)
        self.setFocusProxy(ui.name)
        if is_creature:
            self._hide_player_fields()

    def _hide_player_fields(self) -> None:
        """Hide the fields about the player and the campaign, which a creature in a bestiary does not have."""
        ui = self.ui
        unused = (ui.surprise, ui.player, ui.directors, ui.setting, ui.switches, ui.switches_label)
        labels = (each for each in ui.widgets.values() if isinstance(each, QLabel) and each.buddy() in unused)
        for widget in (*unused, *labels):
            widget.hide()
        ui.notes.setPlaceholderText("How it fights")

    def refresh(self) -> None:
        ui = self.ui
        character = self.doc.value
        ui.directors.setEnabled(character.rank == "star")
        ui.switches.setEnabled(not character.seat)
        ui.switches_label.setText("The Table's rules" if character.seat else "Optional rules")
        ui.flavour.setVisible(character.rules.contamination)
        ui.languages_count.setText(f"{len(character.build.languages)} of {figures.languages_allowed(character)}")
        ui.banner.show_tone(tone_of(self.setting()))
        offer_settings(ui.setting, self.context, character)
        self._show_notes()

    def _show_notes(self) -> None:
        """Offer the Director's notes only to the Director, and keep a player's own Notes read-only at a Table."""
        ui, character, file = self.ui, self.doc.value, self.doc.root.value
        is_players = isinstance(file, Table) and at_table.belongs_to_player(file, character)
        ui.notes.setReadOnly(is_players)
        ui.notes_heading.setText("The player's Notes (read-only)" if is_players else "Notes")
        is_for_director = not isinstance(file, Character) or file.directors or bool(character.directors_notes)
        ui.directors_notes_heading.setVisible(is_for_director)
        ui.directors_notes.setVisible(is_for_director)

    def focus_to_do(self) -> None:
        """Focus the first field that still has to be filled in."""
        character = self.doc.value
        is_incomplete = {
            self.ui.name: not character.name.strip(),
            self.ui.concept: not character.concept.strip(),
            self.ui.languages: len(character.build.languages) != figures.languages_allowed(character),
        }
        first_incomplete = next((widget for widget, incomplete in is_incomplete.items() if incomplete), self)
        first_incomplete.setFocus()

    def _choose_setting(self, name: str) -> None:
        if setting := self.context.installed_settings.get(name):
            self.apply_removal(
                f"Move to the Setting {setting.name}",
                lambda character: setting_updates.update_from_setting(character, setting),
            )
        self.invalidate()  # if the change was refused, the combo box goes back to the old Setting

    def _show_language_menu(self) -> None:
        """Show a menu that adds one of the Setting's languages that the character does not speak yet."""

        def add(language: str) -> None:
            self.doc.apply(
                f"Add the language {language}", lambda character: append_at(character, ("build", "languages"), language)
            )

        character = self.doc.value
        spoken = set(map(name_key, traits(character).languages))
        unspoken = [
            language for language in self.context.setting_of(character).languages if name_key(language) not in spoken
        ]
        dialogs.pop_up_menu(self.ui.add_language, [(language, partial(add, language)) for language in unspoken])
