"""The base classes of the controllers that show a value: View and Editor."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtWidgets import QTabWidget, QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.document import Source
from davegui.models.item_models.fields import Field
from davegui.rules.character.character import Character
from davegui.rules.setting.setting import Setting
from davegui.views.binding.binder import Binder
from davegui.views.binding.form import Form
from davegui.views.binding.panel import F, Panel, SidePanelKind

T = TypeVar("T")


class View(Panel[F], Generic[T, F]):
    """A Panel that shows a value, and binds the form's fields to it."""

    def __init__(
        self,
        form: type[F],
        doc: Source[T],
        context: AppContext,
        computed: Mapping[str, Field[Any, Any]] | None = None,
        fields_of: Source[Any] | None = None,
    ) -> None:
        """Bind the form's fields to `doc`, or to `fields_of` if they edit a part of it, such as the selected row."""
        super().__init__(form, context)
        self.doc = doc
        self._shown: T | None = None
        self.binder = Binder(self, self.ui, fields_of or doc, computed or {})
        doc.watch(self._changed)

    def _changed(self) -> None:
        if self.doc.value is not self._shown:
            self.invalidate()

    def _update(self) -> None:
        self._shown = None
        if self.doc.exists:
            self._shown = self.doc.value
            self.refresh()
            self.binder.sync()  # last, since `refresh` sets the ranges and options that the fields need

    def setting(self: "View[Character, F]") -> Setting:
        return self.context.setting_of(self.doc.value)

    def focus_to_do(self) -> None:
        """Put the focus on what is still to do here."""
        self.setFocus()

    def apply_removal(self, name: str, edit: Callable[[T], T]) -> None:
        """Apply an edit that deletes something the user wrote, and tell the user that it can be undone."""
        before = self.doc.root.value
        if self.doc.apply(name, edit) and self.doc.root.value is not before:
            self.context.message.emit(f"Done. You can undo “{name}”.")


class Editor(View[T, F]):
    """A View that fills a tab. The window calls these methods to learn about the tab and to control it."""

    builder: "Editor[Character, Form] | None" = None  # The editor of a member or creature that is open in this tab.

    def subject(self) -> Source[Character] | None:
        """Return the character that the dice roller and the rules reference apply to."""
        return None

    def builder_on_show(self) -> "Editor[Character, Form] | None":
        """Return the editor of the character whose own pages are open, if there is one."""
        return self.builder.builder_on_show() if self.builder else None

    def side_panel(self) -> SidePanelKind | None:
        """Return the side panel that helps the open page, if any does."""
        return None

    def turn_page(self, step: int) -> None:
        """Go to the next page or the one before, if there are pages."""

    def page_name(self) -> str:
        return ""

    def open_page(self, name: str) -> None:
        """Open the page with a name that `page_name` returned, perhaps in an earlier run. Ignore an unknown name."""

    def take_files(self, paths: list[Path]) -> bool:
        """Handle dropped files and return True, or return False to let the window open them."""
        return False


def on_first_visit(tabs: QTabWidget, makers: Mapping[QWidget, Callable[[], object]]) -> None:
    """Build a tab's contents only when it is first opened."""
    waiting = dict(makers)

    def visit(_: int = 0) -> None:
        if make := waiting.pop(tabs.currentWidget(), None):
            make()

    tabs.currentChanged.connect(visit)
    visit()
