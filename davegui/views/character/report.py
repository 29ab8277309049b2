"""Shows what an action did, with the Spark offers of the selected line."""

from functools import partial
from typing import TypeVar

from davegui.models.documents.crowd import Crowd
from davegui.models.documents.document import Source
from davegui.models.rolling.actions import Actions
from davegui.models.rolling.report import ReportLine
from davegui.models.session import Session
from davegui.rules.play import clock
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.rows_view import RowsView

T = TypeVar("T")


class ReportForm(Form):
    file = "character/report"

    lines: RowsView[ReportLine]
    offers: ButtonBar


class ReportPanel(View[T, ReportForm]):
    def __init__(self, doc: Source[T], session: Session, actions: Actions, crowd: Crowd | None = None) -> None:
        """With a `crowd`, it also shows the hazard rolls that they still owe."""
        super().__init__(ReportForm, doc, session)
        self._actions = actions
        self._crowd = crowd
        self.ui.lines.attach(actions.report)
        self.ui.lines.on_pick(self._show_offers)
        actions.updated.connect(self._updated)
        session.roller.rolled.connect(self.invalidate)

    def _updated(self) -> None:
        self.invalidate()
        waiting = self._actions.report.waiting()
        if waiting and self.ui.lines.current not in waiting:
            self.ui.lines.select(waiting[0])
        elif not waiting and self._actions.report.has_hazard_rolls:
            self.ui.lines.scrollToBottom()  # to the last of them, and what it all came to

    def refresh(self) -> None:
        if self._actions.is_busy:
            return
        if self._crowd:
            self._actions.resume(self._crowd)
        self._actions.report.load()
        self._show_offers()

    def _show_offers(self) -> None:
        line = self.ui.lines.current
        waiting = self._actions.report.waiting()
        crowd = self._crowd
        offers = self.session.roller.offer_buttons(line.roll) if line and line.roll else []
        if line and line in waiting:
            offers.append(("Accept the harm", partial(self._actions.accept, [line])))
        if waiting and waiting != [line]:
            offers.append((f"Accept all ({len(waiting)})", partial(self._actions.accept, waiting)))
        if crowd and not waiting and any(map(clock.is_behind, crowd.characters())):
            offers.append(("Roll the tests due", partial(self._actions.roll_due, crowd)))
        self.ui.offers.offer(offers)
