"""The views of one creature in a bestiary: its form beside the list, and the character editor that builds it."""

from collections.abc import Callable
from typing import cast

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QPushButton, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import creature_as_character, creature_source
from davegui.models.documents.document import Source
from davegui.models.documents.workspace import title_of
from davegui.models.item_models.fields import Field, field_at
from davegui.rules.basics.entries import Entry
from davegui.rules.setting.creature import Creature
from davegui.rules.setting.hidden_entries import with_hidden_revealed
from davegui.rules.setting.setting import Setting
from davegui.views.binding.form import Form, embed
from davegui.views.binding.panel import Panel
from davegui.views.binding.view import View
from davegui.views.character.editor import CharacterEditor
from davegui.views.entries.creature_form import CreatureForm
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.elided_label import ElidedLabel


def _offer_as_companion(creature: Entry, offered: bool) -> Entry:
    """Set whether players may take the creature as a companion. If they may, it is no longer hidden from them."""
    return replace(creature, companion=offered, directors_only=creature.directors_only and not offered)


_COMPANION: Field[Entry, bool] = Field(field_at("companion").get, _offer_as_companion)


class CreatureCardForm(Form):
    """The widgets around the creature form in the bestiary."""

    file = "setting/creature"
    edits = (Creature,)

    form_slot: QWidget
    companion: QCheckBox
    build: QPushButton


class CreatureCard(View[Entry, CreatureCardForm]):
    """The form for the creature that is selected in the bestiary, with a button that opens the full builder."""

    def __init__(
        self, doc: Source[Entry], context: AppContext, setting: Callable[[], Setting], open_editor: Callable[[], object]
    ) -> None:
        super().__init__(CreatureCardForm, doc, context, {"companion": _COMPANION})
        creature = creature_as_character(cast(Source[Creature], doc), setting)
        self.form = embed(self.ui.form_slot, CreatureForm, creature, context, setting)
        self.setFocusProxy(self.form)
        on_click(self.ui.build, open_editor)

    def refresh(self) -> None:
        self.form.invalidate()


class CreaturePagesForm(Form):
    """The widgets around the character editor while it edits a creature."""

    file = "setting/creature_pages"

    back: QPushButton
    hint: ElidedLabel
    builder_slot: QWidget


class CreaturePages(Panel[CreaturePagesForm]):
    """A panel that edits a creature in the character editor, with a button that goes back to the bestiary.

    While the panel exists, the Setting being edited counts as installed under a temporary id. The character pages
    then offer its entries, including those that are only for the Director.
    """

    def __init__(self, doc: Source[Setting], identity: str, context: AppContext, go_back: Callable[[], object]) -> None:
        super().__init__(CreaturePagesForm, context)
        setting_id = context.new_id()
        temporary_settings = context.installed_settings.temporary
        temporary_settings[setting_id] = lambda: with_hidden_revealed(doc.value)
        self.destroyed.connect(lambda: temporary_settings.pop(setting_id))
        self.builder = embed(
            self.ui.builder_slot, CharacterEditor, creature_source(doc, identity, setting_id), context, of_creature=True
        )
        self.builder.open_page("concept")
        self.ui.hint.setText(f"Your changes go into {title_of(doc.value)}. A creature has no limit on points.")
        on_click(self.ui.back, go_back)
        self.setFocusProxy(self.builder)
