"""Picking Boons, Edges or Secrets, and writing one of your own."""

from PySide6.QtGui import QShowEvent

from davegui.models.documents.document import Source, part_at
from davegui.models.items.picker import PickerModel
from davegui.models.session import Session
from davegui.rules.basics.entries import Edge, Entry
from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.building import creation, homemade
from davegui.rules.character.character import Character
from davegui.rules.character.traits import grade_of, is_strong, traits, unmet
from davegui.rules.setting.setting import find, offered
from davegui.views.binding import controls
from davegui.views.binding.form import say
from davegui.views.binding.searching import Searching
from davegui.views.binding.view import View
from davegui.views.entries import sharing
from davegui.views.entries.choice import ChoiceBox
from davegui.views.entries.editor import EntryEditor
from davegui.views.entries.prose import entry_html, show_html

INTROS = {
    "boons": "Boons are skills and talents. Many give Knack, which makes a 4 a Success too.",
    "edges": "An Edge changes your place in the world. Each has a benefit and a drawback; some can be taken twice.",
    "secrets": "",
}


class PickerPage(View[Character]):
    form = "character/picker"

    def __init__(self, doc: Source[Character], session: Session, pick: creation.Pick) -> None:
        super().__init__(doc, session)
        ui, self.pick = self.ui, pick
        self.model = PickerModel(doc, pick)
        self.editor: EntryEditor | None = None
        self._held = part_at(doc, lambda: self.model.address(ui.list.current), self._rewrite)
        self.choice = self.put(ui.choice_slot, ChoiceBox(self._held, session))
        ui.title.setText(pick.title())
        ui.list.setAccessibleName(pick.title())
        say(ui.intro, INTROS[pick])
        ui.filters.setVisible(pick == "boons")
        ui.craft_row.setVisible(pick == "secrets")
        ui.craft.setPlaceholderText("Choose a Strangecraft")
        ui.list.attach(self.model)
        ui.list.picked.connect(self._show_entry)
        Searching(ui.search, ui.list, self.refresh)
        controls.listen(ui.craft, self._choose_craft)
        self.on_click(**dict.fromkeys(("all", *STATS, "takeable"), self.refresh))
        self.on_click(
            take=lambda: self.model.take(ui.list.current),
            drop=lambda: self.model.drop(ui.list.current),
            write=self._write_own,
            edit=self._show_entry,
            share=lambda: sharing.offer_settings(ui.share, session, pick, self._held.value),
        )
        self.setFocusProxy(ui.search)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.model.pin_held()
            self.invalidate()
            self.ui.list.scrollToTop()

    def _rewrite(self, c: Character, address: tuple[str | int, ...], new: Entry) -> Character:
        return homemade.revise(c, self.its_setting(), self._held.value, new)

    @property
    def _stat(self) -> Stat | None:
        return next((stat for stat in STATS if getattr(self.ui, stat).isChecked()), None)

    def refresh(self) -> None:
        ui, c = self.ui, self.doc.value
        has = traits(c)
        ui.count.setText(f"{len(getattr(c, self.pick))} of {creation.allowance(c, self.pick)} chosen")
        if self.pick == "boons":
            for stat in STATS:
                getattr(ui, stat).setText(f"{stat.title()} {has.boons_of[stat]}/{c.rules.cap(has.stats[stat])}")
        elif self.pick == "secrets":
            self._show_craft(c)
        self.model.load(self.its_setting(), ui.search.text(), self._stat, ui.takeable.isChecked())
        self._show_entry()

    def _show_craft(self, c: Character) -> None:
        controls.fill_entries(self.ui.craft, offered(self.its_setting(), "crafts"), c.craft)
        text = "Choose a Strangecraft, then its Secrets. Each costs Energy to use, or invests some to be always on."
        if c.craft:
            borne = "you bear it" if is_strong(c) else "not at your grade"
            text = f"{c.craft.text}\nWeakness ({borne}): {c.craft.weakness}"
        self.ui.craft_text.setText(text)

    def _choose_craft(self) -> None:
        if craft := find(self.its_setting(), "crafts", controls.read(self.ui.craft) or ""):
            self.doc.apply(f"Learn {craft.name}", lambda c: creation.choose_craft(c, craft))

    def _show_entry(self) -> None:
        ui, c, row = self.ui, self.doc.value, self.ui.list.current
        entry, held = row and self.model.copy_of(row), self._held.exists
        grade = grade_of(traits(c), entry) if isinstance(entry, Edge) else int(held)
        takeable = bool(entry) and grade < getattr(entry, "grades", 1)
        reason = self.model.why_not(entry) if takeable else ""
        own = held and homemade.is_own(self.its_setting(), entry)
        ui.take.setVisible(takeable)
        ui.take.setEnabled(not reason or c.permission)
        ui.take.setText("Take it twice" if held else "Take")
        ui.drop.setVisible(held and not self.model.origin(row))
        ui.edit.setVisible(own)
        ui.share.setVisible(own)
        if held:
            reason = unmet(traits(c), entry, grade) or reason
        if own and ui.edit.isChecked():
            self.editor = self.editor or self.put(
                ui.editor_slot, EntryEditor(self._held, self.session, self.its_setting)
            )
            ui.detail.setCurrentWidget(ui.editor_slot)
            self.editor.invalidate()
        else:
            ui.detail.setCurrentWidget(ui.text_page)
            show_html(ui.text, entry_html(entry, reason))
        self.choice.follow()

    def _write_own(self) -> None:
        entry = homemade.blank(self.doc.value, self.its_setting(), self.pick, self._stat)
        if self.model.take(entry):
            self.ui.search.clear()
            self.ui.edit.setChecked(True)
            self.ui.list.select(self.model.key(entry))
            self._show_entry()
            if self.editor:
                self.editor.start_typing()
