"""`*.json`, which a Windows prompt leaves for each program to expand."""

import glob
import os
from pathlib import Path

from davegui.rules.basics.values import Refused


def expanded(path: Path) -> list[Path]:
    """Only * and ? are wild, as at that prompt: "Mara [old].json" is a name."""
    word = os.fspath(path)
    if not {"*", "?"} & set(word) or os.path.lexists(path):
        return [path]
    found = glob.glob(word.replace("[", "[[]"))  # noqa: PTH207 - Path.glob takes no absolute pattern
    if not found:
        raise Refused(f"no file matches {word}")
    return [Path(name) for name in sorted(found, key=str.casefold)]
