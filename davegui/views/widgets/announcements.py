"""Telling a screen reader of what happens away from the focus. It makes no sound for anybody else."""

import sys
from functools import cache

from PySide6 import QtGui
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleEvent
from PySide6.QtWidgets import QAccessibleWidget, QWidget

from davegui.models.item_models.rows import tooltip
from davegui.rules.basics.words import joined

PAUSE_MS = 120  # a reader stops talking for a key or a change of focus, so those go first


class Announcer(QWidget):
    """A window has one, from when it first speaks. What is said in quick succession is spoken as one."""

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
def _make_voices_notifications() -> None:
    QAccessible.installFactory(_interface)


def announce(widget: QWidget, text: str, topic: str = "") -> None:
    """Of several on one `topic`, only the last is spoken."""
    if text and is_screen_reader_on():
        _make_voices_notifications()
        window = widget.window()
        voice = window.findChild(Announcer, options=Qt.FindChildOption.FindDirectChildrenOnly)
        (voice if isinstance(voice, Announcer) else Announcer(window)).queue(text, topic)


def set_tip(widget: QWidget, text: str) -> None:
    """Users' text as a tooltip. With no description of its own, a widget would have the tooltip's markup read out."""
    widget.setToolTip(tooltip(text))
    widget.setAccessibleDescription(" " if text == widget.accessibleName() else text)
