"""The Director's Table: the cast grid over the Director's tools, or one member in the full builder."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QCheckBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QSplitter,
    QStackedWidget,
    QTabWidget,
    QWidget,
)

from davegui.models.documents.crowd import member
from davegui.models.documents.document import Source
from davegui.models.items.cast import COLUMNS, CastModel
from davegui.models.items.switches import switch_fields
from davegui.models.session import Session
from davegui.rules.basics.numbers import FLAVOUR_WORDS, Flavour
from davegui.rules.basics.stats import STATS
from davegui.rules.basics.values import put_at
from davegui.rules.basics.words import count
from davegui.rules.character.character import Character
from davegui.rules.directing import campaign, roster, table
from davegui.rules.directing.table import Table
from davegui.rules.play import clock, pools
from davegui.views.binding.form import Form, embed
from davegui.views.binding.setting_banner import BannerSlot, offer_settings
from davegui.views.binding.view import Editor, on_first_visit
from davegui.views.character.builder import Builder
from davegui.views.files import dialogs, files
from davegui.views.table import files as table_files
from davegui.views.table.fight import FightPage
from davegui.views.table.group import GroupPage
from davegui.views.table.recruit import RecruitPage
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import on_click, on_trigger
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.rows_view import RowsView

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


class TableForm(Form):
    file = "table/editor"
    edits = (Table,)

    views: QStackedWidget
    overview: QWidget
    name: QLineEdit
    tally: ElidedLabel
    add_files: QPushButton
    open: QPushButton
    more: QPushButton
    banner_slot: QWidget
    splitter: QSplitter
    grid: RowsView[Character]
    tabs: QTabWidget
    recruit_slot: QWidget
    group_slot: QWidget
    fight_slot: QWidget
    setting: Combo[str]
    trademark_items: QCheckBox
    survival: QCheckBox
    contamination: QCheckBox
    flavour: Combo[Flavour]
    notes: QPlainTextEdit
    member: QWidget
    back: QPushButton
    member_slot: QWidget
    duplicate: QAction
    save_out: QAction
    replace: QAction
    remove: QAction


class TableEditor(Editor[Table, TableForm]):
    def __init__(self, doc: Source[Table], session: Session) -> None:
        super().__init__(TableForm, doc, session, switch_fields(_switch_rule))
        ui = self.ui
        self.model = CastModel(doc)
        self.builder: Builder | None = None
        self.group: GroupPage | None = None
        self.banner = BannerSlot(ui.banner_slot, doc, session, campaign.differences, campaign.take_setting)
        self._open_seat = 0
        self._front = (0, False)  # the seat that the window was last told of, and whether it is in the builder
        ui.grid.attach(self.model)
        ui.grid.one_click = lambda column: COLUMNS[column] in STATS
        ui.grid.set_widths([WIDTHS.get(name, 56) for name in COLUMNS[1:]])
        ui.grid.on_pick(self._show_selection)
        ui.grid.on_trigger_cell(self._triggered)
        ui.splitter.setStretchFactor(0, 1)
        ui.splitter.setSizes([300, 300])
        ui.flavour.offer(FLAVOUR_WORDS.items())
        ui.setting.on_change(self._choose_setting)
        on_first_visit(
            ui.tabs,
            {ui.recruit_slot: self._make_recruit, ui.group_slot: self._make_group, ui.fight_slot: self._make_fight},
        )
        on_click(
            ui.add_files,
            lambda: self._bring_in(dialogs.ask_files(self, "Add players' files", session.preferences.recent)),
        )
        on_click(ui.open, ui.grid.with_current(lambda c: self._open_member(c.seat)))
        on_click(ui.back, lambda: self._open_member(0))
        self._make_menu()
        self.setFocusProxy(ui.grid)

    def _make_menu(self) -> None:
        ui = self.ui
        on_trigger(ui.duplicate, ui.grid.with_current(self._copy))
        on_trigger(ui.save_out, ui.grid.with_current(lambda c: files.save_copy(self, self.session, table.alone(c))))
        on_trigger(ui.replace, ui.grid.with_current(partial(table_files.replace_member, self, self.session, self.doc)))
        on_trigger(ui.remove, self._remove)
        actions = [ui.duplicate, ui.save_out, ui.replace, ui.remove]
        menu = QMenu(self)
        menu.addActions(actions)
        ui.more.setMenu(menu)
        ui.grid.addActions(actions)

    def _make_recruit(self) -> None:
        self.recruit = embed(self.ui.recruit_slot, RecruitPage(self.doc, self.session, self._select_newest))

    def _make_group(self) -> None:
        self.group = embed(self.ui.group_slot, GroupPage(self.doc, self.session, self._seats))

    def _make_fight(self) -> None:
        self.fight = embed(self.ui.fight_slot, FightPage(self.doc, self.session, self.ui.grid.select))

    def _seats(self) -> list[int]:
        return [c.seat for c in self.ui.grid.selected]

    def _front_seat(self) -> int:
        """Of the member in the builder, or else the selected one; 0 for nobody."""
        current = self.ui.grid.current
        return self._open_seat or (current.seat if current else 0)

    def subject(self) -> Source[Character] | None:
        seat = self._front_seat()
        return member(self.doc, seat) if seat else None

    def character_on_show(self) -> Source[Character] | None:
        return self.builder.doc if self.builder else None

    def turn_page(self, step: int) -> None:
        if self.builder:
            self.builder.turn_page(step)

    def page_name(self) -> str:
        return self.ui.tabs.currentWidget().objectName()

    def open_page(self, name: str) -> None:
        if self.ui.tabs.indexOf(page := self.ui.widgets.get(name, self)) >= 0:
            self.ui.tabs.setCurrentWidget(page)

    def take_files(self, paths: list[Path]) -> bool:
        if self.builder is None:
            self._bring_in(paths)
        return self.builder is None

    def refresh(self) -> None:
        ui = self.ui
        t = self.doc.value
        if self._open_seat and not table.member(t, self._open_seat):
            self._open_member(0)
        self.model.show(t.cast)
        for name, shown in (
            ("rations", t.rules.survival),
            ("exhaustion", t.rules.survival),
            ("contamination", t.rules.contamination),
        ):
            ui.grid.setColumnHidden(COLUMNS.index(name), not shown)
        ui.tally.setText(f"{count(len(t.cast), 'member')} · {clock.time_of(t.hours)}")
        ui.flavour.setVisible(t.rules.contamination)
        offer_settings(ui.setting, self.session, t)
        self.banner.refresh()
        self._show_selection(by_hand=False)

    def _show_selection(self, by_hand: bool = True) -> None:
        current = self.ui.grid.current
        self.ui.open.setEnabled(current is not None)
        self.ui.more.setEnabled(current is not None)
        if self.group and (by_hand or self._front[0] != (current.seat if current else 0)):
            self.group.invalidate()
            self.group.report.invalidate()
        if self._front != (front := (self._front_seat(), bool(self._open_seat))):
            self._front = front
            self.session.set_subject(self.subject())

    def _select_newest(self, number: int) -> None:
        self.ui.grid.select(*(c.seat for c in self.doc.value.cast[-number:]))

    def _triggered(self, c: Character, column: int) -> None:
        if (name := COLUMNS[column]) in STATS:
            self.session.roller.roll(pools.stat_pool(c, name), member(self.doc, c.seat))
        else:
            self._open_member(c.seat)

    def _open_member(self, seat: int) -> None:
        """0 goes back to the grid."""
        self._open_seat = seat
        if self.builder:
            self.builder.hide()
            self.builder.deleteLater()
        self.builder = embed(self.ui.member_slot, Builder(member(self.doc, seat), self.session)) if seat else None
        self.ui.views.setCurrentWidget(self.ui.member if seat else self.ui.overview)
        (self.builder or self.ui.grid).setFocus()
        self._show_selection()

    def _copy(self, c: Character) -> None:
        self.doc.apply(f"Copy {c.title}", lambda t: table.add(t, roster.copies(t, c, 1)))

    def _remove(self) -> None:
        leaving = self.ui.grid.selected
        who = leaving[0].title if len(leaving) == 1 else count(len(leaving), "member")
        self.discard(f"Remove {who}", lambda t: roster.remove(t, {c.seat for c in leaving}))

    def _bring_in(self, paths: list[Path]) -> None:
        if number := table_files.bring_in(self, self.session, self.doc, paths):
            self._select_newest(number)

    def _choose_setting(self, name: str) -> None:
        if setting := self.session.library.get(name):
            self.doc.apply(f"Move to the Setting {setting.name}", lambda t: campaign.move_to(t, setting))


def _switch_rule(t: Table, name: str, value: object) -> Table:
    return table.set_rules(t, put_at(t.rules, (name,), value))
