"""The Ready page, which is the last step of creation: the player saves, prints or starts to play the character."""

from collections.abc import Callable

from PySide6.QtWidgets import QLabel, QPushButton

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.rules.basics import odds
from davegui.rules.basics.words import percent
from davegui.rules.building import creation_lock
from davegui.rules.building.review import has_open_choices, review
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.play import dice_pools, previews
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.entries.entry_html import paragraph
from davegui.views.files import to_director
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.prose_pane import ProsePane


def _summary_html(character: Character) -> str:
    """Return a short summary of the character's Stats, Boons, Edges, Secrets, gear and best attack."""
    character_traits = traits(character)
    attack = max(dice_pools.attacks(character), key=previews.average_damage)
    chance = percent(odds.chance_to_pass(attack))
    parts = {
        "Stats:": character_traits.stats.as_text(),
        "Boons:": ", ".join(boon.title for boon in character_traits.boons),
        "Edges:": ", ".join(held.title for held in character_traits.edges.values()),
        "Secrets:": ", ".join(secret.title for secret in character_traits.secrets),
        "Gear:": ", ".join(item.title for item in character.build.gear),
        "Best attack:": f"{attack.label}, {chance} to hit for {dice_pools.damage_line(attack)}",
    }
    return "".join(paragraph(text, lead, "accent") for lead, text in parts.items())


class ReadyForm(Form):
    """The widgets of the Ready page."""

    file = "character/ready"

    verdict: QLabel
    save: QPushButton
    send: QPushButton
    print: QPushButton
    export: QPushButton
    play: QPushButton
    summary: ProsePane


class ReadyPage(View[Character, ReadyForm]):
    """The page that summarises a new character, with buttons to save, send, print and play it."""

    def __init__(self, doc: Source[Character], context: AppContext, open_play_page: Callable[[], object]) -> None:
        super().__init__(ReadyForm, doc, context)
        ui = self.ui
        self._open_play_page = open_play_page
        on_click(ui.save, self._save)
        on_click(ui.send, lambda: to_director.send(self, context, doc.value))
        on_click(ui.print, context.print_wanted.emit)
        on_click(ui.export, context.export_wanted.emit)
        on_click(ui.play, self._start_playing)
        context.workspace.changed.connect(self.invalidate)
        self.setFocusProxy(ui.save)

    def refresh(self) -> None:
        character = self.doc.value
        root = self.doc.root
        status = f"{character.title} is ready."
        if not creation_lock.is_finished(character):
            status += " Saving here, or starting to play, locks the choices against stray clicks."
        if has_open_choices(review(character)):
            status = "Some choices are still open: they are listed below. Finish for me makes them."
        self.ui.verdict.setText(status)
        if root.path is None:
            self.ui.save.setText("Save…")
        elif root.unsaved:
            self.ui.save.setText("Save")
        else:
            self.ui.save.setText("Saved")
        self.ui.summary.show_html(_summary_html(character))

    def _save(self) -> None:
        """Save the character. If it was saved and no choices are open, mark creation as finished and save again.

        Saving comes first so that cancelling the Save dialog leaves creation unfinished.
        """
        self.context.save_wanted.emit()
        character = self.doc.value
        was_saved = self.doc.root.path is not None and not self.doc.root.unsaved
        if was_saved and not character.finished and not has_open_choices(review(character)):
            self.doc.apply("Finish creation", creation_lock.mark_finished)
            self.context.save_wanted.emit()

    def _start_playing(self) -> None:
        self.doc.apply("Finish creation", creation_lock.mark_finished)
        self._open_play_page()
