"""The editor for a Director's Table: the cast grid and the Director's tools, or one member in the character editor."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QSplitter,
    QStackedWidget,
    QWidget,
)

from davegui.models.app_context import AppContext
from davegui.models.documents.character_sources import CharacterGroup, group_at_seats, member_source
from davegui.models.documents.document import Source
from davegui.models.item_models.cast import COLUMNS, CastModel, states_text
from davegui.models.item_models.shared_fields import switch_fields
from davegui.rules.basics.rule_numbers import FLAVOUR_WORDS, Flavour
from davegui.rules.basics.stats import STATS
from davegui.rules.basics.values import put_at
from davegui.rules.basics.words import with_count
from davegui.rules.character.character import Character
from davegui.rules.directing import attendance, roster, table_setting
from davegui.rules.directing.table import (
    Encounter,
    Table,
    in_party,
    member_at,
    replace_member,
    set_allies,
    set_rules,
    with_unique_name,
)
from davegui.rules.exchange import at_table
from davegui.rules.play import clock, dice_pools
from davegui.views.binding.form import Form, embed
from davegui.views.binding.pages import Page
from davegui.views.binding.setting_banner import BannerSlot, offer_settings
from davegui.views.binding.view import Editor
from davegui.views.character.editor import CharacterEditor
from davegui.views.files import dialogs
from davegui.views.table import member_files
from davegui.views.theme import px
from davegui.views.widgets.combo import Combo
from davegui.views.widgets.controls import Standard, add_standard_keys, on_click, on_trigger
from davegui.views.widgets.elided_label import ElidedLabel
from davegui.views.widgets.grid_view import GridView
from davegui.views.widgets.heading import Heading
from davegui.views.widgets.tabs import TabPages

WIDTH_FOR_STATS = 900  # A narrower grid leaves out the Stats and Armor, so that XP and Money stay in view.
WIDTHS = {
    "rank": 80,
    "conditions": 120,
    "energy": 64,
    "spark": 46,
    "vigor": 42,
    "agility": 46,
    "smarts": 48,
    "armor": 46,
    "xp": 40,
    "rations": 52,
    "exhaustion": 72,
    "contamination": 94,
}


# The pages that the tabs of the form hold. Each is put into the form's slot of the same name.
PAGES: tuple[Page["TableEditor"], ...] = (
    Page("recruit", "table.add_members.AddMembersPage", extras=lambda editor: (editor._select_newest,)),
    Page("group", "table.group_actions.GroupPage", extras=lambda editor: (editor._selected_members,)),
    Page("loot", "table.loot.LootPage", extras=lambda editor: (editor._selected_members,)),
    Page("adventure", "table.adventure.AdventurePage", extras=lambda editor: (editor._run_encounter,)),
    Page("encounters", "table.encounters.EncountersPage", extras=lambda editor: (editor._run_encounter,)),
    Page("fight", "table.fight.FightPage", extras=lambda editor: (editor._players(), editor._open_member)),
    Page("journal", "character.journal.JournalPage", extras=lambda editor: (editor._players(),)),
)


class TableForm(Form):
    """The widgets and menu actions of the Table editor."""

    file = "table/editor"
    edits = (Table,)

    views: QStackedWidget
    overview: QWidget
    name: QLineEdit
    tally: ElidedLabel
    add_files: QPushButton
    send_back: QPushButton
    open: QPushButton
    more: QPushButton
    banner_slot: QWidget
    splitter: QSplitter
    grid: GridView[Character]
    tabs: TabPages
    cast_tab: QWidget
    tools: TabPages
    recruit_slot: QWidget
    loot_slot: QWidget
    adventure_slot: QWidget
    encounters_slot: QWidget
    journal_slot: QWidget
    group_slot: QWidget
    fight_slot: QWidget
    setting: Combo[str]
    trademark_items: QCheckBox
    survival: QCheckBox
    contamination: QCheckBox
    flavour: Combo[Flavour]
    notes_heading: Heading
    notes: QPlainTextEdit
    member: QWidget
    back: QPushButton
    member_slot: QWidget
    duplicate: QAction
    save_out: QAction
    merge: QAction
    ally: QAction
    present: QAction
    to_bestiary: QAction
    remove: QAction


class TableEditor(Editor[Table, TableForm]):
    """The editor for one Table. It shows the cast in a grid, and creates each other page when that is first opened."""

    def __init__(self, doc: Source[Table], context: AppContext) -> None:
        super().__init__(TableForm, doc, context, switch_fields(_switch_rule))
        ui = self.ui
        self.model = CastModel(doc, context.installed_settings.setting_of)
        self.builder: CharacterEditor | None = None
        self.pages: dict[str, Any] = {}  # the pages that have been opened so far, by name
        self._selected_members: CharacterGroup = group_at_seats(
            doc, lambda: [character.seat for character in ui.grid.selected]
        )
        self.banner = BannerSlot(
            ui.banner_slot, doc, context, table_setting.pending_updates, table_setting.update_from_setting
        )
        self._open_seat = 0
        self._shows_conditions_column = False
        # The seat that was last reported to the window, and whether that member was open in the character editor.
        self._reported_member = (0, False)
        ui.grid.attach(self.model)
        ui.grid.one_click = lambda column: COLUMNS[column] in STATS
        ui.grid.set_widths([WIDTHS.get(name, 56) for name in COLUMNS[1:]])
        ui.grid.on_sort(self.model.sort_by)
        ui.grid.on_pick(self._show_selection)
        ui.grid.on_trigger_cell(self._on_cell_activated)
        ui.splitter.setStretchFactor(0, 1)
        ui.splitter.setSizes([300, 260])
        ui.flavour.offer(FLAVOUR_WORDS.items())
        ui.setting.on_change(self._choose_setting)
        if doc.value.adventure and not doc.value.fight.has_begun:
            ui.tabs.setCurrentWidget(ui.adventure_slot)
        ui.tools.currentChanged.connect(self._create_open_page)
        ui.tabs.currentChanged.connect(self._create_open_page)
        self._create_open_page()
        ui.tabs.currentChanged.connect(self.invalidate)
        ui.tabs.currentChanged.connect(context.page_turned)
        ui.tabs.tabBarClicked.connect(self._focus_fight_page, Qt.ConnectionType.QueuedConnection)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._make_name_unique)
        on_click(ui.send_back, lambda: member_files.return_copies(self, context, doc))
        on_click(ui.add_files, self._choose_player_files)
        on_click(ui.open, ui.grid.with_current(lambda character: self._open_member(character.seat)))
        on_click(ui.back, lambda: self._open_member(0))
        self._make_menu()
        self.setFocusProxy(ui.grid)

    def _make_menu(self) -> None:
        """Connect the commands for the selected members, and add them to the More menu and the grid's context menu."""
        ui = self.ui
        on_trigger(ui.duplicate, ui.grid.with_current(self._duplicate))
        on_trigger(ui.save_out, ui.grid.with_current(partial(member_files.save_member, self, self.context, self.doc)))
        on_trigger(ui.merge, ui.grid.with_current(partial(member_files.merge_member, self, self.context, self.doc)))
        on_trigger(ui.ally, self._set_allies)
        on_trigger(ui.present, ui.grid.with_current(self._switch_presence))
        on_trigger(ui.to_bestiary, ui.grid.with_current(self._save_to_bestiary))
        on_trigger(ui.remove, self._remove)
        add_standard_keys(ui.remove, Standard.Delete)
        actions = [ui.duplicate, ui.ally, ui.present, ui.to_bestiary, ui.save_out, ui.merge, ui.remove]
        menu = QMenu(self)
        menu.addActions(actions)
        ui.more.setMenu(menu)
        ui.grid.addActions(actions)

    def _create_open_page(self) -> None:
        """Create the page whose tab is open, if this is the first visit to it."""
        for page in PAGES:
            slot = self.ui.widgets[f"{page.name}_slot"]
            if page.name not in self.pages and slot.isVisibleTo(self.ui.overview):
                self.pages[page.name] = embed(slot, page.create, self, self.doc, self.context)

    def _players(self) -> CharacterGroup:
        return group_at_seats(self.doc, lambda: [member.seat for member in attendance.present_players(self.doc.value)])

    def _run_encounter(self, encounter: Encounter) -> None:
        self.ui.tabs.setCurrentWidget(self.ui.fight_slot)
        self.pages["fight"].run(encounter)

    def _active_seat(self) -> int:
        """Return the seat of the member that the Dice panel is for, or 0 if there is none.

        That is the member in the character editor, or else the member who is selected on the Cast tab.
        """
        if self._open_seat:
            return self._open_seat
        current = self.ui.grid.current if self.ui.tabs.currentWidget() is self.ui.cast_tab else None
        return current.seat if current else 0

    def subject(self) -> Source[Character] | None:
        if self.builder:
            return self.builder.subject()
        seat = self._active_seat()
        return member_source(self.doc, seat) if seat else None

    def turn_page(self, step: int) -> None:
        if self.builder:
            self.builder.turn_page(step)
        else:
            tabs = self.ui.tabs
            tabs.setCurrentIndex((tabs.currentIndex() + step) % tabs.count())
            self._focus_fight_page()

    def _focus_fight_page(self) -> None:
        """Give the keys to the Fight page if it is open. Its buttons do not take the focus when they are clicked."""
        if self.ui.tabs.currentWidget() is self.ui.fight_slot:
            self.pages["fight"].setFocus()

    def page_name(self) -> str:
        return self.ui.tabs.currentWidget().objectName()

    def open_page(self, name: str) -> None:
        page = self.ui.widgets.get(name)
        if page is not None and self.ui.tabs.indexOf(page) >= 0:
            self.ui.tabs.setCurrentWidget(page)

    def take_files(self, paths: list[Path]) -> bool:
        """Add dropped files to the Table as players' files and return True, unless a member's editor is open."""
        if self.builder is None:
            self._add_player_files(paths)
        return self.builder is None

    def refresh(self) -> None:
        ui = self.ui
        table = self.doc.value
        if self._open_seat and not member_at(table, self._open_seat):
            self._open_member(0)
        self.banner.refresh()
        ui.flavour.setVisible(table.rules.contamination)
        offer_settings(ui.setting, self.context, table)
        if ui.tabs.currentWidget() is ui.cast_tab:
            self._show_cast()
        self._show_selection(by_user=False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (event.size().width() >= px(WIDTH_FOR_STATS)) != (event.oldSize().width() >= px(WIDTH_FOR_STATS)):
            self.invalidate()

    def _show_cast(self) -> None:
        """Reload the cast grid, and hide the columns that this Table does not need."""
        ui = self.ui
        table = self.doc.value
        self.model.load()
        # Once shown, the Conditions column stays, so that the other columns do not move under the mouse.
        self._shows_conditions_column = self._shows_conditions_column or any(map(states_text, table.cast))
        has_room = self.width() >= px(WIDTH_FOR_STATS)
        ui.grid.set_lines(2 if has_room else 1)
        for name, shown in (
            *((name, has_room) for name in (*STATS, "armor")),
            ("conditions", self._shows_conditions_column),
            ("rations", table.rules.survival),
            ("exhaustion", table.rules.survival),
            ("contamination", table.rules.contamination),
        ):
            ui.grid.setColumnHidden(COLUMNS.index(name), not shown)
        ui.tally.setText(f"{with_count(len(table.cast), 'member')} · {clock.time_text(table.hours)}")
        ui.send_back.setEnabled(any(at_table.has_player(table, member) for member in table.cast))

    def _show_selection(self, by_user: bool = True) -> None:
        """Update the buttons and pages that depend on which members are selected. A refresh passes `by_user=False`."""
        current = self.ui.grid.current
        self.ui.open.setEnabled(current is not None)
        self.ui.more.setEnabled(current is not None)
        self.ui.ally.setEnabled(current is not None and not current.is_player)
        self.ui.ally.setChecked(current is not None and in_party(self.doc.value, current))
        self.ui.present.setEnabled(bool(current and current.is_player and self.doc.value.journal.running))
        self.ui.present.setChecked(current is not None and current.seat not in self.doc.value.absent)
        selected_seat = current.seat if current else 0
        reported_seat, _ = self._reported_member
        if by_user or selected_seat != reported_seat:
            if "group" in self.pages:
                self.pages["group"].follow_selection()
            if "loot" in self.pages:
                self.pages["loot"].invalidate()
        self._report_active_member()

    def _report_active_member(self) -> None:
        """Tell the window which member is active, if that has changed."""
        active = (self._active_seat(), bool(self._open_seat))
        if active != self._reported_member:
            self._reported_member = active
            self.context.set_subject(self.subject())

    def _select_newest(self, number: int) -> None:
        """Select the last `number` members of the cast."""
        self.ui.grid.select(*(character.seat for character in self.doc.value.cast[-number:]))

    def _on_cell_activated(self, character: Character, column: int) -> None:
        """Roll the Stat in the activated cell, or open the member if the cell is not a Stat."""
        if (name := COLUMNS[column]) in STATS:
            self.context.roller.roll(dice_pools.stat_pool(character, name), member_source(self.doc, character.seat))
        else:
            self._open_member(character.seat)

    def _open_member(self, seat: int) -> None:
        """Open the member at `seat` in the character editor, or go back to the Table if `seat` is 0."""
        self._make_name_unique()
        self._open_seat = seat
        if self.builder:
            self.builder.hide()
            self.builder.deleteLater()
        self.builder = (
            embed(self.ui.member_slot, CharacterEditor, member_source(self.doc, seat), self.context) if seat else None
        )
        self.ui.views.setCurrentWidget(self.ui.member if seat else self.ui.overview)
        if self.builder:
            self.builder.setFocus()
        elif self.ui.grid.isVisible():
            self.ui.grid.setFocus()
        else:
            self.ui.tabs.setFocus()
        self._show_selection()

    def _make_name_unique(self) -> None:
        """Add a number to the open member's name if another member has the same name.

        A name is stored as it is typed, and may match another while half typed. So this runs only when the focus moves
        or the member's editor closes.
        """
        character = member_at(self.doc.value, self._open_seat)
        if character is None or not self.isActiveWindow():
            return
        renamed = with_unique_name(self.doc.value, character, character.seat)
        if renamed is not character:
            self.doc.apply(f"Number {character.title}", lambda table: replace_member(table, character.seat, renamed))
            self.context.message.emit(f"Another member is called {character.title}, so this one is {renamed.title}.")

    def _set_allies(self) -> None:
        """Make the selected members join or leave the party, to match the menu item's tick."""
        allied = self.ui.ally.isChecked()
        seats = [character.seat for character in self.ui.grid.selected]
        self.doc.apply(
            "Join the party" if allied else "Leave the party", lambda table: set_allies(table, seats, allied)
        )

    def _switch_presence(self, character: Character) -> None:
        has_arrived = character.seat in self.doc.value.absent
        name = f"{character.title} {'arrives' if has_arrived else 'goes home'}"
        self.doc.apply(name, lambda table: attendance.set_present(table, character.seat, has_arrived))

    def _save_to_bestiary(self, character: Character) -> None:
        member_files.save_to_bestiary(self, self.context, self.doc.value, character)

    def _duplicate(self, character: Character) -> None:
        self.doc.apply(f"Copy {character.title}", lambda table: roster.duplicate(table, character))

    def _remove(self) -> None:
        leaving = self.ui.grid.selected
        who = leaving[0].title if len(leaving) == 1 else with_count(len(leaving), "member")
        self.apply_removal(
            f"Remove {who}", lambda table: roster.remove(table, {character.seat for character in leaving})
        )

    def _choose_player_files(self) -> None:
        self._add_player_files(dialogs.ask_files(self, "Add players' files", self.context.preferences.recent))

    def _add_player_files(self, paths: list[Path]) -> None:
        if number := member_files.add_players_files(self, self.context, self.doc, paths):
            self.ui.tabs.setCurrentWidget(self.ui.cast_tab)
            self._select_newest(number)

    def _choose_setting(self, name: str) -> None:
        if setting := self.context.installed_settings.get(name):
            self.doc.apply(
                f"Move to the Setting {setting.name}", lambda table: table_setting.switch_setting(table, setting)
            )


def _switch_rule(table: Table, name: str, value: object) -> Table:
    """Return the Table with the optional rule `name` set to `value`."""
    return set_rules(table, put_at(table.rules, (name,), value))
