"""The short form that makes a Co-Star or an Extra for the Table, or a dozen."""

from msgspec.structs import replace
from PySide6.QtCore import Signal

from davegui.models.document import Source
from davegui.models.session import Session
from davegui.rules import creation, equipment, generate, table
from davegui.rules.character import Character
from davegui.rules.setting import Setting, find, offered
from davegui.rules.stats import STATS, Stats
from davegui.rules.table import Table
from davegui.views.controls import fill, listen, read
from davegui.views.view import View


class RecruitPage(View[Table]):
    form = "recruit"
    added = Signal(int)

    def __init__(self, doc: Source[Table], session: Session) -> None:
        super().__init__(doc, session)
        for name in (*STATS, "rank"):
            listen(getattr(self.ui, name), self._show_points)
        self.on_click(add=lambda: self._add(False), random=lambda: self._add(True))

    @property
    def _setting(self) -> Setting:
        return self.session.setting(self.doc.value.setting)

    def refresh(self) -> None:
        shop, rules = offered(self._setting, "gear"), self.doc.value.rules
        for kind in ("weapon", "armor"):
            wares = [(name, f"{i.name}: {equipment.summary(rules, i)}") for name, i in shop.items() if i.kind == kind]
            fill(getattr(self.ui, kind), [("", "None"), *wares])
        self._show_points()

    def _written(self) -> Character:
        ui = self.ui
        wares = (find(self._setting, "gear", read(combo) or "") for combo in (ui.weapon, ui.armor))
        return replace(
            creation.new_character(self._setting),
            name=read(ui.name).strip(),
            concept=read(ui.concept).strip(),
            rank=read(ui.rank),
            directors=read(ui.rank) == "star",
            stats=Stats(*(read(getattr(ui, stat)) for stat in STATS)),
            gear=tuple(replace(item, base=item.name) for item in wares if item),
            rules=self.doc.value.rules,
        )

    def _show_points(self) -> None:
        left = creation.points_left(self._written())
        self.ui.points.setText(f"Points left: {left}" if left >= 0 else f"{-left} over the rank's points")

    def _add(self, at_random: bool) -> None:
        number, c = read(self.ui.copies), self._written()

        def add(t: Table) -> Table:
            if at_random:
                made = generate.finish(c, self._setting, self.session.rng)
                made = made if c.name or number == 1 else replace(made, name=made.concept)
            else:
                made = replace(c, name=c.name or c.concept or c.rank.title())
            return table.add(t, table.copies(t, made, number) if number > 1 else [made])

        if self.doc.apply("Add to the cast", add):
            self.added.emit(number)
