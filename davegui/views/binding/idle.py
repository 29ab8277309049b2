"""Work that is done ahead of need, between the window's events."""

from collections.abc import Iterator
from time import perf_counter

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

SLICE = 0.004  # seconds of work between two events
PAUSE_MS = 50  # for the page to be painted first


def when_idle(page: QWidget, steps: Iterator[object]) -> None:
    """Goes through the steps for as long as the page is on show."""

    def go_on() -> None:
        stop = perf_counter() + SLICE
        for _ in steps if page.isVisible() else ():
            if perf_counter() > stop:
                QTimer.singleShot(0, page, go_on)
                return

    QTimer.singleShot(PAUSE_MS, page, go_on)
