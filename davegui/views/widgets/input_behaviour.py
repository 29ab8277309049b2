"""Behaviour that all inputs share: when typing is stored, and which keys and wheel turns go to the window."""

from functools import cache

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox, QPushButton, QWidget

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class DeferredInput:
    """The interface of an input that stores its text only when it is entered, and never half typed."""

    @property
    def is_typing(self) -> bool:
        raise NotImplementedError

    def commit(self) -> None:
        raise NotImplementedError

    def cancel(self) -> None:
        raise NotImplementedError


def commit_typing() -> None:
    """Store whatever is being typed in the input that has the focus."""
    focused = QApplication.focusWidget()
    if isinstance(focused, DeferredInput):
        focused.commit()
    elif isinstance(focused, QAbstractSpinBox):
        focused.interpretText()


class _WheelAndUndoFilter(QObject):
    """An event filter that stops an input from taking the wheel, Undo, Redo and the export shortcut.

    While the user is typing in a DeferredInput, Undo cancels the typing.
    """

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


class _EnterFilter(QObject):
    """An event filter that makes Enter click a button."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        enter = event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key() in ENTER_KEYS
        if enter and isinstance(watched, QAbstractButton):
            watched.click()
        return enter


@cache
def _enter_filter() -> _EnterFilter:
    return _EnterFilter()


def press_on_enter(button: QAbstractButton) -> None:
    if isinstance(button, QPushButton):
        button.setAutoDefault(True)  # outside a dialog, this only makes Enter click the button
    else:
        button.installEventFilter(_enter_filter())


@cache
def _wheel_and_undo_filter() -> _WheelAndUndoFilter:
    return _WheelAndUndoFilter()


def yield_wheel_and_undo(widget: QWidget) -> None:
    """Make the wheel scroll the page and not change the value, and make Undo apply to the document."""
    widget.installEventFilter(_wheel_and_undo_filter())
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
