"""A rail of page names beside a stack of pages, each built on its first visit."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QStackedWidget, QWidget

from davegui.models.items.rows import Cell, RowsModel
from davegui.views.widgets.rows_view import RowsView


class Pager:
    def __init__(
        self, nav: RowsView, stack: QStackedWidget, make: Callable[[str], QWidget], turned: Callable[[], None]
    ) -> None:
        self._nav, self._stack, self._make, self._turned = nav, stack, make, turned
        self._cells: Mapping[str, Cell] = {}
        self._rows: RowsModel[str] = RowsModel(lambda name: self._cells.get(name, Cell()))
        self.pages: dict[str, QWidget] = {}
        nav.attach(self._rows)
        nav.picked.connect(self._show)
        nav.clicked.connect(lambda _: stack.currentWidget().setFocus())

    def show_pages(self, cells: Mapping[str, Cell]) -> None:
        if cells != self._cells:
            self._cells = cells
            self._rows.show(tuple(cells))
            self._show()

    def _show(self) -> None:
        if name := self._nav.current:
            if name not in self.pages:
                self.pages[name] = self._make(name)
                self._stack.addWidget(self.pages[name])
            self._stack.setCurrentWidget(self.pages[name])
            if owner := self._stack.parentWidget():
                owner.setFocusProxy(self.pages[name])
            self._turned()

    def go(self, name: str) -> QWidget:
        self._nav.select(name)
        return self._stack.currentWidget()

    def neighbour(self, step: int) -> str | None:
        names = tuple(self._cells)
        place = names.index(self._nav.current) + step if self._nav.current else -1
        return names[place] if 0 <= place < len(names) else None

    def turn(self, step: int) -> None:
        if name := self.neighbour(step):
            self.go(name)
