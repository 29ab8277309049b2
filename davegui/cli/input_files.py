"""Finding and reading the files that a command is given, and saying what is wrong with them."""

import glob
import os
import sys
from pathlib import Path

from davegui.rules.basics.values import Refused
from davegui.storage.formats import FileValue, load, read_bytes


def print_error(error: object) -> None:
    print(f"davegui: {error}", file=sys.stderr)


def read(path: Path, fit: bool) -> tuple[FileValue, list[str]]:
    """A file or a fillable sheet. What is wrong with the sheet's fields is said at once, and given back too."""
    from davegui.storage.fillable_pdf import is_pdf, load_sheet

    data = read_bytes(path)
    if not is_pdf(data):
        return load(path, data, fit), []
    _, character, changes = load_sheet(path, data, fit)
    for complaint in changes.complaints:
        print_error(f"{path}: {complaint}")
    return character, changes.complaints


def expand_wildcards(path: Path) -> list[Path]:
    """Only * and ? are wild, as at that prompt: "Mara [old].json" is a name."""
    word = os.fspath(path)
    if not {"*", "?"} & set(word) or os.path.lexists(path):
        return [path]
    found = glob.glob(word.replace("[", "[[]"))  # noqa: PTH207 - Path.glob takes no absolute pattern
    if not found:
        raise Refused(f"no file matches {word}")
    return [Path(name) for name in sorted(found, key=str.casefold)]
