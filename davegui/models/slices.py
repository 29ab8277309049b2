"""Long work, done a little at a time between the window's events."""

from collections.abc import Iterator
from time import perf_counter


def finishes_within(steps: Iterator[object], seconds: float) -> bool:
    """Takes steps until the time is up. If it is, call again to go on."""
    stop = perf_counter() + seconds
    return not any(perf_counter() > stop for _ in steps)
