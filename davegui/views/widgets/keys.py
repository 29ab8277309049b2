"""Each system's own keys for a command, beside the one that its form gives it."""

import sys

from PySide6.QtGui import QAction, QKeySequence

Standard = QKeySequence.StandardKey

# Qt's Ctrl is the Mac's Cmd, and macOS keeps these for switching between apps.
_TAKEN_ON_A_MAC = ("Ctrl+Tab", "Ctrl+Shift+Tab")


def add_standard_keys(action: QAction, standard: Standard, *others: str) -> None:
    keys = [*action.shortcuts(), *QKeySequence.keyBindings(standard), *map(QKeySequence, others)]
    if sys.platform == "darwin":
        keys = [key for key in keys if key.toString() not in _TAKEN_ON_A_MAC]
        if standard == Standard.Delete:
            keys.insert(0, QKeySequence("Backspace"))  # which is the key marked "delete" there
    # One key twice would be ambiguous, and so do nothing. Qt takes Backtab and Tab for one.
    action.setShortcuts(list({key.toString().replace("Backtab", "Tab"): key for key in reversed(keys)}.values())[::-1])
