"""Importing Qt without slowing down every later import."""

import builtins
from importlib import import_module


def import_qt() -> None:
    """Import Qt, and then remove PySide's import hook.

    The hook reads the source of every later module to look for `__feature__`, which davegui never uses.
    """
    plain = builtins.__import__
    import_module("PySide6.QtCore")
    builtins.__import__ = plain
