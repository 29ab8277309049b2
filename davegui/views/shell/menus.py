"""The window's menus: what each item does, and when it can."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu

from davegui.models import new
from davegui.rules.basics.dice import Pool
from davegui.rules.play import pools
from davegui.storage.versions import saved_at, versions
from davegui.views.binding.focus import tab_stops
from davegui.views.binding.form import add_items, caption, on_trigger
from davegui.views.files import dialogs, files

_Key = QKeySequence.StandardKey
PLATFORM_KEYS = {
    "new_character": _Key.New,
    "open": _Key.Open,
    "save": _Key.Save,
    "print": _Key.Print,
    "undo": _Key.Undo,
    "redo": _Key.Redo,
    "find": _Key.Find,
}
# The first of a character's rolls: the four Stats, Initiative, and then attacks and Knacks.
ROLL_KEYS = ("1", "2", "3", "4", "I", "5", "6", "7", "8", "9")


class Menus(QObject):
    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self.window, ui, session = window, window.ui, window.session
        for name, keys in PLATFORM_KEYS.items():
            getattr(ui, name).setShortcuts(keys)
        slots: dict[str, Callable[[], object]] = {
            "new_character": lambda: new.character(session, *window.campaign()),
            "new_table": lambda: new.table(session, window.campaign()[0]),
            "new_setting": lambda: new.setting(session),
            "surprise": lambda: new.surprise(session, *window.campaign()),
            "open": lambda: window.open_files(dialogs.ask_files(window, "Open", session.preferences.recent)),
            "save": lambda: files.save(window, session, window.doc),
            "save_as": lambda: files.save(window, session, window.doc, elsewhere=True),
            "export_pdf": lambda: window.side.preview.export(),
            "export_blank": lambda: window.side.preview.export("blank"),
            "print": lambda: window.side.preview.print(),
            "close_tab": lambda: window.close_tab(ui.tabs.currentIndex()),
            "quit": window.close,
            "undo": lambda: window.doc.history.undo(),
            "redo": lambda: window.doc.history.redo(),
            "find": self._find,
            "finish": lambda: window.builder.finish(),
            "award_session": lambda: window.builder.award_session(),
            "next_page": lambda: window.turn_page(1),
            "previous_page": lambda: window.turn_page(-1),
            "roll_again": lambda: window.side.show_tray().roll(),
            "copy_log": lambda: window.side.show_tray().copy_log(),
            "real_dice": lambda: session.set_real_dice(ui.real_dice.isChecked()),
            "tumble": lambda: setattr(session.preferences, "tumble", ui.tumble.isChecked()),
            "start_page": window.show_start,
            "next_tab": lambda: window.turn_tab(1),
            "previous_tab": lambda: window.turn_tab(-1),
            "side_panel": lambda: window.side.show(ui.side_panel.isChecked()),
            "show_sheet": lambda: window.side.show(True, ui.sheet_slot),
            "show_dice": lambda: window.side.show_tray().ui.what.setFocus(),
            "reference": self._reference,
            "about": self._about,
        }
        ui.tumble.setChecked(session.preferences.tumble)
        themes = QActionGroup(self)
        for theme in ("system", "light", "dark"):
            slots[f"theme_{theme}"] = partial(window.set_theme, theme)
            themes.addAction(getattr(ui, f"theme_{theme}")).setChecked(theme == session.preferences.theme)
        for name, slot in slots.items():
            on_trigger(getattr(ui, name), slot)
        self._rolls = [ui.dice_menu.addAction("") for _ in ROLL_KEYS]
        for number, action in enumerate(self._rolls):
            action.setShortcut(f"Ctrl+{ROLL_KEYS[number]}")
            on_trigger(action, partial(self._roll, number))
        ui.dice_menu.aboutToShow.connect(self._list_rolls)
        ui.dice_menu.aboutToHide.connect(self._arm_rolls)
        ui.recent_menu.aboutToShow.connect(self._list_recent)
        ui.versions_menu.aboutToShow.connect(self._list_versions)
        self.reference: Any = None

    def refresh(self) -> None:
        window, ui, doc = self.window, self.window.ui, self.window.doc
        for action in (ui.save, ui.save_as):
            action.setEnabled(doc is not None)
        for action in (ui.finish, ui.award_session):
            action.setEnabled(window.builder is not None)
        ui.undo.setEnabled(bool(doc and doc.history.canUndo()))
        ui.redo.setEnabled(bool(doc and doc.history.canRedo()))
        ui.undo.setText(f"&Undo {caption(doc.history.undoText() if doc else '')}".strip())
        ui.redo.setText(f"&Redo {caption(doc.history.redoText() if doc else '')}".strip())

    def _pools(self) -> list[Pool]:
        session = self.window.session
        if c := session.character:
            return pools.every_pool(c)
        return []

    def _roll(self, number: int) -> None:
        tray = self.window.side.show_tray()
        if number < len(choices := self._pools()):
            tray.roll(choices[number].label)
        elif not choices and ROLL_KEYS[number] in "12345":
            getattr(tray.ui, f"pool_{ROLL_KEYS[number]}").click()

    def _list_rolls(self) -> None:
        preferences, choices = self.window.session.preferences, self._pools()
        self.window.ui.real_dice.setChecked(preferences.real_dice)
        for number, action in enumerate(self._rolls):
            action.setVisible(number < len(choices))
            action.setText(caption(choices[number].label) if number < len(choices) else "")

    def _arm_rolls(self) -> None:
        """A hidden item's key does nothing, and the next character may have more rolls than this one."""
        for action in self._rolls:
            action.setVisible(True)

    def _list_recent(self) -> None:
        recent = self.window.session.preferences.recent
        _refill(
            self.window.ui.recent_menu, [(Path(p).name, partial(self.window.open_files, [Path(p)])) for p in recent]
        )

    def _list_versions(self) -> None:
        window, doc = self.window, self.window.doc
        items = [
            (
                time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(saved_at(v))),
                partial(files.restore, window, window.session, doc, v),
            )
            for v in (versions(doc.path) if doc and doc.path else ())
        ]
        _refill(window.ui.versions_menu, items)

    def _find(self) -> None:
        for widget in tab_stops(self.window):
            if isinstance(widget, QLineEdit) and widget.objectName() == "search":
                widget.setFocus()
                widget.selectAll()

    def _reference(self) -> None:
        from davegui.views.shell.help import Reference

        self.reference = self.reference or Reference(self.window, self.window.session)
        self.reference.show()
        self.reference.refresh()
        self.reference.activateWindow()

    def _about(self) -> None:
        from davegui.views.shell.help import About

        About(self.window).open()


def _refill(menu: QMenu, items: list[tuple[str, Any]]) -> None:
    menu.clear()
    add_items(menu, items)
    if not items:
        menu.addAction("None yet").setEnabled(False)
