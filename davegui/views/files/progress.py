"""Work that may take a while: after a moment it shows progress, and can be cancelled."""

import gc
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from threading import Thread
from time import monotonic, sleep
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from davegui.storage import safe_write
from davegui.storage.errors import FileError

T = TypeVar("T")

PATIENCE_MS = 300
TICK = 0.02  # seconds

Tick = Callable[[str], None]

_workers: list[Thread] = []  # those that were cancelled run on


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


@contextmanager
def waiting_in_sight(parent: QWidget) -> Iterator[None]:
    """For a write, which waits while another program holds its file. Cancelling fails it."""
    with ExitStack() as stack:
        shown = cache(lambda label: stack.enter_context(progress(parent, label)))

        def wait(path: Path, seconds: float) -> None:
            label = f"Waiting for another program to let go of {path.name}…"
            try:
                for _ in range(round(seconds / TICK)):
                    sleep(TICK)
                    shown(label)(label)
            except Cancelled:
                raise FileError(path, "another program has it open, and you chose not to wait") from None

        stack.callback(safe_write.waiting.reset, safe_write.waiting.set(wait))
        yield


def _collect_after(worker: Thread) -> None:
    """Garbage that was collected on a worker's thread would have its Qt objects destroyed there, which crashes."""
    if worker.is_alive():
        QTimer.singleShot(100, lambda: _collect_after(worker))
        return
    _workers.remove(worker)
    if not _workers:
        gc.enable()


def patiently(parent: QWidget, label: str, work: Callable[[], T]) -> T:
    """For work that has no steps, changes nothing and touches no widget. `Cancelled` drops its result."""
    from concurrent.futures import Future, wait  # which few starts need

    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    worker = Thread(target=run, daemon=True)  # a daemon, so that quitting does not wait for what was cancelled
    _workers.append(worker)
    gc.disable()
    worker.start()
    _collect_after(worker)
    if not wait([future], PATIENCE_MS / 1000).done:
        with progress(parent, label, patience=0) as tick:
            while not wait([future], TICK).done:
                tick(label)
    return future.result()
