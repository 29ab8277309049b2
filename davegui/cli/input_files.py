"""Finds and reads the files that a command is given, and reports what is wrong with them."""

import glob
import os
import sys
from pathlib import Path

from davegui.rules.basics.values import Refused
from davegui.storage.fillable_pdf import load_received
from davegui.storage.formats import FileValue


def print_error(error: object) -> None:
    print(f"davegui: {error}", file=sys.stderr)


def read(path: Path, fit: bool) -> tuple[FileValue, list[str]]:
    """Read a file or a fillable sheet. Any problems with a sheet's fields are both printed and returned.

    With `fit`, oversized portraits are shrunk.
    """
    value = load_received(path, fit)
    if isinstance(value, FileValue):
        return value, []
    from davegui.rules.exchange.filled_sheet import filled_character

    character, notice = filled_character(value)
    for complaint in notice.splitlines():
        print_error(f"{path}: {complaint}")
    return character, notice.splitlines()


def expand_wildcards(path: Path) -> list[Path]:
    """Expand * and ? as the Windows prompt would. Brackets are not wildcards, so "Mara [old].json" is a name."""
    word = os.fspath(path)
    if not {"*", "?"} & set(word) or os.path.lexists(path):
        return [path]
    found = glob.glob(word.replace("[", "[[]"))  # noqa: PTH207 - Path.glob takes no absolute pattern
    if not found:
        raise Refused(f"no file matches {word}")
    return [Path(name) for name in sorted(found, key=str.casefold)]
