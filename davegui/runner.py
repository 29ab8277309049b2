"""The runner of long work, which reports progress and can be cancelled.

Long work is an iterable that does a little of the work for each step. The window runs it between events
(`models/background.py`) or behind a dialog (`views/files/progress.py`), and the command line shows its progress on the
terminal (`cli/progress.py`).
"""

from collections.abc import Callable, Iterable, Iterator
from threading import Thread
from time import perf_counter
from typing import Generic, TypeVar

T = TypeVar("T")

WAIT_SECONDS = 0.02  # The length of one step of waiting.


class Cancelled(Exception):
    """The exception that is raised when the user cancels long work."""


class Runner(Generic[T]):
    """An iterator over the steps of long work. Every `interval` seconds it gives `on_progress` the latest step."""

    def __init__(self, steps: Iterable[T], on_progress: Callable[[T], object], interval: float) -> None:
        self._steps = iter(steps)
        self._on_progress = on_progress
        self._interval = interval
        self._last_report = perf_counter()
        self._is_cancelled = False

    def __iter__(self) -> Iterator[T]:
        return self

    def __next__(self) -> T:
        step = next(self._steps)
        if perf_counter() >= self._last_report + self._interval:
            self._on_progress(step)
            self._last_report = perf_counter()
        if self._is_cancelled:
            raise Cancelled
        return step

    def cancel(self) -> None:
        """Make the runner raise `Cancelled` at the end of the current step."""
        self._is_cancelled = True

    def run_for(self, seconds: float) -> bool:
        """Run steps until the time is up, and return whether the work is finished."""
        deadline = perf_counter() + seconds
        ran_out_of_time = any(perf_counter() > deadline for _ in self)
        return not ran_out_of_time


class ThreadedCall(Thread, Generic[T]):
    """One long call that cannot be cut into steps. It runs on another thread, and its steps only wait for it.

    The call must change nothing, because it runs on after it is cancelled.
    """

    def __init__(self, work: Callable[[], T]) -> None:
        super().__init__(daemon=True)  # Quitting does not wait for cancelled work.
        self._work = work
        self._error: Exception | None = None

    def run(self) -> None:
        try:
            self._value = self._work()
        except Exception as error:
            self._error = error

    def steps(self) -> Iterator[None]:
        """Wait for the call to end, a moment at a time."""
        while self.is_alive():
            self.join(WAIT_SECONDS)
            yield

    def result(self) -> T:
        """Return what the finished call returned, or raise what it raised."""
        if self._error:
            raise self._error
        return self._value
