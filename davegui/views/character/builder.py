"""One character: the rail of pages, the page itself, and the to-do list."""

from functools import partial
from typing import Literal

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from davegui.models.documents.companion import companion_of
from davegui.models.documents.crowd import alone
from davegui.models.documents.document import Source
from davegui.models.documents.guarded import Guarded
from davegui.models.items.rows import Cell, RowsModel
from davegui.models.session import Session, today
from davegui.rules.basics.entries import Entry
from davegui.rules.basics.stats import RANK_WORDS
from davegui.rules.basics.words import joined
from davegui.rules.building import advancement, companions, finishing, generate, updates
from davegui.rules.building.creation import Pick
from davegui.rules.building.review import CREATION, Note, Section, can_finish, left_to_do, review
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.views.binding.focus import focus_on
from davegui.views.binding.form import Form, embed
from davegui.views.binding.paged import PagedEditor
from davegui.views.binding.pager import Pager
from davegui.views.binding.setting_banner import BannerSlot
from davegui.views.binding.view import View
from davegui.views.files import portraits
from davegui.views.theme import px, set_icon
from davegui.views.widgets.controls import caption, on_click, on_toggle
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.page_stack import PageStack
from davegui.views.widgets.portrait import Portrait
from davegui.views.widgets.rows_view import RowsView

Step = Section | Literal["archetype", "ready", "journal", "companions"]
ICONS: dict[Step, str] = {
    "archetype": "drama",
    "concept": "user-round",
    "stats": "dices",
    "boons": "star",
    "edges": "zap",
    "secrets": "flame",
    "gear": "backpack",
    "ready": "flag",
    "forge": "anvil",
    "advance": "trending-up",
    "companions": "paw-print",
    "play": "heart-pulse",
    "journal": "notebook-pen",
}
BUILDING: tuple[Step, ...] = ("concept", "stats", "boons", "edges", "secrets", "gear", "forge", "advance")


def finish(doc: Source[Character], session: Session) -> None:
    doc.apply("Finish for me", lambda character: generate.finish(character, session.setting_of(character), session.rng))


def award_session(doc: Source[Character], session: Session) -> None:
    if doc.apply("Award a game session", lambda character: advancement.award_session(character, today())):
        session.told.emit(f"{doc.value.title} has {traits(doc.value).xp_left:,} XP to spend.")


def _step_cell(character: Character, step: Step, notes: list[Note]) -> Cell:
    badge, tone = "", "muted"
    if step not in ("archetype", "ready", "journal", "companions"):
        if any(note.problem and note.section == step for note in notes):
            badge, tone = "!", "bad"
        elif left := left_to_do(character, step, notes):
            badge, tone = str(left), "accent"
        elif step in CREATION and not finishing.is_finished(character):
            badge, tone = "✓", "good"
    return Cell(step.title(), "", badge, tone, ICONS[step])


def _note_cell(character: Character, note: Note) -> Cell:
    if not note.problem:
        return Cell(note.text, icon="circle", tone="accent")
    if character.barred(note.text):
        return Cell(note.text, "", "Breaks a rule", "bad", "triangle-alert")
    return Cell(note.text, "", "Permitted", "accent", "triangle-alert")


class BuilderForm(Form):
    file = "character/builder"
    edits = (Character,)

    leave: QPushButton
    thumbnail: Portrait
    rail: QFrame
    name: ElidedLabel
    rank: ElidedLabel
    nav: RowsView[Step]
    finish: QPushButton
    unlock: QPushButton
    permission: QPushButton
    body: QWidget
    companion_slot: QWidget
    banner_slot: QWidget
    pages: PageStack
    todo: RowsView[Note]
    back: QPushButton
    next: QPushButton


class Builder(PagedEditor[Character, BuilderForm]):
    def __init__(
        self, doc: Source[Character], session: Session, owner: "Builder | None" = None, of_creature: bool = False
    ) -> None:
        """`owner` has the pages of the character whose companion this is. A creature has no player and no evening."""
        super().__init__(BuilderForm, doc, session)
        ui = self.ui
        self._owner = owner
        self._of_creature = of_creature
        ui.permission.setVisible(not of_creature)
        self.visited: Builder | None = None  # a companion's pages, while they stand in place of these
        ui.companion_slot.hide()
        self.setFocusProxy(ui.body)
        ui.leave.setVisible(owner is not None)
        self._guarded = Guarded(doc, lambda *edit: "" if ui.unlock.isChecked() else finishing.why_locked(*edit))
        self.pager: Pager[Step] = Pager(ui.nav, ui.pages, self._make_page, self._turned)
        self.pager.go(self._first_step())
        self.set_rail(ui.rail, (ui.thumbnail, ui.name, ui.rank), (ui.leave, ui.finish, ui.unlock, ui.permission))
        if owner:
            self.recaption(ui.leave, f"Back to {caption(owner.doc.value.title, 12)}")
            on_click(ui.leave, owner.end_visit)
        self.banner = BannerSlot(ui.banner_slot, doc, session, updates.differences, updates.take_setting)
        self._todo: RowsModel[Note] = RowsModel(lambda note: _note_cell(doc.value, note))
        ui.todo.attach(self._todo, buttons=True)
        ui.todo.on_trigger(self._attend)
        on_click(ui.back, lambda: self._step(-1))
        on_click(ui.next, lambda: self._step(1))
        on_click(ui.finish, lambda: finish(doc, session))
        on_click(ui.thumbnail, lambda: portraits.choose(self, doc))
        on_toggle(ui.unlock, self._toggle_lock)

    def _first_step(self) -> Step:
        """A file with nothing left to choose is opened to be played."""
        character = self.doc.value
        is_saved = self.doc.root.path is not None and character is self.doc.root.value
        if finishing.is_finished(character) or (is_saved and not can_finish(review(character))):
            return "play"
        return "archetype" if finishing.is_untouched(character) and not character.concept else "concept"

    def _make_page(self, step: Step) -> QWidget:
        """Each is imported on its first visit, so that the window does not wait for them all."""
        doc = self._guarded
        match step:
            case "archetype":
                from davegui.views.character.archetype import ArchetypePage

                return ArchetypePage(doc, self.session, lambda: self._go("concept"))
            case "concept":
                from davegui.views.character.concept import ConceptPage

                page = ConceptPage(doc, self.session)
                if self._of_creature:
                    page.keep_to_a_creature()
                return page
            case "stats":
                from davegui.views.character.stats import StatsPage

                return StatsPage(doc, self.session)
            case "boons" | "edges" | "secrets":
                from davegui.views.character.picker import PickerPage

                return PickerPage(doc, self.session, step, self._is_locked, self._shop_for)
            case "gear":
                from davegui.views.character.gear import GearPage

                return GearPage(doc, self.session)
            case "ready":
                from davegui.views.character.ready import ReadyPage

                return ReadyPage(doc, self.session, lambda: self._go("play"))
            case "forge":
                from davegui.views.character.forge import ForgePage

                return ForgePage(doc, self.session)
            case "advance":
                from davegui.views.character.advance import AdvancePage

                return AdvancePage(doc, self.session, self._write_up)
            case "play":
                from davegui.views.character.play import PlayPage

                return PlayPage(self.doc, self.session, partial(self.visit, step="play"), self._show_recap)
            case "journal":
                from davegui.views.character.journal import JournalPage

                return JournalPage(self.doc, self.session, alone(self.doc))
            case "companions":
                from davegui.views.character.companions import CompanionsPage

                return CompanionsPage(self.doc, self.session, self.visit)

    def _show_recap(self) -> None:
        from davegui.views.character.journal import JournalPage

        page = self.pager.go("journal")
        if isinstance(page, JournalPage):
            page.show_latest()
            page.setFocus()

    def visit(self, identity: str, step: Step | None = None) -> None:
        """Show a companion's pages."""
        self.visited = embed(self.ui.companion_slot, Builder, companion_of(self.doc, identity), self.session, self)
        self.visited.open_page(step or self.visited.page_name())
        self._show_whose_pages()

    def end_visit(self) -> None:
        if visited := self.visited:
            self.visited = None
            self._show_whose_pages()
            visited.hide()
            visited.deleteLater()

    def _show_whose_pages(self) -> None:
        ui = self.ui
        ui.rail.setVisible(not self.visited)
        ui.body.setVisible(not self.visited)
        ui.companion_slot.setVisible(self.visited is not None)
        self.setFocusProxy(self.visited or ui.body)
        self.setFocus()
        if self.isVisible():
            self.session.set_subject(self.subject())

    def turn_page(self, step: int) -> None:
        (self.visited or self).pager.turn(step)

    def _go(self, step: Step) -> None:
        focus_on(self.pager.go(step))

    def _step(self, step: int) -> None:
        if name := self.pager.neighbour(step):
            self._go(name)

    def _shop_for(self, pick: Pick, entry: Entry | None) -> None:
        from davegui.views.character.advance import AdvancePage

        page = self.pager.go("advance")
        if isinstance(page, AdvancePage):
            page.offer(pick, entry)

    def _write_up(self, pick: Pick, entry: Entry) -> None:
        from davegui.views.character.picker import PickerPage

        page = self.pager.go(pick)
        if isinstance(page, PickerPage):
            page.write_up(entry)

    def _attend(self, note: Note) -> None:
        page = self.pager.go(note.section)
        if isinstance(page, View):
            page.attend()

    def _toggle_lock(self, unlocked: bool) -> None:
        set_icon(self.ui.unlock, "lock" if unlocked else "lock-open")
        self.recaption(self.ui.unlock, "Lock creation" if unlocked else "Unlock creation")
        self.session.changed.emit()

    def _is_locked(self) -> bool:
        return finishing.is_finished(self.doc.value) and not self.ui.unlock.isChecked()

    def subject(self) -> Source[Character]:
        return (self.visited or self).doc

    def character_on_show(self) -> Source[Character]:
        return self.subject()

    def _steps(self, character: Character) -> list[Step]:
        creating = not finishing.is_finished(character)
        has_file = character is self.doc.root.value
        is_settled = not creating or self.doc.root.path
        shown: dict[Step, object] = {
            "archetype": creating,
            "secrets": traits(character).craft_grade or traits(character).secrets,
            "ready": (creating and has_file) or self.ui.nav.current == "ready",
            "companions": not self._owner and (is_settled or character.companions or companions.promised(character)),
            "journal": has_file,
        }
        return [step for step in (BUILDING if self._of_creature else ICONS) if shown.get(step, True)]

    def refresh(self) -> None:
        ui = self.ui
        character = self.doc.value
        if self.visited and not self.visited.doc.exists:
            self.end_visit()
        finished = finishing.is_finished(character)
        ui.thumbnail.show_picture(character.portrait)
        ui.name.setText(character.title)
        ui.rank.setText(joined(" ", character.species.name if character.species else "", RANK_WORDS[character.rank]))
        notes = review(character, self.session.library.of(character))
        self._todo.show(notes)
        ui.todo.setFixedHeight(px(min(76, 6 + 24 * len(notes)) if len(notes) > 1 else 31))
        ui.todo.setVisible(bool(notes) or not finished)
        ui.finish.setEnabled(can_finish(notes))
        ui.finish.setVisible(can_finish(notes) or not finished)
        ui.unlock.setVisible(finished)
        self.pager.show_pages({step: _step_cell(character, step, notes) for step in self._steps(character)})
        self._show_buttons()
        self.banner.refresh()

    def _turned(self) -> None:
        self._show_buttons()
        if self.pager.listed != tuple(self._steps(self.doc.value)):
            QTimer.singleShot(0, self, self.invalidate)  # the last step leaves the rail once it is left

    def _show_buttons(self) -> None:
        """Back and Next lead through creation, and no further."""
        creating = not finishing.is_finished(self.doc.value)
        onward = self.pager.neighbour(1)
        self.ui.back.setVisible(creating)
        self.ui.next.setVisible(creating)
        self.ui.back.setEnabled(self.pager.neighbour(-1) is not None)
        self.ui.next.setEnabled(onward is not None and self.ui.nav.current != "ready")
