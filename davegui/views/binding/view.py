"""The base of every controller: a form that shows one value, and refreshes only while it can be seen."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from davegui.models.documents.document import Source
from davegui.models.items.fields import Field
from davegui.models.session import Session
from davegui.rules.setting.setting import Setting
from davegui.views.binding.controls import Binder
from davegui.views.binding.form import embed, load_form

T = TypeVar("T")
V = TypeVar("V", bound=QWidget)


class Panel(QWidget):
    form: str  # its file in ui/

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._stale = True
        self.ui = load_form(self.form, self)
        session.changed.connect(self.invalidate)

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

    def put(self, slot: QWidget, widget: V) -> V:
        embed(slot, widget)
        return widget

    def on_click(self, **slots: Callable[[], object]) -> None:
        """Connect the form's buttons by name."""
        for name, slot in slots.items():
            getattr(self.ui, name).clicked.connect(lambda _=False, slot=slot: slot())

    def on_first_visit(self, tabs: Any, makers: Mapping[QWidget, Callable[[], object]]) -> None:
        """Build a tab's contents only when it is first opened."""
        waiting = dict(makers)

        def visit(_: int = 0) -> None:
            if make := waiting.pop(tabs.currentWidget(), None):
                make()

        tabs.currentChanged.connect(visit)
        visit()


class View(Panel, Generic[T]):
    def __init__(
        self, doc: Source[T], session: Session, special: Mapping[str, Field] | None = None, fields: bool = True
    ) -> None:
        """Without `fields`, the form's fields belong to some other value, and the subclass binds them."""
        super().__init__(session)
        self.doc = doc
        self._shown: T | None = None
        self.binder = Binder(self, vars(self.ui).values() if fields else (), doc, special or {})
        doc.watch(self._changed)

    def _changed(self) -> None:
        if self.doc.value is not self._shown:
            self.invalidate()

    def _update(self) -> None:
        self._shown = None
        if self.doc.exists:
            self._shown = self.doc.value
            self.prepare()
            self.binder.model.sync()
            self.refresh()

    def its_setting(self) -> Setting:
        """The Setting of the character or Table on show."""
        return self.session.setting(getattr(self.doc.value, "setting", ""))

    def prepare(self) -> None:
        """Set the ranges and options that the fields need before they are given their values."""
