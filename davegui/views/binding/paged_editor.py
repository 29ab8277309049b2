"""The base of an editor that has a sidebar with a list of pages."""

from collections.abc import Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from davegui.models.documents.document import Source
from davegui.models.item_models.rows import Cell
from davegui.views.binding.pages import Page, PageGroups, Pager
from davegui.views.binding.panel import F, SidePanelKind
from davegui.views.binding.view import Editor
from davegui.views.theme import px, tint_icon
from davegui.views.widgets.page_list import PageList
from davegui.views.widgets.page_stack import PageStack

T = TypeVar("T")

LEAST_WIDTH_FOR_WORDS = 860  # In a narrower editor, the sidebar shows only icons.
LEAST_HEIGHT_FOR_DETAILS = 700  # In a lower window, the sidebar has room only for its list and buttons.
WIDE_RAIL = 166
NARROW_RAIL = 54


class PagedEditor(Editor[T, F]):
    """An editor whose pages come from a table. Its sidebar shrinks to icons where the window is narrow.

    A subclass calls `set_pages` and `set_rail` when it is created, and `refresh_pages` whenever it refreshes.
    """

    def set_pages(self, table: PageGroups[Any], nav: PageList, stack: PageStack) -> None:
        """Give the editor its table of pages, and the two widgets that list them and show them."""
        self._page_table = table
        self.pager = Pager(nav, stack, self._create_page, self.on_page_turned)

    def set_rail(self, rail: QWidget, details: Sequence[QWidget], buttons: Sequence[QAbstractButton]) -> None:
        """Name the sidebar. Where room is short, its `details` are hidden and its `buttons` keep only their icons."""
        self._rail = rail
        self._rail_details = details
        self._captions = {button: button.text() for button in buttons}
        self.context.changed.connect(self._fit_rail)

    def refresh_pages(self) -> None:
        self.pager.show_pages(self.listed_pages(), self.page_cell)

    def listed_pages(self) -> PageGroups[Any]:
        """Return the pages that the sidebar lists now, in order."""
        return {
            heading: [page for page in pages if page.listed is None or page.listed(self)]
            for heading, pages in self._page_table.items()
        }

    def page_cell(self, page: Page[Any]) -> Cell:
        """Return a page's row in the sidebar. A subclass may add a badge."""
        return Cell(page.title, tone="muted", art=page.art)

    def source_for(self, page: Page[Any]) -> Source[T]:
        """Return the document that a page edits."""
        return self.doc

    def _create_page(self, page: Page[Any]) -> QWidget:
        return page.create(self, self.source_for(page), self.context)

    def on_page_turned(self) -> None:
        """Tell the window that another page is open, so that it can open the side panel that suits the page."""
        self.context.page_turned.emit()

    def side_panel(self) -> SidePanelKind | None:
        return self.pager.page.panel if self.pager.page else None

    def turn_page(self, step: int) -> None:
        self.pager.turn(step)

    def page_name(self) -> str:
        return self.pager.page_name

    def open_page(self, name: str) -> None:
        self.pager.go(name)

    def recaption(self, button: QAbstractButton, text: str) -> None:
        """Change the text of one of the sidebar's buttons."""
        self._captions[button] = text
        self._fit_rail()

    def minimumSizeHint(self) -> QSize:
        """Return the size with the narrow sidebar. Otherwise the editor would never get small enough to use it."""
        return super().minimumSizeHint() - QSize(self._rail.maximumWidth() - px(NARROW_RAIL), 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_rail()

    def _fit_rail(self) -> None:
        roomy = self.width() >= px(LEAST_WIDTH_FOR_WORDS)
        self._rail.setFixedWidth(px(WIDE_RAIL if roomy else NARROW_RAIL))
        for widget in self._rail_details:
            widget.setVisible(roomy and self.window().height() >= px(LEAST_HEIGHT_FOR_DETAILS))
        for button, text in self._captions.items():
            shown_text = text if roomy else ""
            if (button.text(), button.accessibleName()) != (shown_text, text):
                button.setAccessibleName(text)
                button.setToolTip(button.toolTip() or text)
                button.setText(shown_text)
                tint_icon(button)
