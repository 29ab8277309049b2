"""The editor for one character: a sidebar that lists the pages, the open page, and a footer with what to do next."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QVBoxLayout, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import companion_source, group_of_one
from davegui.models.documents.document import Source
from davegui.models.documents.part import GuardedSource
from davegui.models.item_models.rows import Cell, RowsModel
from davegui.rules.basics.entries import Entry
from davegui.rules.building import companions, creation_lock, setting_updates
from davegui.rules.building.creation import Pick
from davegui.rules.building.review import CREATION_SECTIONS, ReviewNote, Section, has_open_choices, left_to_do, review
from davegui.rules.changes.setting_news import pending_updates
from davegui.rules.character.character import Character
from davegui.rules.character.traits import traits
from davegui.views.binding.form import Form, embed
from davegui.views.binding.paged_editor import PagedEditor
from davegui.views.binding.pages import Page, PageGroups
from davegui.views.binding.panel import SidePanelKind
from davegui.views.binding.setting_banner import BannerSlot
from davegui.views.binding.tab_order import focus_on
from davegui.views.binding.view import View
from davegui.views.character.commands import finish
from davegui.views.files import dialogs
from davegui.views.theme import set_icon
from davegui.views.widgets.controls import escape_ampersands, on_click, show_message
from davegui.views.widgets.page_list import PageList
from davegui.views.widgets.page_stack import PageStack
from davegui.views.widgets.reflow import Reflow
from davegui.views.widgets.rows_view import RowsView

PICKER = "character.picker.PickerPage"
BUILD, GROW, AT_THE_TABLE = "Build", "Grow", "At the table"
PAGES: PageGroups["CharacterEditor"] = {
    BUILD: (
        Page(
            "archetype",
            "character.archetype.ArchetypePage",
            "Archetype",
            "cowled",
            lambda editor: (partial(editor.go_to_page, "concept"),),
            lambda editor: editor.is_creating,
        ),
        Page(
            "concept", "character.concept.ConceptPage", "Concept", "drama-masks", lambda editor: (editor.is_creature,)
        ),
        Page("species", "character.species.SpeciesPage", "Species", "dna2"),
        Page("stats", "character.stats.StatsPage", "Stats", "biceps", lambda editor: (editor.is_locked,)),
        Page("boons", PICKER, "Boons", "round-star", lambda editor: editor.picker_extras("boons")),
        Page("edges", PICKER, "Edges", "two-coins", lambda editor: editor.picker_extras("edges")),
        Page(
            "secrets",
            PICKER,
            "Secrets",
            "magic-palm",
            lambda editor: editor.picker_extras("secrets"),
            lambda editor: editor.has_craft,
        ),
        Page("gear", "character.gear.GearPage", "Gear", "backpack"),
        Page(
            "ready",
            "character.ready.ReadyPage",
            "Ready",
            "checkered-flag",
            lambda editor: (partial(editor.go_to_page, "play"),),
            lambda editor: editor.lists_ready,
        ),
    ),
    GROW: (
        Page(
            "advance",
            "character.advance.AdvancePage",
            "Advance",
            "upgrade",
            lambda editor: (editor.edit_own_entry,),
        ),
        Page("forge", "character.forge.ForgePage", "Forge", "anvil-impact"),
        Page(
            "companions",
            "character.companions.CompanionsPage",
            "Companions",
            "wolf-head",
            lambda editor: (editor.open_companion,),
            lambda editor: editor.lists_companions,
        ),
    ),
    AT_THE_TABLE: (
        Page(
            "play",
            "play.page.PlayPage",
            "Play",
            "rolling-dices",
            lambda editor: (partial(editor.open_companion, page_name="play"),),
            lambda editor: not editor.is_creature,
            panel="dice",
        ),
        Page(
            "journal",
            "character.journal.JournalPage",
            "Journal",
            "quill-ink",
            lambda editor: (group_of_one(editor.doc),),
            lambda editor: editor.is_whole_document,
        ),
    ),
}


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
    rail: QFrame
    nav: PageList
    finish: QPushButton
    sheet: QPushButton
    body: QWidget
    banner_column: QVBoxLayout
    companion_slot: QWidget
    banner_slot: QWidget
    pages: PageStack
    footer: Reflow
    todo: RowsView[ReviewNote]
    status: QLabel
    more: QPushButton
    permission: QPushButton
    unlock: QPushButton
    back: QPushButton
    next: QPushButton


class CharacterEditor(PagedEditor[Character, CharacterEditorForm]):
    """The editor for one character, which creates the character's pages and switches between them.

    It also edits a companion, a member of a Table, or a creature in a bestiary.
    """

    is_unlocked = False  # Whether the player has lifted the lock on a finished character's choices.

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
        self.is_creature: bool = of_creature
        self.visited: CharacterEditor | None = None  # a companion's editor, while it is shown instead of this one
        ui.companion_slot.hide()
        self.setFocusProxy(ui.body)
        ui.leave.setVisible(owner is not None)
        self._guarded_doc = GuardedSource(doc, self._why_locked, self._offer_permission)
        self._refused: Character | None = None  # the character as it was when a permissible edit was refused
        self._notes: list[ReviewNote] = []
        self._opened_for_play = self._is_ready_for_play()
        self.set_pages(PAGES, ui.nav, ui.pages)
        self.pager.go(self._first_page())
        ui.footer.setVisible(not self._lists_play_first)  # Play then has its final size when it is first laid out.
        self.set_rail(ui.rail, (), (ui.leave, ui.finish, ui.sheet))
        if owner:
            self.recaption(ui.leave, f"Back to {escape_ampersands(owner.doc.value.title, 12)}")
            on_click(ui.leave, owner.close_companion)
        self.banner = BannerSlot(ui.banner_slot, doc, context, pending_updates, setting_updates.update_from_setting)
        self._todo: RowsModel[ReviewNote] = RowsModel(lambda note: _todo_cell(doc.value, note))
        ui.todo.attach(self._todo, buttons=True)
        ui.todo.on_trigger(self._go_to_todo)
        on_click(ui.back, lambda: self.pager.turn(-1))
        on_click(ui.next, lambda: self.pager.turn(1))
        on_click(ui.finish, lambda: finish(doc, context))
        on_click(ui.sheet, lambda: context.printout_wanted.emit(""))
        on_click(ui.more, self._list_todos)
        on_click(ui.unlock, self.toggle_lock)

    def _is_ready_for_play(self) -> bool:
        """Return whether the character is saved and has no choices left to make."""
        return (
            self.doc.root.path is not None and self.is_whole_document and not has_open_choices(review(self.doc.value))
        )

    def _first_page(self) -> str:
        character = self.doc.value
        if self._lists_play_first:
            return "play"
        if creation_lock.is_untouched(character) and not character.concept:
            return "archetype"
        return "concept"

    @property
    def _lists_play_first(self) -> bool:
        is_finished = self._opened_for_play or creation_lock.is_finished(self.doc.value)
        return is_finished and not self.is_creature

    @property
    def is_creating(self) -> bool:
        """Whether this is a character, and not a creature, whose creation is not finished."""
        return not (self.is_creature or creation_lock.is_finished(self.doc.value))

    @property
    def is_whole_document(self) -> bool:
        """Whether the character is a file of its own, and not a companion, a creature or a member of a Table."""
        return self.doc.value is self.doc.root.value

    @property
    def has_craft(self) -> bool:
        return bool(traits(self.doc.value).craft_grade or traits(self.doc.value).secrets)

    @property
    def lists_ready(self) -> bool:
        """Whether the Ready page is listed. It stays for as long as it is open."""
        return (self.is_creating and self.is_whole_document) or self.ui.nav.current == "ready"

    @property
    def lists_companions(self) -> bool:
        character = self.doc.value
        if self._owner or self.is_creature:
            return False
        is_finished_or_saved = not self.is_creating or self.doc.root.path is not None
        return bool(is_finished_or_saved or character.companions or companions.unbuilt_companion(character))

    def picker_extras(self, kind: Pick) -> tuple[object, ...]:
        """Return the arguments of the Boons, Edges or Secrets page."""
        return kind, self.is_locked, self._show_in_xp_shop

    def listed_pages(self) -> PageGroups[Any]:
        """List the pages of building first for a new character, and Play first for a finished character."""
        groups = super().listed_pages()
        if not self._lists_play_first:
            return groups
        gear = [page for page in groups[BUILD] if page.name == "gear"]
        return {
            AT_THE_TABLE: groups[AT_THE_TABLE],
            GROW: [*gear, *groups[GROW]],
            BUILD: [page for page in groups[BUILD] if page not in gear],
        }

    def page_cell(self, page: Page[Any]) -> Cell:
        """Return a page's row in the sidebar. Its badge marks a problem, counts the choices left, or shows a tick."""
        badge, tone = "", "muted"
        section: Section | None = next((each for each in get_args(Section) if each == page.name), None)
        if section:
            if any(note.problem and note.section == section for note in self._notes):
                badge, tone = "!", "bad"
            elif left := left_to_do(self.doc.value, section, self._notes):
                badge, tone = str(left), "accent"
            elif section in CREATION_SECTIONS and not self._lists_play_first:
                badge, tone = "✓", "good"
        return Cell(page.title, badge=badge, tone=tone, art=page.art)

    def source_for(self, page: Page[Any]) -> Source[Character]:
        return self.doc if page in PAGES[AT_THE_TABLE] else self._guarded_doc

    @property
    def _is_on_building_page(self) -> bool:
        return any(page.name == self.pager.page_name for page in self.listed_pages()[BUILD])

    def side_panel(self) -> SidePanelKind | None:
        return "sheet" if self._is_on_building_page else super().side_panel()

    def open_companion(self, identity: str, page_name: str | None = None) -> None:
        """Show the editor of the companion with this id in place of this editor, optionally at a given page."""
        self.visited = embed(
            self.ui.companion_slot, CharacterEditor, companion_source(self.doc, identity), self.context, self
        )
        self.visited.open_page(page_name or self.visited.page_name())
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

    def go_to_page(self, page_name: str) -> None:
        focus_on(self.pager.go(page_name))

    def _show_in_xp_shop(self, kind: Pick, entry: Entry | None) -> None:
        """Open the Advance page with `entry` selected, or with the row for a homemade entry if it is None."""
        from davegui.views.character.advance import AdvancePage

        page = self.pager.go("advance")
        if isinstance(page, AdvancePage):
            page.offer(kind, entry)

    def edit_own_entry(self, kind: Pick, entry: Entry) -> None:
        """Open the Boons, Edges or Secrets page, and start editing the homemade `entry` there."""
        from davegui.views.character.picker import PickerPage

        page = self.pager.go(kind)
        if isinstance(page, PickerPage):
            page.edit_own_entry(entry)

    def _go_to_todo(self, note: ReviewNote) -> None:
        """Open the page that a to-do item is about, and focus what is still to be done there."""
        page = self.pager.go(note.section)
        if isinstance(page, View):
            page.focus_to_do()

    def toggle_lock(self) -> None:
        self.is_unlocked = not self.is_unlocked
        self.context.changed.emit()

    def _offer_permission(self, edit: Callable[[Character], Character]) -> None:
        """Offer the Director's permission in the footer until the next edit, if it would allow this refused one."""
        if self.doc.exists and not self._guarded_doc.why_not(lambda before: edit(replace(before, permission=True))):
            self._refused = self.doc.value
            self._show_footer()

    def _why_locked(self, before: Character, after: Character) -> str:
        """Return the reason to refuse an edit that would drop a choice made at creation, or "" to allow the edit."""
        if self.is_unlocked:
            return ""
        return creation_lock.why_locked(before, after)

    def is_locked(self) -> bool:
        return creation_lock.is_finished(self.doc.value) and not self.is_unlocked

    def subject(self) -> Source[Character]:
        return (self.visited or self).doc

    def builder_on_show(self) -> "CharacterEditor":
        return self.visited or self

    def refresh(self) -> None:
        character = self.doc.value
        if self.visited and not self.visited.doc.exists:
            self.close_companion()
        self._notes = review(character, self.context.installed_settings.setting_of(character))
        self.ui.finish.setVisible(has_open_choices(self._notes))
        self.refresh_pages()
        self._show_footer()
        self.banner.refresh()

    def on_page_turned(self) -> None:
        super().on_page_turned()
        self._refused = None
        self._show_footer()
        self.ui.banner_column.activate()  # The page then gets its final size before it is shown.
        if "ready" in self.ui.nav.rows.rows and not self.lists_ready:
            QTimer.singleShot(0, self, self.invalidate)  # The Ready page was listed only because it was open.

    def _list_todos(self) -> None:
        dialogs.pop_up_menu(self.ui.more, [(note.text, partial(self._go_to_todo, note)) for note in self._notes])

    def _show_footer(self) -> None:
        """Show the next thing to do, the lock if it applies to the open page, and the Back and Next buttons."""
        ui, character, page = self.ui, self.doc.value, self.pager.page
        is_creating = self._is_on_building_page and not self._lists_play_first
        has_lock = self._is_on_building_page and creation_lock.is_finished(character)
        notes = [note for note in self._notes if self._is_on_building_page or note.section == self.pager.page_name]
        notes.sort(key=lambda note: (not note.problem, note.section != self.pager.page_name))
        self._todo.show(notes[:1])
        ui.todo.setVisible(bool(notes))
        ui.more.setText(f"{len(self._notes) - 1} more to do")
        ui.more.setVisible(len(notes) > 1)
        show_message(ui.status, "" if notes else self._status(has_lock))
        has_permission = character.permission or self._refused is character or any(note.problem for note in notes)
        ui.permission.setVisible(has_permission and not self.is_creature)
        ui.unlock.setVisible(has_lock)
        ui.unlock.setText("Lock creation" if self.is_unlocked else "Unlock creation")
        set_icon(ui.unlock, "lock" if self.is_unlocked else "lock-open")
        ui.back.setVisible(is_creating and self.pager.neighbour(-1) is not None)
        ui.next.setVisible(is_creating and self.pager.neighbour(1) is not None and ui.nav.current != "ready")
        is_helpful = bool(is_creating or has_lock or notes or has_permission)
        ui.footer.setVisible(is_helpful and page not in PAGES[AT_THE_TABLE])

    def _status(self, has_lock: bool) -> str:
        """Return what the footer says when nothing is left to do."""
        if has_lock:
            return (
                "You can change the choices now."
                if self.is_unlocked
                else "Creation is over, so these choices are locked."
            )
        return "Every choice is made." if self._is_on_building_page else " "
