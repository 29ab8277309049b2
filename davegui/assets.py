"""Where the forms and resources are, in a checkout, a wheel and a bundle alike."""

from importlib import import_module
from pathlib import Path


def _folder(package: str) -> Path:
    # importlib.resources gives the same answer, but importing it costs a tenth of a `davegui check`.
    return Path(import_module(package).__path__[0])


FORMS = _folder("davegui.ui")
RESOURCES = _folder("davegui.resources")
