"""The editor for one character: a sidebar that lists the pages, the current page, and the to-do list."""

from functools import partial
from typing import Literal

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from davegui.models.app_context import AppContext, today
from davegui.models.documents.character_sources import companion_source, group_of_one
from davegui.models.documents.document import Source
from davegui.models.documents.part import GuardedSource
from davegui.models.item_models.rows import Cell, RowsModel
from davegui.rules.basics.entries import Entry
from davegui.rules.basics.stats import RANK_WORDS
from davegui.rules.basics.words import joined
from davegui.rules.building import advancement, companions, creation_lock, random_characters, setting_updates
from davegui.rules.building.creation import Pick
from davegui.rules.building.review import CREATION_SECTIONS, ReviewNote, Section, has_open_choices, left_to_do, review
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.views.binding.form import Form, embed
from davegui.views.binding.paged_editor import PagedEditor
from davegui.views.binding.pager import Pager
from davegui.views.binding.setting_banner import BannerSlot
from davegui.views.binding.tab_order import focus_on
from davegui.views.binding.view import View
from davegui.views.files import portraits
from davegui.views.theme import px, set_icon
from davegui.views.widgets.controls import escape_ampersands, on_click, on_toggle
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


def finish(doc: Source[Character], context: AppContext) -> None:
    """Make all of the character's remaining creation choices at random. This is the "Finish for me" command."""

    def make_remaining_choices(character: Character) -> Character:
        return random_characters.finish_at_random(character, context.setting_of(character), context.rng)

    doc.apply("Finish for me", make_remaining_choices)


def award_session(doc: Source[Character], context: AppContext) -> None:
    """Award the XP for one game session, and tell the player how much XP there is to spend."""
    if doc.apply("Award a game session", lambda character: advancement.award_session(character, today())):
        context.told.emit(f"{doc.value.title} has {traits(doc.value).xp_left:,} XP to spend.")


def _sidebar_cell(character: Character, page_name: Step, notes: list[ReviewNote]) -> Cell:
    """Return a page's row in the sidebar. Its badge marks a problem, counts the choices left, or shows a tick."""
    badge, tone = "", "muted"
    if page_name not in ("archetype", "ready", "journal", "companions"):
        if any(note.problem and note.section == page_name for note in notes):
            badge, tone = "!", "bad"
        elif left := left_to_do(character, page_name, notes):
            badge, tone = str(left), "accent"
        elif page_name in CREATION_SECTIONS and not creation_lock.is_finished(character):
            badge, tone = "✓", "good"
    return Cell(page_name.title(), "", badge, tone, ICONS[page_name])


def _todo_cell(character: Character, note: ReviewNote) -> Cell:
    """Return the row of the to-do list for an open choice or a broken rule."""
    if not note.problem:
        return Cell(note.text, icon="circle", tone="accent")
    if character.unless_permitted(note.text):
        return Cell(note.text, "", "Breaks a rule", "bad", "triangle-alert")
    return Cell(note.text, "", "Permitted", "accent", "triangle-alert")


class CharacterEditorForm(Form):
    """The widgets of the character editor."""

    file = "character/editor"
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
    todo: RowsView[ReviewNote]
    back: QPushButton
    next: QPushButton


class CharacterEditor(PagedEditor[Character, CharacterEditorForm]):
    """The editor for one character, which creates the character's pages and switches between them.

    It also edits a companion, a member of a Table, or a creature in a bestiary.
    """

    def __init__(
        self,
        doc: Source[Character],
        context: AppContext,
        owner: "CharacterEditor | None" = None,
        of_creature: bool = False,
    ) -> None:
        """For a companion, `owner` is the editor of the character that the companion belongs to.

        Set `of_creature` for a creature in a bestiary, which has no player and no pages for play.
        """
        super().__init__(CharacterEditorForm, doc, context)
        ui = self.ui
        self._owner = owner
        self._is_creature = of_creature
        ui.permission.setVisible(not of_creature)
        self.visited: CharacterEditor | None = None  # a companion's editor, while it is shown instead of this one
        ui.companion_slot.hide()
        self.setFocusProxy(ui.body)
        ui.leave.setVisible(owner is not None)
        self._guarded_doc = GuardedSource(doc, self._why_locked)
        self.pager: Pager[Step] = Pager(ui.nav, ui.pages, self._make_page, self._on_page_changed)
        self.pager.go(self._first_page())
        self.set_rail(ui.rail, (ui.thumbnail, ui.name, ui.rank), (ui.leave, ui.finish, ui.unlock, ui.permission))
        if owner:
            self.recaption(ui.leave, f"Back to {escape_ampersands(owner.doc.value.title, 12)}")
            on_click(ui.leave, owner.close_companion)
        self.banner = BannerSlot(
            ui.banner_slot, doc, context, setting_updates.pending_updates, setting_updates.update_from_setting
        )
        self._todo: RowsModel[ReviewNote] = RowsModel(lambda note: _todo_cell(doc.value, note))
        ui.todo.attach(self._todo, buttons=True)
        ui.todo.on_trigger(self._go_to_todo)
        on_click(ui.back, lambda: self._go_to_neighbour(-1))
        on_click(ui.next, lambda: self._go_to_neighbour(1))
        on_click(ui.finish, lambda: finish(doc, context))
        on_click(ui.thumbnail, lambda: portraits.choose(self, doc))
        on_toggle(ui.unlock, self._toggle_lock)

    def _first_page(self) -> Step:
        """Return the page to open first. A saved character with no choices left to make opens on the Play page."""
        character = self.doc.value
        is_saved = self.doc.root.path is not None and character is self.doc.root.value
        if creation_lock.is_finished(character) or (is_saved and not has_open_choices(review(character))):
            return "play"
        if creation_lock.is_untouched(character) and not character.concept:
            return "archetype"
        return "concept"

    def _make_page(self, page_name: Step) -> QWidget:
        """Create a page. Each page's module is imported on first use, so that the window opens sooner."""
        doc = self._guarded_doc
        match page_name:
            case "archetype":
                from davegui.views.character.archetype import ArchetypePage

                return ArchetypePage(doc, self.context, lambda: self._go_to_page("concept"))
            case "concept":
                from davegui.views.character.concept import ConceptPage

                page = ConceptPage(doc, self.context)
                if self._is_creature:
                    page.keep_to_a_creature()
                return page
            case "stats":
                from davegui.views.character.stats import StatsPage

                return StatsPage(doc, self.context)
            case "boons" | "edges" | "secrets":
                from davegui.views.character.picker import PickerPage

                return PickerPage(doc, self.context, page_name, self._is_locked, self._show_in_xp_shop)
            case "gear":
                from davegui.views.character.gear import GearPage

                return GearPage(doc, self.context)
            case "ready":
                from davegui.views.character.ready import ReadyPage

                return ReadyPage(doc, self.context, lambda: self._go_to_page("play"))
            case "forge":
                from davegui.views.character.forge import ForgePage

                return ForgePage(doc, self.context)
            case "advance":
                from davegui.views.character.advance import AdvancePage

                return AdvancePage(doc, self.context, self._edit_own_entry)
            case "play":
                from davegui.views.character.play import PlayPage

                return PlayPage(self.doc, self.context, partial(self.open_companion, step="play"), self._show_recap)
            case "journal":
                from davegui.views.character.journal import JournalPage

                return JournalPage(self.doc, self.context, group_of_one(self.doc))
            case "companions":
                from davegui.views.character.companions import CompanionsPage

                return CompanionsPage(self.doc, self.context, self.open_companion)

    def _show_recap(self) -> None:
        """Open the Journal page at the recap of the latest game session."""
        from davegui.views.character.journal import JournalPage

        page = self.pager.go("journal")
        if isinstance(page, JournalPage):
            page.show_latest()
            page.setFocus()

    def open_companion(self, identity: str, step: Step | None = None) -> None:
        """Show the editor of the companion with the id `identity` instead of this editor, optionally at a given
        page.
        """
        self.visited = embed(
            self.ui.companion_slot, CharacterEditor, companion_source(self.doc, identity), self.context, self
        )
        self.visited.open_page(step or self.visited.page_name())
        self._show_active_editor()

    def close_companion(self) -> None:
        """Close the companion's editor, if one is open, and show this editor again."""
        if visited := self.visited:
            self.visited = None
            self._show_active_editor()
            visited.hide()
            visited.deleteLater()

    def _show_active_editor(self) -> None:
        """Show the companion's editor if one is open, and this editor's own pages otherwise."""
        ui = self.ui
        ui.rail.setVisible(not self.visited)
        ui.body.setVisible(not self.visited)
        ui.companion_slot.setVisible(self.visited is not None)
        self.setFocusProxy(self.visited or ui.body)
        self.setFocus()
        if self.isVisible():
            self.context.set_subject(self.subject())

    def turn_page(self, step: int) -> None:
        (self.visited or self).pager.turn(step)

    def _go_to_page(self, page_name: Step) -> None:
        focus_on(self.pager.go(page_name))

    def _go_to_neighbour(self, offset: int) -> None:
        """Go to the next page if `offset` is 1, or to the previous page if it is -1."""
        if page_name := self.pager.neighbour(offset):
            self._go_to_page(page_name)

    def _show_in_xp_shop(self, kind: Pick, entry: Entry | None) -> None:
        """Open the Advance page with `entry` selected, or with the row for a homemade entry if it is None."""
        from davegui.views.character.advance import AdvancePage

        page = self.pager.go("advance")
        if isinstance(page, AdvancePage):
            page.offer(kind, entry)

    def _edit_own_entry(self, kind: Pick, entry: Entry) -> None:
        """Open the Boons, Edges or Secrets page, and start editing the homemade `entry` there."""
        from davegui.views.character.picker import PickerPage

        page = self.pager.go(kind)
        if isinstance(page, PickerPage):
            page.write_up(entry)

    def _go_to_todo(self, note: ReviewNote) -> None:
        """Open the page that a to-do item is about, and focus what is still to be done there."""
        page = self.pager.go(note.section)
        if isinstance(page, View):
            page.focus_to_do()

    def _toggle_lock(self, unlocked: bool) -> None:
        set_icon(self.ui.unlock, "lock" if unlocked else "lock-open")
        self.recaption(self.ui.unlock, "Lock creation" if unlocked else "Unlock creation")
        self.context.changed.emit()

    def _why_locked(self, before: Character, after: Character) -> str:
        """Return the reason to refuse an edit that would drop a choice made at creation, or "" to allow the edit."""
        if self.ui.unlock.isChecked():
            return ""
        return creation_lock.why_locked(before, after)

    def _is_locked(self) -> bool:
        return creation_lock.is_finished(self.doc.value) and not self.ui.unlock.isChecked()

    def subject(self) -> Source[Character]:
        return (self.visited or self).doc

    def character_on_show(self) -> Source[Character]:
        return self.subject()

    def _listed_pages(self, character: Character) -> list[Step]:
        """Return the pages that the sidebar lists for this character, in order."""
        creating = not creation_lock.is_finished(character)
        is_whole_document = character is self.doc.root.value
        is_finished_or_saved = not creating or self.doc.root.path
        is_listed: dict[Step, object] = {
            "archetype": creating,
            "secrets": traits(character).craft_grade or traits(character).secrets,
            "ready": (creating and is_whole_document) or self.ui.nav.current == "ready",
            "companions": not self._owner
            and (is_finished_or_saved or character.companions or companions.unbuilt_companion(character)),
            "journal": is_whole_document,
        }
        candidates = BUILDING if self._is_creature else tuple(ICONS)
        return [page_name for page_name in candidates if is_listed.get(page_name, True)]

    def refresh(self) -> None:
        ui = self.ui
        character = self.doc.value
        if self.visited and not self.visited.doc.exists:
            self.close_companion()
        finished = creation_lock.is_finished(character)
        ui.thumbnail.show_picture(character.portrait)
        ui.name.setText(character.title)
        species_name = character.build.species.name if character.build.species else ""
        ui.rank.setText(joined(" ", species_name, RANK_WORDS[character.rank]))
        notes = review(character, self.context.installed_settings.setting_of(character))
        self._todo.show(notes)
        todo_height = min(76, 6 + 24 * len(notes)) if len(notes) > 1 else 31
        ui.todo.setFixedHeight(px(todo_height))
        ui.todo.setVisible(bool(notes) or not finished)
        ui.finish.setEnabled(has_open_choices(notes))
        ui.finish.setVisible(has_open_choices(notes) or not finished)
        ui.unlock.setVisible(finished)
        self.pager.show_pages(
            {page_name: _sidebar_cell(character, page_name, notes) for page_name in self._listed_pages(character)}
        )
        self._show_back_and_next()
        self.banner.refresh()

    def _on_page_changed(self) -> None:
        self._show_back_and_next()
        if self.pager.listed != tuple(self._listed_pages(self.doc.value)):
            # The Ready page can stay in the sidebar only because it is open, so update the list when the user leaves.
            QTimer.singleShot(0, self, self.invalidate)

    def _show_back_and_next(self) -> None:
        """Update the Back and Next buttons, which lead through the pages of creation and no further."""
        creating = not creation_lock.is_finished(self.doc.value)
        next_page = self.pager.neighbour(1)
        self.ui.back.setVisible(creating)
        self.ui.next.setVisible(creating)
        self.ui.back.setEnabled(self.pager.neighbour(-1) is not None)
        self.ui.next.setEnabled(next_page is not None and self.ui.nav.current != "ready")
