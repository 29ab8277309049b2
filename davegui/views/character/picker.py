"""Picking Boons, Edges or Secrets, and writing one of your own."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QPushButton, QStackedWidget, QWidget

from davegui.models.documents.document import Source
from davegui.models.documents.part import part_at
from davegui.models.items.picker import Filter, PickerModel, RowState
from davegui.models.session import Session
from davegui.rules.basics.entries import Entry, Strangecraft
from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.basics.values import Address
from davegui.rules.basics.words import spelt
from davegui.rules.building import creation, homemade
from davegui.rules.character.character import Character
from davegui.rules.character.traits import is_strong, traits
from davegui.rules.play import previews
from davegui.rules.setting.secrecy import open_to
from davegui.views.binding.form import Form, embed
from davegui.views.binding.searching import Searching
from davegui.views.binding.view import View
from davegui.views.entries import sharing
from davegui.views.entries.choice import ChoiceBox
from davegui.views.entries.editor import EntryEditor
from davegui.views.entries.options import with_held
from davegui.views.entries.prose import changes_html, entry_html
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click, say
from davegui.views.widgets.prose_pane import ProsePane
from davegui.views.widgets.reflow import Reflow
from davegui.views.widgets.rows_view import RowsView


def _intro(character: Character, pick: creation.Pick) -> str:
    if pick == "boons":
        scores = spelt(character.rules.knack_scores, "Success", "Successes")
        return f"Boons are skills and talents. Many give Knack, which makes a 4 worth {scores}."
    if pick == "edges":
        return "An Edge changes your place in the world. Each has a benefit and a drawback; some can be taken twice."
    return ""


class PickerForm(Form):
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
    list: RowsView[Entry]
    write: QPushButton
    detail: QStackedWidget
    text_page: QWidget
    text: ProsePane
    editor_slot: QWidget
    choice_slot: QWidget
    take: QPushButton
    buy: QPushButton
    drop: QPushButton
    edit: QPushButton
    share: QPushButton
    forget: QPushButton


class PickerPage(View[Character, PickerForm]):
    def __init__(
        self,
        doc: Source[Character],
        session: Session,
        pick: creation.Pick,
        is_locked: Callable[[], bool],
        shop: Callable[[creation.Pick, Entry | None], None],
    ) -> None:
        """`shop` turns to Advance, with that entry or one of the player's own on offer."""
        super().__init__(PickerForm, doc, session)
        self._is_locked = is_locked
        self._shop = shop
        ui = self.ui
        self._pick = pick
        self.model = PickerModel(doc, pick, self.its_setting)
        self.editor: EntryEditor | None = None
        self._chips = dict(zip(STATS, (ui.vigor, ui.agility, ui.smarts, ui.presence), strict=True))
        self._held = part_at(doc, Entry, self._held_address, self._revise)
        self.choice = embed(ui.choice_slot, ChoiceBox, self._held, session)
        ui.title.setText(pick.title())
        ui.list.setAccessibleName(pick.title())
        ui.filters.setVisible(pick == "boons")
        ui.craft_row.setVisible(pick == "secrets")
        ui.list.attach(self.model)
        ui.list.on_pick(self._show_entry)
        Searching(ui.search, ui.list, self.refresh)
        ui.craft.on_change(self._learn)
        on_click(ui.buy, ui.list.with_current(partial(shop, pick)))
        for button in (ui.all, *self._chips.values(), ui.takeable):
            on_click(button, self.refresh)
        on_click(ui.take, ui.list.with_current(self.model.take))
        on_click(ui.drop, ui.list.with_current(self.model.drop))
        on_click(ui.forget, ui.list.with_current(self._forget))
        on_click(ui.write, self._write_own)
        on_click(ui.edit, self._show_entry)
        on_click(ui.share, lambda: sharing.offer_copy(ui.share, session, pick, self._held.value))
        self.setFocusProxy(ui.search)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.model.reorder()
            self.invalidate()
            self.ui.list.scrollToTop()

    def _held_address(self) -> Address | None:
        held = self.model.held(self.ui.list.current)
        return held.address if held else None

    def _revise(self, character: Character, new: Entry) -> Character:
        return homemade.revise(character, self.its_setting(), self._held.value, new)

    def _stat(self) -> Stat | None:
        return next((stat for stat, chip in self._chips.items() if chip.isChecked()), None)

    def refresh(self) -> None:
        ui = self.ui
        character = self.doc.value
        has = traits(character)
        allowed = creation.allowance(character, self._pick)
        ui.count.setText(f"{allowed - creation.picks_left(character, self._pick)} of {allowed} chosen")
        say(ui.intro, _intro(character, self._pick))
        if self._pick == "boons":
            for stat, chip in self._chips.items():
                chip.setText(f"{stat.title()} {has.boons_of[stat]}/{character.rules.cap(has.stats[stat])}")
        elif self._pick == "secrets":
            self._show_craft(character)
        self.model.load(ui.search.text(), Filter(self._stat(), ui.takeable.isChecked()))
        self._show_entry()

    def _show_craft(self, character: Character) -> None:
        crafts = with_held(open_to(character, self.its_setting()), Strangecraft, character.craft)
        self.ui.craft.offer((craft, craft.name) for craft in crafts)
        self.ui.craft.show_value(character.craft)
        text = "Choose a Strangecraft, then its Secrets. Each costs Energy to use, or invests some to be always on."
        if character.craft:
            borne = "you bear it" if is_strong(character) else "not at your grade"
            text = f"{character.craft.text}\nWeakness ({borne}): {character.craft.weakness}"
        self.ui.craft_text.setText(text)

    def _learn(self, craft: Strangecraft) -> None:
        if not self.doc.apply(f"Learn {craft.name}", lambda character: creation.choose_craft(character, craft)):
            self.invalidate()

    def _costs_xp(self) -> bool:
        return self._is_locked() and creation.picks_left(self.doc.value, self._pick) <= 0

    def _show_entry(self) -> None:
        ui = self.ui
        character = self.doc.value
        row = ui.list.current
        state = self.model.state_of(row) if row else RowState()
        costs_xp = self._costs_xp()
        ui.buy.setVisible(state.takeable and costs_xp)
        ui.take.setVisible(state.takeable and not costs_xp)
        ui.take.setEnabled(not state.barred)
        ui.take.setText("Take it twice" if state.held else "Take")
        ui.drop.setVisible(state.picked and not self._is_locked())
        ui.edit.setVisible(state.own)
        ui.share.setVisible(state.own)
        ui.forget.setVisible(state.spare)
        if state.own and ui.edit.isChecked():
            self.editor = self.editor or embed(ui.editor_slot, EntryEditor, self._held, self.session, self.its_setting)
            ui.detail.setCurrentWidget(ui.editor_slot)
            self.editor.invalidate()
        else:
            ui.detail.setCurrentWidget(ui.text_page)
            entry = self.model.copy_of(row) if row else None
            changes = previews.what_it_changes(character, entry, costs_xp) if entry and state.takeable else []
            reason = (
                creation.ineligible(character, traits(character), entry)
                if entry and state.takeable and costs_xp
                else state.reason
            )
            ui.text.show_html(entry_html(entry, reason, more=changes_html(changes)))
        self.choice.follow()

    def _forget(self, spare: Entry) -> None:
        self.discard(f"Delete {spare.title}", lambda character: homemade.forget(character, spare))

    def _write_own(self) -> None:
        if self._costs_xp():
            self._shop(self._pick, None)
            return
        blank = homemade.blank(self.doc.value, self.its_setting(), self._pick, self._stat())
        entry = replace(blank, id=self.session.new_id())
        if self.model.take(entry):
            self.write_up(entry)

    def _select(self, entry: Entry) -> None:
        self.ui.search.clear()
        self.ui.all.setChecked(True)
        self.refresh()
        self.ui.list.select(self.model.key(entry))
        self.ui.list.scrollTo(self.ui.list.currentIndex())
        self._show_entry()

    def write_up(self, entry: Entry) -> None:
        self.ui.edit.setChecked(True)
        self._select(entry)
        if self.editor:
            self.editor.start_typing()

    def attend(self) -> None:
        """To an unanswered question, if there is one."""
        self.setFocus()
        held = (self.model.copy_of(row) for row in self.model.rows if self.model.held(row))
        if asking := next((entry for entry in held if entry.question and not entry.choice.strip()), None):
            self._select(asking)
            self.choice.ui.answer.setFocus()
