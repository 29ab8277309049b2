"""The panel that reports what an action did, such as passing time or rolling for a group."""

from functools import partial
from typing import TypeVar

from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import CharacterGroup
from davegui.models.documents.document import Source
from davegui.models.rolling.group_actions import GroupActions
from davegui.models.rolling.notice import Offer
from davegui.models.rolling.report import ReportLine
from davegui.rules.play import clock
from davegui.views.binding.form import Form
from davegui.views.binding.view import View
from davegui.views.widgets.button_bar import ButtonBar
from davegui.views.widgets.rows_view import RowsView

T = TypeVar("T")


class ReportForm(Form):
    """The widgets of the action report panel."""

    file = "character/report"

    lines: RowsView[ReportLine]
    offers: ButtonBar


class ReportPanel(View[T, ReportForm]):
    """A panel that lists an action's results, with buttons to spend Spark on the selected line or accept its harm."""

    def __init__(
        self, doc: Source[T], context: AppContext, actions: GroupActions, group: CharacterGroup | None = None
    ) -> None:
        """If `group` is given, the panel also shows the hazard rolls that those characters still have to make."""
        super().__init__(ReportForm, doc, context)
        self._actions = actions
        self._group = group
        self.ui.lines.attach(actions.report)
        self.ui.lines.on_pick(self._show_offers)
        actions.updated.connect(self._on_report_updated)
        context.roller.rolled.connect(self.invalidate)

    def _on_report_updated(self) -> None:
        """Refresh the panel, and select a line that waits for a decision if there is one."""
        self.invalidate()
        waiting = self._actions.report.waiting()
        if waiting and self.ui.lines.current not in waiting:
            self.ui.lines.select(waiting[0])
        elif not waiting and self._actions.report.has_hazard_rolls:
            self.ui.lines.scrollToBottom()  # show the last hazard roll and the overall result

    def refresh(self) -> None:
        if self._actions.is_busy:
            return
        if self._group:
            self._actions.resume(self._group)
        self._actions.report.load()
        self._show_offers()

    def _show_offers(self) -> None:
        """Show the buttons that spend Spark on the selected roll, accept harm, or roll the tests that are due."""
        line = self.ui.lines.current
        waiting = self._actions.report.waiting()
        group = self._group
        offers = self.context.roller.offer_buttons(line.roll) if line and line.roll else []
        if waiting and waiting != [line]:
            offers.append(Offer(f"Accept all ({len(waiting)})", partial(self._actions.accept, waiting)))
        if group and not waiting and any(map(clock.is_behind, group.characters())):
            offers.append(Offer("Roll the tests due", partial(self._actions.roll_due, group)))
        self.ui.offers.offer(offers)
