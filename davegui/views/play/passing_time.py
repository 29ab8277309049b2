"""Resting and passing time on the Play page, with the results shown in the roller."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import group_of_one
from davegui.models.documents.document import Source
from davegui.models.rolling.notice import Notice
from davegui.rules.basics.words import joined, sentence, with_count
from davegui.rules.character.character import Character, Place, TimeSpan
from davegui.rules.play import clock, conditions, outcomes
from davegui.views.binding.form import embed
from davegui.views.files.dialogs import pop_up_menu
from davegui.views.widgets.popover import Popover

if TYPE_CHECKING:
    from davegui.models.rolling.group_actions import GroupActions

_SLEEPING_PLACES: dict[Place, str] = {
    "settlement": "in a settlement",
    "safe-zone": "in a Safe Zone",
    "outside": "outside",
}
_ANYWHERE: dict[Place, str] = {"settlement": "for the night"}  # With no hazards, the place makes no difference.


class PassingTime(QObject):
    """The menus and forms that rest a character or move their clock. What they need is loaded on first use."""

    def __init__(self, page: QWidget, doc: Source[Character], context: AppContext) -> None:
        super().__init__(page)
        self._doc = doc
        self._context = context
        self._group = group_of_one(doc)

    @cached_property
    def _actions(self) -> "GroupActions":
        from davegui.models.rolling.group_actions import actions_of

        actions = actions_of(self._doc.root, self._context.roller, f"place {self._doc.place}")
        actions.updated.connect(self._report)
        return actions

    def show_rest_menu(self, button: QWidget) -> None:
        rules = self._doc.value.rules
        hours = max(1, rules.rest_hours)
        places = _SLEEPING_PLACES if rules.survival or rules.contamination else _ANYWHERE
        nights = [
            (f"Sleep {where} ({with_count(hours, 'hour')})", partial(self._sleep, TimeSpan(hours, place, "resting")))
            for place, where in places.items()
        ]
        pop_up_menu(button, [("Take a breather, which ends the scene", self._take_breather), *nights])

    def _take_breather(self) -> None:
        before = self._doc.value
        self._doc.apply("Take a breather", conditions.take_breather)
        outcome = f"The scene is over. {sentence(outcomes.after_breather(before, self._doc.value))}"
        self._context.roller.report(Notice(self._doc, "A breather", outcome, art="lungs", tone="good"))

    def _sleep(self, span: TimeSpan) -> None:
        self._actions.act(self._group, "Sleep for the night", partial(clock.pass_time, span=span), outcomes.after_time)

    def _report(self) -> None:
        """Show what the time did, once no test is waiting for dice or for a decision. A refusal has no lines."""
        report, roller = self._actions.report, self._context.roller
        summaries = [line.text for line in report.lines if line.roll is None]
        if report.lines and self._doc.exists and not (report.waiting() or roller.request):
            passed = sum(line.roll is not None and not line.went_badly for line in report.lines)
            tests = f"{with_count(passed, 'test')} passed" if passed else ""
            outcome = joined(" · ", *summaries[-1:], tests) or "The test is settled"
            title = clock.time_text(self._doc.value.play.hours)
            roller.report(Notice(self._doc, title, sentence(outcome), art="night-sleep"))

    def show_waiting_test(self) -> None:
        """Show the test that holds up the clock, and roll it first if it has not been rolled."""
        self._actions.resume(self._group)
        self._actions.report.prune()
        if (waiting := self._actions.report.waiting()) and waiting[0].roll:
            self._context.roller.show(waiting[0].roll)
        else:
            self._actions.roll_due(self._group)

    def show_clock(self, button: QWidget) -> None:
        from davegui.views.character.game_clock import TimePanel

        popover = Popover(button)
        panel = embed(popover, TimePanel, self._doc, self._context, self._group, self._actions)
        panel.passed.connect(popover.close)
        self._add_hazards(popover)
        popover.open(panel.ui.amount)

    def show_hazards(self, anchor: QWidget) -> None:
        popover = Popover(anchor)
        popover.open(self._add_hazards(popover))

    def _add_hazards(self, popover: Popover) -> QWidget:
        from davegui.views.play.hazards import HazardsPanel

        panel = embed(popover, HazardsPanel, self._doc, self._context)
        panel.ui.restorative.clicked.connect(popover.close)
        return panel.ui.points if self._doc.value.rules.contamination else panel.ui.rations
