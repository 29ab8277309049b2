"""Work that may take a while: after a moment it shows progress, and can be cancelled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Thread
from time import monotonic
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

T = TypeVar("T")

PATIENCE_MS = 300
TICK = 0.02  # seconds

Tick = Callable[[str], None]


class Cancelled(Exception):
    pass


@contextmanager
def progress(parent: QWidget, label: str, patience: int = PATIENCE_MS) -> Iterator[Tick]:
    """For work in steps. It is given a function to call after each, with what to say; that raises `Cancelled`."""
    dialog = QProgressDialog(label, "Cancel", 0, 0, parent)
    dialog.setWindowTitle("davegui")
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setMinimumDuration(patience)
    dialog.setValue(0)

    last = monotonic()

    def tick(text: str) -> None:
        nonlocal last
        if monotonic() - last < TICK:
            return
        last = monotonic()
        dialog.setLabelText(text)
        # Until the dialog is up and modal, clicks and keys must wait: they could close this very document.
        flag = QEventLoop.ProcessEventsFlag
        QCoreApplication.processEvents(flag.AllEvents if dialog.isVisible() else flag.ExcludeUserInputEvents)
        if dialog.wasCanceled():
            raise Cancelled

    try:
        yield tick
    finally:
        dialog.reset()
        dialog.deleteLater()


def patiently(parent: QWidget, label: str, work: Callable[[], T]) -> T:
    """For work that has no steps, changes nothing and touches no widget. `Cancelled` drops its result."""
    from concurrent.futures import Future, wait  # which few starts need

    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()  # a daemon, so that quitting does not wait for what was cancelled
    if not wait([future], PATIENCE_MS / 1000).done:
        with progress(parent, label, patience=0) as tick:
            while not wait([future], TICK).done:
                tick(label)
    return future.result()
