"""Work that is done ahead of need, between the window's events."""

from collections.abc import Iterator

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from davegui.models.slices import finishes_within

SLICE = 0.004  # seconds of work between two events
PAUSE_MS = 50  # for the page to be painted first


def when_idle(page: QWidget, steps: Iterator[object]) -> None:
    """Goes through the steps for as long as the page is on show."""

    def go_on() -> None:
        if page.isVisible() and not finishes_within(steps, SLICE):
            QTimer.singleShot(0, page, go_on)

    QTimer.singleShot(PAUSE_MS, page, go_on)
