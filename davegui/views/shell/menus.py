"""Connects the window's menu items, and enables those that can be used."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from davegui.models import new_documents
from davegui.models.app_context import AppContext
from davegui.models.documents.document import Document, Source
from davegui.rules.basics.dice import Pool
from davegui.rules.basics.stats import HIGHEST_RATING
from davegui.rules.building import creation_lock
from davegui.rules.character.character import Character
from davegui.rules.play import dice_pools
from davegui.storage.formats import FileValue
from davegui.views.binding.panel import when_idle
from davegui.views.binding.tab_order import tab_stops
from davegui.views.character import commands
from davegui.views.files import dialogs, open_and_save, restore_version
from davegui.views.shell.open_tabs import OpenTabs
from davegui.views.shell.side_panel import SidePanel
from davegui.views.shell.window_form import WindowForm
from davegui.views.widgets.controls import (
    Command,
    Standard,
    add_items,
    add_standard_keys,
    escape_ampersands,
    on_trigger,
)

if TYPE_CHECKING:
    from davegui.views.shell.help import Reference

# The shortcut keys for a character's first rolls: the four Stats, Initiative, and then attacks and Knacks.
ROLL_KEYS = ("1", "2", "3", "4", "I", "5", "6", "7", "8", "9")


class Menus(QObject):
    """The controller of the window's menus. It connects each item, and enables only the items that can be used."""

    def __init__(self, window: QWidget, ui: WindowForm, context: AppContext, tabs: OpenTabs, panels: SidePanel) -> None:
        super().__init__(window)
        self._window = window
        self._ui = ui
        self._context = context
        self._tabs = tabs
        self._panels = panels
        self._with_doc = tabs.with_doc
        self.reference: Reference | None = None
        self._rolls = [self._ui.dice_menu.addAction("") for _ in ROLL_KEYS]
        self._add_keys()
        self._connect_file()
        self._connect_edit()
        self._connect_character()
        self._connect_dice()
        self._connect_view()
        on_trigger(self._ui.reference, self._show_reference)
        self._context.rule_wanted.connect(self._show_rule)
        self._context.save_wanted.connect(self._ui.save.trigger)
        self._context.print_wanted.connect(self._ui.print.trigger)
        self._context.export_wanted.connect(self._ui.export_pdf.trigger)
        on_trigger(self._ui.about, self._show_about)

    def _with_character(self, slot: Callable[[Source[Character], AppContext], object]) -> Command:
        return lambda: (doc := self._tabs.character_on_show) and slot(doc, self._context)

    def _add_keys(self) -> None:
        ui = self._ui
        for action, standard in (
            (ui.new_character, Standard.New),
            (ui.open, Standard.Open),
            (ui.save, Standard.Save),
            (ui.save_as, Standard.SaveAs),
            (ui.print, Standard.Print),
            (ui.close_tab, Standard.Close),
            (ui.quit, Standard.Quit),
            (ui.undo, Standard.Undo),
            (ui.redo, Standard.Redo),
            (ui.find, Standard.Find),
            (ui.start_page, Standard.AddTab),
            (ui.next_tab, Standard.NextChild),
            (ui.previous_tab, Standard.PreviousChild),
            (ui.zoom_out, Standard.ZoomOut),
            (ui.reference, Standard.HelpContents),
        ):
            add_standard_keys(action, standard)
        add_standard_keys(ui.zoom_in, Standard.ZoomIn, "Ctrl+=")

    def _connect_file(self) -> None:
        window = self._window
        ui = self._ui
        context = self._context
        on_trigger(ui.new_character, lambda: new_documents.character(context, self._tabs.setting_in_front(), "star"))
        on_trigger(ui.new_table, lambda: new_documents.table(context, self._tabs.setting_in_front()))
        on_trigger(ui.new_setting, lambda: new_documents.setting(context))
        on_trigger(ui.open, self._ask_and_open)
        on_trigger(ui.save, self._with_doc(lambda doc: open_and_save.save(window, context, doc)))
        on_trigger(ui.save_as, self._with_doc(lambda doc: open_and_save.save(window, context, doc, elsewhere=True)))
        on_trigger(ui.duplicate, self._with_doc(lambda doc: new_documents.duplicate(context, doc.value)))
        on_trigger(ui.export_pdf, lambda: self._panels.preview.export())
        on_trigger(ui.export_blank, lambda: self._panels.preview.export("blank"))
        on_trigger(ui.print, lambda: self._panels.preview.print())
        on_trigger(ui.close_tab, self._tabs.close)
        on_trigger(ui.quit, window.close)
        ui.recent_menu.aboutToShow.connect(self._list_recent)
        ui.file_menu.aboutToShow.connect(self._with_doc(self._prepare_versions))
        ui.versions_menu.aboutToShow.connect(self._list_versions)
        ui.share_menu.aboutToShow.connect(lambda: _refill(ui.share_menu, self._panels.preview.share_items()))

    def _connect_edit(self) -> None:
        ui = self._ui
        on_trigger(ui.undo, self._with_doc(lambda doc: doc.history.undo()))
        on_trigger(ui.redo, self._with_doc(lambda doc: doc.history.redo()))
        on_trigger(ui.find, self._find)

    def _connect_character(self) -> None:
        ui = self._ui
        on_trigger(ui.surprise, lambda: new_documents.surprise_in(self._context, self._tabs.setting_in_front(), "star"))
        on_trigger(ui.finish, self._with_character(commands.finish))
        on_trigger(ui.award_session, self._with_character(commands.award_session))
        on_trigger(ui.permission, self._with_character(lambda doc, _: commands.toggle_permission(doc)))
        on_trigger(ui.unlock, self._toggle_lock)
        ui.character_menu.aboutToShow.connect(self._show_locks)
        on_trigger(ui.next_page, lambda: self._turn_page(1))
        on_trigger(ui.previous_page, lambda: self._turn_page(-1))

    def _connect_dice(self) -> None:
        ui = self._ui
        context = self._context
        ui.tumble.setChecked(context.preferences.tumble)
        on_trigger(ui.roll_again, context.next_roll.roll)
        on_trigger(ui.copy_log, lambda: self._panels.show_dice_panel().copy_log())
        on_trigger(ui.real_dice, lambda: context.set_real_dice(not context.preferences.real_dice))
        on_trigger(ui.tumble, self._set_tumble)
        for number, action in enumerate(self._rolls):
            action.setMenuRole(QAction.MenuRole.NoRole)
            action.setShortcut(f"Ctrl+{ROLL_KEYS[number]}")
            on_trigger(action, partial(self._roll, number))
        ui.dice_menu.aboutToShow.connect(self._list_rolls)
        ui.dice_menu.aboutToHide.connect(self._enable_roll_shortcuts)

    def _connect_view(self) -> None:
        ui = self._ui
        on_trigger(ui.start_page, lambda: self._tabs.go_to(None))
        on_trigger(ui.next_tab, lambda: self._tabs.turn(1))
        on_trigger(ui.previous_tab, lambda: self._tabs.turn(-1))
        on_trigger(ui.side_panel, lambda: self._panels.set_preview_while_building(ui.side_panel.isChecked()))
        on_trigger(ui.show_sheet, self._panels.show_printout)
        on_trigger(ui.show_dice, self._panels.focus_dice)

    def refresh(self) -> None:
        ui = self._ui
        doc = self._tabs.doc
        for action in (ui.save, ui.save_as, ui.duplicate):
            action.setEnabled(doc is not None)
        for action in (ui.finish, ui.award_session):
            action.setEnabled(self._tabs.character_on_show is not None)
        ui.undo.setEnabled(bool(doc and doc.history.canUndo()))
        ui.redo.setEnabled(bool(doc and doc.history.canRedo()))
        ui.undo.setText(f"&Undo {escape_ampersands(doc.history.undoText() if doc else '')}".strip())
        ui.redo.setText(f"&Redo {escape_ampersands(doc.history.redoText() if doc else '')}".strip())

    def _toggle_lock(self) -> None:
        if builder := self._tabs.builder:
            builder.toggle_lock()

    def _show_locks(self) -> None:
        """Update the two items of the Character menu that lift a limit."""
        ui, builder = self._ui, self._tabs.builder
        ui.unlock.setEnabled(builder is not None and creation_lock.is_finished(builder.doc.value))
        ui.unlock.setChecked(builder is not None and builder.is_unlocked)
        ui.permission.setEnabled(builder is not None and not builder.is_creature)
        ui.permission.setChecked(builder is not None and builder.doc.value.permission)

    def _turn_page(self, step: int) -> None:
        if editor := self._tabs.editor:
            editor.turn_page(step)

    def _set_tumble(self) -> None:
        self._context.preferences.tumble = self._ui.tumble.isChecked()

    def _pools(self) -> Sequence[Pool]:
        character = self._context.character
        return dice_pools.every_pool(character) if character else []

    def _roll(self, number: int) -> None:
        choices = self._pools()
        digit = ROLL_KEYS[number]
        if number < len(choices):
            self._context.next_roll.roll_key(choices[number].key)
        elif not choices and digit.isdecimal() and int(digit) <= HIGHEST_RATING:
            self._context.next_roll.roll_any(int(digit))

    def _list_rolls(self) -> None:
        choices = self._pools()
        self._ui.real_dice.setChecked(self._context.preferences.real_dice)
        for number, action in enumerate(self._rolls):
            action.setVisible(number < len(choices))
            action.setText(escape_ampersands(choices[number].label) if number < len(choices) else "")

    def _enable_roll_shortcuts(self) -> None:
        """Make every roll item visible again, because a hidden item's shortcut does not work.

        The next character may have more rolls than this one.
        """
        for action in self._rolls:
            action.setVisible(True)

    def _ask_and_open(self) -> None:
        self._tabs.open_files(dialogs.ask_files(self._window, "Open", self._context.preferences.recent))

    def _prepare_versions(self, doc: Document[FileValue]) -> None:
        """Describe the saved versions while the File menu is open, so that their submenu opens quickly."""
        when_idle(self._ui.file_menu, restore_version.version_lines(doc))

    def _list_recent(self) -> None:
        paths = map(Path, self._context.preferences.recent)
        _refill(self._ui.recent_menu, [(path.name, partial(self._tabs.open_files, [path])) for path in paths])

    def _list_versions(self) -> None:
        doc = self._tabs.doc
        _refill(self._ui.versions_menu, restore_version.menu_items(self._context, doc) if doc else [])

    def _find(self) -> None:
        for widget in tab_stops(self._window):
            if isinstance(widget, QLineEdit) and widget.objectName() == "search":
                widget.setFocus()
                widget.selectAll()

    def _show_reference(self) -> None:
        from davegui.views.shell.help import Reference

        self.reference = self.reference or Reference(self._window, self._context)
        self.reference.show()
        self.reference.refresh()
        self.reference.activateWindow()

    def _show_rule(self, words: str) -> None:
        self._show_reference()
        if self.reference:
            self.reference.ui.search.setText(words)

    def _show_about(self) -> None:
        from davegui.views.shell.help import About

        About(self._window).open()


def _refill(menu: QMenu, items: list[tuple[str, Command]]) -> None:
    menu.clear()
    add_items(menu, items)
    if not items:
        menu.addAction("None yet").setEnabled(False)
