"""Running long work with a progress dialog, which appears after a moment and has a Cancel button."""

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

DIALOG_DELAY_MS = 300  # how long work runs before the dialog appears
TICK = 0.02  # seconds between updates of the dialog

Tick = Callable[[str], None]

_workers: list[Thread] = []  # the running threads, including those whose work was cancelled


class Cancelled(Exception):
    """The exception that is raised when the user cancels long work."""


@contextmanager
def progress(parent: QWidget, label: str, delay_ms: int = DIALOG_DELAY_MS) -> Iterator[Tick]:
    """Show a progress dialog for work that is done in steps.

    The context gives a function to call after each step, with the text to show. That function raises `Cancelled` if the
    user has pressed Cancel.
    """
    dialog = QProgressDialog(label, "Cancel", 0, 0, parent)
    dialog.setWindowTitle("davegui")
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setMinimumDuration(delay_ms)
    dialog.setValue(0)

    last_update = monotonic()

    def report(text: str) -> None:
        nonlocal last_update
        if monotonic() - last_update < TICK:
            return
        last_update = monotonic()
        dialog.setLabelText(text)
        # Hold back clicks and keys until the modal dialog is visible, because they could close the document.
        flag = QEventLoop.ProcessEventsFlag
        QCoreApplication.processEvents(flag.AllEvents if dialog.isVisible() else flag.ExcludeUserInputEvents)
        if dialog.wasCanceled():
            raise Cancelled

    try:
        yield report
    finally:
        dialog.reset()
        dialog.deleteLater()


@contextmanager
def show_waiting_writes(parent: QWidget) -> Iterator[None]:
    """Show a progress dialog whenever a write has to wait for another program to release its file.

    If the user cancels, the write fails with `FileError`.
    """
    with ExitStack() as stack:

        @cache
        def open_dialog_once(label: str) -> Tick:
            return stack.enter_context(progress(parent, label))

        def wait(path: Path, seconds: float) -> None:
            label = f"Waiting for another program to let go of {path.name}…"
            try:
                for _ in range(round(seconds / TICK)):
                    sleep(TICK)
                    report = open_dialog_once(label)
                    report(label)
            except Cancelled:
                raise FileError(path, "another program has it open, and you chose not to wait") from None

        token = safe_write.waiting.set(wait)
        stack.callback(safe_write.waiting.reset, token)
        yield


def _enable_gc_after(worker: Thread) -> None:
    """Turn garbage collection back on once this worker and all other workers have finished.

    A collection on a worker's thread would destroy Qt objects on that thread, which crashes the app.
    """
    if worker.is_alive():
        QTimer.singleShot(100, lambda: _enable_gc_after(worker))
        return
    _workers.remove(worker)
    if not _workers:
        gc.enable()


def run_with_progress(parent: QWidget, label: str, work: Callable[[], T]) -> T:
    """Run `work` on another thread and return its result, showing a progress dialog if it takes long.

    The work must change nothing and touch no widget. If the user cancels, `Cancelled` is raised, and the work runs on
    but its result is dropped.
    """
    from concurrent.futures import Future, wait  # imported late, because most runs of the app never need it

    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    worker = Thread(target=run, daemon=True)  # a daemon, so that quitting does not wait for cancelled work
    _workers.append(worker)
    gc.disable()
    worker.start()
    _enable_gc_after(worker)
    if not wait([future], DIALOG_DELAY_MS / 1000).done:
        with progress(parent, label, delay_ms=0) as report:
            while not wait([future], TICK).done:
                report(label)
    return future.result()
