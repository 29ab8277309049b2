"""The short form that makes a Co-Star or an Extra for the Table, or a dozen."""

from PySide6.QtCore import Signal

from davegui.models.documents.document import Source
from davegui.models.session import Session
from davegui.rules.basics.stats import STATS, Stats
from davegui.rules.building import creation, equipment
from davegui.rules.character.character import Character
from davegui.rules.directing import roster
from davegui.rules.directing.table import Table
from davegui.rules.setting.setting import offered
from davegui.views.binding.controls import fill, listen, read
from davegui.views.binding.view import View


class RecruitPage(View[Table]):
    form = "table/recruit"
    added = Signal(int)

    def __init__(self, doc: Source[Table], session: Session) -> None:
        super().__init__(doc, session)
        for name in (*STATS, "rank"):
            listen(getattr(self.ui, name), self._show_points)
        self.on_click(add=lambda: self._add(False), random=lambda: self._add(True))

    def refresh(self) -> None:
        shop, rules = offered(self.its_setting(), "gear"), self.doc.value.rules
        for kind in ("weapon", "armor"):
            wares = [(name, f"{i.name}: {equipment.summary(rules, i)}") for name, i in shop.items() if i.kind == kind]
            fill(getattr(self.ui, kind), [("", "None"), *wares])
        self._show_points()

    def _written(self) -> Character:
        ui = self.ui
        stats, gear = Stats(*(read(getattr(ui, stat)) for stat in STATS)), (read(ui.weapon), read(ui.armor))
        return roster.sketch(
            self.doc.value, self.its_setting(), read(ui.name), read(ui.concept), read(ui.rank), stats, gear
        )

    def _show_points(self) -> None:
        left = creation.points_left(self._written())
        self.ui.points.setText(f"Points left: {left}" if left >= 0 else f"{-left} over the rank's points")

    def _add(self, at_random: bool) -> None:
        number, c = read(self.ui.copies), self._written()
        rng = self.session.rng if at_random else None
        if self.doc.apply("Add to the cast", lambda t: roster.enlist(t, self.its_setting(), c, number, rng)):
            self.added.emit(number)
