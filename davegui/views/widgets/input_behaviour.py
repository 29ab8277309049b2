"""What every input does alike: when its typing is stored, and which keys and wheel turns it leaves to the window."""

from functools import cache

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox, QPushButton, QWidget

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class DeferredInput:
    """An input whose typing is stored once it is entered, so that no half of it ever is."""

    @property
    def is_typing(self) -> bool:
        raise NotImplementedError

    def commit(self) -> None:
        raise NotImplementedError

    def cancel(self) -> None:
        raise NotImplementedError


def commit_typing() -> None:
    focused = QApplication.focusWidget()
    if isinstance(focused, DeferredInput):
        focused.commit()
    elif isinstance(focused, QAbstractSpinBox):
        focused.interpretText()


class _Guard(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Wheel and isinstance(watched, QAbstractSpinBox | QComboBox):
            event.ignore()
            return True
        if kind not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress) or not isinstance(event, QKeyEvent):
            return False
        undo = event.matches(QKeySequence.StandardKey.Undo)
        if undo and isinstance(watched, DeferredInput) and watched.is_typing:
            event.accept()
            if kind == QEvent.Type.KeyPress:
                watched.cancel()
            return True
        # On X11 a field would take Ctrl+E, which exports, for the end of its line.
        is_export = event.key() == Qt.Key.Key_E and event.modifiers() == Qt.KeyboardModifier.ControlModifier
        return undo or is_export or event.matches(QKeySequence.StandardKey.Redo)


class _EnterPresses(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        enter = event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in ENTER_KEYS
        if enter and isinstance(watched, QAbstractButton):
            watched.click()
        return enter


@cache
def _enter_presses() -> _EnterPresses:
    return _EnterPresses()


def press_on_enter(button: QAbstractButton) -> None:
    if isinstance(button, QPushButton):
        button.setAutoDefault(True)  # Qt's own way, which outside a dialog does nothing else
    else:
        button.installEventFilter(_enter_presses())


@cache
def _guard() -> _Guard:
    return _Guard()


def yield_wheel_and_undo(widget: QWidget) -> None:
    """The wheel scrolls the page and leaves the value alone. Undo is the document's, once the typing is stored."""
    widget.installEventFilter(_guard())
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
