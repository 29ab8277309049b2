"""Shows the progress of long work on a terminal. Ctrl+C cancels the work."""

import sys
from collections.abc import Callable, Iterable, Iterator
from time import monotonic
from typing import TypeVar

from davegui.runner import Runner, ThreadedCall

T = TypeVar("T")

INTERVAL_SECONDS = 0.5


def with_progress(label: str, steps: Iterable[T], describe: Callable[[T], str] | None = None) -> Iterator[T]:
    """Yield the steps, and keep one line of progress on standard error if that is a terminal.

    The line has the label, and then what `describe` says of the latest step, or else the seconds so far.
    """
    started, shown = monotonic(), ""

    def show(line: str) -> None:
        nonlocal shown
        if sys.stderr is not None and sys.stderr.isatty() and line != shown:
            print(f"\r{' ' * len(shown)}\r{line}", end="", file=sys.stderr, flush=True)
            shown = line

    def report(step: T) -> None:
        detail = describe(step) if describe else f"{monotonic() - started:.0f} s"
        show(f"{label} {detail}")

    try:
        yield from Runner(steps, report, INTERVAL_SECONDS)
    finally:
        show("")


def run_with_progress(label: str, work: Callable[[], T]) -> T:
    """Return the result of one long call, showing progress while it runs."""
    call = ThreadedCall(work)
    call.start()
    for _ in with_progress(label, call.steps()):
        pass
    return call.result()
