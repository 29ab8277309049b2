"""Runs long work in short time slices, so that the window can handle events between them."""

from collections.abc import Iterator
from time import perf_counter


def finishes_within(steps: Iterator[object], seconds: float) -> bool:
    """Run steps until the time is up, and return whether they all ran. If they did not, call again to continue."""
    deadline = perf_counter() + seconds
    ran_out_of_time = any(perf_counter() > deadline for _ in steps)
    return not ran_out_of_time
