"""Typed helper functions for Qt's own buttons, labels and menus."""

import sys
from collections.abc import Callable, Iterable
from html import escape

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QLabel, QMenu, QWidget, QWidgetAction

from davegui.views.theme import px
from davegui.views.widgets.input_behaviour import commit_typing

Command = Callable[[], object]

MENU_TEXT_WIDTH = 300


def on_click(button: QAbstractButton, slot: Command) -> None:
    """Call `slot` when the button is clicked, after storing whatever is being typed."""

    def clicked(_: bool = False) -> None:
        commit_typing()
        slot()

    button.clicked.connect(clicked)


def on_trigger(action: QAction, slot: Command) -> None:
    """Call `slot` when the action is triggered. Typing is stored first, because a shortcut does not move the focus."""

    def triggered(_: bool = False) -> None:
        commit_typing()
        slot()

    action.triggered.connect(triggered)


def on_toggle(button: QAbstractButton, slot: Callable[[bool], object]) -> None:
    button.toggled.connect(slot)


def show_checked(button: QAbstractButton, on: bool) -> None:
    """Check or uncheck the button without emitting its signals."""
    with QSignalBlocker(button):
        button.setChecked(on)


def _set_look(widget: QWidget, name: str, value: str) -> None:
    if value != (widget.property(name) or ""):
        widget.setProperty(name, value)
        widget.style().polish(widget)


def set_tone(widget: QWidget, tone: str) -> None:
    """Change the "tone" property by which the style sheet colours the widget."""
    _set_look(widget, "tone", tone)


def set_role(widget: QWidget, role: str) -> None:
    """Change the "role" property by which the style sheet gives the widget its look."""
    _set_look(widget, "role", role)


def add_items(menu: QMenu, items: Iterable[tuple[str, Command]]) -> None:
    for text, slot in items:
        action = menu.addAction(escape_ampersands(text, 120))
        action.setMenuRole(QAction.MenuRole.NoRole)  # or macOS would take a file called "Settings" for its own item
        on_trigger(action, slot)


def add_text(menu: QMenu, text: str) -> None:
    """Add text to a menu, to be read and not chosen. The first of several lines is its title."""
    title, *lines = map(escape, text.split("\n"))
    label = QLabel(menu)
    label.setTextFormat(Qt.TextFormat.RichText)
    label.setProperty("role", "menu_text")
    label.setText("<br>".join([f"<b>{title}</b>" if lines else title, *lines]))
    label.setWordWrap(True)
    label.setMargin(px(10))
    label.setMinimumWidth(px(MENU_TEXT_WIDTH))
    label.setMinimumHeight(label.heightForWidth(px(MENU_TEXT_WIDTH)))
    action = QWidgetAction(menu)
    action.setDefaultWidget(label)
    action.setEnabled(False)  # so that the arrow keys pass over it
    menu.addAction(action)
    menu.addSeparator()
    menu.setAccessibleName(text)


def escape_ampersands(text: str, most: int = 60) -> str:
    """Shorten a user's text for a button, tab or menu, and double its ampersands so that Qt displays them."""
    text = " ".join(text.split())
    return (text if len(text) <= most else text[: most - 1] + "…").replace("&", "&&")


def show_message(label: QLabel, text: str) -> None:
    """Show the label only while it has something to say."""
    label.setText(text)
    label.setVisible(bool(text))


Standard = QKeySequence.StandardKey

# Qt's Ctrl is the Mac's Cmd, and macOS keeps these for switching between apps.
_TAKEN_ON_A_MAC = ("Ctrl+Tab", "Ctrl+Shift+Tab")


def add_standard_keys(action: QAction, standard: Standard, *others: str) -> None:
    """Add the platform's standard shortcuts, and any `others`, to the action."""
    keys = [*action.shortcuts(), *QKeySequence.keyBindings(standard), *map(QKeySequence, others)]
    if sys.platform == "darwin":
        keys = [key for key in keys if key.toString() not in _TAKEN_ON_A_MAC]
        if standard == Standard.Delete:
            keys.insert(0, QKeySequence("Backspace"))  # a Mac labels this key "delete"
    # Remove duplicates, because an ambiguous shortcut does nothing. Qt treats Backtab and Tab as the same key.
    unique = {key.toString().replace("Backtab", "Tab"): key for key in reversed(keys)}
    action.setShortcuts(list(reversed(unique.values())))
