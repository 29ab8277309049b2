"""A lock that tells a running app from an app that has crashed."""

import os
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":
    import msvcrt

    _ALREADY_LOCKED = OSError  # Windows and Wine give different error numbers

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
else:
    import fcntl

    _ALREADY_LOCKED = BlockingIOError

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


class FileLock:
    """The operating system's lock on a file, which ends with the process that holds it.

    Unlike QLockFile, it needs no Qt, does not wait for the disk, and leaves nothing stale behind after a crash.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._descriptor: int | None = None

    def claim(self) -> bool:
        """Take the lock, and return False only if somebody else holds it.

        Where no lock can be made, as in a read-only folder, nobody else can hold one, so the answer is True.
        """
        if self._descriptor is not None:
            return True
        with suppress(OSError):
            self._descriptor = os.open(self.path, os.O_RDWR | os.O_CREAT, 0o666)
            try:
                _lock(self._descriptor)
            except _ALREADY_LOCKED:
                self.release()
                return False
        return True

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None

    def delete(self) -> None:
        """Release the lock and delete its file."""
        self.release()
        with suppress(OSError):
            self.path.unlink()
