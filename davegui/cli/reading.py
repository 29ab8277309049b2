"""Reading the files that a command is given, and saying what is wrong with them."""

import sys
from pathlib import Path

from davegui.storage.formats import Saved, load, read_bytes


def complain(error: object) -> None:
    print(f"davegui: {error}", file=sys.stderr)


def read(path: Path, fit: bool) -> tuple[Saved, list[str]]:
    """A file or a fillable sheet. What is wrong with the sheet's fields is said at once, and given back too."""
    from davegui.storage.fillable import is_pdf, load_sheet

    data = read_bytes(path)
    if not is_pdf(data):
        return load(path, data, fit), []
    _, character, changes = load_sheet(path, data, fit)
    for complaint in changes.complaints:
        complain(f"{path}: {complaint}")
    return character, changes.complaints
