"""The Boons, Edges and Secrets pages, where the player picks entries from the Setting or writes their own."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QStackedWidget,
    QWidget,
)

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.documents.part import part_at
from davegui.models.item_models.picker import Filter, PickerModel, RowState
from davegui.rules.basics.entries import Entry, Strangecraft
from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.basics.values import Address
from davegui.rules.basics.words import with_count_in_words
from davegui.rules.building import creation, homemade
from davegui.rules.character.character import Character
from davegui.rules.character.traits import has_strong_secrets, traits
from davegui.rules.play import previews
from davegui.rules.setting.hidden_entries import as_offered_to
from davegui.views.binding.form import Form, embed
from davegui.views.binding.search_box import SearchBox
from davegui.views.binding.view import View
from davegui.views.character.commands import toggle_permission
from davegui.views.entries import copy_to_setting
from davegui.views.entries.choice import ChoiceBox, entry_options
from davegui.views.entries.editor import EntryEditor
from davegui.views.entries.entry_html import changes_html, entry_html, purchase_html
from davegui.views.theme import UNLIMITED, px
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click, set_role, show_message
from davegui.views.widgets.prose_pane import ProsePane
from davegui.views.widgets.reflow import Reflow
from davegui.views.widgets.rows_view import RowsView

NARROW = 720  # On a page that is narrower than this, the detail pane goes under the list.
NARROW_PANE_HEIGHT = 50


def _intro(character: Character, kind: creation.Pick) -> str:
    """Return the sentences that explain Boons or Edges at the top of the page. The Secrets page has none."""
    if kind == "boons":
        scores = with_count_in_words(character.rules.knack_scores, "Success", "Successes")
        return f"Boons are skills and talents. Many give Knack, which makes a 4 worth {scores}."
    if kind == "edges":
        return "An Edge changes your place in the world. Each has a benefit and a drawback. Some can be taken twice."
    return ""


class PickerForm(Form):
    """The widgets of the Boons, Edges and Secrets pages."""

    file = "character/picker"

    title: QLabel
    count: QLabel
    intro: QLabel
    craft_row: QWidget
    craft: Combo[Strangecraft]
    craft_text: QLabel
    search_bar: Reflow
    search: QLineEdit
    filters: QWidget
    all: QPushButton
    vigor: QPushButton
    agility: QPushButton
    smarts: QPushButton
    presence: QPushButton
    takeable: QCheckBox
    list_row: QHBoxLayout
    list: RowsView[Entry]
    write: QPushButton
    detail: QStackedWidget
    text_page: QWidget
    text: ProsePane
    editor_slot: QWidget
    choice_slot: QWidget
    take: QPushButton
    buy: QPushButton
    permit: QPushButton
    drop: QPushButton
    edit: QPushButton
    share: QPushButton
    forget: QPushButton


class PickerPage(View[Character, PickerForm]):
    """The page for picking one kind of entry: Boons, Edges or Secrets."""

    def __init__(
        self,
        doc: Source[Character],
        context: AppContext,
        kind: creation.Pick,
        is_locked: Callable[[], bool],
        open_xp_shop: Callable[[creation.Pick, Entry | None], None],
    ) -> None:
        """`open_xp_shop` opens the Advance page at the given entry, or at "Write your own" if it is given None."""
        super().__init__(PickerForm, doc, context)
        self._is_locked = is_locked
        self._open_xp_shop = open_xp_shop
        ui = self.ui
        self._kind = kind
        self._is_narrow = False
        self.model = PickerModel(doc, kind, self.setting)
        self.editor: EntryEditor | None = None
        self._stat_buttons = dict(zip(STATS, (ui.vigor, ui.agility, ui.smarts, ui.presence), strict=True))
        self._owned_entry = part_at(doc, Entry, self._owned_entry_address, self._put_owned_entry)
        self.choice = embed(ui.choice_slot, ChoiceBox, self._owned_entry, context)
        ui.title.setText(kind.title())
        ui.list.setAccessibleName(kind.title())
        ui.filters.setVisible(kind == "boons")
        ui.craft_row.setVisible(kind == "secrets")
        ui.list.attach(self.model)
        ui.list.on_pick(self._show_entry)
        SearchBox(ui.search, ui.list, self.refresh)
        ui.craft.on_change(self._choose_craft)
        on_click(ui.buy, ui.list.with_current(partial(open_xp_shop, kind)))
        for button in (ui.all, *self._stat_buttons.values(), ui.takeable):
            on_click(button, self.refresh)
        on_click(ui.take, ui.list.with_current(self.model.take))
        on_click(ui.drop, ui.list.with_current(self.model.drop))
        on_click(ui.forget, ui.list.with_current(self._delete_spare))
        on_click(ui.permit, lambda: toggle_permission(doc))
        on_click(ui.write, self._create_own_entry)
        on_click(ui.edit, self._show_entry)
        on_click(ui.share, lambda: copy_to_setting.offer_copy(ui.share, context, kind, self._owned_entry.value))
        self.setFocusProxy(ui.search)

    def showEvent(self, event: QShowEvent) -> None:
        """Sort the list again when the player comes to the page, but not when the window is restored."""
        if not event.spontaneous():
            self.model.reorder()
            self.invalidate()
            self.ui.list.scrollToTop()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_narrow != (self.width() < px(NARROW)):
            self._is_narrow = not self._is_narrow
            self.invalidate()

    def _share_room(self, is_writing: bool) -> None:
        """Give most of the page to the list, or to the editor while an entry is being written."""
        ui = self.ui
        direction = QBoxLayout.Direction
        ui.list_row.setDirection(direction.TopToBottom if self._is_narrow else direction.LeftToRight)
        ui.list_row.setStretch(0, (1 if self._is_narrow else 2) if is_writing else 5)
        ui.detail.setMaximumHeight(px(NARROW_PANE_HEIGHT) if self._is_narrow and not is_writing else UNLIMITED)
        set_role(ui.text, "bare" if self._is_narrow else "")

    def _owned_entry_address(self) -> Address | None:
        """Return where the character stores the selected entry, or None if the character does not have it."""
        held = self.model.held(self.ui.list.current)
        return held.address if held else None

    def _put_owned_entry(self, character: Character, edited: Entry) -> Character:
        """Return the character with the selected entry replaced by `edited`."""
        return homemade.replace_entry(character, self.setting(), self._owned_entry.value, edited)

    def _stat_filter(self) -> Stat | None:
        """Return the Stat that the list is filtered by, or None if all Stats are listed."""
        return next((stat for stat, button in self._stat_buttons.items() if button.isChecked()), None)

    def refresh(self) -> None:
        ui = self.ui
        character = self.doc.value
        owned = traits(character)
        allowed = creation.picks_allowed(character, self._kind)
        ui.count.setText(f"{allowed - creation.picks_left(character, self._kind)} of {allowed} chosen")
        show_message(ui.intro, _intro(character, self._kind))
        if self._kind == "boons":
            for stat, button in self._stat_buttons.items():
                button.setText(f"{stat.title()} {owned.boons_of[stat]}/{character.rules.boon_cap(owned.stats[stat])}")
        elif self._kind == "secrets":
            self._show_craft(character)
        self.model.load(ui.search.text(), Filter(self._stat_filter(), ui.takeable.isChecked()))
        self._show_entry()

    def _show_craft(self, character: Character) -> None:
        """Show the choice of Strangecraft, with the text and the Weakness of the chosen craft."""
        crafts = entry_options(as_offered_to(character, self.setting()), Strangecraft, character.build.craft)
        self.ui.craft.offer((craft, craft.name) for craft in crafts)
        self.ui.craft.show_value(character.build.craft)
        text = "Choose a Strangecraft, then its Secrets. A Secret costs Energy to use, or ties up Energy to stay on."
        if character.build.craft:
            strong_grade = "first" if character.rules.strong_grade == 1 else "second"
            weakness_note = "you have it" if has_strong_secrets(character) else f"only at the {strong_grade} grade"
            text = f"{character.build.craft.text}\nWeakness ({weakness_note}): {character.build.craft.weakness}"
        self.ui.craft_text.setText(text)

    def _choose_craft(self, craft: Strangecraft) -> None:
        if not self.doc.apply(f"Learn {craft.name}", lambda character: creation.choose_craft(character, craft)):
            self.invalidate()

    def _costs_xp(self) -> bool:
        """Return whether another entry must be bought with XP, because creation is locked and no picks are left."""
        return self._is_locked() and creation.picks_left(self.doc.value, self._kind) <= 0

    def _show_entry(self) -> None:
        """Show the buttons for the selected entry, and either its text or the editor for a homemade entry."""
        ui = self.ui
        character = self.doc.value
        row = ui.list.current
        state = self.model.state_of(row) if row else RowState()
        costs_xp = self._costs_xp()
        ui.buy.setVisible(state.takeable and costs_xp)
        ui.take.setVisible(state.takeable and not costs_xp)
        ui.take.setEnabled(not state.barred)
        ui.permit.setVisible(state.takeable and state.barred and not costs_xp)
        ui.take.setText("Take it again" if state.held else "Take")
        ui.drop.setVisible(state.picked and not self._is_locked())
        ui.edit.setVisible(state.own)
        ui.share.setVisible(state.own)
        ui.forget.setVisible(state.spare)
        is_writing = state.own and ui.edit.isChecked()
        self._share_room(is_writing)
        if is_writing:
            if self.editor is None:
                self.editor = embed(ui.editor_slot, EntryEditor, self._owned_entry, self.context, self.setting)
            ui.detail.setCurrentWidget(ui.editor_slot)
            self.editor.invalidate()
        else:
            ui.detail.setCurrentWidget(ui.text_page)
            entry = self.model.copy_of(row) if row else None
            changes = []
            reason = state.reason
            if entry and state.takeable:
                changes = previews.what_it_changes(character, entry, costs_xp)
                if costs_xp:
                    reason = creation.why_ineligible(character, traits(character), entry)
            if entry and self._is_narrow:  # There is room only for what the row does not say.
                ui.text.show_html(purchase_html(entry, reason, changes))
            else:
                ui.text.show_html(entry_html(entry, reason, more=changes_html(changes)))
        self.choice.follow()

    def _delete_spare(self, spare: Entry) -> None:
        self.apply_removal(f"Delete {spare.title}", lambda character: homemade.remove_spare(character, spare))

    def _create_own_entry(self) -> None:
        """Add a blank homemade entry and edit it, or open the XP shop if the entry has to be bought."""
        if self._costs_xp():
            self._open_xp_shop(self._kind, None)
            return
        blank = homemade.blank_entry(self.doc.value, self.setting(), self._kind, self._stat_filter())
        entry = replace(blank, id=self.context.new_id())
        if self.model.take(entry):
            self.edit_own_entry(entry)

    def _select(self, entry: Entry) -> None:
        """Clear the search and the Stat filter, then select `entry` and scroll to it."""
        self.ui.search.clear()
        self.ui.all.setChecked(True)
        self.refresh()
        self.ui.list.select(self.model.key(entry))
        self.ui.list.scrollTo(self.ui.list.currentIndex())
        self._show_entry()

    def edit_own_entry(self, entry: Entry) -> None:
        """Select a homemade entry and start editing it."""
        self.ui.edit.setChecked(True)
        self._select(entry)
        if self.editor:
            self.editor.start_typing()

    def focus_to_do(self) -> None:
        """Focus the page, and go to the first of the character's entries that has an unanswered question."""
        self.setFocus()
        held = (self.model.copy_of(row) for row in self.model.rows if self.model.held(row))
        if unanswered := next((entry for entry in held if entry.open_question), None):
            self._select(unanswered)
            self.choice.ui.answer.setFocus()
