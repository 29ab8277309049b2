"""The Table page that rolls, awards XP or passes time for all of the selected members at once."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from davegui.models.app_context import AppContext, today
from davegui.models.documents.character_sources import CharacterGroup
from davegui.models.documents.document import Source
from davegui.models.rolling.group_actions import actions_of
from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.basics.words import with_count
from davegui.rules.building import advancement
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.play import conditions, outcomes
from davegui.views.binding.form import Form, embed
from davegui.views.binding.panel import when_idle
from davegui.views.binding.view import View
from davegui.views.character.conditions import ConditionsPanel
from davegui.views.character.game_clock import TimePanel
from davegui.views.character.report import ReportPanel
from davegui.views.table.player_rolls import PlayerRolls
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.number_edit import NumberEdit


def for_whom(members: Sequence[Character]) -> str:
    """Return a caption that says who is selected, or how to select members if nobody is."""
    if not members:
        return "Select members above. Hold Ctrl or Shift to select several, or press Ctrl+A for all"
    if len(members) == 1:
        return f"For {members[0].title}"
    return f"For {with_count(len(members), 'member')}"


class GroupForm(Form):
    """The widgets of the group actions page."""

    file = "table/group_actions"

    who: ElidedLabel
    controls: QWidget
    vigor: QPushButton
    agility: QPushButton
    smarts: QPushButton
    presence: QPushButton
    session: QPushButton
    xp: NumberEdit
    reason: QLineEdit
    award: QPushButton
    breather: QPushButton
    time_slot: QWidget
    conditions_slot: QWidget
    asking_slot: QWidget
    report_slot: QWidget


class GroupPage(View[Table, GroupForm]):
    """The page that applies one action to all of the selected members, and shows the results in one report."""

    def __init__(self, doc: Source[Table], context: AppContext, group: CharacterGroup) -> None:
        super().__init__(GroupForm, doc, context)
        ui = self.ui
        self._group = group
        self._actions = actions_of(doc.root, context.roller, "group")
        self.report = embed(ui.report_slot, ReportPanel, doc, context, self._actions, self._group)
        self.asking = embed(ui.asking_slot, PlayerRolls, doc, context, self._actions)
        self.asking.asked.connect(self.invalidate)
        self.time = embed(ui.time_slot, TimePanel, doc, context, self._group, self._actions)
        self.conditions = embed(ui.conditions_slot, ConditionsPanel, doc, context, self._group)
        for stat, button in zip(STATS, (ui.vigor, ui.agility, ui.smarts, ui.presence), strict=True):
            on_click(button, partial(self._roll, stat))
        on_click(ui.session, self._award_session)
        on_click(ui.award, self._award_bonus)
        on_click(ui.breather, self._take_breather)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # Cache every member's traits and effects now, so that the first action on a large cast is not slow.
        when_idle(self, map(figures.speed, self.doc.value.cast))

    def refresh(self) -> None:
        members = self._group.characters()
        self.ui.who.setText(for_whom(members))
        self.ui.controls.setEnabled(bool(members))
        self.ui.asking_slot.setVisible(self.asking.is_asking)

    def follow_selection(self) -> None:
        """Refresh the page and its panels after the selection in the cast grid has changed."""
        for view in (self, self.report, self.conditions):
            view.invalidate()

    def _award_session(self) -> None:
        journal = self.doc.value.journal
        self._apply_and_report(
            "Award a game session", lambda character: advancement.award_session_once(character, today(), kept=journal)
        )

    def _award_bonus(self) -> None:
        xp = self.ui.xp.value()
        reason = self.ui.reason.text().strip()
        self.ui.reason.clear()
        self._apply_and_report("Award XP", lambda character: advancement.award(character, xp, reason, today()))

    def _take_breather(self) -> None:
        self._actions.act(self._group, "Breather", conditions.take_breather, outcomes.after_breather)

    def _roll(self, stat: Stat) -> None:
        self.asking.ask_for_test(stat, [character.seat for character in self._group.characters()])

    def _apply_and_report(self, undo_name: str, edit: Callable[[Character], Character]) -> None:
        """Apply `edit` to each selected member, and list the changes in the report."""
        self._actions.act(self._group, undo_name, edit, outcomes.describe)
