"""One Setting: the rail of its lists, and whatever in it would trip a player up."""

from typing import Literal

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QWidget

from davegui.models.documents.document import Source
from davegui.models.documents.workspace import title_of
from davegui.models.items.rows import Cell, RowsModel
from davegui.models.session import Session
from davegui.rules.setting.problems import setting_problems
from davegui.rules.setting.setting import SHELVES, Setting, Shelf
from davegui.views.binding.form import Form
from davegui.views.binding.paged import PagedEditor
from davegui.views.binding.pager import Pager
from davegui.views.files import files
from davegui.views.setting.about import AboutPage
from davegui.views.setting.numbers import NumbersPage
from davegui.views.setting.shelf import ShelfPage
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.page_stack import PageStack
from davegui.views.widgets.rows_view import RowsView

SettingPage = Literal["about", "rules"] | Shelf
PAGES: dict[SettingPage, tuple[str, str]] = {
    "about": ("About", "info"),
    "rules": ("Rules", "sliders-horizontal"),
    "boons": ("Boons", "star"),
    "edges": ("Edges", "zap"),
    "species": ("Species", "dna"),
    "qualities": ("Qualities", "gem"),
    "gear": ("Gear", "backpack"),
    "crafts": ("Strangecrafts", "flame"),
    "secrets": ("Secrets", "scroll-text"),
    "conditions": ("Conditions", "triangle-alert"),
    "concepts": ("Concepts", "wand-sparkles"),
}
CHECK_MS = 400  # checking reads every entry, so it waits for a pause


class SettingEditorForm(Form):
    file = "setting/editor"

    rail: QFrame
    name: ElidedLabel
    kind_label: QLabel
    nav: RowsView[SettingPage]
    export: QPushButton
    pages: PageStack
    problems: RowsView[str]


class SettingEditor(PagedEditor[Setting, SettingEditorForm]):
    def __init__(self, doc: Source[Setting], session: Session) -> None:
        super().__init__(SettingEditorForm, doc, session)
        self.pager: Pager[SettingPage] = Pager(self.ui.nav, self.ui.pages, self._make_page)
        self.set_rail(self.ui.rail, (self.ui.name, self.ui.kind_label), (self.ui.export,))
        self._problems: RowsModel[str] = RowsModel(lambda text: Cell(text, icon="triangle-alert", tone="bad"))
        self.ui.problems.attach(self._problems, keeps_one=False)
        self._check = QTimer(self)
        self._check.setSingleShot(True)
        self._check.timeout.connect(self._show_problems)
        on_click(self.ui.export, lambda: files.save_copy(self, session, doc.value))

    def _make_page(self, name: SettingPage) -> QWidget:
        if name == "about":
            return AboutPage(self.doc, self.session)
        if name == "rules":
            return NumbersPage(self.doc, self.session)
        return ShelfPage(self.doc, self.session, name, PAGES[name][0])

    def refresh(self) -> None:
        setting = self.doc.value
        self.ui.name.setText(title_of(setting))
        sizes: dict[SettingPage, str] = {shelf: f"{len(getattr(setting, shelf)):,}" for shelf in SHELVES}
        self.pager.show_pages(
            {name: Cell(text, "", sizes.get(name, ""), "muted", icon) for name, (text, icon) in PAGES.items()}
        )
        self._check.start(CHECK_MS)

    def _show_problems(self) -> None:
        self._problems.show(setting_problems(self.doc.value))
