"""The bases of every controller: a form that refreshes only while it can be seen, and one that shows a value."""

from collections.abc import Callable, Iterable, Mapping
from itertools import takewhile
from pathlib import Path
from typing import Any, Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from davegui.models.app_context import AppContext
from davegui.models.background import BackgroundWork
from davegui.models.documents.document import Source
from davegui.models.item_models.fields import Field
from davegui.rules.character.character import Character
from davegui.rules.setting.setting import Setting
from davegui.views.binding.binder import Binder
from davegui.views.binding.form import Form, take_pending_parent
from davegui.views.binding.glossary_links import connect_terms
from davegui.views.binding.pages import SidePanelKind
from davegui.views.widgets.number_edit import NumberEdit
from davegui.views.widgets.rows_view import RowsView

T = TypeVar("T")
F = TypeVar("F", bound=Form, covariant=True)

PAINT_MS = 50  # Time enough for a page to be painted.


class Panel(QWidget, Generic[F]):
    def __init__(self, form: type[F], context: AppContext) -> None:
        super().__init__(take_pending_parent())
        self.context = context
        self._stale = True
        self.ui = form(self)
        context.changed.connect(self.invalidate)
        connect_terms(self.ui, context)
        for widget in self.ui.widgets.values():
            if isinstance(widget, NumberEdit | RowsView):
                widget.told.connect(context.told)

    def refresh(self) -> None:
        """Bring the form up to date."""

    def invalidate(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self._update()

    def _update(self) -> None:
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._stale = False
            self._update()


class View(Panel[F], Generic[T, F]):
    def __init__(
        self,
        form: type[F],
        doc: Source[T],
        context: AppContext,
        computed: Mapping[str, Field[Any, Any]] | None = None,
        fields_of: Source[Any] | None = None,
    ) -> None:
        """The form's fields are those of `doc`, unless `fields_of` is some part of it, such as the selected row."""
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
        """For an edit that takes away something that somebody wrote: it is never done in silence."""
        before = self.doc.root.value
        if self.doc.apply(name, edit) and self.doc.root.value is not before:
            self.context.told.emit(f"{name}: done. Undo takes it back.")


class Editor(View[T, F]):
    """What fills a tab, and what the window may ask of it."""

    def subject(self) -> Source[Character] | None:
        """The character whom the dice and the Help are for."""
        return None

    def character_on_show(self) -> Source[Character] | None:
        """The character whose own pages are in front."""
        return None

    def side_panel(self) -> SidePanelKind | None:
        """Return the side panel that helps the open page, if any does."""
        return None

    def turn_page(self, step: int) -> None:
        """Go to the next page or the one before, if there are pages."""

    def page_name(self) -> str:
        return ""

    def open_page(self, name: str) -> None:
        """`name` is what `page_name` gave, perhaps in an earlier run. One that is not known changes nothing."""

    def take_files(self, paths: list[Path]) -> bool:
        """True if files that are dropped here mean something other than "open these"."""
        return False


def on_first_visit(tabs: QTabWidget, makers: Mapping[QWidget, Callable[[], object]]) -> None:
    """Build a tab's contents only when it is first opened."""
    waiting = dict(makers)

    def visit(_: int = 0) -> None:
        if make := waiting.pop(tabs.currentWidget(), None):
            make()

    tabs.currentChanged.connect(visit)
    visit()


def when_idle(page: QWidget, steps: Iterable[object]) -> None:
    """Do work ahead of need, once the page has been painted and for as long as it is on show."""
    work = BackgroundWork(page)
    work.finished.connect(work.deleteLater)
    work.start(takewhile(lambda _: page.isVisible(), steps), PAINT_MS)
