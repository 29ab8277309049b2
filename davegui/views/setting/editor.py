"""One Setting: the rail of its lists, and whatever in it would trip a player up."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QWidget

from davegui.models.documents.document import Source
from davegui.models.documents.workspace import title_of
from davegui.models.items.rows import Cell, RowsModel
from davegui.models.session import Session
from davegui.rules.character.character import Character
from davegui.rules.setting.problems import setting_problems
from davegui.rules.setting.setting import LISTS, SHELF_WORDS, Setting, Shelf
from davegui.views.binding.form import Form, embed
from davegui.views.binding.paged import PagedEditor
from davegui.views.binding.pager import Pager
from davegui.views.files import dialogs, installing
from davegui.views.setting.about import AboutPage
from davegui.views.setting.house_rules import HouseRulesPage
from davegui.views.setting.numbers import NumbersPage
from davegui.views.setting.shelf import ShelfPage
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.page_stack import PageStack
from davegui.views.widgets.rows_view import RowsView

if TYPE_CHECKING:
    from davegui.views.character.builder import Builder
    from davegui.views.setting.importing import ImportPage

SettingPage = Literal["about", "import", "rules", "house rules"] | Shelf
ICONS: dict[SettingPage, str] = {
    "about": "info",
    "import": "import",
    "rules": "sliders-horizontal",
    "house rules": "gavel",
    "boons": "star",
    "edges": "zap",
    "species": "dna",
    "qualities": "gem",
    "gear": "backpack",
    "crafts": "flame",
    "secrets": "scroll-text",
    "conditions": "triangle-alert",
    "concepts": "wand-sparkles",
    "creatures": "paw-print",
}
CHECK_MS = 400  # checking reads every entry, so it waits for a pause


class SettingEditorForm(Form):
    file = "setting/editor"

    rail: QFrame
    name: ElidedLabel
    kind_label: QLabel
    nav: RowsView[SettingPage]
    share: QPushButton
    body: QWidget
    cover_slot: QWidget
    pages: PageStack
    problems: RowsView[str]


class SettingEditor(PagedEditor[Setting, SettingEditorForm]):
    close_wanted = Signal()

    def __init__(self, doc: Source[Setting], session: Session) -> None:
        super().__init__(SettingEditorForm, doc, session)
        ui = self.ui
        self.cover: QWidget | None = None  # what stands in place of the editor: a sent Setting's page, or a creature's
        self.builder: Builder | None = None
        self.pager: Pager[SettingPage] = Pager(ui.nav, ui.pages, self._make_page)
        self.set_rail(ui.rail, (ui.name, ui.kind_label), (ui.share,))
        self._problems: RowsModel[str] = RowsModel(lambda text: Cell(text, icon="triangle-alert", tone="bad"))
        ui.problems.attach(self._problems, keeps_one=False)
        ui.cover_slot.hide()
        self._check = QTimer(self)
        self._check.setSingleShot(True)
        self._check.timeout.connect(self._show_problems)
        on_click(ui.share, self._share)

    def _share(self) -> None:
        from davegui.views.printing import settings  # the sheet's code is not loaded until something is printed

        dialogs.drop_menu(self.ui.share, settings.menu_items(self, self.session, self.doc.value))

    def _make_page(self, name: SettingPage) -> QWidget:
        if name == "about":
            return AboutPage(self.doc, self.session)
        if name == "rules":
            return NumbersPage(self.doc, self.session)
        if name == "house rules":
            return HouseRulesPage(self.doc, self.session)
        if name == "import":
            from davegui.views.setting.importing import ImportPage

            return ImportPage(self.doc, self.session, self._show_newest)
        page = ShelfPage(self.doc, self.session, name)
        page.import_wanted.connect(self._go_to_import)
        page.build_wanted.connect(self._build)
        return page

    def _show_newest(self, shelf: Shelf) -> None:
        page = self.pager.go(shelf)
        if isinstance(page, ShelfPage):
            page.ui.search.clear()
            page.ui.list.select(len(page.model.entries) - 1)
            page.ui.list.setFocus()

    def _go_to_import(self) -> "ImportPage":
        """A list that does not say what it is, is of the kind whose page was in front."""
        from davegui.views.setting.importing import ImportPage

        came_from = next((shelf for shelf in LISTS if shelf == self.pager.page_name), None)
        self._uncover()
        page = self.pager.go("import")
        assert isinstance(page, ImportPage)
        page.usual = came_from or page.usual
        page.setFocus()
        return page

    def take_files(self, paths: list[Path]) -> bool:
        """Anything but davegui's own files is taken for a list, so that it is told what is wrong with it as one."""
        are_lists = bool(paths) and not any(path.suffix.lower() == ".json" or dialogs.is_sheet(path) for path in paths)
        if are_lists:
            self._go_to_import().read_files(paths)
        return are_lists

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste) and self.cover is None:
            self._go_to_import().paste()
        else:
            event.ignore()

    def _cover_with(self, cover: QWidget | None) -> None:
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
            self.session.set_subject(self.subject())

    def _uncover(self) -> None:
        self.builder = None
        if self.cover:
            self._cover_with(None)

    def _build(self, identity: str) -> None:
        from davegui.views.setting.creature import CreaturePages

        pages = embed(self.ui.cover_slot, CreaturePages, self.doc, identity, self.session, self._uncover)
        self.builder = pages.builder
        self._cover_with(pages)

    def open_page(self, name: str) -> None:
        """A file from outside the library is first of all something to play in."""
        root = self.doc.root
        self.setFocusProxy(self.ui.body)
        if name or root.unsaved or root.path is None or installing.in_library(root.path):
            super().open_page(name)
        else:
            from davegui.views.setting.arrival import ArrivalPage

            self._cover_with(
                embed(self.ui.cover_slot, ArrivalPage, self.doc, self.session, self._uncover, self.close_wanted.emit)
            )

    def page_name(self) -> str:
        """A Setting that is only being looked at is on no page."""
        return "" if self.cover and not self.builder else super().page_name()

    def turn_page(self, step: int) -> None:
        if self.builder:
            self.builder.turn_page(step)
        elif not self.cover:
            super().turn_page(step)

    def subject(self) -> Source[Character] | None:
        return self.builder.doc if self.builder else None

    def character_on_show(self) -> Source[Character] | None:
        return self.subject()

    def refresh(self) -> None:
        setting = self.doc.value
        if self.builder and not self.builder.doc.exists:  # its making has been undone
            self._uncover()
        self.ui.name.setText(title_of(setting))
        cells: dict[SettingPage, Cell] = {
            name: Cell(name.capitalize(), "", "", "muted", icon) for name, icon in ICONS.items()
        }
        for shelf, title in SHELF_WORDS.items():
            cells[shelf] = Cell(title, "", f"{len(getattr(setting, shelf)):,}", "muted", ICONS[shelf])
        self.pager.show_pages(cells)
        self._check.start(CHECK_MS)

    def _show_problems(self) -> None:
        self._problems.show(setting_problems(self.doc.value))
