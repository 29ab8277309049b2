"""A rail of page names beside a stack of pages, each built on its first visit."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from davegui.models.item_models.rows import Cell, RowsModel
from davegui.views.binding.form import built_inside
from davegui.views.binding.tab_order import focus_on
from davegui.views.widgets.announcements import announce
from davegui.views.widgets.page_stack import PageStack
from davegui.views.widgets.rows_view import RowsView

K = TypeVar("K", bound=str)


class Pager(Generic[K]):
    def __init__(
        self,
        nav: RowsView[K],
        stack: PageStack,
        make: Callable[[K], QWidget],
        turned: Callable[[], None] = lambda: None,
    ) -> None:
        self._nav = nav
        self._stack = stack
        self._make = make
        self._turned = turned
        self._cells: Mapping[K, Cell] = {}
        self._rows: RowsModel[K] = RowsModel(lambda name: self._cells.get(name, Cell()))
        self._wanted = ""
        self._pages: dict[K, QWidget] = {}
        nav.attach(self._rows)
        nav.on_pick(self._show)
        nav.clicked.connect(lambda _: focus_on(self._page))

    def show_pages(self, cells: Mapping[K, Cell]) -> None:
        if cells != self._cells:
            self._cells = cells
            self._rows.show(tuple(cells))
            wanted, self._wanted = self._wanted, ""
            self._nav.select(wanted)
            self._show()

    def _show(self) -> None:
        if name := self._nav.current:
            if name not in self._pages:
                self._pages[name] = built_inside(self._stack, lambda: self._make(name))
            if self._stack.page is not self._pages[name] and not self._nav.hasFocus():
                announce(self._stack, f"{self._cells[name].text} page", "page")
            self._stack.show_page(self._pages[name])
            if owner := self._stack.parentWidget():
                owner.setFocusProxy(self._pages[name])
            self._turned()

    @property
    def _page(self) -> QWidget:
        return self._stack.page or self._stack

    @property
    def listed(self) -> tuple[K, ...]:
        return tuple(self._cells)

    @property
    def page_name(self) -> str:
        return self._nav.current or self._wanted

    def go(self, name: str) -> QWidget:
        """Before there are any pages, it names the one to start on."""
        if name and not self._cells:
            self._wanted = name
        self._nav.select(name)
        return self._page

    def neighbour(self, step: int) -> K | None:
        names = tuple(self._cells)
        place = names.index(self._nav.current) + step if self._nav.current else -1
        return names[place] if 0 <= place < len(names) else None

    def turn(self, step: int) -> None:
        if name := self.neighbour(step):
            focus_on(self.go(name))
