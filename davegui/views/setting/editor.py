"""The editor for one Setting: a sidebar that lists its pages, the current page, and the problems found in it."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from davegui.art import art_of
from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.documents.workspace import title_of
from davegui.models.item_models.rows import Cell, RowsModel
from davegui.rules.character.character import Character
from davegui.rules.setting.problems import setting_problems
from davegui.rules.setting.setting import CATEGORY_WORDS, LIST_CATEGORIES, Category, Setting
from davegui.views.binding.form import Form, embed
from davegui.views.binding.paged_editor import PagedEditor
from davegui.views.binding.pages import Page, PageGroups
from davegui.views.files import dialogs, install_setting
from davegui.views.theme import tone_of
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.emblem import Emblem, Picture
from davegui.views.widgets.page_list import PageList
from davegui.views.widgets.page_stack import PageStack
from davegui.views.widgets.rows_view import RowsView

if TYPE_CHECKING:
    from davegui.views.character.editor import CharacterEditor
    from davegui.views.setting.importing import ImportPage


def _list_page(list_name: Category, art: str) -> Page["SettingEditor"]:
    """Return the page for one of the Setting's lists."""

    def extras(editor: "SettingEditor") -> tuple[object, ...]:
        return list_name, editor.go_to_import, editor.open_creature_editor

    return Page(list_name, "setting.category.CategoryPage", CATEGORY_WORDS[list_name], art, extras)


PAGES: PageGroups["SettingEditor"] = {
    "The world": (
        Page("about", "setting.about.AboutPage", "About", "world"),
        Page("rules", "setting.numbers.NumbersPage", "Rules", "rolling-dices"),
        Page("house rules", "setting.house_rules.HouseRulesPage", "House rules", "scroll-unfurled"),
        Page(
            "import", "setting.importing.ImportPage", "Import", "book-pile", lambda editor: (editor.show_newest_entry,)
        ),
    ),
    "For characters": (
        _list_page("concepts", "cowled"),
        _list_page("species", "dna2"),
        _list_page("boons", "round-star"),
        _list_page("edges", "two-coins"),
        _list_page("crafts", "magic-swirl"),
        _list_page("secrets", "magic-palm"),
        _list_page("gear", "backpack"),
        _list_page("qualities", "cut-diamond"),
    ),
    "For play": (_list_page("conditions", "aura"), _list_page("creatures", "monster-grasp")),
}
CHECK_MS = 400  # checking for problems reads every entry, so it waits for a pause in the editing


class SettingEditorForm(Form):
    """The widgets of the Setting editor."""

    file = "setting/editor"

    rail: QFrame
    name: ElidedLabel
    emblem: Emblem
    nav: PageList
    share: QPushButton
    body: QWidget
    cover_slot: QWidget
    pages: PageStack
    problems: RowsView[str]


class SettingEditor(PagedEditor[Setting, SettingEditorForm]):
    """The editor for one Setting, which switches between its pages and lists the mistakes that would affect players."""

    close_wanted = Signal()

    def __init__(self, doc: Source[Setting], context: AppContext) -> None:
        super().__init__(SettingEditorForm, doc, context)
        ui = self.ui
        # The widget that is shown instead of the editor's own pages: a received Setting, or a creature's editor.
        self.cover: QWidget | None = None
        self.builder: CharacterEditor | None = None
        self.set_pages(PAGES, ui.nav, ui.pages)
        self.set_rail(ui.rail, (ui.emblem, ui.name), (ui.share,))
        self._problems: RowsModel[str] = RowsModel(lambda text: Cell(text, icon="triangle-alert", tone="bad"))
        ui.problems.attach(self._problems, keeps_one=False)
        ui.cover_slot.hide()
        ui.problems.hide()
        on_click(ui.emblem, lambda: self.pager.go("about"))
        self._check_timer = QTimer(self)
        self._check_timer.setSingleShot(True)
        self._check_timer.timeout.connect(self._show_problems)
        on_click(ui.share, self._show_share_menu)

    def _show_share_menu(self) -> None:
        from davegui.views.printing import setting_exports  # the sheet's code is not loaded until something is printed

        dialogs.pop_up_menu(self.ui.share, setting_exports.menu_items(self, self.context, self.doc.value))

    def page_cell(self, page: Page[Any]) -> Cell:
        """Return a page's row in the sidebar, with the number of entries if the page is a list."""
        count = f"{len(getattr(self.doc.value, page.name)):,}" if page.name in CATEGORY_WORDS else ""
        return Cell(page.title, badge=count, tone="muted", art=page.art)

    def show_newest_entry(self, list_name: Category) -> None:
        """Open the page of one of the Setting's lists, and select its last entry."""
        from davegui.views.setting.category import CategoryPage

        page = self.pager.go(list_name)
        if isinstance(page, CategoryPage):
            page.ui.search.clear()
            page.ui.list.select(len(page.model.entries) - 1)
            page.ui.list.setFocus()

    def go_to_import(self) -> "ImportPage":
        """Open the Import page and return it.

        If the user came from a list's page, imported rows that do not say what kind they are will go into that list.
        """
        from davegui.views.setting.importing import ImportPage

        previous_list = next((list_name for list_name in LIST_CATEGORIES if list_name == self.pager.page_name), None)
        self._close_cover()
        page = self.pager.go("import")
        assert isinstance(page, ImportPage)
        page.came_from = previous_list or page.came_from
        page.setFocus()
        return page

    def take_files(self, paths: list[Path]) -> bool:
        """Import dropped files as lists of entries and return True, unless any is one of davegui's own files.

        Files of unknown types go to the Import page too, so that the error explains why they cannot be read as lists.
        """
        are_lists = bool(paths) and not any(path.suffix.lower() == ".json" or dialogs.is_sheet(path) for path in paths)
        if are_lists:
            self.go_to_import().read_files(paths)
        return are_lists

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Import the text on the clipboard when the user presses the Paste shortcut."""
        if event.matches(QKeySequence.StandardKey.Paste) and self.cover is None:
            self.go_to_import().paste()
        else:
            event.ignore()

    def _set_cover(self, cover: QWidget | None) -> None:
        """Show `cover` instead of the editor's sidebar and pages, or show those again if it is None."""
        ui = self.ui
        if self.cover:
            self.cover.hide()
            self.cover.deleteLater()
        self.cover = cover
        ui.rail.setVisible(cover is None)
        ui.body.setVisible(cover is None)
        ui.cover_slot.setVisible(cover is not None)
        self.setFocusProxy(cover or ui.body)
        if self.isVisible():
            self.setFocus()
            self.context.set_subject(self.subject())

    def _close_cover(self) -> None:
        self.builder = None
        if self.cover:
            self._set_cover(None)

    def open_creature_editor(self, identity: str) -> None:
        from davegui.views.setting.creature import CreaturePages

        pages = embed(self.ui.cover_slot, CreaturePages, self.doc, identity, self.context, self._close_cover)
        self.builder = pages.builder
        self._set_cover(pages)

    def open_page(self, name: str) -> None:
        """Open the named page. With no name, a file that is not installed opens on the page for a received Setting.

        Somebody who opens such a file is more likely to want to play in the Setting than to edit it.
        """
        root = self.doc.root
        self.setFocusProxy(self.ui.body)
        if name or root.unsaved or root.path is None or install_setting.is_installed(root.path):
            super().open_page(name)
        else:
            from davegui.views.setting.received import ReceivedSettingPage

            self._set_cover(
                embed(
                    self.ui.cover_slot,
                    ReceivedSettingPage,
                    self.doc,
                    self.context,
                    self._close_cover,
                    self.close_wanted.emit,
                )
            )

    def page_name(self) -> str:
        """Return the current page's name, or "" while the page for a received Setting is shown."""
        return "" if self.cover and not self.builder else super().page_name()

    def turn_page(self, step: int) -> None:
        if self.builder:
            self.builder.turn_page(step)
        elif not self.cover:
            super().turn_page(step)

    def subject(self) -> Source[Character] | None:
        return self.builder.doc if self.builder else None

    def refresh(self) -> None:
        setting = self.doc.value
        if self.builder and not self.builder.doc.exists:  # adding the creature has been undone
            self._close_cover()
        self.ui.name.setText(title_of(setting))
        self.ui.emblem.show_picture(Picture(art_of(setting), tone_of(setting)))
        self.refresh_pages()
        self._check_timer.start(CHECK_MS)

    def _show_problems(self) -> None:
        self._problems.show(setting_problems(self.doc.value))
        self.ui.problems.setVisible(bool(self._problems.rows))
