"""The Ready page, which is the last step of creation: the player saves, prints or starts to play the character."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QLabel, QPushButton

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.item_models.cards import CardContent, CardsModel
from davegui.models.item_models.entry_cells import entry_cell
from davegui.rules.basics import odds
from davegui.rules.basics.entries import Entry
from davegui.rules.basics.words import joined, percent
from davegui.rules.building import creation_lock
from davegui.rules.building.review import has_open_choices, review
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.play import dice_pools, previews
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.files import to_director
from davegui.views.theme import tone_of
from davegui.views.widgets.cards_view import CardsView
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.emblem import Emblem, picture_of
from davegui.views.widgets.reflow import Reflow
from davegui.views.widgets.tinted_frame import TintedFrame


def _numbers_text(character: Character) -> str:
    """Return the character's Stats and best attack."""
    attack = max(dice_pools.attacks(character), key=previews.average_damage)
    chance = percent(odds.chance_to_pass(attack))
    best_attack = f"Best attack: {attack.label}, {chance} to hit for {dice_pools.damage_line(attack)}"
    return f"{traits(character).stats.as_text()}\n{best_attack}"


def _summary_groups(character: Character) -> list[tuple[str, Sequence[Entry]]]:
    owned = traits(character)
    edges = [held.edge for held in owned.edges.values()]
    return [("Boons", owned.boons), ("Edges", edges), ("Secrets", owned.secrets), ("Gear", character.build.gear)]


def _summary_card(entry: Entry) -> CardContent:
    cell = entry_cell(entry)
    return CardContent(cell.text, art=cell.art, tone=cell.tone, has_disc=False)


class ReadyForm(Form):
    """The widgets of the Ready page."""

    file = "character/ready"

    banner: TintedFrame
    emblem: Emblem
    name: QLabel
    concept: QLabel
    numbers: QLabel
    verdict: QLabel
    steps: Reflow
    save: QPushButton
    send: QPushButton
    print: QPushButton
    export: QPushButton
    play: QPushButton
    summary: CardsView[Entry]


class ReadyPage(View[Character, ReadyForm]):
    """The page that summarises a new character, with buttons to save, send, print and play it."""

    def __init__(self, doc: Source[Character], context: AppContext, open_play_page: Callable[[], object]) -> None:
        super().__init__(ReadyForm, doc, context)
        ui = self.ui
        self._open_play_page = open_play_page
        self._summary: CardsModel[Entry] = CardsModel(_summary_card)
        ui.summary.attach(self._summary, lambda entry: context.message.emit(f"{entry.title}: {entry_cell(entry).sub}"))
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
        species = character.build.species
        self.ui.banner.show_tone(tone_of(self.setting()))
        self.ui.emblem.show_picture(picture_of(character, tone_of(self.setting())))
        self.ui.name.setText(character.title[:60])
        self.ui.concept.setText(joined(" ", species.name if species else "", character.concept)[:120])
        status = "Ready to play."
        if not creation_lock.is_finished(character):
            status += " Saving here or starting to play locks your choices, so that a stray click cannot change them."
        if has_open_choices(review(character)):
            status = "Some choices are still open. Make them, or click Finish for me."
        self.ui.verdict.setText(status)
        if root.path is None:
            self.ui.save.setText("Save…")
        elif root.unsaved:
            self.ui.save.setText("Save")
        else:
            self.ui.save.setText("Saved")
        self.ui.numbers.setText(_numbers_text(character))
        self._summary.show(_summary_groups(character))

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
