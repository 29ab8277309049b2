"""The forge: a piece of gear, a name of legend, and Qualities set into its sockets."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QPlainTextEdit, QPushButton, QStackedWidget, QWidget

from davegui.models.documents.document import Source
from davegui.models.documents.part import part_at
from davegui.models.documents.sandbox import Sandbox
from davegui.models.items.forge import quality_cell, socket_cell
from davegui.models.items.rows import RowsModel
from davegui.models.session import Session
from davegui.rules.basics.effects import Fits
from davegui.rules.basics.entries import Entry, Gear, Quality
from davegui.rules.basics.values import Address, put_at, remove_at, unused_name
from davegui.rules.basics.words import joined
from davegui.rules.building import anvil as anvils
from davegui.rules.building import creation, equipment, forge, generate, homemade, wishes
from davegui.rules.building.anvil import Anvil
from davegui.rules.building.updates import noting_alterations
from davegui.rules.character import qualities
from davegui.rules.character.character import Character
from davegui.rules.play import glossary
from davegui.rules.setting.secrecy import open_to
from davegui.rules.setting.setting import on_offer
from davegui.views.binding.form import Form, embed
from davegui.views.binding.view import View
from davegui.views.entries.choice import ChoiceBox
from davegui.views.entries.editor import EntryEditor
from davegui.views.entries.prose import entry_html
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click, on_toggle, show_checked
from davegui.views.widgets.pips import Pips
from davegui.views.widgets.prose_pane import ProsePane
from davegui.views.widgets.rows_view import RowsView


class ForgeForm(Form):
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
    item: Combo[int]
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
    def __init__(self, doc: Source[Character], session: Session) -> None:
        work = Sandbox(doc)
        gear = part_at(work, Gear, self._gear_address, self._put_gear)
        super().__init__(ForgeForm, work, session, fields_of=gear)
        ui = self.ui
        work.setParent(self)
        self._real = doc
        self._sandbox = work
        self._anvil = Anvil()
        self._qualities: RowsModel[Quality] = RowsModel(lambda quality: quality_cell(work.value, self._anvil, quality))
        self._sockets: RowsModel[int] = RowsModel(lambda socket: socket_cell(work.value, self._anvil, socket))
        self._socketed = part_at(work, Entry, lambda: anvils.socket_address(self._anvil))
        self.choice = embed(ui.choice_slot, ChoiceBox, self._socketed, session)
        self.editor: EntryEditor | None = None
        ui.qualities.attach(self._qualities)
        ui.sockets.attach(self._sockets)
        ui.item.on_change(lambda item: self._select(replace(self._anvil, item=item, socket=0)))
        ui.sockets.on_pick(ui.sockets.with_current(lambda socket: self._select(replace(self._anvil, socket=socket))))
        ui.qualities.on_pick(self._show_quality)
        ui.qualities.on_trigger(self._place)
        on_click(ui.turn_on, self._turn_on)
        on_toggle(ui.preview, lambda on: work.open(forge.with_xp_for_every_socket(doc.value)) if on else work.shut())
        on_click(ui.place, ui.qualities.with_current(self._place))
        on_click(ui.forget, ui.qualities.with_current(self._forget))
        on_click(ui.wish, self._keep_as_wish)
        on_click(ui.invent, self._invent)
        on_click(ui.edit, self._edit)
        on_click(ui.done, lambda: ui.left_pane.setCurrentWidget(ui.choosing))
        on_click(ui.remove, self._take_out)
        on_click(ui.suggest, self._suggest_name)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._sandbox.shut()

    def _gear_address(self) -> Address | None:
        return None if self._anvil.item is None else ("gear", self._anvil.item)

    def _put_gear(self, character: Character, new: Gear) -> Character:
        index = self._anvil.item or 0
        if new.name != character.gear[index].name:
            return forge.name_item(character, index, new.name)
        return put_at(character, ("gear", index), noting_alterations(character.gear[index], new))

    def _select(self, anvil: Anvil) -> None:
        if anvil != self._anvil:
            self._anvil = anvil
            self.invalidate()

    def refresh(self) -> None:
        ui = self.ui
        real = self._real.value
        character = self.doc.value
        anvil = self._anvil = anvils.settled(self._anvil, character)
        item = anvils.gear(anvil, character)
        ui.states.setCurrentWidget(ui.rule_on if character.rules.trademark_items else ui.rule_off)
        ui.tally.setText(
            f"{qualities.earned(real)} earned · {qualities.placed(real)} placed · {forge.waiting(real)} waiting · "
            f"next at {forge.next_at(real):,} XP · "
            f"{len(qualities.trademarks(real))} of {qualities.item_limit(real)} items"
        )
        ui.intro.setText(glossary.meaning("trademark", character.rules).text)
        ui.wish.setText("Keep as a wish" if self._sandbox.is_open else "Wish for it")
        ui.wish.setEnabled(item is not None)
        show_checked(ui.preview, self._sandbox.is_open)
        unnamed = anvils.why_unnamed(anvil, character)
        advice = forge.advice(character) or (
            unnamed and f"{unnamed}. Type one on the card, or let the dice suggest it."
        )
        advice = advice or "Choose a piece of gear, and set a Quality into one of its sockets."
        ui.advice.setText(
            "This is a preview. It changes nothing, unless you keep it as a wish." if self._sandbox.is_open else advice
        )
        ui.item.offer(((index, _item_label(character.gear[index])) for index in anvils.workable(character)), anvil.item)
        for widget in (ui.item, ui.name, ui.story, ui.suggest, ui.invent):
            widget.setEnabled(item is not None)
        ui.kind.setText(_what_it_is(character, item) if item else "")
        ui.gems.set_limits(0, anvils.sockets(anvil, character))
        ui.gems.show_value(len(item.qualities) if item else 0)
        self._sockets.show(anvils.listed_sockets(anvil, character))
        ui.sockets.select(anvil.socket)
        self._qualities.show(
            [*character.spares.qualities, *on_offer(open_to(character, self.its_setting()), Quality).values()]
        )
        self._show_quality()
        self._show_socket()

    def _show_quality(self) -> None:
        character = self.doc.value
        quality = self.ui.qualities.current
        anvil = self._anvil = replace(self._anvil, quality=quality)
        self.ui.place.setEnabled(anvils.can_place(anvil, character))
        self.ui.forget.setVisible(quality in character.spares.qualities)
        self.ui.text.show_html(
            entry_html(quality, anvils.why_not_place(anvil, character, quality) if quality else "", brief=True)
        )

    def _show_socket(self) -> None:
        ui = self.ui
        own = self._socketed.exists and self._socketed.value.source == "own"
        ui.remove.setVisible(self._socketed.exists)
        ui.edit.setVisible(own)
        if not own:
            ui.left_pane.setCurrentWidget(ui.choosing)
        if self.editor:
            self.editor.invalidate()
        self.choice.follow()

    def _keep_as_wish(self) -> None:
        preview = self.doc.value
        index = self._anvil.item
        quality = self.ui.qualities.current

        def wish(character: Character) -> Character:
            if self._sandbox.is_open or index is None or quality is None:
                return wishes.from_preview(character, preview)
            return wishes.for_quality(character, index, quality)

        if self._real.apply("Wish for a Quality", wish):
            self.session.told.emit("It is on the wish list, on the Advance page.")

    def _turn_on(self) -> None:
        self._real.apply(
            "Turn on Trademark Items", lambda character: creation.switch_rule(character, "trademark_items", True)
        )

    def _apply(self, name: str, edit: Callable[[Character], Character]) -> bool:
        return self.doc.apply(name, homemade.keeping_spares(self.its_setting(), edit))

    def _place(self, quality: Quality) -> bool:
        index = self._anvil.item
        if index is None or not self._apply(
            f"Set {quality.name}", lambda character: forge.place(character, index, quality)
        ):
            if anvils.can_place(replace(self._anvil, quality=quality), self.doc.value):  # all but the name is right
                self.ui.name.setFocus()
                self.ui.name.selectAll()
            return False
        self._select(replace(self._anvil, socket=len(self.doc.value.gear[index].qualities) - 1))
        if quality.question:
            self.choice.ui.answer.setFocus()
        return True

    def _invent(self) -> None:
        character = self.doc.value
        taken = (
            quality.name
            for quality in (*character.spares.qualities, *(q for item in character.gear for q in item.qualities))
        )
        if self._place(Quality(unused_name("My Quality", taken), effects=(Fits(),), id=self.session.new_id())):
            self._edit()

    def _edit(self) -> None:
        self.editor = self.editor or embed(
            self.ui.editor_slot, EntryEditor, self._socketed, self.session, self.its_setting
        )
        self.ui.left_pane.setCurrentWidget(self.ui.inventing)
        self.editor.start_typing()

    def _take_out(self) -> None:
        sockets = ("gear", self._anvil.item or 0, "qualities")
        socket = self._anvil.socket
        self._apply(f"Take out {self._socketed.value.name}", lambda character: remove_at(character, sockets, socket))

    def _forget(self, spare: Quality) -> None:
        self.discard(f"Delete {spare.title}", lambda character: homemade.forget(character, spare))

    def _suggest_name(self) -> None:
        index = self._anvil.item or 0
        setting = self.its_setting()
        item = self.doc.value.gear[index]
        written = item.name not in (item.base, *setting.legend_names)
        apply = self.discard if written else self.doc.apply
        apply(
            "Suggest a name of legend",
            lambda character: forge.name_item(
                character, index, generate.legend_name(character, setting, self.session.rng)
            ),
        )


def _item_label(item: Gear) -> str:
    return item.title + "  " + "◆" * len(item.qualities)


def _what_it_is(character: Character, item: Gear) -> str:
    return joined(" · ", item.base if item.base != item.name else "", equipment.summary(character.rules, item))
