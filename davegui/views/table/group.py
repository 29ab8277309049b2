"""One action for all the selected members of a Table, and one summary of what came of it."""

from collections.abc import Callable
from functools import partial

from davegui.models.documents.crowd import seated
from davegui.models.documents.document import Source
from davegui.models.session import Session, today
from davegui.rules.basics.stats import STATS, Stat
from davegui.rules.basics.words import count
from davegui.rules.building import advancement
from davegui.rules.character.character import Character
from davegui.rules.directing.table import Table, member
from davegui.rules.play import changes, pools, trackers
from davegui.views.binding.controls import read
from davegui.views.binding.view import View
from davegui.views.character.report import SummaryPanel
from davegui.views.character.time import TimePanel


class GroupPage(View[Table]):
    form = "table/group"

    def __init__(self, doc: Source[Table], session: Session, selected: Callable[[], list[int]]) -> None:
        super().__init__(doc, session)
        ui, self._selected = self.ui, selected
        self._crowd = seated(doc, selected)
        self.summary = self.put(ui.summary_slot, SummaryPanel(doc, session, "group", self._crowd))
        self.time = self.put(ui.time_slot, TimePanel(doc, session, self._crowd, self.summary.model))
        self.on_click(**{stat: partial(self._roll, stat) for stat in STATS})
        self.on_click(
            session=lambda: self._act("Award a game session", lambda c: advancement.award_session(c, today())),
            award=lambda: self._act("Award XP", lambda c: advancement.award(c, read(ui.xp), "", today())),
            breather=lambda: self._act(
                "Breather", lambda c: trackers.breather(c) if trackers.recovers_naturally(c) else c
            ),
        )

    def refresh(self) -> None:
        seats = self._selected()
        only = member(self.doc.value, seats[0]) if len(seats) == 1 else None
        who = only.title if only else count(len(seats), "member")
        self.ui.who.setText(f"For {who}" if seats else "Select members above: Ctrl or Shift for more, Ctrl+A for all")
        self.ui.actions.setEnabled(bool(seats))

    def _roll(self, stat: Stat) -> None:
        self.summary.model.roll(self._crowd, stat.title(), lambda c: pools.stat_pool(c, stat))

    def _act(self, name: str, edit: Callable[[Character], Character]) -> None:
        self.summary.model.act(self._crowd, name, edit, changes.describe)
