"""The Director's Table: the cast grid over the Director's tools, or one member in the full builder."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from davegui.models.documents.crowd import member
from davegui.models.documents.document import Source
from davegui.models.items.cast import COLUMNS, CastModel
from davegui.models.session import Session
from davegui.rules.basics.stats import STATS
from davegui.rules.basics.values import key
from davegui.rules.basics.words import count
from davegui.rules.character.character import Character
from davegui.rules.directing import campaign, roster, table
from davegui.rules.directing.table import Table
from davegui.rules.play import clock, pools
from davegui.views.binding import controls
from davegui.views.binding.setting_banner import BannerSlot
from davegui.views.binding.switches import switch_fields
from davegui.views.binding.view import View
from davegui.views.character.builder import Builder
from davegui.views.files import dialogs, files
from davegui.views.table import files as table_files
from davegui.views.table.fight import FightPage
from davegui.views.table.group import GroupPage
from davegui.views.table.recruit import RecruitPage

WIDTHS = {
    "rank": 84,
    "vigor": 42,
    "agility": 48,
    "smarts": 48,
    "armor": 46,
    "spark": 48,
    "rations": 50,
    "energy": 68,
    "exhaustion": 72,
    "contamination": 94,
}
HAZARD_COLUMNS = {"rations": "survival", "exhaustion": "survival", "contamination": "contamination"}


class TableView(View[Table]):
    form = "table/editor"

    def __init__(self, doc: Source[Table], session: Session) -> None:
        switches = switch_fields(lambda t, name, new: table.set_rules(t, replace(t.rules, **{name: new})))
        super().__init__(doc, session, switches)
        ui, self.model = self.ui, CastModel(doc)
        self.builder: Builder | None = None
        self.group: GroupPage | None = None
        self.banner = BannerSlot(self, campaign.differences, campaign.take_setting)
        self._open_seat = 0
        self._front = (0, False)
        ui.grid.attach(self.model)
        ui.grid.setSelectionMode(ui.grid.SelectionMode.ExtendedSelection)
        ui.grid.one_click = lambda column: COLUMNS[column] in STATS
        for column, name in enumerate(COLUMNS[1:], 1):
            ui.grid.setColumnWidth(column, WIDTHS.get(name, 56))
        ui.grid.picked.connect(self._show_selection)
        ui.grid.triggered.connect(self._triggered)
        ui.splitter.setStretchFactor(0, 1)
        ui.splitter.setSizes([300, 300])
        controls.listen(ui.setting, self._choose_setting)
        self.on_first_visit(
            ui.tabs,
            {ui.recruit_slot: self._make_recruit, ui.group_slot: self._make_group, ui.fight_slot: self._make_fight},
        )
        self.on_click(
            add_files=lambda: self.bring_in(dialogs.ask_files(self, "Add players' files", session.preferences.recent)),
            open=lambda: self.open_member(ui.grid.current.seat),
            back=lambda: self.open_member(0),
        )
        self._make_menu()
        self.setFocusProxy(ui.grid)

    def _make_menu(self) -> None:
        ui, doc, session = self.ui, self.doc, self.session
        menu = QMenu(self)
        for action, slot in (
            (ui.duplicate, lambda c: doc.apply(f"Copy {c.title}", lambda t: table.add(t, roster.copies(t, c, 1)))),
            (ui.save_out, lambda c: files.save_copy(self, session, table.alone(c))),
            (ui.replace, lambda c: table_files.replace_member(self, session, doc, c)),
            (ui.remove, lambda _: doc.apply("Remove from the Table", lambda t: roster.remove(t, set(self.seats())))),
        ):
            action.triggered.connect(lambda _=False, slot=slot: ui.grid.current and slot(ui.grid.current))
            menu.addAction(action)
        ui.more.setMenu(menu)
        ui.remove.setShortcut(Qt.Key.Key_Delete)
        ui.remove.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        ui.grid.addActions(menu.actions())
        ui.grid.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def _make_recruit(self) -> None:
        self.recruit = self.put(self.ui.recruit_slot, RecruitPage(self.doc, self.session))
        self.recruit.added.connect(self._select_newest)

    def _make_group(self) -> None:
        self.group = self.put(self.ui.group_slot, GroupPage(self.doc, self.session, self.seats))

    def _make_fight(self) -> None:
        self.fight = self.put(self.ui.fight_slot, FightPage(self.doc, self.session))
        self.fight.attacker_chosen.connect(self._select_one)

    def seats(self) -> list[int]:
        return [c.seat for c in self.ui.grid.selected]

    @property
    def _front_seat(self) -> int:
        """Of the member in the builder, or else the selected one; 0 for nobody."""
        current = self.ui.grid.current
        return self._open_seat or (current.seat if current else 0)

    @property
    def subject(self) -> Source[Character] | None:
        seat = self._front_seat
        return member(self.doc, lambda: seat) if seat else None

    def refresh(self) -> None:
        ui, t = self.ui, self.doc.value
        if self._open_seat and not table.member(t, self._open_seat):
            self.open_member(0)
        self.model.show(t.cast)
        for name, rule in HAZARD_COLUMNS.items():
            ui.grid.setColumnHidden(COLUMNS.index(name), not getattr(t.rules, rule))
        ui.tally.setText(f"{count(len(t.cast), 'member')} · {clock.time_of(t.hours)}")
        ui.flavour.setVisible(t.rules.contamination)
        controls.fill(ui.setting, self.session.setting_options(t.setting), key(t.setting))
        self.banner.refresh()
        self._show_selection(False)

    def _show_selection(self, by_hand: bool = True) -> None:
        current = self.ui.grid.current
        self.ui.open.setEnabled(current is not None)
        self.ui.more.setEnabled(current is not None)
        if self.group and (by_hand or self._front[0] != (current.seat if current else 0)):
            self.group.invalidate()
            self.group.summary.invalidate()
        if self._front != (front := (self._front_seat, bool(self._open_seat))):
            self._front = front
            self.session.set_subject(self.subject)

    def _select_one(self, seat: int) -> None:
        self.ui.grid.select(seat)

    def _select_newest(self, number: int) -> None:
        self.ui.grid.select(*(c.seat for c in self.doc.value.cast[-number:]))

    def _triggered(self, c: Character, column: int) -> None:
        if (name := COLUMNS[column]) in STATS:
            self.session.roller.roll(pools.stat_pool(c, name), member(self.doc, lambda: c.seat))
        else:
            self.open_member(c.seat)

    def open_member(self, seat: int) -> None:
        """0 goes back to the grid."""
        self._open_seat = seat
        if self.builder:
            self.builder.hide()
            self.builder.deleteLater()
        self.builder = None
        if seat:
            self.builder = self.put(self.ui.member_slot, Builder(member(self.doc, lambda: seat), self.session))
        self.ui.views.setCurrentWidget(self.ui.member if seat else self.ui.overview)
        self._show_selection()

    def bring_in(self, paths: list[Path]) -> None:
        if number := table_files.bring_in(self, self.session, self.doc, paths):
            self._select_newest(number)

    def _choose_setting(self) -> None:
        if setting := self.session.library.get(controls.read(self.ui.setting)):
            self.doc.apply(f"Move to the Setting {setting.name}", lambda t: campaign.move_to(t, setting))
