"""Importing Qt without its cost to every later import."""

import builtins
from importlib import import_module


def import_qt() -> None:
    """PySide replaces `import` with one that reads each module's source for `__feature__`, which davegui never uses."""
    plain = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = plain
