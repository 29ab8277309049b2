"""The Forge page, where gear becomes a Trademark Item: it gets a name, and Qualities in its sockets."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt, QTimer
from PySide6.QtGui import QHideEvent, QTextOption
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QCheckBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from davegui.art import art_of
from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.documents.part import part_at
from davegui.models.documents.sandbox import Sandbox
from davegui.models.item_models.cards import CardsModel
from davegui.models.item_models.forge import item_card, quality_card, quality_groups, socket_card, tally_text
from davegui.rules.basics.effects import Fits
from davegui.rules.basics.entries import Entry, Gear, Quality
from davegui.rules.basics.values import Address, remove_at, unused_name
from davegui.rules.basics.words import joined
from davegui.rules.building import creation, equipment, forge, forge_selection, homemade, random_characters, wishes
from davegui.rules.building.forge_selection import ForgeSelection
from davegui.rules.building.setting_updates import with_owner_changes_noted
from davegui.rules.character import owned_gear, qualities
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.rules.play import glossary
from davegui.rules.setting.hidden_entries import as_offered_to
from davegui.rules.setting.setting import offered_of_type
from davegui.views.binding.form import Form, embed
from davegui.views.binding.view import View
from davegui.views.character.commands import toggle_permission
from davegui.views.character.item_stage import ItemArt, ItemStage
from davegui.views.character.reasons import show_reason
from davegui.views.entries.art_picker import ArtPicker
from davegui.views.entries.choice import ChoiceBox
from davegui.views.entries.editor import EntryEditor
from davegui.views.theme import px, scale_limits
from davegui.views.widgets.cards_view import CardsView
from davegui.views.widgets.controls import escape_ampersands, on_click, on_toggle, show_checked, show_message
from davegui.views.widgets.reflow import Reflow

SCROLL_DELAY_MS = 30  # The page needs this long to be laid out, before it can scroll to a new question.
STACKED_ART = 190  # the least height of the item's art when the columns are stacked
STACKED_ROWS = 12  # A longer list of Qualities scrolls by itself, because measuring all of it would be slow.


class ForgeForm(Form):
    """The widgets of the Forge page."""

    file = "character/forge"
    edits = (Gear,)

    tally: QLabel
    states: QStackedWidget
    rule_off: QWidget
    turn_on: QPushButton
    rule_on: QWidget
    advice: QLabel
    preview: QCheckBox
    permit: QPushButton
    wish: QPushButton
    intro: QLabel
    about_trademark: QPushButton
    earned: QLabel
    progress: QProgressBar
    scroller: QScrollArea
    columns: Reflow
    items: CardsView[Gear]
    item_card: ItemStage
    side_pane: QStackedWidget
    choosing: QWidget
    choosing_layout: QVBoxLayout
    qualities: CardsView[Quality]
    place: QPushButton
    invent: QPushButton
    forget: QPushButton
    inventing: QWidget
    editor_slot: QWidget
    done: QPushButton
    name: QLineEdit
    suggest: QPushButton
    kind: QLabel
    art: ItemArt
    story: QPlainTextEdit
    sockets: CardsView[int]
    socket_buttons: QWidget
    choice_slot: QWidget
    edit: QPushButton
    remove: QPushButton


class ForgePage(View[Character, ForgeForm]):
    """The page where the player names Trademark Items and sets Qualities into their sockets.

    The page edits through a sandbox. During a preview, edits change only a temporary copy of the character.
    """

    def __init__(self, doc: Source[Character], context: AppContext) -> None:
        sandbox = Sandbox(doc)
        gear = part_at(sandbox, Gear, self._gear_address, self._put_gear)
        super().__init__(ForgeForm, sandbox, context, fields_of=gear)
        ui = self.ui
        sandbox.setParent(self)
        self._real_doc = doc
        self._sandbox = sandbox
        self._selection = ForgeSelection()
        self._items: CardsModel[Gear] = CardsModel(lambda item: item_card(sandbox.value, self._selection, item))
        self._qualities: CardsModel[Quality] = CardsModel(
            lambda quality: quality_card(sandbox.value, self._selection, quality)
        )
        self._sockets: CardsModel[int] = CardsModel(lambda socket: socket_card(sandbox.value, self._selection, socket))
        self._socketed_quality = part_at(
            sandbox, Entry, lambda: forge_selection.socket_address(self._selection, sandbox.value)
        )
        self.choice = embed(ui.choice_slot, ChoiceBox, self._socketed_quality, context)
        self.editor: EntryEditor | None = None
        ui.items.attach(self._items, lambda item: self._select(replace(self._selection, item=item.item_id, socket=0)))
        ui.qualities.attach(self._qualities, lambda quality: self._select(replace(self._selection, quality=quality)))
        ui.sockets.attach(self._sockets, lambda socket: self._select(replace(self._selection, socket=socket)))
        ui.sockets.set_footer(ui.socket_buttons)
        ui.qualities.selectionModel().currentChanged.connect(self._scroll_to_quality)
        ui.columns.installEventFilter(self)
        ui.name.installEventFilter(self)
        ui.story.document().setDefaultTextOption(QTextOption(Qt.AlignmentFlag.AlignHCenter))
        on_click(ui.art, lambda: ArtPicker(ui.suggest, ui.art.art, self._set_art))
        on_click(ui.turn_on, self._turn_on_trademark_items)
        on_toggle(ui.preview, self._set_previewing)
        on_click(ui.place, self._with_quality(self._place_quality))
        on_click(ui.forget, self._with_quality(self._delete_spare))
        on_click(ui.wish, self._add_to_wish_list)
        on_click(ui.permit, lambda: toggle_permission(sandbox))
        on_click(ui.invent, self._invent_quality)
        on_click(ui.edit, self._edit_quality)
        on_click(ui.done, lambda: ui.side_pane.setCurrentWidget(ui.choosing))
        on_click(ui.remove, self._remove_quality)
        on_click(ui.suggest, self._suggest_name)

    def hideEvent(self, event: QHideEvent) -> None:
        """End the preview when the player leaves the page, but not when the window is minimised."""
        if not event.spontaneous():
            self._sandbox.close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and watched is self.ui.columns:
            self._follow_columns()
        elif event.type() == QEvent.Type.MouseButtonRelease and watched is self.ui.name:
            self._select_stock_name()
        return super().eventFilter(watched, event)

    def _select_stock_name(self) -> None:
        """Select a name such as "Sword" whole, so that typing replaces it."""
        item = forge_selection.selected_gear(self._selection, self.doc.value)
        if item and not (item.base and forge.has_own_name(item)):
            self.ui.name.selectAll()

    def focus_to_do(self) -> None:
        self.setFocus()
        if unanswered := forge_selection.first_unanswered(self._selection, self.doc.value):
            self._select(unanswered)
            self._go_to_question()

    def _go_to_question(self) -> None:
        """Give the keys to the selected Quality's question, and scroll to it once the page has been laid out."""
        self.choice.ui.answer.setFocus()
        QTimer.singleShot(SCROLL_DELAY_MS, self, lambda: self.ui.scroller.ensureWidgetVisible(self.ui.choice_slot))

    def _follow_columns(self) -> None:
        """When the columns are stacked, let the Qualities scroll with the page, and put their buttons above them."""
        ui = self.ui
        is_stacked = ui.columns.is_stacked
        if is_stacked != bool(ui.qualities.property("rows_shown")):
            direction = QBoxLayout.Direction
            ui.choosing_layout.setDirection(direction.BottomToTop if is_stacked else direction.TopToBottom)
            ui.qualities.setProperty("rows_shown", STACKED_ROWS if is_stacked else 0)
            scale_limits(ui.qualities)
            ui.qualities.fit_heights()
            scale_limits(ui.art)
            if is_stacked:
                ui.art.setMinimumHeight(px(STACKED_ART))

    def _scroll_to_quality(self, index: QModelIndex) -> None:
        """Keep the card that the arrow keys reach in view, also when it is the page that scrolls."""
        ui = self.ui
        card = ui.qualities.visualRect(index)
        if ui.qualities.hasFocus() and QApplication.mouseButtons() == Qt.MouseButton.NoButton:
            centre = ui.qualities.mapTo(ui.columns, card.center())
            ui.scroller.ensureVisible(0, centre.y(), 0, card.height() // 2)

    def _gear_address(self) -> Address | None:
        return owned_gear.address(self.doc.value, self._selection.item)

    def _put_gear(self, character: Character, edited: Gear) -> Character:
        """Return the character with the selected item replaced by `edited`. A new name must pass the forge's rules."""
        item = owned_gear.get(character, edited.item_id)
        if edited.name != item.name:
            return forge.name_item(character, item.item_id, edited.name)
        return owned_gear.change(
            character, item.item_id, text=edited.text, altered=with_owner_changes_noted(item, edited).altered
        )

    def _select(self, selection: ForgeSelection) -> None:
        if selection != self._selection:
            self._selection = selection
            self.invalidate()

    def _set_previewing(self, previewing: bool) -> None:
        """Start a preview on a copy of the character that has enough XP for every socket, or end the preview."""
        if previewing:
            self._sandbox.open(forge.with_xp_for_every_socket(self._real_doc.value))
        else:
            self._sandbox.close()

    def refresh(self) -> None:
        ui = self.ui
        real = self._real_doc.value
        character = self.doc.value
        self._selection = forge_selection.made_valid(self._selection, character)
        ui.states.setCurrentWidget(ui.rule_on if character.rules.trademark_items else ui.rule_off)
        ui.tally.setText(tally_text(real))
        earned, needed = max(0, traits(real).xp_earned), forge.xp_for_next_quality(real)
        ui.earned.setText(f"{earned:,} of {needed:,} XP")
        ui.progress.setValue(100 * earned // needed)
        is_new_here = not qualities.trademark_items(real)
        show_message(ui.intro, glossary.meaning("trademark", character.rules).text if is_new_here else "")
        show_checked(ui.preview, self._sandbox.is_open)
        self._show_item(character)
        self._show_qualities(character)
        self._show_socket()

    def _show_item(self, character: Character) -> None:
        ui = self.ui
        item = forge_selection.selected_gear(self._selection, character)
        self._items.show([("", forge_selection.forgeable_items(character))])
        for widget in (ui.name, ui.story, ui.suggest):
            widget.setVisible(item is not None)
        for button in (ui.art, ui.invent, ui.wish):
            button.setEnabled(item is not None)
        ui.art.show_art(art_of(item) if item else "anvil-impact")
        ui.kind.setText(_item_summary(character, item) if item else "You have no weapon, shield or armor yet.")
        ui.sockets.chosen = self._selection.socket
        self._sockets.show([("", forge_selection.listed_sockets(self._selection, character))])

    def _show_qualities(self, character: Character) -> None:
        """Show the Qualities, keep one of them selected, and show the buttons that act on it."""
        ui = self.ui
        setting_qualities = offered_of_type(as_offered_to(character, self.setting()), Quality).values()
        groups = quality_groups(character, self._selection, [*character.build.spares.qualities, *setting_qualities])
        listed = [quality for _, group in groups for quality in group]
        if self._selection.quality not in listed:
            self._selection = replace(self._selection, quality=next(iter(listed), None))
        quality = self._selection.quality
        self._qualities.show(groups)
        ui.place.setText(f"Forge {escape_ampersands(quality.name, 18)}" if quality else "Forge")
        ui.place.setEnabled(forge_selection.can_place(self._selection, character))
        ui.permit.setVisible(bool(quality and self._selection.item) and not ui.place.isEnabled())
        ui.wish.setText("Add these to wish list" if self._sandbox.is_open else "Add to wish list")
        ui.forget.setVisible(quality in character.build.spares.qualities)
        show_reason(ui.advice, self._advice(character))

    def _advice(self, character: Character) -> str:
        """Return a hint that tells the player what to do next."""
        if self._sandbox.is_open:
            return "This is a preview. It changes nothing, but you can add what you have tried to the wish list."
        if advice := forge.advice(character):
            return advice
        quality = self._selection.quality
        if quality and (reason := forge_selection.why_not_place(self._selection, character, quality)):
            return f"{reason}."
        if naming_problem := forge_selection.why_needs_name(self._selection, character):
            return f"{naming_problem}. Type the name above its picture, or click the dice for a suggestion."
        return "Select a Quality, and forge it into the item."

    def _with_quality(self, slot: Callable[[Quality], object]) -> Callable[[], object]:
        """Return a command that calls `slot` with the selected Quality, if there is one."""
        return lambda: self._selection.quality and slot(self._selection.quality)

    def _set_art(self, art: str) -> None:
        item_id = self._selection.item or ""
        self.doc.apply("Change the picture", lambda character: owned_gear.change(character, item_id, art=art))

    def _show_socket(self) -> None:
        """Show the buttons and the question for the Quality in the selected socket."""
        ui = self.ui
        is_homemade = self._socketed_quality.exists and self._socketed_quality.value.source == "own"
        ui.socket_buttons.setVisible(self._socketed_quality.exists)
        if self._socketed_quality.exists:
            ui.remove.setAccessibleName(f"Remove {self._socketed_quality.value.name}")
        ui.edit.setVisible(is_homemade)
        if not is_homemade:
            ui.side_pane.setCurrentWidget(ui.choosing)
        if self.editor:
            self.editor.invalidate()
        self.choice.follow()

    def _add_to_wish_list(self) -> None:
        """Add the Qualities placed in the preview to the wish list, or the selected Quality if there is no preview."""
        preview = self.doc.value
        item_id = self._selection.item
        quality = self._selection.quality

        def wish(character: Character) -> Character:
            if self._sandbox.is_open or item_id is None or quality is None:
                return wishes.from_preview(character, preview)
            return wishes.for_quality(character, item_id, quality)

        if self._real_doc.apply("Add a Quality to the wish list", wish):
            self.context.message.emit("Added to the wish list, which is on the Advance page.")

    def _turn_on_trademark_items(self) -> None:
        self._real_doc.apply(
            "Turn on Trademark Items", lambda character: creation.switch_rule(character, "trademark_items", True)
        )

    def _apply(self, undo_name: str, edit: Callable[[Character], Character]) -> bool:
        """Apply `edit`, and keep any homemade Quality that it removes as a spare. Return whether the edit was made."""
        return self.doc.apply(undo_name, homemade.keeping_spares(self.setting(), edit))

    def _place_quality(self, quality: Quality) -> bool:
        """Set `quality` into the selected item's next free socket, and return whether that was allowed."""
        item_id = self._selection.item
        undo_name = f"Forge {quality.name}"
        if item_id is None or not self._apply(undo_name, lambda character: forge.place(character, item_id, quality)):
            # If the Quality fits, the edit was refused only because of the item's name.
            if forge_selection.can_place(replace(self._selection, quality=quality), self.doc.value):
                self.ui.name.setFocus()
                self.ui.name.selectAll()
            return False
        self._select(replace(self._selection, socket=len(owned_gear.get(self.doc.value, item_id).qualities) - 1))
        if quality.question:
            self._go_to_question()
        return True

    def _invent_quality(self) -> None:
        """Set a new, blank Quality into the selected item, and open the editor on that Quality."""
        character = self.doc.value
        placed = [quality for item in character.build.gear for quality in item.qualities]
        used_names = [quality.name for quality in (*character.build.spares.qualities, *placed)]
        if self._place_quality(
            Quality(unused_name("My Quality", used_names), effects=(Fits(),), id=self.context.new_id())
        ):
            self._edit_quality()

    def _edit_quality(self) -> None:
        if self.editor is None:
            self.editor = embed(self.ui.editor_slot, EntryEditor, self._socketed_quality, self.context, self.setting)
        self.ui.side_pane.setCurrentWidget(self.ui.inventing)
        self.editor.start_typing()

    def _remove_quality(self) -> None:
        sockets = (*(self._gear_address() or ()), "qualities")
        socket = self._selection.socket
        self._apply(
            f"Remove {self._socketed_quality.value.name}", lambda character: remove_at(character, sockets, socket)
        )

    def _delete_spare(self, spare: Quality) -> None:
        self.apply_removal(f"Delete {spare.title}", lambda character: homemade.remove_spare(character, spare))

    def _suggest_name(self) -> None:
        """Give the selected item a random name, and tell the player if that replaces a name they typed."""
        item_id = self._selection.item or ""
        setting = self.setting()
        item = owned_gear.get(self.doc.value, item_id)
        is_players_own_name = item.name not in (item.base, *setting.legend_names)

        def rename(character: Character) -> Character:
            return forge.name_item(
                character, item_id, random_characters.random_item_name(character, setting, self.context.rng)
            )

        apply = self.apply_removal if is_players_own_name else self.doc.apply
        apply("Suggest a name for the item", rename)


def _item_summary(character: Character, item: Gear) -> str:
    """Return what the item was called before it was renamed, and a summary of what it does."""
    base_name = item.base if item.base != item.name else ""
    return joined(" · ", base_name, equipment.plain_summary(character.rules, item))
