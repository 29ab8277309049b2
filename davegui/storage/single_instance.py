"""Keeps to one running app for each data folder. A later start hands its files to that app, and exits.

The running app holds a lock and watches the inbox folder. A later start writes a request there, which is a list of
paths. Whoever deletes a request opens its files, so they are opened exactly once. No socket is involved.
"""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from davegui.storage.file_lock import FileLock
from davegui.storage.folders import data_folder

ANSWER_SECONDS = 15.0  # long enough for an app that is itself still starting on a slow computer
POLL_SECONDS = 0.01


def inbox_folder() -> Path:
    return data_folder() / "inbox"


@contextmanager
def hand_over_or_lock(paths: Sequence[Path]) -> Iterator[bool]:
    """Yield True if a running app has taken the paths. Otherwise yield False: this process must open a window.

    This process is then the running app until the `with` block ends. The exception is when the running app does not
    answer: it keeps the lock, but it must not keep the user from their files.
    """
    lock = FileLock(data_folder() / "running.lock")
    was_handed_over = False
    with suppress(OSError):  # the window also opens with a full or read-only data folder
        inbox_folder().mkdir(parents=True, exist_ok=True)
        was_handed_over = not lock.claim() and _hand_over(paths, lock)
    try:
        yield was_handed_over
    finally:
        lock.release()


def _hand_over(paths: Sequence[Path], lock: FileLock) -> bool:
    """Send a request, and return whether the running app took it before that app ended or the time ran out."""
    if sys.platform == "win32":
        import ctypes

        # Windows lets a window come to the front only if the program that the user has just started allows it.
        any_process = -1
        ctypes.windll.user32.AllowSetForegroundWindow(any_process)
    unfinished = inbox_folder() / f"{time.time_ns()}-{os.getpid()}"
    unfinished.write_bytes(b"\0".join(os.fsencode(path.absolute()) for path in paths))
    request = unfinished.rename(unfinished.with_suffix(".request"))
    deadline = time.monotonic() + ANSWER_SECONDS
    while request.exists() and time.monotonic() < deadline and not lock.claim():
        time.sleep(POLL_SECONDS)
    try:
        request.unlink()
    except FileNotFoundError:
        return True
    return False


def take_requests() -> list[list[Path]]:
    """Remove the requests from the inbox, and return the paths of each, oldest first. A request may have no paths."""
    requests = []
    for request in sorted(inbox_folder().glob("*.request")):
        with suppress(OSError):  # its sender has stopped waiting and taken it back
            names = request.read_bytes().split(b"\0")
            request.unlink()
            requests.append([Path(os.fsdecode(name)) for name in names if name])
    return requests
