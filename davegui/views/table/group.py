"""One action for all the selected members of a Table, and one summary of what came of it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from davegui.models.documents.crowd import Crowd
from davegui.models.documents.document import Source
from davegui.models.rolling.actions import actions_of
from davegui.models.session import Session, today
from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.basics.words import count
from davegui.rules.building import advancement
from davegui.rules.character import figures
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table
from davegui.rules.play import changes, pools, scene
from davegui.views.binding.form import Form, embed
from davegui.views.binding.idle import when_idle
from davegui.views.binding.view import View
from davegui.views.character.conditions import ConditionsPanel
from davegui.views.character.report import ReportPanel
from davegui.views.character.time import TimePanel
from davegui.views.widgets.controls import on_click
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.number_edit import NumberEdit


def for_whom(cast: Sequence[Character]) -> str:
    if not cast:
        return "Select members above: Ctrl or Shift for more, Ctrl+A for all"
    return f"For {cast[0].title if len(cast) == 1 else count(len(cast), 'member')}"


class GroupForm(Form):
    file = "table/group"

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
    report_slot: QWidget


class GroupPage(View[Table, GroupForm]):
    def __init__(self, doc: Source[Table], session: Session, crowd: Crowd) -> None:
        super().__init__(GroupForm, doc, session)
        ui = self.ui
        self._crowd = crowd
        self._actions = actions_of(doc.root, session.roller, "group")
        self.report = embed(ui.report_slot, ReportPanel, doc, session, self._actions, self._crowd)
        self.time = embed(ui.time_slot, TimePanel, doc, session, self._crowd, self._actions)
        self.conditions = embed(ui.conditions_slot, ConditionsPanel, doc, session, self._crowd)
        for stat, button in zip(STATS, (ui.vigor, ui.agility, ui.smarts, ui.presence), strict=True):
            on_click(button, partial(self._roll, stat))
        on_click(ui.session, self._award_session)
        on_click(ui.award, self._award)
        on_click(
            ui.breather, lambda: self._actions.act(self._crowd, "Breather", scene.breather, changes.after_breather)
        )

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # Has their traits and effects worked out, or the first action for a large cast would pay for it.
        when_idle(self, map(figures.speed, self.doc.value.cast))

    def refresh(self) -> None:
        cast = self._crowd.characters()
        self.ui.who.setText(for_whom(cast))
        self.ui.controls.setEnabled(bool(cast))

    def follow_selection(self) -> None:
        for view in (self, self.report, self.conditions):
            view.invalidate()

    def _award_session(self) -> None:
        kept = self.doc.value.journal
        self._act("Award a game session", lambda character: advancement.award_session(character, today(), kept=kept))

    def _award(self) -> None:
        xp = self.ui.xp.value()
        reason = self.ui.reason.text().strip()
        self.ui.reason.clear()
        self._act("Award XP", lambda character: advancement.award(character, xp, reason, today()))

    def _roll(self, stat: Stat) -> None:
        self._actions.roll(self._crowd, stat.title(), lambda character: pools.stat_pool(character, stat))

    def _act(self, name: str, edit: Callable[[Character], Character]) -> None:
        self._actions.act(self._crowd, name, edit, changes.describe)
