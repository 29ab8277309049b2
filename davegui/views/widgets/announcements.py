"""Tells a screen reader about things that happen away from the focus. Without a screen reader it does nothing."""

import sys
from functools import cache

from PySide6 import QtGui
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleEvent
from PySide6.QtWidgets import QAccessibleWidget, QWidget

from davegui.models.item_models.rows import tooltip
from davegui.rules.basics.words import joined

PAUSE_MS = 120  # wait for key presses and focus changes, which interrupt a screen reader


class Announcer(QWidget):
    """A hidden widget that speaks for its window. Messages that arrive close together are spoken as one."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.hide()
        self._waiting: dict[str, str] = {}
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._speak)

    def queue(self, text: str, topic: str) -> None:
        self._waiting[topic or text] = text
        self._timer.start(PAUSE_MS)

    def _speak(self) -> None:
        text = joined(". ", *(each.rstrip(".") for each in self._waiting.values()))
        self._waiting.clear()
        self.setAccessibleName(text)
        # Qt has announcements from 6.8, and Orca from 45. Every Orca reads a notification.
        announcement = getattr(QtGui, "QAccessibleAnnouncementEvent", None)
        if announcement and sys.platform != "linux":
            QAccessible.updateAccessibility(announcement(self.window(), text))
        else:
            QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.ObjectShow))


def is_screen_reader_on() -> bool:
    return QAccessible.isActive()


def _interface(_: str, widget: QObject) -> QAccessibleWidget | None:
    return QAccessibleWidget(widget, QAccessible.Role.Notification) if isinstance(widget, Announcer) else None


@cache
def _register_announcer_role() -> None:
    QAccessible.installFactory(_interface)


def announce(widget: QWidget, text: str, topic: str = "") -> None:
    """Have a screen reader speak the text. Of several quick messages on one `topic`, only the last is spoken."""
    if text and is_screen_reader_on():
        _register_announcer_role()
        window = widget.window()
        announcer = window.findChild(Announcer, options=Qt.FindChildOption.FindDirectChildrenOnly)
        (announcer if isinstance(announcer, Announcer) else Announcer(window)).queue(text, topic)


def set_tip(widget: QWidget, text: str) -> None:
    """Set a tooltip from a user's text. The description is set too, or a screen reader would read out the markup."""
    widget.setToolTip(tooltip(text))
    widget.setAccessibleDescription(" " if text == widget.accessibleName() else text)
