"""Runs long work behind a progress dialog, which appears after a moment and has a Cancel button."""

import gc
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from itertools import repeat
from pathlib import Path
from time import sleep
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QLabel, QProgressDialog, QWidget

from davegui.runner import WAIT_SECONDS, Cancelled, Runner, ThreadedCall
from davegui.storage import safe_write
from davegui.storage.errors import FileError

T = TypeVar("T")

DIALOG_DELAY_MS = 300  # How long the work runs before the dialog appears.
INTERVAL_SECONDS = 0.02  # How often the window handles events during the work.


def with_progress(
    parent: QWidget, label: str, steps: Iterable[T], describe: Callable[[T], str] | None = None
) -> Generator[T]:
    """Yield the steps of long work behind a progress dialog, and raise `Cancelled` if the user presses Cancel.

    If `describe` is given, its text for the latest step replaces the label.
    """
    dialog = QProgressDialog(label, "Cancel", 0, 0, parent)
    dialog.setWindowTitle("davegui")
    dialog.setWindowModality(Qt.WindowModality.WindowModal)
    dialog.setMinimumDuration(DIALOG_DELAY_MS)
    text = QLabel(label)
    text.setTextFormat(Qt.TextFormat.PlainText)
    dialog.setLabel(text)
    dialog.setValue(0)

    def report(step: T) -> None:
        if describe:
            dialog.setLabelText(describe(step))
        # Hold back clicks and keys until the modal dialog is visible, because they could close the document.
        flag = QEventLoop.ProcessEventsFlag
        QCoreApplication.processEvents(flag.AllEvents if dialog.isVisible() else flag.ExcludeUserInputEvents)
        if dialog.wasCanceled():
            runner.cancel()

    runner = Runner(steps, report, INTERVAL_SECONDS)
    try:
        yield from runner
    finally:
        dialog.reset()
        dialog.deleteLater()


def run_with_progress(parent: QWidget, label: str, work: Callable[[], T]) -> T:
    """Run one long call on another thread and return its result, or raise `Cancelled` if the user presses Cancel.

    The call must change nothing and touch no widget.
    """
    call = ThreadedCall(work)
    gc.disable()
    call.start()
    _enable_gc_after_threads()
    call.join(WAIT_SECONDS)
    if call.is_alive():
        for _ in with_progress(parent, label, call.steps()):
            pass
    return call.result()


def _enable_gc_after_threads() -> None:
    """Turn garbage collection back on once every threaded call has ended.

    A collection on another thread would destroy Qt objects on that thread, which crashes the app.
    """
    if any(isinstance(thread, ThreadedCall) for thread in threading.enumerate()):
        QTimer.singleShot(100, _enable_gc_after_threads)
    else:
        gc.enable()


@contextmanager
def progress_steps(parent: QWidget, label: str) -> Iterator[Callable[[], None]]:
    """Give a function to call after each step, for work that has its own loop. The function may raise `Cancelled`."""
    with closing(with_progress(parent, label, repeat(None))) as steps:
        yield steps.__next__


@contextmanager
def show_waiting_writes(parent: QWidget) -> Iterator[None]:
    """Show a progress dialog whenever a write has to wait for another program to release its file.

    If the user cancels, the write fails with `FileError`.
    """
    with ExitStack() as stack:

        @cache
        def steps_of_waiting_for(path: Path) -> Callable[[], None]:
            label = f"Waiting for another program to close {path.name}…"
            return stack.enter_context(progress_steps(parent, label))

        def wait(path: Path, seconds: float) -> None:
            try:
                for _ in range(round(seconds / WAIT_SECONDS)):
                    sleep(WAIT_SECONDS)
                    steps_of_waiting_for(path)()
            except Cancelled:
                raise FileError(path, "another program has it open, and you chose not to wait") from None

        token = safe_write.waiting.set(wait)
        stack.callback(safe_write.waiting.reset, token)
        yield
