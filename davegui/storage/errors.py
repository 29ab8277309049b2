"""Why a file could not be read or written, in words for the person who owns it."""

from pathlib import Path


class Invalid(Exception):
    """Something wrong inside a file. Each level adds its own step to `place` on the way out."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.place: list[str] = []

    def __str__(self) -> str:
        return f"at {' > '.join(self.place)}: {self.args[0]}" if self.place else str(self.args[0])


class TooNew(Invalid):
    """A file from a later release, which is not damaged."""


class FileError(Exception):
    def __init__(self, path: Path, cause: object) -> None:
        self.path = path
        self.is_too_new = isinstance(cause, TooNew)
        self.cause = str(cause.strerror or cause if isinstance(cause, OSError) else cause).rstrip(".")
        super().__init__(f"{path}: {self.cause}.")
