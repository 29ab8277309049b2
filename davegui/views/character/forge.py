"""The Forge page, where gear becomes a Trademark Item: it gets a name of legend, and Qualities in its sockets."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QPlainTextEdit, QPushButton, QStackedWidget, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.documents.part import part_at
from davegui.models.documents.sandbox import Sandbox
from davegui.models.item_models.forge import quality_cell, socket_cell
from davegui.models.item_models.rows import RowsModel
from davegui.rules.basics.effects import Fits
from davegui.rules.basics.entries import Entry, Gear, Quality
from davegui.rules.basics.values import Address, remove_at, unused_name
from davegui.rules.basics.words import joined
from davegui.rules.building import creation, equipment, forge, homemade, random_characters, wishes
from davegui.rules.building import forge_selection as anvils
from davegui.rules.building.forge_selection import ForgeSelection
from davegui.rules.building.setting_updates import with_owner_changes_noted
from davegui.rules.character import owned_gear, qualities
from davegui.rules.character.character import Character
from davegui.rules.play import glossary
from davegui.rules.setting.hidden_entries import as_offered_to
from davegui.rules.setting.setting import offered_of_type
from davegui.views.binding.form import Form, embed
from davegui.views.binding.view import View
from davegui.views.entries.choice import ChoiceBox
from davegui.views.entries.editor import EntryEditor
from davegui.views.entries.entry_html import entry_html
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click, on_toggle, show_checked
from davegui.views.widgets.pips import Pips
from davegui.views.widgets.prose_pane import ProsePane
from davegui.views.widgets.rows_view import RowsView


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
    wish: QPushButton
    intro: QLabel
    about_trademark: QPushButton
    item: Combo[str]
    left_pane: QStackedWidget
    choosing: QWidget
    qualities: RowsView[Quality]
    text: ProsePane
    place: QPushButton
    invent: QPushButton
    forget: QPushButton
    inventing: QWidget
    editor_slot: QWidget
    done: QPushButton
    name: QLineEdit
    suggest: QPushButton
    kind: QLabel
    gems: Pips
    story: QPlainTextEdit
    sockets: RowsView[int]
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
        self._qualities: RowsModel[Quality] = RowsModel(
            lambda quality: quality_cell(sandbox.value, self._selection, quality)
        )
        self._sockets: RowsModel[int] = RowsModel(lambda socket: socket_cell(sandbox.value, self._selection, socket))
        self._socketed_quality = part_at(sandbox, Entry, lambda: anvils.socket_address(self._selection, sandbox.value))
        self.choice = embed(ui.choice_slot, ChoiceBox, self._socketed_quality, context)
        self.editor: EntryEditor | None = None
        ui.qualities.attach(self._qualities)
        ui.sockets.attach(self._sockets)
        ui.item.on_change(lambda item: self._select(replace(self._selection, item=item, socket=0)))
        ui.sockets.on_pick(ui.sockets.with_current(self._select_socket))
        ui.qualities.on_pick(self._show_quality)
        ui.qualities.on_trigger(self._place_quality)
        on_click(ui.turn_on, self._turn_on_trademark_items)
        on_toggle(ui.preview, self._set_previewing)
        on_click(ui.place, ui.qualities.with_current(self._place_quality))
        on_click(ui.forget, ui.qualities.with_current(self._delete_spare))
        on_click(ui.wish, self._add_to_wish_list)
        on_click(ui.invent, self._invent_quality)
        on_click(ui.edit, self._edit_quality)
        on_click(ui.done, lambda: ui.left_pane.setCurrentWidget(ui.choosing))
        on_click(ui.remove, self._remove_quality)
        on_click(ui.suggest, self._suggest_name)

    def hideEvent(self, event: QHideEvent) -> None:
        """End the preview when the player leaves the page, but not when the window is minimised."""
        if not event.spontaneous():
            self._sandbox.close()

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

    def _select_socket(self, socket: int) -> None:
        self._select(replace(self._selection, socket=socket))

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
        selection = self._selection = anvils.made_valid(self._selection, character)
        item = anvils.selected_gear(selection, character)
        ui.states.setCurrentWidget(ui.rule_on if character.rules.trademark_items else ui.rule_off)
        ui.tally.setText(
            f"{qualities.earned_count(real)} earned · {qualities.placed_count(real)} placed · "
            f"{forge.unplaced_count(real)} waiting · "
            f"next at {forge.xp_for_next_quality(real):,} XP · "
            f"{len(qualities.trademark_items(real))} of {qualities.item_limit(real)} items"
        )
        ui.intro.setText(glossary.meaning("trademark", character.rules).text)
        ui.wish.setText("Keep as a wish" if self._sandbox.is_open else "Wish for it")
        ui.wish.setEnabled(item is not None)
        show_checked(ui.preview, self._sandbox.is_open)
        ui.advice.setText(self._advice(character))
        ui.item.offer(
            ((item.item_id, _item_label(item)) for item in anvils.forgeable_items(character)),
            selection.item,
        )
        for widget in (ui.item, ui.name, ui.story, ui.suggest, ui.invent):
            widget.setEnabled(item is not None)
        ui.kind.setText(_item_summary(character, item) if item else "")
        ui.gems.set_limits(0, anvils.socket_count(selection, character))
        ui.gems.show_value(len(item.qualities) if item else 0)
        self._sockets.show(anvils.listed_sockets(selection, character))
        ui.sockets.select(selection.socket)
        setting_qualities = offered_of_type(as_offered_to(character, self.setting()), Quality).values()
        self._qualities.show([*character.build.spares.qualities, *setting_qualities])
        self._show_quality()
        self._show_socket()

    def _advice(self, character: Character) -> str:
        """Return a hint that tells the player what to do next."""
        if self._sandbox.is_open:
            return "This is a preview. It changes nothing, unless you keep it as a wish."
        if advice := forge.advice(character):
            return advice
        if naming_problem := anvils.why_needs_name(self._selection, character):
            return f"{naming_problem}. Type one on the card, or let the dice suggest it."
        return "Choose a piece of gear, and set a Quality into one of its sockets."

    def _show_quality(self) -> None:
        """Show the Quality that is selected in the list, and any reason that it cannot be placed."""
        character = self.doc.value
        quality = self.ui.qualities.current
        selection = self._selection = replace(self._selection, quality=quality)
        self.ui.place.setEnabled(anvils.can_place(selection, character))
        self.ui.forget.setVisible(quality in character.build.spares.qualities)
        reason = anvils.why_not_place(selection, character, quality) if quality else ""
        self.ui.text.show_html(entry_html(quality, reason, brief=True))

    def _show_socket(self) -> None:
        """Show the buttons and the question for the Quality in the selected socket."""
        ui = self.ui
        is_homemade = self._socketed_quality.exists and self._socketed_quality.value.source == "own"
        ui.remove.setVisible(self._socketed_quality.exists)
        ui.edit.setVisible(is_homemade)
        if not is_homemade:
            ui.left_pane.setCurrentWidget(ui.choosing)
        if self.editor:
            self.editor.invalidate()
        self.choice.follow()

    def _add_to_wish_list(self) -> None:
        """Add the Qualities placed in the preview to the wish list, or the selected Quality if there is no preview."""
        preview = self.doc.value
        item_id = self._selection.item
        quality = self.ui.qualities.current

        def wish(character: Character) -> Character:
            if self._sandbox.is_open or item_id is None or quality is None:
                return wishes.from_preview(character, preview)
            return wishes.for_quality(character, item_id, quality)

        if self._real_doc.apply("Wish for a Quality", wish):
            self.context.told.emit("It is on the wish list, on the Advance page.")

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
        undo_name = f"Set {quality.name}"
        if item_id is None or not self._apply(undo_name, lambda character: forge.place(character, item_id, quality)):
            # If the Quality fits, the edit was refused only because of the item's name.
            if anvils.can_place(replace(self._selection, quality=quality), self.doc.value):
                self.ui.name.setFocus()
                self.ui.name.selectAll()
            return False
        self._select(replace(self._selection, socket=len(owned_gear.get(self.doc.value, item_id).qualities) - 1))
        if quality.question:
            self.choice.ui.answer.setFocus()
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
        self.ui.left_pane.setCurrentWidget(self.ui.inventing)
        self.editor.start_typing()

    def _remove_quality(self) -> None:
        sockets = (*(self._gear_address() or ()), "qualities")
        socket = self._selection.socket
        self._apply(
            f"Take out {self._socketed_quality.value.name}", lambda character: remove_at(character, sockets, socket)
        )

    def _delete_spare(self, spare: Quality) -> None:
        self.apply_removal(f"Delete {spare.title}", lambda character: homemade.remove_spare(character, spare))

    def _suggest_name(self) -> None:
        """Give the selected item a random name of legend, and tell the player if that replaces a name they typed."""
        item_id = self._selection.item or ""
        setting = self.setting()
        item = owned_gear.get(self.doc.value, item_id)
        is_players_own_name = item.name not in (item.base, *setting.legend_names)

        def rename(character: Character) -> Character:
            return forge.name_item(
                character, item_id, random_characters.random_item_name(character, setting, self.context.rng)
            )

        apply = self.apply_removal if is_players_own_name else self.doc.apply
        apply("Suggest a name of legend", rename)


def _item_label(item: Gear) -> str:
    """Return an item's title, followed by a diamond for each of its Qualities."""
    return item.title + "  " + "◆" * len(item.qualities)


def _item_summary(character: Character, item: Gear) -> str:
    """Return what the item was called before it was renamed, and a summary of what it does."""
    base_name = item.base if item.base != item.name else ""
    return joined(" · ", base_name, equipment.summary(character.rules, item))
