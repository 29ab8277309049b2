"""Panel, the base class of every controller that is made from a form."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any, Generic, Literal, TypeVar, cast

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from davegui.models.app_context import AppContext
from davegui.models.background import PAINT_MS, BackgroundWork
from davegui.views.binding.form import Form, take_pending_parent
from davegui.views.binding.glossary_links import connect_terms

F = TypeVar("F", bound=Form, covariant=True)
SidePanelKind = Literal["sheet", "dice"]

ROOMY = 1060  # the least width of a window that has its page and the side panel side by side


class Panel(QWidget, Generic[F]):
    """A widget made from a form. It refreshes only while it is visible, and catches up when it is shown."""

    def __init__(self, form: type[F], context: AppContext) -> None:
        super().__init__(take_pending_parent())
        self.context = context
        self._stale = True
        self.ui = form(self)
        context.changed.connect(self.invalidate)
        connect_terms(self.ui, context)
        for widget in self.ui.widgets.values():
            if hasattr(type(widget), "input_corrected"):  # PySide is slow to find that an object lacks an attribute.
                cast(Any, widget).input_corrected.connect(context.message)

    def refresh(self) -> None:
        """Bring the form up to date."""

    def invalidate(self) -> None:
        """Refresh now if the panel is visible, and otherwise when it is next shown."""
        self._stale = not self.isVisible()
        if not self._stale:
            self._update()

    def _update(self) -> None:
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._stale = False
            self._update()


def when_idle(page: QWidget, steps: Iterable[object]) -> None:
    """Do work ahead of need, once the page has been painted and for as long as it is on show."""
    work = BackgroundWork(page)
    work.finished.connect(work.deleteLater)
    work.start(takewhile(lambda _: page.isVisible(), steps), PAINT_MS)
