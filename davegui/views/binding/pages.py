"""An editor's table of pages, and the object that creates and turns those pages."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any, Generic, TypeVar

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from davegui.models.item_models.rows import Cell, RowsModel
from davegui.views.binding.form import built_inside
from davegui.views.binding.panel import SidePanelKind
from davegui.views.binding.tab_order import focus_on
from davegui.views.widgets.announcements import announce
from davegui.views.widgets.page_list import PageList
from davegui.views.widgets.page_stack import PageStack

E = TypeVar("E")


class Page(Struct, Generic[E], frozen=True):
    """One line in the table of pages of an editor of type E."""

    name: str  # The preferences remember the open page by this name.
    view: str  # The page's class under davegui.views. Its module is imported on the first visit.
    title: str = ""  # A page in a sidebar has a title and art. A page in a tab has its title in the form.
    art: str = ""
    extras: Callable[[E], tuple[object, ...]] | None = None  # What the class takes after the document and the context.
    listed: Callable[[E], object] | None = None  # Whether the page is in the list now. By default it always is.
    panel: SidePanelKind | None = None  # The side panel that opens beside the page.

    def create(self, editor: E, doc: object, context: object) -> QWidget:
        """Import the page's class, and return a new view of that class for the editor."""
        module, _, class_name = self.view.rpartition(".")
        view_class: Callable[..., QWidget] = getattr(import_module(f"davegui.views.{module}"), class_name)
        return view_class(doc, context, *(self.extras(editor) if self.extras else ()))


PageGroups = Mapping[str, Sequence[Page[E]]]  # The pages under each heading of the list.


class Pager:
    """The link between a list of pages and the stack that shows them. It creates each page on its first visit."""

    def __init__(
        self, nav: PageList, stack: PageStack, create: Callable[[Page[Any]], QWidget], turned: Callable[[], None]
    ) -> None:
        self._nav = nav
        self._stack = stack
        self._create = create
        self._turned = turned
        self._pages: dict[str, Page[Any]] = {}
        self._cells: dict[str, Cell] = {}
        self._views: dict[str, QWidget] = {}
        self._rows: RowsModel[str] = RowsModel(lambda name: self._cells.get(name, Cell()))
        self._first_page = ""
        nav.attach(self._rows)
        nav.on_pick(self._show_selected)
        nav.clicked.connect(lambda _: focus_on(self._view))

    def show_pages(self, groups: PageGroups[Any], cell_of: Callable[[Page[Any]], Cell]) -> None:
        """List these pages. `cell_of` gives a page's row in the list."""
        self._pages = {page.name: page for pages in groups.values() for page in pages}
        cells = {name: cell_of(page) for name, page in self._pages.items()}
        if list(cells.items()) != list(self._cells.items()):
            self._cells = cells
            self._rows.show(tuple(cells))
            self._nav.show_headings({pages[0].name: heading for heading, pages in groups.items() if pages})
            first_page, self._first_page = self._first_page, ""
            self._nav.select(first_page)
            self._show_selected()

    def _show_selected(self) -> None:
        page = self.page
        if page is None:
            return
        if page.name not in self._views:
            self._views[page.name] = built_inside(self._stack, lambda: self._create(page))
        view = self._views[page.name]
        if self._stack.page is view:
            return
        if not self._nav.hasFocus():
            announce(self._stack, f"{page.title} page", "page")
        self._stack.show_page(view, self._turned)
        if owner := self._stack.parentWidget():
            owner.setFocusProxy(view)

    @property
    def _view(self) -> QWidget:
        return self._stack.page or self._stack

    @property
    def page(self) -> Page[Any] | None:
        """The open page, or None before the list is filled."""
        return self._pages.get(self._nav.current or "")

    @property
    def page_name(self) -> str:
        return self._nav.current or self._first_page

    def go(self, name: str) -> QWidget:
        """Open the named page and return its view. Before the list is filled, this chooses the page to start on."""
        if name and not self._cells:
            self._first_page = name
        self._nav.select(name)
        return self._view

    def neighbour(self, step: int) -> str | None:
        """Return the name of the page that is `step` rows below the open page, if there is such a page."""
        names = tuple(self._cells)
        place = names.index(self._nav.current) + step if self._nav.current else -1
        return names[place] if 0 <= place < len(names) else None

    def turn(self, step: int) -> None:
        """Open the next page if `step` is 1, or the previous page if it is -1."""
        if name := self.neighbour(step):
            focus_on(self.go(name))
