"""The errors that explain to the user why a file could not be read or written."""

from pathlib import Path


class InvalidContent(Exception):
    """An error in the content of a file.

    As the exception passes up through the readers, each reader adds its key or list position to `place`, so that the
    message says where in the file the error is.
    """

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.place: list[str] = []

    def __str__(self) -> str:
        cause = str(self.args[0])
        return f"at {' > '.join(self.place)}: {cause}" if self.place else cause


class FileTooNew(InvalidContent):
    """An error for a file that a later release of the app saved. Such a file is not damaged."""


class FileError(Exception):
    """An error that names a file and says, in words for the user, why it could not be read or written."""

    def __init__(self, path: Path, cause: object) -> None:
        self.path = path
        self.is_too_new = isinstance(cause, FileTooNew)
        if isinstance(cause, OSError) and cause.strerror:
            cause = cause.strerror
        self.cause = str(cause).rstrip(".")
        full_stop = "" if self.cause.endswith("?") else "."
        super().__init__(f"{path}: {self.cause}{full_stop}")
